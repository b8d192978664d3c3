import * as v from 'valibot';
import { estimateTokens } from '../../../ai/tokens.ts';
import { Denial } from '../../../base/errors.ts';
import { verbatim } from '../../../base/phrase.ts';
import type { Action } from '../../../chat/actions/action.ts';
import { membersOf } from '../../../chat/group-members.ts';
import { actionPhrases } from '../../../chat/phrases/actions.ts';
import type { Core } from '../../feature.ts';

const MOST_TOKENS = 2000;
/** Of the model's context, which a tool's result shares with the rest of the turn. */
const SHARE = 0.2;

const input = v.object({ skip: v.optional(v.pipe(v.number(), v.integer(), v.minValue(0))) });

/** It has no command, since WhatsApp shows people the list. */
export function createMembersAction(core: Core): Action<v.InferOutput<typeof input>> {
  return {
    name: 'members',
    input,
    tool: { description: "List the group's members." },
    authorize(_input, { turn }) {
      if (turn.actor.chat.kind !== 'group') throw new Denial(actionPhrases.groupsOnly);
    },
    async run({ skip = 0 }, { turn }) {
      const { named, unnamed } = await membersOf(core, turn.actor.chat);
      const names: string[] = [];
      let room = Math.min(MOST_TOKENS, core.settings.AI_CONTEXT_TOKENS * SHARE);
      // Admins first, so that one call finds them in any group.
      for (const { name, isAdmin } of named.toSorted((a, b) => Number(b.isAdmin) - Number(a.isAdmin)).slice(skip)) {
        const entry = isAdmin ? `${name} (admin)` : name;
        room -= estimateTokens(`${entry}, `);
        if (room < 0) break;
        names.push(entry);
      }
      const next = skip + names.length;
      const admins = unnamed.filter(({ isAdmin }) => isAdmin).length;
      const lines = [
        `Members besides you: ${named.length + unnamed.length}.`,
        names.join(', '),
        next < named.length && `${named.length - next} more names: call again with skip=${next}.`,
        unnamed.length > 0 &&
          `No known name yet: ${unnamed.length}${admins ? ` (admins: ${admins})` : ''}. Say so; you learn a name when its owner writes.`,
      ];
      return verbatim(lines.filter(Boolean).join('\n'));
    },
  };
}
