import { sitePhrases, usages } from '../../../i18n/workspace.ts';
import type { Verb } from '../verb.ts';

export const unpublish: Verb = {
  needs: 'manage',
  usage: usages.unpublish,

  run(_fields, { call, workspaces }, { id, name, siteFolder }) {
    if (siteFolder === null) return sitePhrases.notPublished(name);
    workspaces.records.setSiteFolder(id, null);
    call.audit(`unpublish ${id}`);
    const news = sitePhrases.unpublished(name);
    if (call.via === 'tool') call.turn.announce(news);
    return news;
  },
};
