import type { Mind } from '../agent/mind.ts';
import { PLACEHOLDER } from '../agent/privacy/veil.ts';
import type { Cast } from '../chat/cast.ts';
import type { Turn } from '../chat/types.ts';
import { withNames } from '../chat/wording/names.ts';
import { servicePhrases } from '../i18n/services.ts';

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
