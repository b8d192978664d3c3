import { joinPhrases } from '../../../../base/phrase.ts';
import { choicePhrases, usages } from '../../phrases/workspace.ts';
import type { Verb } from '../verb.ts';

export const list: Verb = {
  needs: 'nothing',
  usage: usages.list,

  async run(_fields, { call: { turn }, access, selection }) {
    const usable = await access.usable(turn.actor);
    const currentId = selection.current(turn)?.id;
    return joinPhrases([
      usable.length === 0 && choicePhrases.none,
      ...usable.map((workspace) => choicePhrases.listed(workspace, workspace.id === currentId)),
      turn.actor.chat.kind === 'group' && choicePhrases.othersStayOut,
    ]);
  },
};
