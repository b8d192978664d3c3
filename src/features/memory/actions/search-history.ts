import * as v from 'valibot';
import { plainVoice, renderMessage } from '../../../ai/messages.ts';
import { Refusal } from '../../../base/errors.ts';
import { verbatim } from '../../../base/phrase.ts';
import type { Action } from '../../../chat/actions/action.ts';
import type { Message } from '../../../chat/types.ts';
import type { Core } from '../../feature.ts';
import { memoryPhrases as phrases } from '../phrases.ts';
import { type HistorySearch, wordsOf } from '../store.ts';

/** More than any excerpt takes: only `excerpt` may cut, since phone numbers are hidden later, by `AiClient`. */
const UNCUT_TOKENS = 10_000;

/** Rule A5: there is no way to name another chat. */
export function createSearchHistoryAction(core: Core, search: HistorySearch): Action<{ query: string }> {
  return {
    name: 'search_history',
    input: v.object({ query: v.pipe(v.string(), v.description('A few whole words, as people wrote them')) }),
    tool: { staysInside: true, description: 'Find older messages of this chat.' },
    authorize: () => undefined,
    run({ query }, { turn: { actor, request } }) {
      const words = wordsOf(query);
      if (words.length === 0) throw new Refusal(phrases.noWords);
      const found = search.find(request, words);
      if (found.length === 0) return phrases.nothingFound;
      const voice = plainVoice(core, actor.chat);
      return verbatim(found.map((message) => renderMessage(shorten(message, words), voice, UNCUT_TOKENS)).join('\n'));
    },
  };
}

function shorten(message: Message, words: readonly string[]): Message {
  const { text, attachment } = message;
  return {
    ...message,
    text: excerpt(text, words),
    attachment: attachment && { ...attachment, name: attachment.name && excerpt(attachment.name, []) },
    quote: undefined,
  };
}

const LENGTH = 300;
const LEAD = 80;
/** A cut must not leave part of a phone number or WhatsApp id, which the phone filter would no longer recognise. */
const BROKEN_START = /^[\d\s\p{P}\p{Cf}\p{Cs}]+/u;
const BROKEN_END = /[\d\s\p{P}\p{Cf}]*\S{0,20}$/u;

/** The part of a text around the first of `words` that it holds. */
export function excerpt(text: string, words: readonly string[]): string {
  if (text.length <= LENGTH) return text;
  const lower = text.toLowerCase();
  const found = words.map((word) => lower.indexOf(word)).find((place) => place >= 0) ?? 0;
  const start = Math.max(0, found - LEAD);
  const part = text.slice(start, start + LENGTH);
  const opened = start > 0 ? `…${part.replace(BROKEN_START, '')}` : part;
  return start + LENGTH < text.length ? `${opened.replace(BROKEN_END, '')}…` : opened;
}
