import * as v from 'valibot';
import type { Check, Finding } from '../check.ts';
import { maskSecrets } from '../config/secrets.ts';
import type { Settings } from '../config/settings.ts';
import { explainError } from '../errors.ts';
import { aiCheckPhrases as phrases } from '../i18n/ai-check.ts';
import { lifecyclePhrases } from '../i18n/lifecycle.ts';
import { joinPhrases, type Phrase } from '../i18n/phrase.ts';
import { type BackendParts, createBackend } from './backends/choose.ts';

const REQUEST_SECONDS = 45;
const DEADLINE_SECONDS = 100;
/** No person has this id. */
const DOCTOR = 0;

/** Asks the main service to call a tool, as a real turn would. */
export function checkAi(parts: BackendParts): Check {
  const unset = { AI_FALLBACK_BASE_URL: undefined, AI_FALLBACK_API_KEY: undefined, AI_FALLBACK_MODEL: undefined };
  return async () => {
    const alone = { ...parts, settings: { ...parts.settings, ...unset } };
    const missing = createBackend(alone).missingSettings();
    if (missing.length > 0) return { verdict: 'failed', text: lifecyclePhrases.missingAi(missing) };
    return tryToolCall(alone, phrases.main);
  };
}

export function checkFallbackAi(parts: BackendParts): Check {
  return async () => {
    const { settings } = parts;
    const hasModel = (settings.AI_FALLBACK_MODEL ?? settings.AI_MODEL)?.length;
    if (settings.AI_BACKEND !== 'gateway' || !settings.AI_FALLBACK_BASE_URL || !hasModel) return undefined;
    return tryToolCall({ ...parts, settings: { ...settings, AI_BASE_URL: undefined } }, phrases.fallback);
  };
}

async function tryToolCall(parts: BackendParts, service: Phrase): Promise<Finding> {
  const settings: Settings = {
    ...parts.settings,
    AI_REQUEST_SECONDS: Math.min(parts.settings.AI_REQUEST_SECONDS, REQUEST_SECONDS),
    AI_MAX_STEPS: 4,
    // Leaves a gateway no time to wait out a rate limit, which should be reported instead.
    ...(parts.settings.AI_BACKEND === 'gateway' && { AI_TURN_SECONDS: 1 }),
  };
  // A key or model that failed before another answered shows only as a warning.
  const warnings: Phrase[] = [];
  const log = { ...parts.log, warn: (phrase: Phrase): void => void warnings.push(phrase) };
  const signal = AbortSignal.timeout(DEADLINE_SECONDS * 1000);
  const started = performance.now();
  let called = false;
  try {
    await createBackend({ ...parts, settings, log }).answer({
      prompt: () => ({
        system: 'This is a connection test.',
        messages: [{ role: 'user', text: 'Call the ping tool once, then say done.' }],
      }),
      toolbox: {
        tools: [
          { name: 'ping', description: 'Tests the connection.', input: v.object({ note: v.optional(v.string()) }) },
        ],
        briefs: [],
        async call(name) {
          called ||= name === 'ping';
          return { text: 'pong', images: [] };
        },
      },
      meter: { check: () => undefined, record: () => undefined },
      requester: DOCTOR,
      signal,
    });
  } catch (error) {
    return {
      verdict: 'failed',
      text: signal.aborted ? phrases.late(service, DEADLINE_SECONDS) : explain(error, settings),
    };
  }
  if (!called) return { verdict: 'warning', text: phrases.noToolCall(service) };
  const works = phrases.works(service, (performance.now() - started) / 1000);
  return { verdict: warnings.length > 0 ? 'warning' : 'ok', text: joinPhrases([works, ...warnings]) };
}

function explain(error: unknown, settings: Settings): Phrase {
  const { id, en } = explainError(error);
  return { id: maskSecrets(id, settings), en: maskSecrets(en, settings) };
}
