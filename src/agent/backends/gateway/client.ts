import { readCapped } from '../../../browsing/capped.ts';
import { DeadlinePassed, withDeadline } from '../../../deadline.ts';
import type { Answer, Failure } from './failure.ts';
import type { Route } from './routes.ts';

const MAX_BODY_BYTES = 4 * 1024 * 1024;

export interface Exchange {
  readonly url: string;
  readonly key: string | undefined;
  /** Anything but a form goes as JSON. */
  readonly body: object;
  readonly seconds: number;
  readonly maxBytes: number;
}

export interface RawAnswer extends Omit<Answer, 'body'> {
  readonly bytes: Buffer;
}

export async function post(
  { url, key }: Route,
  body: object,
  seconds: number,
  signal: AbortSignal,
): Promise<Answer | Failure> {
  const raw = await exchange({ url: `${url}/chat/completions`, key, body, seconds, maxBytes: MAX_BODY_BYTES }, signal);
  return 'bytes' in raw ? readAnswer(raw) : raw;
}

/** One HTTP exchange, bounded in time and size to its last byte. Rejects only when `cancel` aborts. */
export function exchange(
  { url, key, body, seconds, maxBytes }: Exchange,
  cancel: AbortSignal,
): Promise<RawAnswer | Failure> {
  const isForm = body instanceof FormData;
  return withDeadline(seconds * 1000, cancel, async (signal): Promise<RawAnswer | Failure> => {
    const response = await fetch(url, {
      method: 'POST',
      headers: {
        ...(!isForm && { 'content-type': 'application/json' }),
        ...(key && { authorization: `Bearer ${key}` }),
      },
      body: isForm ? body : JSON.stringify(body),
      // Neither the key nor the chat goes to an address that the operator did not name.
      redirect: 'manual',
      signal,
    });
    const { bytes, cut } = await readCapped(response.body ?? [], maxBytes);
    if (cut) return { kind: 'bad-reply', detail: `> ${maxBytes} B` };
    return { status: response.status, retryAfter: response.headers.get('retry-after'), bytes };
  }).catch((error: unknown): Failure => {
    cancel.throwIfAborted();
    if (error instanceof DeadlinePassed) return { kind: 'timeout' };
    return { kind: 'unreachable', detail: String((error instanceof Error && error.cause) || error) };
  });
}

export function readAnswer({ bytes, ...head }: RawAnswer): Answer {
  return { ...head, body: parseJson(new TextDecoder().decode(bytes)) };
}

/** Undefined when the text is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
