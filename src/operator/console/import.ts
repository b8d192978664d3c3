import type { Phrase } from '../../base/phrase.ts';
import type { Bot } from '../bot.ts';
import { importPhrases as phrases } from '../import/phrases.ts';
import type { Terminal } from './terminal.ts';

export async function importEarlierData(
  rest: string,
  { bot, terminal }: { bot: Bot; terminal: Terminal },
): Promise<Phrase> {
  if (rest) return phrases.takesNothing;
  // What went into the stand-in would be set aside by the restore.
  if (bot.backups.awaitsRestore) return bot.backups.advice();
  return phrases.report(await bot.importer.run((line) => terminal.block(line[bot.settings.BOT_LANGUAGE])));
}
