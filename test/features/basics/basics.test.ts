import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { renderCommands } from '../../../scripts/commands/render.ts';
import { startBot } from '../../support/bot.ts';
import { stopClockAt } from '../../support/clock.ts';
import { toolCalls, toolResults } from '../../support/gateway.ts';

const KELAS = { group: 'kelas' };

test('docs/commands.md matches the declarations (run `npm run commands`), and no name is taken twice', async () => {
  const { actions } = (await startBot()).bot;
  expect(readFileSync(new URL('../../../docs/commands.md', import.meta.url), 'utf8')).toBe(renderCommands(actions));
  const names = actions.flatMap(({ command }) => command?.names ?? []);
  expect(names).toEqual([...new Set(names)]);
});

test('help shows only what this person can use here', async () => {
  const { say } = await startBot();
  const headings = async (options) =>
    (await say('ani', '/help', options)).match(/^\*.*\*$/gm).filter((line) => /admins|Owners/.test(line));
  expect([await headings(), await headings(KELAS), await headings({ ...KELAS, admin: true })]).toEqual([
    [],
    [],
    ['*Group admins*'],
  ]);
  expect(await say('ani', '/help ingetin')).toContain('/remind cancel <number>');
});

test('a near miss is put right, and ordinary text is left alone', async () => {
  const { say } = await startBot();
  const overheard = (text) => say('ani', text, { ...KELAS, addressed: false });
  for (const typed of ['/hlep', '.halp', '/helpp', '/hel'])
    expect(await overheard(typed)).toContain('Did you mean /help?');
  for (const text of ['...ping', '. info lomba', '/usr/bin', '.com', '/play lagu', '/ring'])
    expect(await overheard(text)).toBe('');
  expect([await overheard('/PING'), await overheard('/info')]).toEqual(['Pong!', expect.stringContaining('an AI bot')]);
});

test('each chat has its own language', async () => {
  const { say } = await startBot();
  expect(await say('budi', '/language id', KELAS)).toContain("Only the group's admins");
  expect(await say('ani', '/bahasa Indonesia', { ...KELAS, admin: true })).toContain('aku pakai bahasa Indonesia');
  expect([await say('budi', '/help', KELAS), await say('budi', '/help')]).toEqual([
    expect.stringContaining('Hai, aku'),
    expect.stringContaining("Hi, I'm"),
  ]);
});

test("a note on the model's answer is in the chat's language", async () => {
  const { say, gateway } = await startBot();
  await say('ani', '/language id');
  gateway.script('halo '.repeat(13_000));
  expect(await say('ani', 'halo')).toContain('Kepanjangan');
});

test("found messages and a workspace's history are dated in the chat's zone", async () => {
  stopClockAt('2027-01-29T10:00Z');
  const { say, gateway } = await startBot();
  for (const text of ['/timezone WIT', '/ws new demo', '/ws write a.txt\nmangga']) await say('ani', text);
  expect(await say('ani', '/ws history')).toContain('19:00');
  gateway.script(toolCalls(['search_history', { query: 'mangga' }]), 'ok');
  await say('ani', 'kapan itu?');
  expect(toolResults(gateway.requests.at(-1))[0]).toContain('19:00');
});
