import { DeadlinePassed, withDeadline } from '../../../base/deadline.ts';
import { readCapped } from '../../../base/net/capped.ts';
import type { Answer, Failure } from './failure.ts';

/** A stream wraps each token in some 300 bytes, so this holds 200,000 of them. */
const MAX_STREAM_BYTES = 64 * 1024 * 1024;
const MAX_BODY_BYTES = 4 * 1024 * 1024;
/** Keep-alives show that the line is up, not that the model is at work, so they only stretch the wait. */
const KEEP_ALIVE_STRETCH = 3;
const KEEP_ALIVE = /^(\s|:.*\n|event: ?ping\s+data:.*\n)*$/;
const LONGEST_KEEP_ALIVE = 256;

export interface Patience {
  /** The longest wait for the next byte. */
  readonly silenceSeconds: number;
  readonly signal: AbortSignal;
}

/** Thrown by what reads an answer, to give it up. */
export class Abandoned extends Error {
  constructor(readonly failure: Failure) {
    super(failure.kind);
  }
}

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

/** A `fetch` that gives up on silence and on an oversized answer, and follows no redirect. */
export function boundedFetch({ silenceSeconds, signal }: Patience): typeof fetch {
  return async (input, init) => {
    const own = new AbortController();
    const within = async <T>(work: Promise<T>): Promise<T> => {
      const timer = setTimeout(() => own.abort(new Abandoned({ kind: 'timeout' })), silenceSeconds * 1000);
      return work.finally(() => clearTimeout(timer));
    };
    const signals = AbortSignal.any([signal, own.signal, ...(init?.signal ? [init.signal] : [])]);
    const response = await within(fetch(input, { ...init, redirect: 'manual', signal: signals }));
    if (!response.body) return response;
    const reader = response.body.getReader();
    const maxBytes = isEventStream(response) ? MAX_STREAM_BYTES : MAX_BODY_BYTES;
    let bytes = 0;
    let progressAt = Date.now();
    const body = new ReadableStream<Uint8Array>({
      async pull(controller) {
        const { done, value } = await within(reader.read());
        signals.throwIfAborted();
        if (done) return controller.close();
        bytes += value.length;
        if (!isKeepAlive(value)) progressAt = Date.now();
        const isStalled = Date.now() - progressAt > silenceSeconds * 1000 * KEEP_ALIVE_STRETCH;
        if (bytes <= maxBytes && !isStalled) return controller.enqueue(value);
        await reader.cancel();
        throw new Abandoned(isStalled ? { kind: 'timeout' } : { kind: 'bad-reply', detail: `> ${maxBytes} B` });
      },
      cancel: (reason) => reader.cancel(reason),
    });
    return new Response(body, response);
  };
}

function isKeepAlive(bytes: Uint8Array): boolean {
  return bytes.length <= LONGEST_KEEP_ALIVE && KEEP_ALIVE.test(Buffer.from(bytes).toString().replaceAll('\r', ''));
}

export function isEventStream({ headers }: Response): boolean {
  return /event-stream/i.test(headers.get('content-type') ?? '');
}

/** Why an exchange threw. Libraries wrap what `fetch` threw, so the causes are searched. */
export function failureOf(error: unknown): Failure {
  if (error instanceof Abandoned) return error.failure;
  // Node's own client gives up after five minutes of silence.
  if (error instanceof DeadlinePassed || (error instanceof Error && /^(Headers|Body)TimeoutError$/.test(error.name)))
    return { kind: 'timeout' };
  if (error instanceof Error && error.cause) return failureOf(error.cause);
  return { kind: 'unreachable', detail: String(error) };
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
    return failureOf(error);
  });
}

export function readAnswer({ bytes, ...head }: RawAnswer): Answer {
  const text = new TextDecoder().decode(bytes);
  return { ...head, body: parseJson(text) ?? text };
}

/** Undefined when the text is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
