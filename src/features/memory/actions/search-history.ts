import * as v from 'valibot';
import { plainVoice, renderMessage } from '../../../ai/messages.ts';
import { estimateTokens } from '../../../ai/tokens.ts';
import { Refusal } from '../../../base/errors.ts';
import { joinPhrases, verbatim } from '../../../base/phrase.ts';
import type { Action } from '../../../chat/actions/action.ts';
import type { Chat, Message } from '../../../chat/types.ts';
import { readPeriod } from '../../../chat/wording/periods.ts';
import type { Core } from '../../feature.ts';
import { memoryPhrases as phrases } from '../phrases.ts';
import { type HistorySearch, wordsOf } from '../search/store.ts';
import { formsOf } from '../search/word-forms.ts';

/** More than any excerpt takes: only `excerpt` may cut, since phone numbers are hidden later, by `AiClient`. */
const UNCUT_TOKENS = 10_000;
const RESULT_TOKENS = 1500;
/** A message's tag, with its name and time. */
const TAG_TOKENS = 16;
/** Of a search without words. */
const MAX_LISTED = 40;
const QUOTE_LENGTH = 80;
const MAX_NAMESAKES = 10;

const input = v.object({
  query: v.optional(v.pipe(v.string(), v.description('A few words, as people wrote them')), ''),
  when: v.optional(v.pipe(v.string(), v.description('"last month", 2026-01-05..2026-01-20'))),
  from: v.optional(v.pipe(v.string(), v.description('A name'))),
});

/** Rule A5: there is no way to name another chat. */
export function createSearchHistoryAction(core: Core, search: HistorySearch): Action<v.InferOutput<typeof input>> {
  return {
    name: 'search_history',
    input,
    tool: { staysInside: true, description: 'Find older messages of this chat.' },
    authorize: () => undefined,
    async run({ query, when, from }, { turn: { actor, request } }) {
      const voice = plainVoice(core, actor.chat);
      const period = when ? await readPeriod(when, voice.timeZone, Date.now()) : undefined;
      if (when && !period) throw new Refusal(phrases.badPeriod);
      const filter = { period, senderId: from ? senderNamed(core, search, actor.chat, from) : undefined };
      const terms = wordsOf(query).map(formsOf);
      const isList = terms.length === 0;
      if (isList && !when && !from) throw new Refusal(phrases.noWords);

      const hits = isList ? search.list(request, filter, MAX_LISTED + 1) : search.find(request, terms, filter);
      if (hits.length === 0) return phrases.nothingFound;
      const ids = isList
        ? hits.slice(0, MAX_LISTED)
        : [...hits, ...inTurns(hits.map((hit) => search.around(request, hit)))];
      const words = [...terms.flatMap(({ same }) => same), ...terms.flatMap(({ related }) => related)];
      const shown = fitting(core, ids, words).sort((a, b) => a.id - b.id);
      const lines = shown.map((message, index) => renderMessage(message, voice, UNCUT_TOKENS, shown[index - 1]));
      return joinPhrases([isList && shown.length < hits.length && phrases.onlyNewest, verbatim(lines.join('\n'))]);
    },
  };
}

/** By the name that the model was shown, or else by words of the name of someone who has written here. */
function senderNamed({ memberNames, people }: Core, search: HistorySearch, chat: Chat, name: string): number {
  const wanted = wordsOf(name);
  const mention = `@${wanted.join(' ')}`;
  const known = memberNames.mentionsIn(chat, mention).find(({ token }) => token === mention);
  if (known) return known.person.id;
  const bearers = search.senders(chat.id).filter((sender) => {
    const words = wordsOf(sender.name.normalize('NFKC'));
    return wanted.length > 0 && wanted.every((word) => words.includes(word));
  });
  if (!bearers[0]) throw new Refusal(phrases.noSuchSender);
  if (bearers.length === 1) return bearers[0].id;
  const names = bearers.slice(0, MAX_NAMESAKES).map(({ id }) => memberNames.nameOf(chat, people.get(id)));
  throw new Refusal(phrases.whichSender(names));
}

/** The first of each list, then the second of each, so that every hit gets some of its surroundings. */
function inTurns(lists: readonly number[][]): number[] {
  const ranked = lists.flatMap((ids) => [...new Set(ids)].map((id, rank) => ({ id, rank })));
  return ranked.sort((a, b) => a.rank - b.rank).map(({ id }) => id);
}

/** As many from the start as the result has room for, shortened. */
function fitting({ history }: Core, ids: readonly number[], words: readonly string[]): Message[] {
  const messages: Message[] = [];
  let room = RESULT_TOKENS;
  for (const id of new Set(ids)) {
    const whole = history.get(id);
    if (!whole) continue;
    const message = shorten(whole, words);
    room -= TAG_TOKENS + estimateTokens([message.text, message.quote?.text, message.attachment?.name].join(' '));
    if (room < 0) break;
    messages.push(message);
  }
  return messages;
}

function shorten(message: Message, words: readonly string[]): Message {
  const { text, attachment, quote } = message;
  return {
    ...message,
    text: excerpt(text, words),
    attachment: attachment && { ...attachment, name: attachment.name && excerpt(attachment.name, []) },
    quote: quote?.text ? { text: excerpt(quote.text, [], QUOTE_LENGTH), attachment: undefined } : undefined,
  };
}

const LENGTH = 300;
const LEAD = 80;
/** A cut must not leave part of a phone number or WhatsApp id, which the phone filter would no longer recognise. */
const BROKEN_START = /^[\d\s\p{P}\p{Cf}\p{Cs}]+/u;
const BROKEN_END = /[\d\s\p{P}\p{Cf}]*\S{0,20}$/u;

/** The part of a text around the first of `words` that it holds. */
export function excerpt(text: string, words: readonly string[], length = LENGTH): string {
  if (text.length <= length) return text;
  const lower = text.toLowerCase();
  const found = words.map((word) => lower.indexOf(word)).find((place) => place >= 0) ?? 0;
  const start = Math.max(0, found - LEAD);
  const part = text.slice(start, start + length);
  const opened = start > 0 ? `…${part.replace(BROKEN_START, '')}` : part;
  return start + length < text.length ? `${opened.replace(BROKEN_END, '')}…` : opened;
}
