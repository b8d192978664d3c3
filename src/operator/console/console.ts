import { createInterface } from 'node:readline';
import { configPhrases } from '../../base/config/phrases.ts';
import { settingsIn } from '../../base/config/settings.ts';
import { PhrasedError } from '../../base/errors.ts';
import type { Phrase } from '../../base/phrase.ts';
import { lifecyclePhrases } from '../../base/phrases.ts';
import { withProgress } from '../../base/progress.ts';
import { siteBase } from '../../features/sites/index.ts';
import type { OperatorParts } from '../bot.ts';
import { ownerAdvice } from '../owners.ts';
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

/** What is missing or misspelled in the settings, and how to supply it. */
export function setupAdvice(parts: OperatorParts): Phrase[] {
  const { configuration } = parts;
  const missingAi = parts.ai.missingSettings();
  const { settings, topics } = configuration;
  const known = new Set<string>(settingsIn(topics).map(([name]) => name));
  const sites = siteBase(settings);
  const unknown = Object.keys(configuration.file()).filter((name) => !known.has(name) && !name.startsWith('SERVER_'));
  const advice = [
    ...unknown.map(configPhrases.unknownSetting),
    missingAi.length > 0 && lifecyclePhrases.missingAi(missingAi),
    settings.SHARE_PHONE_NUMBERS && lifecyclePhrases.sharingNumbers,
    ...(settings.WA_ENABLED || !parts.owners.exist ? ownerAdvice(parts) : []),
    !sites.reachable && lifecyclePhrases.missingPublicUrl(sites.url, settings.SITE_PORT ?? settings.PORT),
  ].filter((phrase) => phrase !== false);
  return advice.length > 0 ? [...advice, lifecyclePhrases.useDashboard] : [];
}
