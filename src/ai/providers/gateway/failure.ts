import * as v from 'valibot';
import { type Limits, namedLimit } from './limits.ts';

/** Something that a model turned out to need. It is asked again with it. */
export const QUIRKS = [
  'max-completion-tokens',
  'thought-signature',
  'reasoning-content',
  'no-stream',
  'no-stream-options',
  'no-cache-key',
  'collects-data',
  'wants-responses',
  'wants-anthropic',
] as const;
export type Quirk = (typeof QUIRKS)[number];
/** Mended by changing the request. */
export type Adjustment = Quirk | 'too-long' | 'no-vision' | 'too-many-images' | 'stale-reasoning';
export type Fault =
  | 'rate-limit'
  | 'daily-quota'
  | 'no-credit'
  | 'bad-key'
  | 'no-model'
  | 'bad-address'
  | 'no-tools'
  | 'filtered'
  | 'no-room'
  | 'outage'
  | 'unreachable'
  | 'timeout'
  | 'bad-reply'
  | 'rejected';

export interface Failure {
  readonly kind: Fault | Adjustment;
  readonly status?: number;
  /** How long the provider asked us to wait. */
  readonly waitMs?: number | undefined;
  /** What a refusal for length says is allowed. */
  readonly limit?: Limits | undefined;
  /** The provider's own words. They may hold secrets and quote people until `forOperator` has seen them. */
  readonly detail?: string | undefined;
}

export interface Answer {
  readonly status: number;
  readonly retryAfter: string | null;
  /** Its text when it is not JSON. */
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
  n_ctx: text,
  details: v.fallback(v.array(detail), []),
  metadata: v.fallback(v.object({ raw: text, error_type: text }), { raw: '', error_type: '' }),
});
const holder = v.object({ error: v.union([v.string(), v.looseObject({})]) });
const inChoice = v.object({ choices: v.looseTuple([holder]) });

const ADJUSTMENTS: readonly (readonly [Adjustment, RegExp])[] = [
  [
    'wants-responses',
    /(use|only supported (in|on|via)|must be (called|used) (with|via)) (the )?\W?(\/?v1\/responses|\/responses|responses api)/i,
  ],
  [
    'wants-anthropic',
    /(use|only supported (in|on|via)|must be (called|used) (with|via)) (the )?\W?(\/?v1\/messages|(anthropic )?messages api)/i,
  ],
  ['no-stream-options', /stream_options|include_usage/],
  [
    'no-stream',
    /verified to stream|\bstream(ing)?\b.{0,40}(not |un)supported|(not support|unsupported \w+:) \W?stream|tools with stream/i,
  ],
  ['no-cache-key', /prompt_cache_key/],
  ['collects-data', /matching your data policy/i],
  ['max-completion-tokens', /use .?max_completion_tokens/i],
  [
    'stale-reasoning',
    /(corrupted|invalid) .?(thought.)?signature|signature is not valid|bound to a different conversation|invalid_encrypted_content|encrypted content .{0,100}could not be/i,
  ],
  ['thought-signature', /missing a .?thought_signature/i],
  ['reasoning-content', /reasoning_content.{0,60}must be passed|missing .?reasoning_content/i],
  [
    'too-long',
    /context.(length|size|window)|input token count|reduce the length|prompt is too long|max_tokens.{0,40}(too large|less than)|fewer max_tokens/i,
  ],
];
/** Gemini and xAI say this with a 400. Anchored, since further on a complaint may quote a member. */
const BAD_KEY =
  /^(please pass a valid|incorrect|invalid|missing) (api.?key|authorization)|^api.?key (not valid|expired|is invalid)/i;
const NO_MODEL =
  /^(model not exist|invalid model|unknown model|unsupported model|no such model)|is not a valid model|^(the )?model \S+ (does not exist|not found)/i;
const NO_TOOLS =
  /support (tool|function)|--jinja|enable-auto-tool-choice|(tools?|function)[ _]?(use|call\w*)?\W{0,2} (is |are )?not (supported|enabled)/i;
const TOO_MANY_IMAGES = /too many images|(number of|\b\d+|\bone) (input )?image/i;
const ABOUT_IMAGES = /image|vision|multimodal|content.{0,20}must be a string/i;

/** Says what went wrong with an answer that held no reply. */
export function classify({ status: httpStatus, retryAfter, body }: Answer, sentImages: boolean): Failure {
  const found = findError(body);
  if (httpStatus < 300 && typeof body === 'string')
    return { kind: isPage(body) ? 'bad-address' : 'bad-reply', status: httpStatus };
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
  const limit = namedLimit(`${words} n_ctx: ${error.n_ctx}`);
  const kind = kindOf(status, codes, words, waitMs ?? 0, sentImages);
  const name = /^\D/.test(error.code) ? ` (${error.code})` : '';
  const detail = words ? words + name : codes;
  if (limit && ['too-long', 'rejected', 'outage'].includes(kind)) return { kind: 'too-long', status, limit, detail };
  return { kind, status, waitMs, detail };
}

function kindOf(status: number, codes: string, words: string, waitMs: number, sentImages: boolean): Fault | Adjustment {
  if (status === 401 || /API_KEY_INVALID|invalid_api_key|FAILED_PRECONDITION/.test(codes)) return 'bad-key';
  if (status < 500 && BAD_KEY.test(words)) return 'bad-key';
  if (/insufficient_quota/.test(codes) || /^Your credit balance is too low/.test(words)) return 'no-credit';
  if (status === 429) {
    if (/^Request too large/.test(words)) return 'too-long';
    return /per.?day|daily/i.test(`${codes} ${words}`) || waitMs > LONGEST_RATE_LIMIT_MS ? 'daily-quota' : 'rate-limit';
  }
  if (/tool_use_failed/.test(codes)) return 'bad-reply';
  if (status === 402) return /can only afford [1-9]\d{2}/.test(words) ? 'too-long' : 'no-credit';
  const adjustment = ADJUSTMENTS.find(([, marker]) => marker.test(`${codes} ${words}`));
  if (adjustment) return adjustment[0];
  if (sentImages && TOO_MANY_IMAGES.test(words)) return 'too-many-images';
  if (sentImages && ABOUT_IMAGES.test(words)) return 'no-vision';
  if (NO_TOOLS.test(words)) return 'no-tools';
  if (status === 413) return sentImages && !/rate_limit/.test(codes) ? 'too-many-images' : 'too-long';
  // A 403 is also how moderation and firewalls refuse one message, which says nothing about the key.
  if (status === 403) return /suspended|api.key|PERMISSION_DENIED/i.test(`${codes} ${words}`) ? 'bad-key' : 'rejected';
  if (/model_not_found|model_decommissioned/.test(codes) || NO_MODEL.test(words)) return 'no-model';
  if (status === 404 && /model|no endpoints/i.test(words)) return 'no-model';
  if (status < 400 || status === 404 || status === 405) return 'bad-address';
  return status >= 500 || status === 408 ? 'outage' : 'rejected';
}

function findError(body: unknown): string | object | undefined {
  const first: unknown = Array.isArray(body) ? body[0] : body;
  if (typeof first === 'string') return isPage(first) ? undefined : first;
  if (v.is(holder, first)) return first.error;
  if (v.is(inChoice, first)) return first.choices[0].error;
  // Servers built on FastAPI.
  if (v.is(v.object({ detail: v.union([v.string(), v.array(v.unknown())]) }), first))
    return typeof first.detail === 'string' ? first.detail : JSON.stringify(first.detail);
  return v.is(v.object({ message: v.string() }), first) ? first : undefined;
}

function isPage(body: string): boolean {
  return body.trimStart().startsWith('<');
}
