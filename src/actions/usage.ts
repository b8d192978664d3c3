import * as v from 'valibot';
import type { Budgets } from '../agent/budgets.ts';
import type { Settings } from '../config/settings.ts';
import { budgetPhrases } from '../i18n/budgets.ts';
import { joinPhrases } from '../i18n/phrase.ts';
import type { Action } from './action.ts';

export function createUsageAction(budgets: Budgets, settings: Settings): Action {
  return {
    name: 'usage',
    input: v.unknown(),
    command: { names: ['usage', 'kuota'], about: budgetPhrases.about, usage: [], parse: () => ({}) },
    authorize: () => undefined,
    run(_input, { turn: { actor } }) {
      const perMinute = actor.isOwner ? 0 : settings.USER_REQUESTS_PER_MINUTE;
      return joinPhrases([
        budgetPhrases.heading,
        ...budgets.today(actor).map(budgetPhrases.line),
        perMinute > 0 && budgetPhrases.rate(perMinute),
      ]);
    },
  };
}
