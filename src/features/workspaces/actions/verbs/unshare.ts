import { Denial } from '../../../../base/errors.ts';
import { joinPhrases } from '../../../../base/phrase.ts';
import { sharingPhrases, sharingUsages } from '../../phrases/sharing.ts';
import { mentionedPeople, parsePeople } from '../mentioned.ts';
import { report, type Verb } from '../verb.ts';

export const unshare: Verb = {
  needs: 'manage',
  usage: sharingUsages.unshare,
  parse: (rest) => parsePeople(rest, sharingUsages.unshare),

  run(fields, { call, memberNames, workspaces: { records } }, { id, name, groupId }) {
    if (groupId === null) throw new Denial(sharingPhrases.personal);
    const people = mentionedPeople(fields, { call, memberNames });
    const sharers = people.filter((person) => records.isSharedWith(id, person.id));
    const others = people.filter((person) => !sharers.includes(person));
    const ids = sharers.map((person) => person.id);
    records.unshare(id, ids);
    return joinPhrases([
      ids.length > 0 && report(call, `unshare ${id} from ${ids.join(' ')}`, sharingPhrases.unshared(name, sharers)),
      others.length > 0 && sharingPhrases.wasNotShared(name, others),
    ]);
  },
};
