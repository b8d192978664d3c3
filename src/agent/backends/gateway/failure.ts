import * as v from 'valibot';

/** Something that a model turned out to need. It is asked again with it. */
export type Quirk = 'max-completion-tokens' | 'thought-signature' | 'reasoning-content';
/** Mended by changing the request. */
export type Misfit = Quirk | 'too-long' | 'no-vision' | 'stale-reasoning';
export type Fault =
  | 'rate-limit'
  | 'daily-quota'
  | 'no-credit'
  | 'bad-key'
  | 'no-model'
  | 'outage'
  | 'unreachable'
  | 'timeout'
  | 'bad-reply'
  | 'rejected';

export interface Failure {
  readonly kind: Fault | Misfit;
  readonly status?: number;
  /** How long the provider asked us to wait. */
  readonly waitMs?: number | undefined;
  /** For the log. */
  readonly detail?: string;
}

export interface Answer {
  readonly status: number;
  readonly retryAfter: string | null;
  /** Undefined when it is not JSON. */
  readonly body: unknown;
}

const LONGEST_MESSAGE = 4000;
const LONGEST_RATE_LIMIT_MS = 120_000;

const text = v.fallback(v.pipe(v.union([v.string(), v.number()]), v.transform(String)), '');
const detail = v.object({
  reason: text,
  retryDelay: text,
  violations: v.fallback(v.array(v.object({ quotaId: text })), []),
});
/** Leaves out `flagged_input` and `failed_generation`: those are a member's words, and must decide nothing. */
const providerError = v.object({
  message: text,
  code: text,
  type: text,
  status: text,
  details: v.fallback(v.array(detail), []),
  metadata: v.fallback(v.object({ raw: text, error_type: text }), { raw: '', error_type: '' }),
});
const holder = v.object({ error: v.union([v.string(), v.looseObject({})]) });
const inChoice = v.object({ choices: v.looseTuple([holder]) });

const MISFITS: readonly (readonly [Misfit, RegExp])[] = [
  ['max-completion-tokens', /use .?max_completion_tokens/i],
  ['stale-reasoning', /(corrupted|invalid) .?(thought.)?signature|signature is not valid/i],
  ['thought-signature', /missing a .?thought_signature/i],
  ['reasoning-content', /reasoning_content.{0,60}must be passed|missing .?reasoning_content/i],
  [
    'too-long',
    /context.(length|size|window)|input token count|reduce the length|prompt is too long|max_tokens.{0,40}(too large|less than)|fewer max_tokens/i,
  ],
];
const ABOUT_IMAGES = /image|vision|multimodal|content.{0,20}must be a string/i;

/** Says what went wrong with an answer that held no reply. */
export function classify({ status: httpStatus, retryAfter, body }: Answer, sentImages: boolean): Failure {
  const found = findError(body);
  if (httpStatus < 300 && found === undefined) return { kind: 'bad-reply', status: httpStatus };
  const error = v.parse(providerError, typeof found === 'string' ? { message: found } : (found ?? {}));
  // An error inside a 200 carries its real status as its code.
  const status = httpStatus >= 300 ? httpStatus : /^[45]\d\d$/.test(error.code) ? Number(error.code) : 502;
  const marks = error.details.flatMap(({ reason, violations }) => [
    reason,
    ...violations.map(({ quotaId }) => quotaId),
  ]);
  const codes = [error.code, error.type, error.status, error.metadata.error_type, ...marks].filter(Boolean).join(' ');
  const words = `${error.message} ${error.metadata.raw}`.slice(0, LONGEST_MESSAGE).trim();
  const seconds =
    Number.parseFloat(error.details.find(({ retryDelay }) => retryDelay)?.retryDelay ?? '') || Number(retryAfter);
  const waitMs = seconds > 0 ? seconds * 1000 : undefined;
  const kind = kindOf(status, codes, words, waitMs ?? 0, sentImages);
  // A complaint about the request may quote it, and the log never holds what people said.
  const isAboutAccount = ['rate-limit', 'daily-quota', 'no-credit', 'bad-key', 'no-model'].includes(kind);
  return { kind, status, waitMs, detail: isAboutAccount ? words : codes };
}

function kindOf(status: number, codes: string, words: string, waitMs: number, sentImages: boolean): Fault | Misfit {
  if (status === 401 || /API_KEY_INVALID|invalid_api_key|FAILED_PRECONDITION/.test(codes)) return 'bad-key';
  if (/insufficient_quota/.test(codes) || /^Your credit balance is too low/.test(words)) return 'no-credit';
  if (status === 429) {
    if (/^Request too large/.test(words)) return 'too-long';
    return /per.?day|daily/i.test(`${codes} ${words}`) || waitMs > LONGEST_RATE_LIMIT_MS ? 'daily-quota' : 'rate-limit';
  }
  if (/tool_use_failed/.test(codes)) return 'bad-reply';
  if (status === 402) return /can only afford [1-9]\d{2}/.test(words) ? 'too-long' : 'no-credit';
  const misfit = MISFITS.find(([, marker]) => marker.test(`${codes} ${words}`));
  if (misfit) return misfit[0];
  if (sentImages && ABOUT_IMAGES.test(words)) return 'no-vision';
  if (status === 413) return sentImages && !/rate_limit/.test(codes) ? 'no-vision' : 'too-long';
  // A 403 is also how moderation and firewalls refuse one message, which says nothing about the key.
  if (status === 403) return /suspended|api.key|PERMISSION_DENIED/i.test(`${codes} ${words}`) ? 'bad-key' : 'rejected';
  if (status < 400 || status === 404 || /model_not_found|model_decommissioned/.test(codes)) return 'no-model';
  return status >= 500 || status === 408 ? 'outage' : 'rejected';
}

function findError(body: unknown): string | object | undefined {
  const first: unknown = Array.isArray(body) ? body[0] : body;
  if (v.is(holder, first)) return first.error;
  if (v.is(inChoice, first)) return first.choices[0].error;
  return v.is(v.object({ message: v.string() }), first) ? first : undefined;
}
