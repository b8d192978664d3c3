import { Refusal } from '../../../errors.ts';
import { joinPhrases } from '../../../i18n/phrase.ts';
import { sitePhrases, usages } from '../../../i18n/workspace.ts';
import { parsePath, safePath } from '../../../workspace/fence/path.ts';
import { isPrivateName } from '../../../workspace/site-file.ts';
import { splitWords } from '../typed.ts';
import { report, type Verb } from '../verb.ts';

export const publish: Verb = {
  needs: 'manage',
  usage: usages.publish,
  parse: (rest) => ({ path: splitWords(rest).join(' ') }),

  run(fields, { call, workspaces, siteLink }, { id, name, lastSiteFolder }) {
    const files = workspaces.files(id);
    // Publishing again never widens a site unless it is asked to.
    const usual = lastSiteFolder || (files.kindOf(parsePath('public')) === 'folder' ? 'public' : '');
    const path = parsePath(fields.path || usual);
    const folder = path.join('/');
    if (files.kindOf(path) !== 'folder' || path.some(isPrivateName)) throw new Refusal(sitePhrases.badFolder(folder));
    const hasIndex = files.kindOf(safePath([...path, 'index.html'])) === 'file';

    workspaces.records.setSiteFolder(id, folder);
    const { url, reachable } = siteLink(id);
    const news = joinPhrases([sitePhrases.published(name, folder, url), !reachable && sitePhrases.unreachable]);
    return joinPhrases([report(call, `publish ${id}`, news), !hasIndex && sitePhrases.noIndex]);
  },
};
