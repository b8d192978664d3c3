import { Refusal } from '../../../../base/errors.ts';
import { MAX_WORKSPACES } from '../../limits.ts';
import { versionPhrases, versionUsages } from '../../phrases/versions.ts';
import { choicePhrases } from '../../phrases/workspace.ts';
import { splitWords } from '../typed.ts';
import type { WorkspaceVerb } from '../verb.ts';

export const restore: WorkspaceVerb = {
  needs: 'manage',
  usage: versionUsages.restore,
  reachesDeleted: true,
  parse: (rest) => ({ name: splitWords(rest).join(' ') }),

  run(_fields, { call, workspaces: { records }, selection }, workspace) {
    if (workspace.deletedAt === null) throw new Refusal(versionPhrases.notDeleted(workspace.name));
    const living = records.siblingsOf(workspace).filter(({ deletedAt }) => deletedAt === null);
    if (living.length >= MAX_WORKSPACES) throw new Refusal(choicePhrases.tooMany(MAX_WORKSPACES));
    const taken = living.some(({ name }) => name.toLowerCase() === workspace.name.toLowerCase());
    const name = taken ? `${workspace.name}-${workspace.id.slice(0, 3)}` : workspace.name;
    records.rename(workspace.id, name);
    records.setDeleted(workspace.id, null);
    selection.choose(call.turn, workspace);
    call.audit(`restore ${workspace.id}`);
    return versionPhrases.restored(name);
  },
};
