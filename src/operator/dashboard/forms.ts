import * as v from 'valibot';
import { OperatorError } from '../../base/errors.ts';
import type { Phrase } from '../../base/phrase.ts';
import type { Visit } from './page.ts';
import { framePhrases } from './phrases/frame.ts';

/**
 * What a form gets back. The page's script sends every form that has `method="post"`, so that what was typed, a key
 * too, stays in its field after an error without the server echoing it.
 */
export interface FormAnswer {
  readonly tone: 'ok' | 'warning' | 'failed';
  readonly message: string;
  /** By field name. Each appears in the element with the id `<name>-error`. */
  readonly errors?: Readonly<Record<string, string>>;
  /** Something changed, so the page is drawn again. */
  readonly refresh?: boolean;
  /** Suggestions, by the id of a `<datalist>`. */
  readonly suggestions?: Readonly<Record<string, readonly string[]>>;
}

/** The submitted fields. What the page's own forms cannot have sent is an `OperatorError`. */
export async function readForm<T>(c: Visit, schema: v.GenericSchema<unknown, T>): Promise<T> {
  const parsed = v.safeParse(schema, Object.fromEntries(new URLSearchParams(await c.req.text())));
  if (!parsed.success) throw new OperatorError(framePhrases.badForm);
  return parsed.output;
}

export function done(c: Visit, message: Phrase, tone: 'ok' | 'warning' = 'ok'): Response {
  return c.json({ tone, message: c.var.t(message), refresh: true } satisfies FormAnswer);
}

export function failed(c: Visit, message: Phrase, status: 400 | 401 | 403 | 404 | 413 | 500 = 400): Response {
  return c.json({ tone: 'failed', message: c.var.t(message) } satisfies FormAnswer, status);
}

export function invalid(c: Visit, problems: ReadonlyMap<string, Phrase>): Response {
  const { t } = c.var;
  const errors = Object.fromEntries([...problems].map(([name, problem]) => [name, t(problem)]));
  return c.json({ tone: 'failed', message: t(framePhrases.seeFields), errors } satisfies FormAnswer, 422);
}
