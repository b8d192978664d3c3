import * as v from 'valibot';
import { Denial } from '../../../base/errors.ts';
import type { Action } from '../../../chat/actions/action.ts';
import { CLAIM_NAMES } from '../../../chat/claims.ts';
import { moderationPhrases as phrases } from '../phrases.ts';

/** Tells how a `/claim` went. The inbox has already judged the code, so that it is never stored. */
export const claim: Action = {
  name: 'claim',
  input: v.unknown(),
  command: {
    names: CLAIM_NAMES,
    about: phrases.about.claim,
    usage: [phrases.claimUsage],
    audience: 'owners',
    whileMuted: true,
  },
  authorize(_input, { turn }) {
    if (!turn.actor.isOwner) throw new Denial(phrases.claimRefused);
  },
  run: () => phrases.claimed,
};
