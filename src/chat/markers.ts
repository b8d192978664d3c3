import type { Card, IncomingMessage } from './channel.ts';

// A marker stands first in a message's stored text. So it is searched, summarised and erased with the words, and what
// follows it is never read as a command.

export const VIEW_ONCE = '[view-once message, not opened]';
export const FORWARDED = '[forwarded]';

/** A card's kind and its first detail. */
const CARD = /^\[([a-z ]+)(?:: (.*?)(?: · [^\]]*)?)?\]/s;
/** By name, since a member may begin a message with "[info]" too. */
const SIGNS: readonly (readonly [kinds: RegExp, sign: string])[] = [
  [/^(?:live )?location$/, '📍'],
  [/^contacts?$/, '👤'],
  [/^(?:event|scheduled call)$/, '📅'],
  [/^poll\b/, '📊'],
  [/^(?:list|button) reply$/, '↩'],
  [/^(?:group|channel) invite$/, '✉️'],
  [/^(?:product|order|request payment)$/, '🛒'],
];

type Shown = Pick<IncomingMessage, 'text' | 'card' | 'isViewOnce' | 'isForwarded'>;

/** The text to store for a message or a quote. */
export function withMarkers({ text, card, isViewOnce, isForwarded }: Shown, timeZone: string): string {
  if (isViewOnce) return VIEW_ONCE;
  return [isForwarded && FORWARDED, card && describe(card, timeZone), text].filter(Boolean).join(' ');
}

/** For the quote above the bot's answer, where the model's English has no place. */
export function asQuoted(stored: string): string {
  if (stored === VIEW_ONCE) return '①';
  const isForwarded = stored.startsWith(FORWARDED);
  const rest = isForwarded ? stored.slice(FORWARDED.length).trimStart() : stored;
  const shown = rest.replace(CARD, (typed, kind: string, title = '') => {
    const sign = SIGNS.find(([kinds]) => kinds.test(kind))?.[1];
    return sign ? `${sign} ${title}`.trim() : typed;
  });
  return isForwarded ? `↪ ${shown}`.trim() : shown;
}

function describe({ kind, details }: Card, timeZone: string): string {
  const moment = (time: number): string =>
    new Date(time).toLocaleString('en-GB', { timeZone, dateStyle: 'full', timeStyle: 'short' });
  const facts = details.map((one) => (typeof one === 'string' ? one : `${one.label} ${moment(one.time)}`));
  return facts.length > 0 ? `[${kind}: ${facts.join(' · ')}]` : `[${kind}]`;
}
