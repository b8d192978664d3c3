import { Denial, Refusal } from '../../../../base/errors.ts';
import { parsePath } from '../../../../base/fence/path.ts';
import { joinPhrases } from '../../../../base/phrase.ts';
import { checkSite, isPrivateName, sitePhrases } from '../../../sites/index.ts';
import { usages } from '../../phrases/workspace.ts';
import { splitWords } from '../typed.ts';
import { report, type Verb } from '../verb.ts';

export const publish: Verb = {
  needs: 'manage',
  usage: usages.publish,
  parse: (rest) => ({ path: splitWords(rest).join(' ') }),

  async run(fields, { call, workspaces, siteLink }, { id, name, lastSiteFolder }) {
    const files = workspaces.files(id);
    // Publishing again never widens a site unless it is asked to.
    const usual = lastSiteFolder || (files.kindOf(parsePath('public')) === 'folder' ? 'public' : '');
    const path = parsePath(fields.path || usual);
    const folder = path.join('/');
    if (files.kindOf(path) !== 'folder' || path.some(isPrivateName)) throw new Refusal(sitePhrases.badFolder(folder));
    const { count, warnings } = await checkSite(files, folder);

    // Read anew, since it may have been taken down during the check.
    if (workspaces.records.get(id)?.takenDown) throw new Denial(sitePhrases.takenDown(name));
    workspaces.records.setSiteFolder(id, folder);
    const { url, reachable } = siteLink(id);
    const news = joinPhrases([sitePhrases.published(name, folder, url, count), !reachable && sitePhrases.unreachable]);
    return joinPhrases([report(call, `publish ${id}`, news), ...warnings]);
  },
};
