import { OperatorError } from '../../base/errors.ts';
import { joinPhrases, type Phrase, verbatim } from '../../base/phrase.ts';
import type { Bot } from '../bot.ts';
import { LINK_MINUTES } from '../server/sessions.ts';
import { consolePhrases as phrases } from './phrases/console.ts';

const ADDRESS = /^<?(https?:\/\/)?(localhost|[a-z\d-]+(?:\.[a-z\d-]+)+|\[[a-f\d:]+\])(:\d+)?(?:\/\S*?)?>?$/i;

/** `token [address]`. The token itself is never printed, since panels keep the console's history and share it with sub-users. */
export function showSignInLink(rest: string, bot: Bot): Phrase {
  const { PORT, serverIp } = bot.settings;
  const origin = rest ? parseOrigin(rest, PORT) : undefined;
  const { url, madeToken } = bot.signInLink();
  const { hostname, pathname, search } = new URL(url);
  const made = madeToken && phrases.tokenMade;
  // Many panels say only 0.0.0.0, and nobody's phone is the container's localhost.
  if (!origin && serverIp && hostname === 'localhost') return joinPhrases([made, phrases.needsAddress(PORT)]);
  return joinPhrases([
    made,
    phrases.signInLink(LINK_MINUTES),
    verbatim(origin ? origin + pathname + search : url),
    !origin && phrases.otherAddress(PORT),
  ]);
}

/** A bare host gets the bot's port. With `https://` or `http://` it may be a proxy's, and stays as typed. */
function parseOrigin(typed: string, botPort: number): string {
  const [, scheme, host, port = scheme ? '' : `:${botPort}`] = ADDRESS.exec(typed) ?? [];
  const url = host && URL.parse(`${scheme ?? 'http://'}${host}${port}`);
  if (!url) throw new OperatorError(phrases.badAddress(botPort));
  return url.origin;
}
