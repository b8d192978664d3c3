import type { Check, Finding } from '../../base/check.ts';
import { explainError } from '../../base/errors.ts';
import { joinPhrases, type Phrase } from '../../base/phrase.ts';
import { doctorPhrases as phrases } from './phrases.ts';

/** Shows each finding as it comes, then a summary. True unless a check failed. */
export async function examine(checks: readonly Check[], show: (phrase: Phrase) => void): Promise<boolean> {
  const counts = { ok: 0, warning: 0, failed: 0 };
  for (const check of checks) {
    const finding = await check().catch(failure);
    if (!finding) continue;
    counts[finding.verdict]++;
    show(joinPhrases([phrases.verdicts[finding.verdict], finding.text], ' '));
  }
  show(phrases.summary(counts.failed, counts.warning));
  return counts.failed === 0;
}

function failure(error: unknown): Finding {
  return { verdict: 'failed', text: explainError(error, phrases.broke) };
}
