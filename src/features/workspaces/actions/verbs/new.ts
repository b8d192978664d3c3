import { Refusal } from '../../../../base/errors.ts';
import { MAX_WORKSPACES } from '../../limits.ts';
import { choicePhrases, commandPhrases, usages } from '../../phrases/workspace.ts';
import { splitWords } from '../typed.ts';
import type { Verb } from '../verb.ts';

const NAME = /^[\p{L}\p{N}][\p{L}\p{M}\p{N} ._-]{0,39}$/u;

export const create: Verb = {
  needs: 'nothing',
  usage: usages.new,
  forAdmins: ({ group }) => group === true,

  parse(rest) {
    const words = splitWords(rest);
    const group = words.length > 1 && /^(group|grup)$/i.test(words.at(-1) ?? '');
    return { name: (group ? words.slice(0, -1) : words).join(' '), group };
  },

  run(fields, { call, workspaces: { records }, selection }) {
    const { actor } = call.turn;
    const name = fields.name?.normalize().trim().replace(/\s+/g, ' ');
    if (!name) throw new Refusal(commandPhrases.lacks('name', usages.new.syntax));
    if (!NAME.test(name)) throw new Refusal(choicePhrases.badName);

    const siblings = (fields.group ? records.ofGroup(actor.chat.id) : records.ofPerson(actor.person.id)).filter(
      ({ deletedAt }) => deletedAt === null,
    );
    // In a group the model must not learn, even from a clash, the name of a workspace that was never opened there.
    const mayKnow = (id: string): boolean =>
      call.via === 'command' || actor.chat.kind === 'private' || records.isOpenedIn(id, actor.chat.id);
    if (siblings.some((other) => other.name.toLowerCase() === name.toLowerCase() && mayKnow(other.id))) {
      throw new Refusal(choicePhrases.nameTaken(name));
    }
    if (siblings.length >= MAX_WORKSPACES) throw new Refusal(choicePhrases.tooMany(MAX_WORKSPACES));

    const workspace = records.create(name, actor, fields.group ? 'group' : 'personal');
    selection.choose(call.turn, workspace);
    return choicePhrases.created(workspace);
  },
};
