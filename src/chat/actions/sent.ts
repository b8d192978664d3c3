import { type Phrase, verbatim } from '../../base/phrase.ts';
import type { Outbox } from '../outbox/outbox.ts';
import type { Call } from './action.ts';

/** Ends an action whose message is in the outbox. A person sees that message, so only the model needs an answer. */
export function sent(outbox: Outbox, { turn, via }: Call): Phrase {
  void outbox.flush(turn.actor.chat.id);
  return verbatim(via === 'tool' ? 'Sent. Do not repeat it; reply in a few words.' : '');
}
