import { readdirSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import cron from 'node-cron';
import { expect, onTestFinished, test, vi } from 'vitest';
import { prepareHome } from '../../../src/base/config/home.ts';
import { tempDir } from '../../support/basics.ts';
import { startBot } from '../../support/bot.ts';

function writeAged(folder, days) {
  const path = join(folder, `${days} days`);
  const time = new Date(Date.now() - days * 86_400_000);
  writeFileSync(path, 'x');
  utimesSync(path, time, time);
}

test('D5: media go after 30 days and generated files after 7, at start and every night', async () => {
  const dir = tempDir();
  const { media, generated } = prepareHome(dir);
  for (const days of [29, 31]) writeAged(media, days);
  for (const days of [6, 8]) writeAged(generated, days);
  const { lines, settings } = await startBot({}, { dir });
  const kept = () => [readdirSync(media), readdirSync(generated)];
  await vi.waitFor(() => expect(lines.join()).toContain('Received media: 1, generated files: 1'), 10_000);
  expect(kept()).toEqual([['29 days'], ['6 days']]);

  writeAged(media, 40);
  const [nightly] = cron.getTasks().values();
  expect(nightly.getNextRun().toLocaleTimeString('en-GB', { timeZone: settings.BOT_TIMEZONE })).toBe('04:17:00');
  await nightly.execute();
  await vi.waitFor(() => expect(kept()).toEqual([['29 days'], ['6 days']]), 10_000);
});

test('the night comes although it was planned while the clock was 40 days ahead', async () => {
  const now = Date.now();
  vi.useFakeTimers({ toFake: ['Date', 'setInterval', 'clearInterval'], now: now + 40 * 86_400_000 });
  onTestFinished(() => vi.useRealTimers());
  const { lines, stop } = await startBot({ BOT_TIMEZONE: 'UTC' });
  vi.setSystemTime(new Date(now).setUTCHours(3, 16, 59, 900));
  vi.advanceTimersByTime(3_600_000);
  await vi.waitFor(() => expect(lines.join()).toContain('-nightly'), { timeout: 30_000, interval: 10 });
  await stop();
});
