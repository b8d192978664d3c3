import * as v from 'valibot';
import { Refusal } from '../../../base/errors.ts';
import { joinPhrases, type Phrase } from '../../../base/phrase.ts';
import type { Action } from '../../../chat/actions/action.ts';
import { requireGroupAdmin } from '../../../chat/actions/who.ts';
import { forget, type Subject } from '../../../chat/stored-data.ts';
import type { Turn } from '../../../chat/types.ts';
import type { Core } from '../../feature.ts';
import { memoryPhrases as phrases } from '../phrases.ts';
import type { Memories, Memory } from '../store.ts';

/** `/forget <n>` and `/forget me`. Like `/reset`, it is no tool: nothing erased comes back. */
export function createForgetAction(core: Core, memories: Memories): Action<{ what: string }, Memory | 'me'> {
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
      if (memory.authorId !== actor.person.id) await requireGroupAdmin(actor, core.roleOf);
      return memory;
    },
    async run(_input, { turn, audit }, target) {
      if (target === 'me') {
        const lines = await erase(core, 'person', turn);
        audit('me');
        return joinPhrases([phrases.forgotten, ...lines]);
      }
      memories.remove(target);
      audit(`memory ${target.id}`);
      return phrases.removed(target.id);
    },
  };
}

export function createResetAction(core: Core): Action<{ rest: string }> {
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
      actor.chat.kind === 'group' ? requireGroupAdmin(actor, core.roleOf) : undefined,
    async run({ rest }, { turn, audit }) {
      // "/reset password" or "/reset workspace" means something else.
      if (rest) throw new Refusal(phrases.resetAlone);
      const lines = await erase(core, 'chat', turn);
      audit('history');
      return joinPhrases([phrases.wasReset, ...lines]);
    },
  };
}

/**
 * Erases up to the command that asked for it. If it is cut short, the same command finishes it.
 * Returns the lines that the tables add to the reply.
 */
async function erase(core: Core, subject: Subject, { actor, request, signal }: Turn): Promise<Phrase[]> {
  const { db, eraser, active, allTables } = core;
  const { id } = actor[subject];
  // An answer under way could save a memory, or repeat their words, afterwards.
  active.cancel(
    (other) => other.id < request.id && (subject === 'person' ? other.sender?.id : other.chatId) === id,
    phrases.cancelled,
  );
  const lines: Phrase[] = [];
  const tell = (line: Phrase): void => void lines.push(line);
  await forget(allTables, subject, { db, eraser, id, at: Date.now(), lastMessageId: request.id, signal, tell });
  eraser.sweep(Date.now());
  return lines;
}
