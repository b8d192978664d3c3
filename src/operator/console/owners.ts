import { OperatorError } from '../../base/errors.ts';
import { joinPhrases, type Phrase } from '../../base/phrase.ts';
import { ownerPhrases as phrases } from '../../chat/phrases/owners.ts';
import type { Bot } from '../bot.ts';
import { removeClaim } from '../owners.ts';

/** `owners` lists them and shows the claim code, and `owners remove <number>` undoes a claim. */
export function owners(rest: string, { parts }: Bot): Phrase {
  const claimed = parts.owners.claimed();
  if (rest) {
    const number = /^(?:remove|hapus)\s+#?(\d+)$/i.exec(rest)?.[1];
    const person = claimed.find(({ id }) => String(id) === number);
    if (!person) throw new OperatorError(phrases.whichOwner);
    return removeClaim(parts, person);
  }
  return joinPhrases([
    !parts.owners.exist && phrases.none,
    ...parts.owners.listed().map(({ phone, person }) => (person ? phrases.listedLine(person) : phrases.unheard(phone))),
    ...claimed.map(phrases.claimedLine),
    phrases.howToClaim(parts.claims.code()),
  ]);
}
