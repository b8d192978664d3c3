import { encode } from 'gpt-tokenizer';
import { expect, test } from 'vitest';
import { startBot } from '../../support/bot.ts';
import { toolCalls, toolResults } from '../../support/gateway.ts';

async function startLister() {
  const { say, gateway } = await startBot();
  async function list(input, options = { group: 'kelas', admin: true }) {
    gateway.script(toolCalls(['members', input]), 'ok');
    await say('zaki', 'siapa saja?', options);
    return toolResults(gateway.requests.findLast(({ tools }) => tools?.length)).at(-1);
  }
  return { say, list };
}

test("the playground's members are those seen in that group, and a name is never a number", async () => {
  const { say, list } = await startLister();
  await say('ani', 'halo @budi', { group: 'kelas', addressed: false });
  await say('085711112222', 'halo', { group: 'kelas', addressed: false });
  await say('eka', 'halo', { group: 'klub', addressed: false });
  expect(await list({})).toMatch(/^Members besides you: 4\.\nzaki \(admin\), ani, budi\nNo known name yet: 1\./);
  expect(await list({}, {})).toContain('only in a group');
});

test('a group of 1,000 comes in bounded parts that leave nobody out', async () => {
  const { say, list } = await startLister();
  const letters = (number) => String(number).replace(/\d/g, (digit) => 'aiueoknrst'[digit]);
  const everyone = Array.from({ length: 999 }, (_, number) => `Nur${letters(number)}`);
  for (let from = 0; from < everyone.length; from += 50) {
    const mentions = everyone.slice(from, from + 50).map((name) => `@${name}`);
    await say('zaki', mentions.join(' '), { group: 'kelas', addressed: false });
  }
  const names = [];
  for (let skip = 0; skip >= 0; ) {
    const result = await list({ skip });
    expect(encode(result).length).toBeLessThan(2600);
    names.push(...result.split('\n')[1].split(', '));
    skip = Number(/skip=(\d+)/.exec(result)?.[1] ?? -1);
  }
  expect(names.toSorted()).toEqual([...everyone, 'zaki (admin)'].sort());
});
