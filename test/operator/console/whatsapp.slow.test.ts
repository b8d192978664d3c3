import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { TASKS } from '../../../src/operator/backups/tasks.ts';
import { checkWhatsApp } from '../../../src/operator/doctor/whatsapp.ts';
import { consoleOf } from '../../support/console.ts';
import { startLinkedBot } from '../../support/linked-bot.ts';

const holdsKeys = ({ auth }) => readdirSync(auth).some((name) => readFileSync(join(auth, name)).includes('noiseKey'));

test('logout asks first, tells WhatsApp, leaves no key, and the bot can be linked again', async () => {
  const { bot, wa, home, settings, pairings, ask: chat, ani, kelas } = await startLinkedBot();
  const ask = consoleOf(bot);
  const inside = checkWhatsApp({ home, settings, whatsapp: bot.whatsapp });
  const beside = checkWhatsApp({ home, settings, whatsapp: undefined });
  await vi.waitUntil(() => bot.whatsapp.isOnline, 20_000);

  expect(await ask('logout')).toContain('type: logout confirm');
  expect(await beside()).toMatchObject({ verdict: 'ok' });
  expect(await inside()).toMatchObject({ verdict: 'ok', text: { en: expect.stringContaining('answers') } });
  expect(holdsKeys(home)).toBe(true);

  expect(await ask('logout yakin')).not.toContain('Linked devices');
  await vi.waitUntil(() => wa.received.some(({ content }) => content?.[0]?.tag === 'remove-companion-device'), 20_000);
  expect(holdsKeys(home)).toBe(false);
  expect(TASKS.loginState(join(home.auth, 'login.db'))).toBe('ended');
  expect(await ask('logout yakin')).toContain('linked to no number');
  for (const check of [inside, beside]) {
    expect(await check()).toMatchObject({ verdict: 'failed', text: { en: expect.stringContaining('pair <') } });
  }

  await ask(`pair +${wa.bot.phone}`);
  await wa.typeCode(await vi.waitUntil(() => pairings.at(-1).code, 20_000));
  await wa.waitUntilOnline(2);
  expect(await chat(ani, kelas, '/help')).toContain('/ws');
});

test('logout works for a banned number, and says what is left to do on the phone', async () => {
  const { bot, wa, home } = await startLinkedBot();
  wa.disconnect(403, 'failure');
  await vi.waitUntil(() => bot.whatsapp.status().state === 'stopped', 20_000);
  expect(await consoleOf(bot)('logout confirm')).toContain('Linked devices');
  expect(holdsKeys(home)).toBe(false);
});

test('groups shows a group in which nobody has written, and approves it; the log holds no message', async () => {
  const {
    bot,
    ask: chat,
    budi,
    kelas,
    lines,
  } = await startLinkedBot({
    OWNER_NUMBERS: '0899-0000-0001',
    LOG_LEVEL: 'debug',
  });
  const ask = consoleOf(bot);
  await vi.waitUntil(() => bot.whatsapp.isOnline, 20_000);
  const [, number] = /#(\d+) Kelas: not admitted/.exec(await ask('groups'));
  await ask(`groups approve ${number}`);
  expect(await ask('groups')).toContain('Kelas: admitted');
  expect(await chat(budi, kelas, '/ws new private-words')).toContain('private-words');
  expect(lines.join('\n')).not.toContain('private-words');
});
