import * as v from 'valibot';
import { Denial, Refusal } from '../../../base/errors.ts';
import type { Action } from '../../../chat/actions/action.ts';
import { sent } from '../../../chat/actions/sent.ts';
import { actionPhrases } from '../../../chat/phrases/actions.ts';
import type { Core } from '../../feature.ts';
import { groupPhrases } from '../phrases/group.ts';
import type { DailyCounts, GroupOptionStore } from '../store.ts';

const phrases = groupPhrases.everyone;
const MAX_LENGTH = 3000;
/** Since anyone's last call. Shorter for admins, so that members cannot keep them from it. */
const COOL_DOWN_MINUTES = { admin: 5, member: 30 };

export function createEveryoneAction(
  { db, memberNames, outbox, roleOf }: Core,
  options: GroupOptionStore,
  counts: DailyCounts,
): Action<{ text?: string | undefined }, 'admin' | 'member'> {
  return {
    name: 'everyone',
    input: v.object({ text: v.optional(v.string()) }),
    tool: { staysInside: true, description: 'Tag all members, only if asked to.' },
    command: {
      names: ['everyone', 'semua', 'tagall', 'hidetag'],
      topic: 'group',
      about: phrases.about,
      usage: phrases.usage,
      isKeptToAdmins: (chat) => options.of(chat).everyone !== 'all',
      parse: (text) => ({ text }),
    },
    async authorize(_input, { turn }) {
      const { person, chat, isOwner } = turn.actor;
      if (chat.kind !== 'group') throw new Denial(actionPhrases.groupsOnly);
      const role = isOwner ? 'admin' : await roleOf(person, chat);
      if (role === 'admin' || (role === 'member' && options.of(chat).everyone === 'all')) return role;
      throw new Denial(role === 'unknown' ? actionPhrases.roleUnknown : phrases.adminsOnly);
    },
    run({ text = '' }, call, role) {
      const { actor, request, language } = call.turn;
      const { chat, person } = actor;
      if (text.length > MAX_LENGTH) throw new Refusal(groupPhrases.tooLong(MAX_LENGTH));
      const now = Date.now();
      const wait = COOL_DOWN_MINUTES[role] - (now - counts.of(chat, 'everyone', now).lastAt) / 60_000;
      if (wait > 0) throw new Refusal(phrases.tooSoon(Math.ceil(wait)));
      const token = `@${memberNames.nameOf(chat, person)}`;
      const mentions = [{ token, person }, ...request.mentions];
      const calling = phrases.calling(token, text.trim())[language];
      db.transaction(() => {
        outbox.addText(chat, { text: calling, byModel: false, mentions, mentionsEveryone: true }, request.id);
        counts.add(chat, 'everyone', now);
        call.audit(role);
      });
      return sent(outbox, call);
    },
  };
}
