import type { Phrase } from '../../../base/phrase.ts';
import type { RunResult } from '../../../sandbox/types.ts';
import { packagePhrases } from '../phrases/packages.ts';
import type { Incident } from './relay.ts';
import type { Manager } from './types.ts';

/** Why an install failed, in words for members. Undefined when the cause is not a known one. */
export function explain(
  { ending, output }: RunResult,
  incident: Incident | undefined,
  manager: Manager,
  quotaMb: number,
): Phrase | undefined {
  if (ending.kind === 'timeout') return packagePhrases.tooSlow;
  if (ending.kind === 'memory') return packagePhrases.tooComplex;
  const overflowed = ending.kind === 'disk' || ending.kind === 'files' || /EFBIG|File too large/.test(output);
  if (overflowed) return packagePhrases.tooLarge(quotaMb);
  const cause = incident ?? manager.diagnose(output);
  if (!cause) return undefined;
  if (cause.kind === 'tooLarge') return packagePhrases.tooLarge(quotaMb);
  return 'name' in cause ? packagePhrases[cause.kind](cause.name) : packagePhrases[cause.kind];
}
