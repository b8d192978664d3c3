import { Denial } from '../../../../base/errors.ts';
import { sharingPhrases, sharingUsages } from '../../phrases/sharing.ts';
import { mentionedPeople, parsePeople } from '../mentioned.ts';
import { report, type Verb } from '../verb.ts';

export const share: Verb = {
  needs: 'manage',
  usage: sharingUsages.share,
  parse: (rest) => parsePeople(rest, sharingUsages.share),

  async run(fields, { call, memberNames, access, workspaces }, { id, name, groupId }) {
    if (groupId === null) throw new Denial(sharingPhrases.personal);
    const people = mentionedPeople(fields, { call, memberNames });
    for (const person of people) await access.requireMember(person, call.turn.actor.chat);
    const ids = people.map((person) => person.id);
    workspaces.records.share(id, ids);
    return report(call, `share ${id} with ${ids.join(' ')}`, sharingPhrases.shared(name, people));
  },
};
