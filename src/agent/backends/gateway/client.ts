import type { Answer, Failure } from './failure.ts';
import type { Route } from './routes.ts';

const MAX_BODY_BYTES = 4 * 1024 * 1024;

/** One HTTP exchange, bounded in time and size to its last byte. Rejects only when `signal` aborts. */
export async function post(
  route: Route,
  request: object,
  seconds: number,
  signal: AbortSignal,
): Promise<Answer | Failure> {
  const timeout = new AbortController();
  const timer = setTimeout(() => timeout.abort(), seconds * 1000);
  try {
    const response = await fetch(`${route.url}/chat/completions`, {
      method: 'POST',
      headers: { 'content-type': 'application/json', ...(route.key && { authorization: `Bearer ${route.key}` }) },
      body: JSON.stringify(request),
      // Neither the key nor the chat goes to an address that the operator did not name.
      redirect: 'manual',
      signal: AbortSignal.any([signal, timeout.signal]),
    });
    const chunks: Uint8Array[] = [];
    let size = 0;
    for await (const chunk of response.body ?? []) {
      size += chunk.length;
      if (size > MAX_BODY_BYTES) return { kind: 'bad-reply', detail: `> ${MAX_BODY_BYTES} B` };
      chunks.push(chunk);
    }
    const body = parseJson(new TextDecoder().decode(Buffer.concat(chunks)));
    return { status: response.status, retryAfter: response.headers.get('retry-after'), body };
  } catch (error) {
    signal.throwIfAborted();
    if (timeout.signal.aborted) return { kind: 'timeout' };
    return { kind: 'unreachable', detail: String((error instanceof Error && error.cause) || error) };
  } finally {
    clearTimeout(timer);
  }
}

/** Undefined when the text is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
