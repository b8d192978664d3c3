import type { Context } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import * as v from 'valibot';
import { Denial, Refusal } from '../../base/errors.ts';
import type { Language, Phrase } from '../../base/phrase.ts';
import { noticePage } from './notice.ts';
import { pagePhrases as phrases } from './page-phrases.ts';
import { type Visit, wantsPage } from './visit.ts';

/** Endpoints are at `/site/<id>/_haikaru/<name>/…`. Not a dot name, which many proxies refuse. */
export const API_FOLDER = '_haikaru';

/** Gets the names after its own. Undefined gives the 404. */
export type Endpoint = (c: Context, visit: Visit, rest: readonly string[]) => Promise<Response | undefined>;

/** A refusal that a page's script can tell from others. */
export class ApiRefusal extends Refusal {
  constructor(
    phrase: Phrase,
    readonly status: number,
    readonly code: string,
    /** In seconds. */
    readonly retryAfter?: number,
  ) {
    super(phrase);
  }
}

export function answerRefusal(c: Context, refusal: Refusal, language: Language): Response {
  const plain = refusal instanceof Denial ? { status: 403, code: 'denied' } : { status: 422, code: 'refused' };
  const { status, code, retryAfter } = refusal instanceof ApiRefusal ? refusal : { ...plain, retryAfter: undefined };
  if (wantsPage(c)) return noticePage(refusal.phrase, status);
  return Response.json({ error: { code, message: refusal.phrase[language], retryAfter } }, { status });
}

export function requireVisitor({ visitor }: Visit): string {
  if (visitor === undefined) throw new ApiRefusal(phrases.badKey, 403, 'key');
  return visitor;
}

export async function readText(c: Context, maxBytes: number): Promise<string> {
  let text: string | undefined;
  await bodyLimit({ maxSize: maxBytes, onError: () => new Response() })(c, async () => {
    // A visitor who hangs up half way is no fault of the server's.
    text = await c.req.text().catch(() => {
      throw new ApiRefusal(phrases.badRequest, 400, 'request');
    });
  });
  if (text === undefined) throw new ApiRefusal(phrases.tooLarge(Math.floor(maxBytes / 1024)), 413, 'size');
  return text;
}

export async function readJson<Schema extends v.GenericSchema>(
  c: Context,
  schema: Schema,
  maxBytes: number,
): Promise<v.InferOutput<Schema>> {
  const json = v.safeParse(v.pipe(v.string(), v.parseJson()), await readText(c, maxBytes));
  const parsed = json.success ? v.safeParse(schema, json.output, { abortEarly: true }) : undefined;
  if (!parsed?.success) throw new ApiRefusal(phrases.badRequest, 400, 'request');
  return parsed.output;
}
