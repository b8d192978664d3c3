import * as v from 'valibot';
import { Refusal } from '../../../base/errors.ts';
import { joinPhrases } from '../../../base/phrase.ts';
import type { Action } from '../../../chat/actions/action.ts';
import { requireOwner, requireOwnerInPrivate } from '../../../chat/actions/who.ts';
import type { Admission } from '../../../chat/admission.ts';
import { ignoredPhrases } from '../../../chat/phrases/ignored.ts';
import type { Core } from '../../feature.ts';
import { moderationPhrases as phrases } from '../phrases.ts';

/** `/groups`, `/approve` and `/revoke`: in which groups the bot answers. */
export function createApprovalActions({ admission, rules }: Core): Action[] {
  const groups = (): ReturnType<Admission['groups']> =>
    admission.groups().catch((cause: unknown) => {
      throw new Refusal(phrases.groupsUnknown, { cause });
    });

  const list: Action = {
    name: 'groups',
    input: v.unknown(),
    command: { names: ['groups'], about: phrases.about.groups, audience: 'owners' },
    authorize: (_input, { turn }) => requireOwnerInPrivate(turn.actor),
    async run() {
      const lines = (await groups()).map(({ chat, admitted }) =>
        phrases.groupLine(chat, admitted, rules.of(chat).muted === 1),
      );
      return lines.length > 0 ? joinPhrases([...lines, phrases.howToApprove]) : phrases.noGroups;
    },
  };

  const deciding = (name: 'approve' | 'revoke'): Action<{ number: string }> => ({
    name,
    input: v.object({ number: v.string() }),
    command: {
      names: [name],
      about: phrases.about[name],
      usage: [phrases.approveUsage(name)],
      audience: 'owners',
      immediate: true,
      parse: (rest) => ({ number: rest.trim().replace(/^#/, '') }),
    },
    authorize: ({ number }, { turn }) => (number ? requireOwnerInPrivate : requireOwner)(turn.actor),
    async run({ number }, { turn, audit }) {
      const group = number ? (await groups()).find(({ chat }) => String(chat.id) === number)?.chat : turn.actor.chat;
      if (group?.kind !== 'group') throw new Refusal(phrases.whichGroup(name));
      rules.set(group, 'approval', name === 'approve' ? 'approved' : 'refused');
      audit(`chat ${group.id}`, group.name);
      return phrases[name](group);
    },
  });
  return [list, deciding('approve'), deciding('revoke')];
}

const SHOWN = 20;

/** `/ignored` answers "why did the bot not reply?". */
export function createIgnoredAction({ ignored, settings }: Core): Action {
  return {
    name: 'ignored',
    input: v.unknown(),
    command: { names: ['ignored'], about: ignoredPhrases.about, audience: 'owners' },
    authorize: (_input, { turn }) => requireOwnerInPrivate(turn.actor),
    run() {
      const lines = ignored
        .list({ pageSize: SHOWN })
        .rows.map((entry) => ignoredPhrases.line(entry, settings.BOT_TIMEZONE));
      return lines.length > 0 ? joinPhrases(lines) : ignoredPhrases.none;
    },
  };
}
