import { PLACEHOLDER } from '../../../ai/privacy/phone-mask.ts';
import type { Turn } from '../../../chat/types.ts';
import { withNames } from '../../../chat/wording/names.ts';
import type { Core } from '../../feature.ts';
import { servicePhrases } from '../phrases/services.ts';

/** Rule D4 for what is spoken or drawn: mentions become names, and phone numbers are left out, with a word on it. */
export async function withoutNumbers(text: string, turn: Turn, { ai, memberNames }: Core): Promise<string> {
  const { chat } = turn.actor;
  const named = withNames(text, turn.request.mentions, (person) => memberNames.nameOf(chat, person));
  const hidden = await ai.hide(chat, named);
  const safe = hidden.replace(PLACEHOLDER, '…');
  if (safe !== hidden) turn.announce(servicePhrases.numberLeftOut);
  return safe;
}
