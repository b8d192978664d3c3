import { readFileSync } from 'node:fs';
import { startBot } from '../../support/bot.ts';
import { toolCalls, toolResults } from '../../support/gateway.ts';

export const KELAS = { group: 'kelas' };
export const OVERHEARD = { ...KELAS, addressed: false };

export async function startRememberingBot(values) {
  const started = await startBot(values);
  const { gateway, say, home } = started;
  gateway.otherwise = 'ok';
  /** The result of one tool call in a turn of `from`. */
  async function call(from, name, input, where = KELAS) {
    gateway.script(toolCalls([name, input]));
    await say(from, 'tolong', where);
    return toolResults(gateway.requests.findLast(({ tools }) => tools?.length)).at(-1);
  }
  return {
    ...started,
    call,
    search: (query, where) => call('eka', 'search_history', { query }, where),
    async promptFor(from, where = KELAS) {
      await say(from, 'halo', where);
      return JSON.stringify(gateway.requests.findLast(({ tools }) => tools?.length).messages);
    },
    onDisk: (word) => ['', '-wal'].some((suffix) => readFileSync(home.database + suffix).includes(word)),
  };
}
