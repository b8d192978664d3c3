import type { Mind } from '../../../ai/client.ts';
import { PLACEHOLDER } from '../../../ai/privacy/phone-mask.ts';
import type { Cast } from '../../../chat/member-names.ts';
import type { Turn } from '../../../chat/types.ts';
import { withNames } from '../../../chat/wording/names.ts';
import { servicePhrases } from '../phrases/services.ts';

export interface OutwardParts {
  readonly mind: Mind;
  readonly cast: Cast;
}

/** Rule D4 for what is spoken or drawn: mentions become names, and phone numbers are left out, with a word on it. */
export async function outward(text: string, turn: Turn, { mind, cast }: OutwardParts): Promise<string> {
  const { chat } = turn.actor;
  const named = withNames(text, turn.request.mentions, (person) => cast.nameOf(chat, person));
  const hidden = await mind.hide(chat, named);
  const safe = hidden.replace(PLACEHOLDER, '…');
  if (safe !== hidden) turn.announce(servicePhrases.numberLeftOut);
  return safe;
}
