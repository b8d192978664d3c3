import * as v from 'valibot';
import { Refusal } from '../../../base/errors.ts';
import type { Action } from '../../../chat/actions/action.ts';
import { requireGroupAdmin } from '../../../chat/actions/who.ts';
import type { Core } from '../../feature.ts';
import { instructionPhrases as phrases } from '../phrases/instructions.ts';

const MAX_LENGTH = 1000;

/** A group's own addition to the persona. Only a typed command sets it, since every later turn there obeys it. */
export function createInstructionsAction({ rules, roleOf }: Core): Action<{ text: string }> {
  return {
    name: 'instructions',
    input: v.object({ text: v.string() }),
    command: {
      names: ['instructions', 'instruksi'],
      about: phrases.about,
      usage: phrases.usage,
      audience: 'admins',
      parse: (rest) => ({ text: rest.trim() }),
    },
    // Everyone may read what the bot has been told about their group.
    authorize: ({ text }, { turn: { actor } }) =>
      text || actor.chat.kind !== 'group' ? requireGroupAdmin(actor, roleOf) : undefined,
    run({ text }, { turn: { actor }, audit }) {
      if (!text) return phrases.current(rules.of(actor.chat).instructions);
      if (text.length > MAX_LENGTH) throw new Refusal(phrases.tooLong(text.length, MAX_LENGTH));
      const clears = /^(clear|reset|hapus)$/i.test(text);
      rules.set(actor.chat, 'instructions', clears ? null : text);
      audit(clears ? 'clear' : 'set');
      return clears ? phrases.cleared : phrases.saved;
    },
  };
}
