import { expect, test, vi } from 'vitest';
import { stopClockAt } from '../support/clock.ts';
import { startLinkedBot } from '../support/linked-bot.ts';

const until = (check) => vi.waitUntil(check, 20_000);

test('reminders in many groups share a query, let an answer pass, and say so if that makes them late', async () => {
  const { wa, ani, kelas, ask, sql, settings, gateway } = await startLinkedBot({ WHO_MAY_USE: 'everyone' });
  for (let index = 0; index < 12; index++) {
    const group = wa.addGroup({ subject: `Kelas ${index}`, members: [ani] });
    await ask(ani, group, `/remind ${index === 11 ? 'ai ' : ''}in 1 hour piket`);
  }
  gateway.script('Piket!');
  await until(() => sql('SELECT 1 FROM outbox').length === 0);
  // A new connection starts with an empty cache.
  wa.dropSocket();
  await wa.waitUntilOnline(wa.logins + 1, 20_000);
  const [queries, before] = [wa.metadataQueries, wa.sent.length];
  const texts = () => wa.sent.slice(before).map(({ text }) => text);

  settings.WA_SENDS_PER_MINUTE = 1;
  stopClockAt(new Date().toISOString());
  sql('UPDATE reminders SET due_at = ?', Date.now());
  await until(() => texts().length === 7 && sql('SELECT 1 FROM outbox').length === 5);
  expect(wa.metadataQueries - queries).toBeLessThanOrEqual(2);
  await wa.say(ani, kelas, '/ping');
  await until(() => texts().length === 8);
  expect(texts().map((text) => text.includes('piket'))).toEqual([...Array(7).fill(true), false]);
  expect(texts().join()).not.toContain('late');
  expect(sql('SELECT text FROM outbox').some(({ text }) => text.includes('late'))).toBe(false);

  vi.setSystemTime(Date.now() + 3 * 60_000);
  // Stands in for the minutes of waiting.
  const later = performance.now() + 30 * 60_000;
  const clock = vi.spyOn(performance, 'now').mockReturnValue(later);
  await wa.say(ani, kelas, '/ping');
  await until(() => texts().length === 14).finally(() => clock.mockRestore());
  const late = texts().filter((text) => text.includes('this reminder is late'));
  expect(late).toHaveLength(5);
  expect(late).toContainEqual(expect.stringMatching(/^Piket!\nSorry/));
}, 60_000);
