import type { Log } from '../../base/log.ts';
import type { Phrase } from '../../base/phrase.ts';
import { sendingPhrases } from '../phrases/sending.ts';

const QUIET_MS = 10 * 60_000;

/** Tells the operator of each kind of problem at once, and then only now and again, with a count. */
export class SendProblems {
  readonly #known = new Map<string, { toldAt: number; untold: number }>();

  constructor(private readonly log: Log) {}

  report(problem: Phrase, cause?: unknown): void {
    const known = this.#known.get(problem.en);
    if (known && Date.now() - known.toldAt < QUIET_MS) {
      known.untold += 1;
      return;
    }
    this.log.error(known?.untold ? sendingPhrases.repeated(problem, known.untold + 1) : problem, cause);
    this.#known.set(problem.en, { toldAt: Date.now(), untold: 0 });
  }
}
