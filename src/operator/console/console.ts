import { createInterface } from 'node:readline';
import { PhrasedError } from '../../base/errors.ts';
import type { Phrase } from '../../base/phrase.ts';
import { withProgress } from '../../base/progress.ts';
import { CONSOLE_COMMANDS, type ConsoleContext } from './commands.ts';
import { consolePhrases } from './phrases/console.ts';

/** Reads the operator's commands. None waits for another, so `stop` works during a long `chat`. */
export function openConsole(input: NodeJS.ReadableStream, context: ConsoleContext): void {
  createInterface({ input, terminal: false })
    // The bot goes on without a console.
    .on('error', (error: Error) => context.bot.log.debug(`console input: ${error.message}`))
    .on('line', async (line) => {
      const answer = await execute(line.trim(), context);
      if (answer) context.terminal.say(answer, context.bot.settings);
    });
}

async function execute(line: string, context: ConsoleContext): Promise<Phrase | undefined> {
  const [name = ''] = line.split(/\s/, 1);
  if (!name) return undefined;
  const command = CONSOLE_COMMANDS.get(name.toLowerCase());
  if (!command) return name.startsWith('/') ? consolePhrases.noSlash : consolePhrases.unknownCommand;
  try {
    return await withProgress(command.run(line.slice(name.length).trim(), context), (seconds) =>
      context.terminal.say(consolePhrases.stillWorking(name, seconds), context.bot.settings),
    );
  } catch (error) {
    if (error instanceof PhrasedError) return error.phrase;
    context.bot.log.error(consolePhrases.commandFailed(name), error);
    return undefined;
  }
}
