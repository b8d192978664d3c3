import { readdirSync } from 'node:fs';
import { vi } from 'vitest';
import { startLinkedBot } from '../support/linked-bot.ts';

export const until = (check) => vi.waitUntil(check, { timeout: 20_000, interval: 20 });

export async function startReceivingBot(values) {
  const bot = await startLinkedBot(values);
  const { wa, ani, kelas, sql, home } = bot;
  const row = ({ id }) => sql('SELECT * FROM messages WHERE external_id = ?', id)[0];
  return {
    ...bot,
    row,
    media: () => readdirSync(home.media),
    /** Resolves when the bot has taken in everything said so far. */
    async caughtUp() {
      const marker = await wa.say(ani, kelas, 'lanjut', { plaintext: true });
      await until(() => row(marker));
    },
  };
}
