import { onTestFinished } from 'vitest';
import { tempDir } from './basics.ts';
import { startGateway } from './gateway.ts';
import { spawnBot } from './process.ts';
import { startWhatsAppServer } from './whatsapp/server.ts';

const PAIRING_CODE = /code: (\w{4})-?(\w{4})/;
export const UNLIMITED = {
  WA_CHAT_GAP_MS: '0',
  WA_SENDS_PER_MINUTE: '0',
  USER_REQUESTS_PER_MINUTE: '0',
  USER_DAILY_TOKENS: '0',
  GROUP_DAILY_TOKENS: '0',
  TOTAL_DAILY_TOKENS: '0',
};

/** The compiled bot as a process, linked to a loopback WhatsApp, open to everyone and without limits of rate. */
export async function startLinkedProcess({ main } = {}) {
  const [wa, gateway] = await Promise.all([startWhatsAppServer(), startGateway()]);
  onTestFinished(() => Promise.all([wa.close(), gateway.close()]));
  const dir = tempDir();
  const env = { ...wa.env, ...gateway.env, ...UNLIMITED, BOT_LANGUAGE: 'en', WHO_MAY_USE: 'everyone' };
  let bot = await spawnBot({ ...env, WA_PAIRING_NUMBER: wa.bot.phone }, { dir, main });
  await wa.typeCode((await bot.waitFor(PAIRING_CODE)).match(PAIRING_CODE).slice(1).join(''));
  await wa.waitUntilOnline(1, 60_000);
  return {
    wa,
    gateway,
    dir,
    running: () => bot,
    /** Resolves with how the old process ended. */
    async restart(signal = 'SIGKILL') {
      bot.child.kill(signal);
      const exit = await bot.exited;
      bot = await spawnBot(env, { dir, main });
      return exit;
    },
  };
}

/** The `job-<n>` that a request to the gateway is about. */
export const jobOf = ({ messages }) =>
  JSON.stringify(messages.at(-1))
    .match(/job-\d+/g)
    .at(-1);

/** What the bot has said in a chat. A message that was sent again under the same id counts once, as on a phone. */
export function repliesIn(wa, chat) {
  const replies = wa.sent.filter((sent) => sent.chat === chat && sent.text);
  return [...new Map(replies.map((sent) => [sent.id, sent])).values()].map(({ text, message }) => ({
    text,
    quoted: message.extendedTextMessage?.contextInfo?.stanzaId,
  }));
}
