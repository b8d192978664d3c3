import type { OpenToolbox } from '../actions/tools.ts';
import type { Cast } from '../chat/cast.ts';
import type { History } from '../chat/history.ts';
import type { Respond } from '../chat/turns.ts';
import type { Persona } from '../config/persona.ts';
import type { Settings } from '../config/settings.ts';
import { OperatorError, Refusal } from '../errors.ts';
import { agentPhrases } from '../i18n/agent.ts';
import type { Log } from '../log.ts';
import type { Backend } from './backend.ts';
import { buildPrompt } from './prompt.ts';

const HISTORY_MESSAGES = 40;

export interface AgentParts {
  readonly settings: Settings;
  readonly log: Log;
  readonly history: History;
  readonly cast: Cast;
  readonly backend: Backend;
  readonly openToolbox: OpenToolbox;
  persona(): Persona;
}

/** The settings without which there is no AI. A local gateway needs no key. */
export function missingAiSettings(settings: Settings): string[] {
  return (['AI_BASE_URL', 'AI_MODEL'] as const).filter((name) => !settings[name]?.length);
}

/** Answers a turn in character. The member gets one friendly line when the AI fails; the operator gets the cause. */
export function createAgent({ settings, log, history, cast, backend, openToolbox, persona }: AgentParts): Respond {
  return async (outer) => {
    const missing = missingAiSettings(settings);
    if (missing.length > 0) throw new Refusal(agentPhrases.notSetUp(missing));
    const deadline = new AbortController();
    const timer = setTimeout(() => deadline.abort(), settings.AI_TURN_SECONDS * 1000);
    const turn = { ...outer, signal: AbortSignal.any([outer.signal, deadline.signal]) };
    try {
      const toolbox = await openToolbox(turn);
      const prompt = buildPrompt({
        persona: persona(),
        turn,
        history: history.before(turn.request, HISTORY_MESSAGES),
        nameOf: (person) => cast.nameOf(turn.actor.chat, person),
        briefs: toolbox.briefs,
        timeZone: settings.BOT_TIMEZONE,
      });
      return { text: await backend.answer(prompt, toolbox, turn.signal), byModel: true };
    } catch (error) {
      if (deadline.signal.aborted) {
        log.warn(agentPhrases.deadlinePassed(settings.AI_TURN_SECONDS));
        throw new Refusal(agentPhrases.tookTooLong);
      }
      if (!(error instanceof OperatorError)) throw error;
      log.error(error.phrase, error.cause);
      throw new Refusal(agentPhrases.unavailable);
    } finally {
      clearTimeout(timer);
    }
  };
}
