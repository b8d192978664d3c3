import pino from 'pino';
import { maskSecrets, type Settings } from './config/settings.ts';
import { OperatorError } from './errors.ts';
import type { Language, Phrase } from './phrase.ts';

/** The operator's log. It never holds the contents of a message. */
export interface Log {
  /** For maintainers, so in English only. */
  debug(text: string): void;
  info(phrase: Phrase): void;
  warn(phrase: Phrase, cause?: unknown): void;
  error(phrase: Phrase, cause?: unknown): void;
}

/** `print` gets whole lines without their line break. */
export function createLog(settings: Settings, print: (line: string) => void): Log {
  function logMethod([text]: unknown[], _write: unknown, level: number): void {
    const clock = new Date().toLocaleTimeString('en-GB', { timeZone: settings.BOT_TIMEZONE });
    const label = pino.levels.labels[level]?.toUpperCase().padEnd(5);
    for (const line of maskSecrets(String(text), settings).split('\n')) print(`${clock} ${label} ${line}`);
  }
  // The hook prints in place of pino's own writer, so no JSON is made.
  const logger = pino({ level: settings.LOG_LEVEL, hooks: { logMethod } }, { write: () => undefined });
  const say = (phrase: Phrase, cause?: unknown): string => {
    const text = phrase[settings.BOT_LANGUAGE];
    if (cause === undefined) return text;
    if (cause instanceof Error && cause.stack) logger.debug(cause.stack);
    return `${text} (${describe(cause, settings.BOT_LANGUAGE)})`;
  };
  return {
    debug: (text) => logger.debug(text),
    info: (phrase) => logger.info(say(phrase)),
    warn: (phrase, cause) => logger.warn(say(phrase, cause)),
    error: (phrase, cause) => logger.error(say(phrase, cause)),
  };
}

function describe(cause: unknown, language: Language): string {
  if (!(cause instanceof Error)) return String(cause);
  const own = cause instanceof OperatorError ? cause.phrase[language] : cause.message;
  return cause.cause === undefined ? own : `${own} ← ${describe(cause.cause, language)}`;
}
