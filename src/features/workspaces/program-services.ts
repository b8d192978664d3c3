import { Refusal } from '../../base/errors.ts';
import { forModel } from '../../base/phrase.ts';
import type { Call } from '../../chat/actions/action.ts';
import { sandboxPhrases } from '../../sandbox/phrases.ts';
import type { Bridge } from '../../sandbox/types.ts';
import type { Core } from '../feature.ts';
import { runPhrases } from './phrases/run.ts';

/** Whom a program acts for, and where. Nothing that it sends can name another. */
export interface ProgramRun {
  readonly call: Call;
  readonly workspaceId: string;
}

/**
 * Validates `input`, asks for the person's rights, and gives something small that JSON can hold. The program is told
 * of a `Refusal`. Once `signal` has aborted, the program is gone and nothing more may change.
 */
export type ProgramService = (input: unknown, run: ProgramRun, signal: AbortSignal) => Promise<object>;

/** What other features offer to running programs. */
export class ProgramServices {
  readonly #services = new Map<string, ProgramService>();

  constructor(private readonly log: Core['log']) {}

  add(name: string, service: ProgramService): void {
    this.#services.set(name, service);
  }

  bridgeFor(run: ProgramRun): Bridge {
    const { via, turn } = run.call;
    let hasLogged = false;
    return {
      answer: async (name, input, signal) => {
        const service = this.#services.get(name);
        if (!service) throw new Refusal(sandboxPhrases.badRequest);
        return service(input, run, signal);
      },
      explain: (error) => {
        // Once, or a program that tries again and again would fill the log.
        if (!(error instanceof Refusal) && !hasLogged) {
          hasLogged = true;
          this.log.warn(runPhrases.requestFailed, error);
        }
        const phrase = error instanceof Refusal ? error.phrase : runPhrases.requestFailed;
        return via === 'tool' ? forModel(phrase) : phrase[turn.language];
      },
    };
  }
}
