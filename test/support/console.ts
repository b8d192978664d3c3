import { PassThrough } from 'node:stream';
import { vi } from 'vitest';
import { openConsole } from '../../src/operator/console/console.ts';
import { Terminal } from '../../src/operator/console/terminal.ts';

/** The real console of a bot in this process. `ask` types a line and gives what was printed, once that holds `expected`. */
export function consoleOf(bot) {
  const input = new PassThrough();
  let output = '';
  const terminal = new Terminal((text) => {
    output += text;
  });
  openConsole(input, { bot, terminal, stop: () => bot.stop() });
  return async function ask(line, expected = '\n') {
    const from = output.length;
    input.write(`${line}\n`);
    return vi.waitFor(
      () => {
        if (!output.includes(expected, from)) throw new Error(`Never printed ${expected}:\n${output.slice(from)}`);
        return output.slice(from);
      },
      { timeout: 50_000, interval: 10 },
    );
  };
}
