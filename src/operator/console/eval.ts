import { OperatorError } from '../../base/errors.ts';
import type { Bot } from '../bot.ts';
import { evalPhrases } from '../eval/phrases.ts';
import { confirmable } from './confirm.ts';
import type { Terminal } from './terminal.ts';

/** `eval [job…] confirm`. One runs at a time, so a line typed twice is not paid for twice. */
export function createEvalCommand(): (typed: string, context: { bot: Bot; terminal: Terminal }) => Promise<undefined> {
  let running = false;
  return async (typed, { bot, terminal }) => {
    const { evaluate, planEval } = await import('../eval/evaluate.ts');
    if (running) throw new OperatorError(evalPhrases.alreadyRunning);
    const confirmation = confirmable('eval', typed);
    const plan = planEval(confirmation.rest, bot.parts.ai.missingSettings());
    confirmation.require(plan.quote);
    running = true;
    try {
      await evaluate(plan, bot.parts, (phrase) => terminal.say(phrase, bot.settings));
    } finally {
      running = false;
    }
    return undefined;
  };
}
