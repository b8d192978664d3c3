import type { Bot } from '../bot.ts';
import { consolePhrases } from '../i18n/console.ts';
import { joinPhrases, type Phrase, verbatim } from '../i18n/phrase.ts';
import { LINK_MINUTES } from '../web/sessions.ts';

/** The token itself is never printed, since panels keep the console's history and share it with sub-users. */
export function showSignInLink(bot: Bot): Phrase {
  const { url, reachable, madeToken } = bot.signInLink();
  return joinPhrases([
    madeToken && consolePhrases.tokenMade,
    consolePhrases.signInLink(LINK_MINUTES),
    verbatim(url),
    !reachable && consolePhrases.signInAddress,
  ]);
}
