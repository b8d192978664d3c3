import { joinPhrases } from '../../../../base/phrase.ts';
import { versionPhrases, versionUsages } from '../../phrases/versions.ts';
import type { Verb } from '../verb.ts';

export const history: Verb = {
  needs: 'use',
  usage: versionUsages.history,

  async run(_fields, { call, workspaces, rules }, { id, name }) {
    const entries = await workspaces.view(id, call.turn, () => workspaces.journal.entries(id));
    if (entries.length === 0) return versionPhrases.noHistory;
    const timeZone = rules.timeZoneOf(call.turn.actor.chat);
    return joinPhrases([
      versionPhrases.heading(name),
      ...entries.map((entry, index) => versionPhrases.entry(index + 1, entry, timeZone)),
    ]);
  },
};
