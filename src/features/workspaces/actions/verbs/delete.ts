import { Refusal } from '../../../../base/errors.ts';
import { MAX_DELETED } from '../../limits.ts';
import { versionPhrases, versionUsages } from '../../phrases/versions.ts';
import { splitWords } from '../typed.ts';
import { report, type Verb } from '../verb.ts';

export const deleteWorkspace: Verb = {
  needs: 'manage',
  usage: versionUsages.delete,
  parse: (rest) => ({ name: splitWords(rest).join(' ') }),

  run(_fields, { call, workspaces: { records }, settings }, workspace) {
    const days = settings.DELETED_WORKSPACE_DAYS;
    // Deleting must not be a way around the limit on workspaces.
    const deleted = records.siblingsOf(workspace).filter(({ deletedAt }) => deletedAt !== null);
    if (deleted.length >= MAX_DELETED) throw new Refusal(versionPhrases.tooManyDeleted(MAX_DELETED, days));
    records.setDeleted(workspace.id, Date.now());
    return report(call, `delete ${workspace.id}`, versionPhrases.deleted(workspace.name, days));
  },
};
