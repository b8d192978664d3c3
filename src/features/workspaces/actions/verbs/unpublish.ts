import { sitePhrases } from '../../../sites/index.ts';
import { usages } from '../../phrases/workspace.ts';
import { report, type Verb } from '../verb.ts';

export const unpublish: Verb = {
  needs: 'manage',
  usage: usages.unpublish,

  run(_fields, { call, workspaces }, { id, name, siteFolder }) {
    if (siteFolder === null) return sitePhrases.notPublished(name);
    workspaces.records.setSiteFolder(id, null);
    return report(call, `unpublish ${id}`, sitePhrases.unpublished(name));
  },
};
