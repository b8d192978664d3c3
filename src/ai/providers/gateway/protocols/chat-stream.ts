import { createParser } from 'eventsource-parser';
import * as v from 'valibot';
import { Abandoned, parseJson } from '../client.ts';
import type { Failure } from '../failure.ts';
import { messageText } from '../reply.ts';

/** Of one event, and of all that is kept of a reply. */
const MAX_CHARACTERS = 8 * 1024 * 1024;
const TOO_LARGE: Failure = { kind: 'bad-reply', status: 200, detail: `> ${MAX_CHARACTERS} characters` };
const BROKE_OFF: Failure = { kind: 'outage', status: 200, detail: 'the stream broke off' };
/** These come a few characters at a time. Of any other field, the last value counts. */
const TEXTS = new Set(['content', 'refusal', 'reasoning', 'reasoning_content', 'text', 'summary']);

type Fields = Record<string, unknown>;

const callPiece = v.looseObject({
  index: v.nullish(v.number()),
  id: v.nullish(v.string()),
  function: v.nullish(v.object({ name: v.nullish(v.string()), arguments: v.optional(v.unknown()) })),
});
const delta = v.looseObject({
  content: v.nullish(messageText),
  tool_calls: v.nullish(v.array(callPiece)),
  reasoning_details: v.nullish(v.array(v.looseObject({}))),
});
const choice = v.object({
  delta: v.nullish(delta),
  finish_reason: v.nullish(v.string()),
  error: v.optional(v.unknown()),
});
const chunk = v.object({
  choices: v.nullish(v.array(choice), []),
  error: v.optional(v.unknown()),
  usage: v.optional(v.unknown()),
  x_groq: v.nullish(v.object({ usage: v.optional(v.unknown()) })),
});

interface GrowingCall {
  readonly index: number | null | undefined;
  id: string;
  name: string;
  input: string;
  readonly own: Fields;
}

/** The body that the service would have sent without streaming. Throws `Abandoned` unless the stream reached its end. */
export async function readChatStream(bytes: AsyncIterable<Uint8Array>): Promise<object> {
  const completion = new GrowingCompletion();
  const parser = createParser({
    maxBufferSize: MAX_CHARACTERS,
    onEvent: ({ event, data }) => completion.take(event, data.trim()),
    onError({ type }) {
      if (type === 'max-buffer-size-exceeded') throw new Abandoned(TOO_LARGE);
    },
  });
  const decoder = new TextDecoder();
  try {
    for await (const piece of bytes) {
      parser.feed(decoder.decode(piece, { stream: true }));
      if (completion.isOver) break;
    }
    // Some servers close without the blank line that ends their last event.
    parser.feed('\n\n');
  } catch (error) {
    // Only the usage follows the finish reason, and that can be estimated.
    if (!completion.finish) throw error instanceof TypeError ? new Abandoned(BROKE_OFF) : error;
  }
  if (!completion.isOver && !completion.finish) throw new Abandoned(BROKE_OFF);
  return completion.body();
}

class GrowingCompletion {
  isOver = false;
  finish: string | undefined;
  #error: unknown;
  #usage: unknown;
  #characters = 0;
  readonly #message: Fields = {};
  readonly #calls: GrowingCall[] = [];
  readonly #details: Fields[] = [];

  take(event: string | undefined, data: string): void {
    this.isOver ||= data === '[DONE]';
    if (this.isOver || !data || event === 'ping') return;
    const json = parseJson(data);
    const parsed = v.safeParse(chunk, json);
    // What follows a lost piece would be a reply with a hole in it.
    if (!parsed.success && event !== 'error') throw new Abandoned(BROKE_OFF);
    const { choices, error, usage, x_groq } = parsed.success ? parsed.output : v.parse(chunk, {});
    const [first] = choices;
    this.#usage = usage ?? x_groq?.usage ?? this.#usage;
    this.#error = error ?? first?.error ?? (event === 'error' ? (json ?? data) : undefined);
    this.isOver = this.#error !== undefined;
    if (first?.delta) this.#add(first.delta);
    this.finish = first?.finish_reason || this.finish;
  }

  body(): object {
    const tool_calls = this.#calls.map(({ id, name, input, own }) => ({
      ...own,
      id,
      function: { name, arguments: input },
    }));
    const message = {
      ...this.#message,
      ...(this.#details.length > 0 && { reasoning_details: this.#details }),
      tool_calls,
    };
    return { error: this.#error, usage: this.#usage, choices: [{ message, finish_reason: this.finish }] };
  }

  #add(piece: v.InferOutput<typeof delta>): void {
    this.#characters += JSON.stringify(piece).length;
    if (this.#characters > MAX_CHARACTERS) throw new Abandoned(TOO_LARGE);
    const { tool_calls, reasoning_details, ...fields } = piece;
    merge(this.#message, fields);
    for (const call of tool_calls ?? []) this.#addToCall(call);
    for (const detail of reasoning_details ?? []) {
      // A signature is valid only for the whole thought, so its pieces are joined again.
      const last = this.#details.at(-1);
      const goesOn = last && last.type === detail.type && last.index === detail.index && !last.signature;
      if (goesOn && !('data' in detail)) merge(last, detail);
      else this.#details.push(detail);
    }
  }

  #addToCall({ index, id, function: called, ...own }: v.InferOutput<typeof callPiece>): void {
    const name = called?.name ?? '';
    const raw = called?.arguments ?? '';
    const input = typeof raw === 'string' ? raw : JSON.stringify(raw);
    let call =
      typeof index === 'number'
        ? this.#calls.findLast((each) => each.index === index)
        : (this.#calls.findLast((each) => id && each.id === id) ?? this.#calls.at(-1));
    if (!call || beginsAnother(call, id, name, input)) {
      call = { index, id: '', name: '', input: '', own: {} };
      this.#calls.push(call);
    }
    call.id ||= id ?? '';
    call.name ||= name;
    call.input += input;
    merge(call.own, own);
  }
}

/** Gemini has sent parallel calls with no index or the same one, and with empty ids. Others repeat the name in each piece. */
function beginsAnother(call: GrowingCall, id: string | null | undefined, name: string, input: string): boolean {
  if (!name || !call.name) return false;
  if (name !== call.name || (id && call.id && id !== call.id)) return true;
  return input.trimStart().startsWith('{') && parseJson(call.input) !== undefined;
}

function merge(whole: Fields, piece: Fields): void {
  for (const [key, value] of Object.entries(piece)) {
    if (TEXTS.has(key) && typeof value === 'string') whole[key] = `${whole[key] ?? ''}${value}`;
    else if (value !== null && value !== undefined && value !== '') whole[key] = value;
  }
}
