import { OperatorError } from '../../base/errors.ts';
import type { Phrase } from '../../base/phrase.ts';
import { lifecyclePhrases } from '../../base/phrases.ts';
import type { Job } from './job.ts';
import { chooseJobs } from './jobs/index.ts';
import { type Cost, evalPhrases as phrases, type Result } from './phrases.ts';
import { type EvalParts, MOST_TOKENS_PER_JOB, runJob } from './run-job.ts';

export interface Plan {
  readonly jobs: readonly Job[];
  /** What it will cost, to be shown before anything is spent. */
  readonly quote: Phrase;
}

/** `typed` names the jobs. Throws an `OperatorError` if they cannot run. */
export function planEval(typed: string, missingAiSettings: readonly string[]): Plan {
  const jobs = chooseJobs(typed);
  if (missingAiSettings.length > 0) throw new OperatorError(lifecyclePhrases.missingAi(missingAiSettings));
  const tokens = jobs.reduce((sum, job) => sum + job.tokens, 0);
  const names = jobs.map(({ name }) => name);
  return { jobs, quote: phrases.quote(names, tokens, MOST_TOKENS_PER_JOB) };
}

/** Runs the jobs one at a time and reports each as it ends. True if all passed. */
export async function evaluate({ jobs }: Plan, parts: EvalParts, say: (phrase: Phrase) => void): Promise<boolean> {
  const results: Result[] = [];
  say(phrases.heading);
  for (const job of jobs) {
    const result = await runJob(job, parts);
    results.push(result);
    say(phrases.row(job.name, result));
    if (results.every(({ failure, output }) => failure && output === 0)) {
      say(phrases.noAnswer);
      return false;
    }
  }
  const total = (key: keyof Cost): number => results.reduce((sum, result) => sum + result[key], 0);
  const passed = results.filter(({ failure }) => !failure).length;
  const cost = { calls: total('calls'), input: total('input'), output: total('output'), seconds: total('seconds') };
  say(phrases.total(passed, jobs.length, cost));
  return passed === jobs.length;
}
