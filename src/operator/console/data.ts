import { joinPhrases, type Phrase } from '../../base/phrase.ts';
import { dataPhrases as phrases } from '../backups/phrases.ts';
import type { Bot } from '../bot.ts';
import { confirmable } from './confirm.ts';

export interface DataContext {
  /** A new one after each restore. */
  readonly bot: Bot;
  /** Stops the bot, does `work` and starts it again, in the same process. */
  whileStopped<T>(work: () => Promise<T>): Promise<T>;
}

const DRY = /^(?:--)?(?:coba|dry(?:[ -]run)?)$/i;
const EMPTY = /^(?:kosong|empty)$/i;

export async function backup(_: string, { bot }: DataContext): Promise<Phrase> {
  bot.log.info(phrases.taking);
  return phrases.taken(await bot.backups.take('manual'));
}

export async function cleanup(rest: string, { bot }: DataContext): Promise<Phrase> {
  const dry = DRY.test(rest);
  // A mistyped dry run must not become a real one.
  if (rest && !dry) return phrases.help.cleanup;
  return phrases.cleanedUp(await bot.cleanUp({ dry }), dry);
}

export async function restore(typed: string, { bot, whileStopped }: DataContext): Promise<Phrase> {
  const { backups, settings, log } = bot;
  const confirmation = confirmable('restore', typed);
  const { rest } = confirmation;
  if (backups.awaitsRestore && EMPTY.test(rest)) {
    confirmation.require(phrases.emptyWarning);
    await backups.goOnEmpty();
    bot.whatsapp?.start();
    return phrases.goingOnEmpty;
  }

  const snapshots = await backups.list();
  const chosen = snapshots.find(({ name }, index) => rest === name || rest === String(index + 1));
  if (!chosen) {
    return joinPhrases([
      rest !== '' && snapshots.length > 0 && phrases.noSuchSnapshot,
      snapshots.length > 0 ? phrases.list(snapshots, settings.BOT_TIMEZONE) : phrases.nothingToRestore,
      backups.awaitsRestore && phrases.orEmpty,
    ]);
  }
  confirmation.require(phrases.restoreWarning(chosen, settings.BOT_TIMEZONE, !backups.awaitsRestore));
  log.info(phrases.restoring);
  return phrases.restored(await whileStopped(await backups.prepareRestore(chosen)));
}
