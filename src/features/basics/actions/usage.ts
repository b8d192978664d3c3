import * as v from 'valibot';
import { budgetPhrases } from '../../../ai/phrases/token-budgets.ts';
import type { TokenBudgets } from '../../../ai/token-budgets.ts';
import type { Settings } from '../../../base/config/settings.ts';
import { joinPhrases } from '../../../base/phrase.ts';
import type { Action } from '../../../chat/actions/action.ts';

export function createUsageAction(tokenBudgets: TokenBudgets, settings: Settings): Action {
  return {
    name: 'usage',
    input: v.unknown(),
    command: { names: ['usage', 'kuota'], about: budgetPhrases.about, usage: [], parse: () => ({}) },
    authorize: () => undefined,
    run(_input, { turn: { actor } }) {
      const perMinute = actor.isOwner ? 0 : settings.USER_REQUESTS_PER_MINUTE;
      return joinPhrases([
        budgetPhrases.heading,
        ...tokenBudgets.today(actor).map(budgetPhrases.line),
        perMinute > 0 && budgetPhrases.rate(perMinute),
      ]);
    },
  };
}
