import { joinPhrases, verbatim } from '../../../../base/phrase.ts';
import { formatSize } from '../../../../base/size.ts';
import { sitePhrases } from '../../../sites/index.ts';
import { removalTime } from '../../expiry.ts';
import { infoPhrases, sharingUsages } from '../../phrases/sharing.ts';
import { filePhrases } from '../../phrases/workspace.ts';
import { splitWords } from '../typed.ts';
import type { Verb } from '../verb.ts';

export const info: Verb = {
  needs: 'use',
  usage: sharingUsages.info,
  parse: (rest) => ({ name: splitWords(rest).join(' ') }),

  async run(_fields, { call, workspaces, people, rules, settings, siteLink }, workspace) {
    const { id, name, groupId, siteFolder, kept, takenDown } = workspace;
    const { files, bytes } = await workspaces.files(id).survey();
    const sharers = workspaces.records.sharedWith(id).map((personId) => people.get(personId));
    // The grant was read before this very call touched the workspace.
    const now = Date.now();
    const removal = removalTime({ ...workspace, touchedAt: now, warnedAt: null }, settings, now);
    const noSite = takenDown ? sitePhrases.takenDown(name) : infoPhrases.noSite;
    return joinPhrases([
      filePhrases.summary(name, files.length, formatSize(bytes), settings.WORKSPACE_QUOTA_MB),
      verbatim(`id: ${id}`),
      groupId === null ? infoPhrases.personal : infoPhrases.group(sharers),
      siteFolder === null ? noSite : infoPhrases.site(siteLink(id).url, siteFolder),
      kept ? infoPhrases.kept : infoPhrases.removal(removal, rules.timeZoneOf(call.turn.actor.chat)),
    ]);
  },
};
