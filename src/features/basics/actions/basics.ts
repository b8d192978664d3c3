import * as v from 'valibot';
import { budgetPhrases } from '../../../ai/phrases/token-budgets.ts';
import { timeZone } from '../../../base/config/kinds.ts';
import { Refusal } from '../../../base/errors.ts';
import { readVersion } from '../../../base/installation.ts';
import { joinPhrases, LANGUAGES, verbatim } from '../../../base/phrase.ts';
import type { Action } from '../../../chat/actions/action.ts';
import { requireGroupAdmin } from '../../../chat/actions/who.ts';
import { actionPhrases } from '../../../chat/phrases/actions.ts';
import type { Core } from '../../feature.ts';
import { basicPhrases as phrases } from '../phrases/basics.ts';

const LANGUAGE_NAMES = { id: /^(id|indo|(bahasa )?indonesian?)$/i, en: /^(en|eng|english|(bahasa )?inggris)$/i };

/** `/ping`, `/info`, `/language` and `/timezone`. */
export function createBasicActions({ settings, rules, roleOf, persona }: Core): Action[] {
  const open = { input: v.unknown(), authorize: () => undefined };
  /** Anyone may look; in a group, only admins may change. */
  const setting = {
    input: v.object({ value: v.string() }),
    authorize: ({ value }, { turn: { actor } }) =>
      value && actor.chat.kind === 'group' ? requireGroupAdmin(actor, roleOf) : undefined,
  } satisfies Partial<Action<{ value: string }>>;
  const parse = (rest: string): unknown => ({ value: rest.trim() });

  const ping: Action = {
    ...open,
    name: 'ping',
    command: { names: ['ping'], about: phrases.ping, immediate: true },
    run: () => verbatim('Pong!'),
  };

  const info: Action = {
    ...open,
    name: 'info',
    command: { names: ['info', 'about'], about: phrases.infoAbout },
    run: (_input, { turn: { actor } }) =>
      phrases.info(persona().name, readVersion(), rules.timeZoneOf(actor.chat), settings),
  };

  const language: Action<{ value: string }> = {
    ...setting,
    name: 'language',
    command: {
      names: ['language', 'bahasa', 'lang'],
      about: phrases.languageAbout,
      usage: [phrases.languageUsage],
      parse,
    },
    run({ value }, { turn: { actor } }) {
      const chosen = LANGUAGES.find((code) => LANGUAGE_NAMES[code].test(value));
      if (!chosen) return phrases.language;
      rules.set(actor.chat, 'language', chosen);
      // The turn began in the old language.
      return verbatim(phrases.language[chosen]);
    },
  };

  const zone: Action<{ value: string }> = {
    ...setting,
    name: 'timezone',
    command: { names: ['timezone', 'zona'], about: phrases.zoneAbout, usage: [phrases.zoneUsage], parse },
    run({ value }, { turn: { actor } }) {
      if (value) {
        const parsed = v.safeParse(timeZone.schema, value);
        if (!parsed.success) throw new Refusal(phrases.badZone);
        rules.set(actor.chat, 'timeZone', parsed.output);
      }
      return phrases.zone(rules.timeZoneOf(actor.chat), Date.now());
    },
  };
  return [ping, info, language, zone];
}

export function createUsageAction({ tokenBudgets, settings }: Core): Action {
  return {
    name: 'usage',
    input: v.unknown(),
    command: { names: ['usage', 'kuota'], about: budgetPhrases.about },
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

/** `/stop` cancels the person's own earlier requests in this chat, and nobody else's. */
export function createStopAction({ active, history }: Core): Action {
  return {
    name: 'stop',
    input: v.unknown(),
    command: { names: ['stop', 'berhenti'], about: actionPhrases.stopAbout, immediate: true },
    authorize: () => undefined,
    run(_input, { turn: { actor, request } }) {
      const count = active.cancel(
        ({ id, chatId, sender }) => id < request.id && chatId === actor.chat.id && sender?.id === actor.person.id,
        actionPhrases.wasStopped,
      );
      const { stopping, ownCancelled, nothingToStop, othersGoOn } = actionPhrases;
      if (history.othersBeingServed(actor).length === 0) return count > 0 ? stopping : nothingToStop;
      return joinPhrases([count > 0 ? ownCancelled : nothingToStop, othersGoOn], ' ');
    },
  };
}
