import { onTestFinished, vi } from 'vitest';
import { startBot } from './bot.ts';
import { startWhatsAppServer } from './whatsapp/server.ts';

/**
 * The whole bot in this process, linked to a loopback WhatsApp. `ani` is an admin and `budi` a member of `kelas`.
 * `values` may be a function of the people, for settings such as OWNER_NUMBERS.
 */
export async function startLinkedBot(values = {}) {
  const wa = await startWhatsAppServer();
  onTestFinished(() => wa.close());
  wa.trustInProcess();
  const [ani, budi] = ['Ani', 'Budi'].map((name) => wa.addPerson({ name }));
  const kelas = wa.addGroup({ subject: 'Kelas', admins: [ani], members: [budi] });
  const bot = await startBot({
    ...wa.env,
    WA_CHAT_GAP_MS: '0',
    WA_SENDS_PER_MINUTE: '0',
    ...(typeof values === 'function' ? values({ ani, budi }) : values),
  });
  bot.bot.whatsapp.start();
  await wa.scan(await vi.waitUntil(() => bot.pairings[0]?.qr, 20_000));
  await wa.waitUntilOnline();
  // From here on, a new group is not one that the number came with.
  await vi.waitUntil(() => bot.sql('SELECT 1 FROM linked_accounts').length, 20_000);

  /** Sends a message and gives the text of the bot's next one. */
  async function ask(from, group, text, options) {
    await wa.say(from, group, text, options);
    return (await wa.nextSent((sent) => sent.text)).text;
  }
  /** Sends a message and gives the reason that the bot recorded for not answering it. */
  async function reasonFor(from, group, text, options) {
    const { id } = await wa.say(from, group, text, options);
    return vi.waitUntil(() => bot.sql('SELECT reason FROM messages WHERE external_id = ?', id)[0]?.reason, 20_000);
  }
  /** Types into the console's `chat`, and so speaks as an owner. */
  const operator = async (text) =>
    (await bot.bot.consoleChannel.say({ from: 'Operator', text, admin: false, addressed: true }))
      .map((reply) => reply.text)
      .join('\n');
  return { ...bot, wa, ani, budi, kelas, ask, reasonFor, operator };
}
