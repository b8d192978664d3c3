import type { Bot } from '../bot.ts';
import { movingInPhrases as phrases } from '../i18n/moving-in.ts';
import type { Phrase } from '../i18n/phrase.ts';
import type { Terminal } from './terminal.ts';

export async function importEarlierData(
  rest: string,
  { bot, terminal }: { bot: Bot; terminal: Terminal },
): Promise<Phrase> {
  if (rest) return phrases.takesNothing;
  // What went into the stand-in would be set aside by the restore.
  if (bot.backups.awaitsRestore) return bot.backups.advice();
  return phrases.report(await bot.movingIn.run((line) => terminal.block(line[bot.settings.BOT_LANGUAGE])));
}
