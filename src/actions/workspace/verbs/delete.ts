import { versionPhrases, versionUsages } from '../../../i18n/versions.ts';
import { MAX_DELETED } from '../../../workspace/limits.ts';
import { splitWords } from '../typed.ts';
import { report, type Verb } from '../verb.ts';

export const deleteWorkspace: Verb = {
  needs: 'manage',
  usage: versionUsages.delete,
  parse: (rest) => ({ name: splitWords(rest).join(' ') }),

  async run(_fields, { call, workspaces, settings }, workspace) {
    const { records } = workspaces;
    records.setDeleted(workspace.id, Date.now());
    const news = report(
      call,
      `delete ${workspace.id}`,
      versionPhrases.deleted(workspace.name, settings.DELETED_WORKSPACE_DAYS),
    );
    // Deleting must not be a way around the limit on workspaces.
    // What was deleted in another chat is out of this one's reach.
    const deleted = records
      .siblingsOf(workspace)
      .filter(({ deletedAt, chatId }) => deletedAt !== null && chatId === call.turn.actor.chat.id);
    for (const { id } of deleted.sort((a, b) => Number(b.deletedAt) - Number(a.deletedAt)).slice(MAX_DELETED)) {
      await workspaces.purge(id, ({ deletedAt }) => deletedAt !== null);
    }
    return news;
  },
};
