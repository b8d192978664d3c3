import type { Mind } from '../agent/mind.ts';
import type { Cast } from '../chat/cast.ts';
import type { Turn } from '../chat/types.ts';
import { servicePhrases } from '../i18n/services.ts';

const PLACEHOLDER = /\[phone\d+(?::wa)?\]/g;

export interface OutwardParts {
  readonly mind: Mind;
  readonly cast: Cast;
}

/** Rule D4 for what is spoken or drawn: mentions become names, and phone numbers are left out, with a word on it. */
export async function outward(text: string, turn: Turn, { mind, cast }: OutwardParts): Promise<string> {
  const { chat } = turn.actor;
  const names = new Map(turn.request.mentions.map(({ token, person }) => [token, cast.nameOf(chat, person)]));
  const named = text.replace(/@[\p{L}\p{N}_-]+/gu, (token) => names.get(token) ?? token);
  const hidden = await mind.hide(chat, named);
  const safe = hidden.replace(PLACEHOLDER, '…');
  if (safe !== hidden) turn.announce(servicePhrases.numberLeftOut);
  return safe;
}
