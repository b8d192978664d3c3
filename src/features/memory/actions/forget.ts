import * as v from 'valibot';
import { Refusal } from '../../../base/errors.ts';
import { joinPhrases } from '../../../base/phrase.ts';
import type { Action } from '../../../chat/actions/action.ts';
import { requireGroupAdmin } from '../../../chat/actions/who.ts';
import type { RoleLookup } from '../../../chat/types.ts';
import type { Forgetting } from '../forgetting.ts';
import { memoryPhrases as phrases } from '../phrases.ts';
import type { Memories, Memory } from '../store.ts';

interface Parts {
  readonly memories: Memories;
  readonly forgetting: Forgetting;
  readonly roleOf: RoleLookup;
}

/** `/forget <n>` and `/forget me`. Like `/reset`, it is no tool: nothing erased comes back. */
export function createForgetAction({ memories, forgetting, roleOf }: Parts): Action<{ what: string }, Memory | 'me'> {
  return {
    name: 'forget',
    input: v.object({ what: v.string() }),
    command: {
      names: ['forget', 'lupakan'],
      about: phrases.about.forget,
      usage: phrases.usage.forget,
      whileMuted: true,
      parse: (rest) => ({ what: rest.trim().toLowerCase().replace(/^#/, '') }),
    },
    async authorize({ what }, { turn: { actor } }) {
      if (['me', 'aku', 'saya'].includes(what)) return 'me';
      if (!/^\d+$/.test(what)) throw new Refusal(phrases.forgetWhat);
      const memory = memories.of(actor).find(({ id }) => id === Number(what));
      if (!memory) throw new Refusal(phrases.noSuchMemory);
      if (memory.authorId !== actor.person.id) await requireGroupAdmin(actor, roleOf);
      return memory;
    },
    async run(_input, { turn, audit }, target) {
      if (target === 'me') {
        const lines = await forgetting('person', turn);
        audit('me');
        return joinPhrases([phrases.forgotten, ...lines]);
      }
      memories.remove(target);
      audit(`memory ${target.id}`);
      return phrases.removed(target.id);
    },
  };
}

export function createResetAction({ forgetting, roleOf }: Parts): Action<{ rest: string }> {
  return {
    name: 'reset',
    input: v.object({ rest: v.string() }),
    command: {
      names: ['reset'],
      about: phrases.about.reset,
      usage: phrases.usage.reset,
      parse: (rest) => ({ rest: rest.trim() }),
    },
    authorize: (_input, { turn: { actor } }) =>
      actor.chat.kind === 'group' ? requireGroupAdmin(actor, roleOf) : undefined,
    async run({ rest }, { turn, audit }) {
      // "/reset password" or "/reset workspace" means something else.
      if (rest) throw new Refusal(phrases.resetAlone);
      const lines = await forgetting('chat', turn);
      audit('history');
      return joinPhrases([phrases.wasReset, ...lines]);
    },
  };
}
