// A program has no sockets, so it asks the bot over a descriptor: a line of JSON, answered by a line with `result` or `error`.
import type { Duplex } from 'node:stream';
import { setImmediate as yieldToOthers } from 'node:timers/promises';
import * as v from 'valibot';
import { Refusal } from '../base/errors.ts';
import { sandboxPhrases } from './phrases.ts';
import type { Bridge } from './types.ts';

/** As in guest/bridge.cts and guest/python/haikaru.py. */
export const BRIDGE_DESCRIPTOR = 4;
export const MAX_REQUEST_KB = 64;
/** Enough to list the largest table twice. */
export const MAX_REQUESTS = 2_000;

const NEWLINE = 10;
const request = v.pipe(v.string(), v.parseJson(), v.object({ service: v.string(), input: v.unknown() }));

/**
 * Answers one request at a time, and reads no further until the program has taken the reply, so the bot never holds
 * more than one of each. Past the last request it closes the descriptor.
 */
export async function serveBridge(stream: Duplex, bridge: Bridge, signal: AbortSignal): Promise<void> {
  const send = (reply: object): Promise<unknown> =>
    new Promise((resolve) => stream.write(`${JSON.stringify(reply)}\n`, resolve));
  // Reading and writing fail when the program has ended, which its exit reports better.
  stream.on('error', () => undefined);
  let count = 0;
  try {
    for await (const line of linesOf(stream)) {
      await yieldToOthers();
      if (signal.aborted) return;
      if (++count > MAX_REQUESTS) {
        await send({ error: bridge.explain(new Refusal(sandboxPhrases.tooManyRequests(MAX_REQUESTS))) });
        return;
      }
      try {
        if (line === undefined) throw new Refusal(sandboxPhrases.requestTooLarge(MAX_REQUEST_KB));
        const asked = v.safeParse(request, line);
        if (!asked.success) throw new Refusal(sandboxPhrases.badRequest);
        await send({ result: await bridge.answer(asked.output.service, asked.output.input, signal) });
      } catch (error) {
        if (!signal.aborted) await send({ error: bridge.explain(error) });
      }
    }
  } catch {
    // The stream has closed under the reader.
  }
}

/** Gives undefined for a line that is too long. Ends once it has dropped as much as all requests together may hold. */
async function* linesOf(stream: Duplex): AsyncGenerator<string | undefined> {
  const limit = MAX_REQUEST_KB * 1024;
  const line = Buffer.alloc(limit);
  let length = 0;
  let dropped = 0;
  for await (const chunk of stream as AsyncIterable<Buffer>) {
    for (let start = 0; start < chunk.length; ) {
      const newline = chunk.indexOf(NEWLINE, start);
      const end = newline < 0 ? chunk.length : newline;
      dropped += end - start - chunk.copy(line, Math.min(length, limit), start, end);
      if (dropped > limit * MAX_REQUESTS) return;
      length += end - start;
      start = end + 1;
      if (newline < 0) break;
      yield length > limit ? undefined : line.toString('utf8', 0, length);
      length = 0;
    }
  }
}
