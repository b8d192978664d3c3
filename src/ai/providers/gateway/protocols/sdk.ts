import {
  APICallError,
  type JSONSchema7,
  type LanguageModelV3,
  type LanguageModelV3CallOptions,
  type LanguageModelV3Content,
  type LanguageModelV3FunctionTool,
  type LanguageModelV3GenerateResult,
  type LanguageModelV3StreamPart,
  type LanguageModelV3Usage,
} from '@ai-sdk/provider';
import * as v from 'valibot';
import { stripReasoning } from '../../../../chat/wording/reasoning.ts';
import type { Usage } from '../../../backend.ts';
import { boundedFetch, isEventStream, parseJson } from '../client.ts';
import type { Answer } from '../failure.ts';
import { count, parseArguments } from '../reply.ts';
import type { ProtocolName, Route } from '../routes.ts';
import type { ModelRequest, Outcome, Protocol } from './protocol.ts';
import { type Messages, type Part, writeMessages } from './sdk-prompt.ts';

const MAX_REPLY_CHARACTERS = 8 * 1024 * 1024;
const BROKEN_OFF: Outcome = { failure: { kind: 'outage', status: 200, detail: 'The reply broke off.' } };

const described = v.looseObject({ message: v.string(), type: v.nullish(v.string()) });
/** The shapes in which an error comes inside a stream. */
const streamError = v.union([
  v.pipe(
    v.object({ response: v.object({ error: described }) }),
    v.transform(({ response }) => response.error),
  ),
  v.pipe(
    v.object({ error: described }),
    v.transform(({ error }) => error),
  ),
  described,
]);
const withStatus = v.object({ statusCode: v.number() });

/** What is particular to one of the AI SDK's providers. */
export interface Dialect {
  readonly name: ProtocolName;
  /** From the package's `internal` entry, since the public one reads keys and addresses from the environment. */
  model(route: Route, fetch: typeof globalThis.fetch): LanguageModelV3;
  options(messages: Messages, tools: LanguageModelV3FunctionTool[], request: ModelRequest): LanguageModelV3CallOptions;
  /** The HTTP status that an error's type stands for inside a stream, where the SDK does not say. */
  readonly statuses?: ReadonlyMap<string, number>;
}

type Finish = Pick<LanguageModelV3GenerateResult, 'finishReason' | 'usage'>;

/** Ends the SDK's call, which would lose the body of an error that is not in its own provider's format. */
class NoReply extends Error {
  constructor(readonly answer: Answer) {
    super(`HTTP ${answer.status}`);
  }
}

/** The SDK writes the request and parses the events. Limits, retries and what an error means stay with the caller. */
export function sdkProtocol(dialect: Dialect): Protocol {
  return async (request, route, patience) => {
    // OpenAI streams some models only to organisations that it has verified.
    const isStreamed = !request.adjustments.has('no-stream');
    const model = dialect.model(route, async (input, init) => {
      const response = await boundedFetch(patience)(input, init);
      if (response.ok && isEventStream(response) === isStreamed) return response;
      const { status, headers } = response;
      const text = await response.text();
      throw new NoReply({ status, retryAfter: headers.get('retry-after'), body: parseJson(text) ?? text });
    });
    const tools = request.tools.map(
      ({ parameters, ...tool }): LanguageModelV3FunctionTool => ({
        type: 'function',
        ...tool,
        inputSchema: parameters as JSONSchema7,
      }),
    );
    const hangUp = new AbortController();
    const options = {
      ...dialect.options(writeMessages(request, route, dialect.name), tools, request),
      maxOutputTokens: request.outputTokens,
      abortSignal: hangUp.signal,
    };
    try {
      if (isStreamed) return await readStream((await model.doStream(options)).stream, dialect);
      const whole = await model.doGenerate(options);
      return conclude(whole.content.flatMap(asPart), whole, dialect);
    } catch (error) {
      if (error instanceof NoReply) return { answer: error.answer };
      // The SDK throws an error event that comes before any output.
      if (APICallError.isInstance(error) && error.responseBody)
        return failed(parseJson(error.responseBody), error, dialect);
      throw error;
    } finally {
      hangUp.abort();
    }
  };
}

async function readStream(stream: AsyncIterable<LanguageModelV3StreamPart>, dialect: Dialect): Promise<Outcome> {
  const parts: Part[] = [];
  const open = new Map<string, Part>();
  let characters = 0;
  for await (const event of stream) {
    if (event.type === 'error') return failed(event.error, event.error, dialect);
    if (event.type === 'finish') return conclude(parts, event, dialect);
    if ('delta' in event) characters += event.delta.length;
    if (characters > MAX_REPLY_CHARACTERS) return badReply(`> ${MAX_REPLY_CHARACTERS} characters`);
    const id = event.type === 'tool-call' ? event.toolCallId : 'id' in event ? event.id : undefined;
    const key = `${event.type.split('-')[0]} ${id}`;
    const begun = begin(event);
    if (begun) {
      parts.push(begun);
      open.set(key, begun);
    }
    const part = open.get(key);
    if (!part) continue;
    // Signatures and encrypted reasoning come as metadata, some with the first event and some with the last.
    if ('providerMetadata' in event && event.providerMetadata) part.providerOptions = event.providerMetadata;
    if (part.type === 'tool-call' && event.type === 'tool-call') part.input = event.input;
    if (part.type !== 'tool-call' && 'delta' in event) part.text += event.delta;
  }
  return BROKEN_OFF;
}

function begin(event: LanguageModelV3StreamPart): Part | undefined {
  if (event.type === 'text-start') return { type: 'text', text: '' };
  if (event.type === 'reasoning-start') return { type: 'reasoning', text: '' };
  if (event.type !== 'tool-input-start') return undefined;
  return { type: 'tool-call', toolCallId: event.id, toolName: event.toolName, input: undefined };
}

function asPart(content: LanguageModelV3Content): Part[] {
  if (content.type !== 'text' && content.type !== 'reasoning' && content.type !== 'tool-call') return [];
  const { providerMetadata, ...part } = content;
  return [{ ...part, providerOptions: providerMetadata }];
}

function conclude(parts: readonly Part[], { finishReason, usage: reported }: Finish, { name }: Dialect): Outcome {
  const { unified, raw } = finishReason;
  const usage = readUsage(reported);
  if (unified === 'error' || (unified === 'other' && !raw)) return { ...BROKEN_OFF, usage };
  // Without a reason of the service's own, the model declined in words, and those are its answer.
  if (unified === 'content-filter' && raw) return { usage, failure: { kind: 'filtered', status: 200, detail: raw } };
  const calls = parts.flatMap((part) => {
    if (part.type !== 'tool-call') return [];
    const input = part.input === undefined ? undefined : parseArguments(part.input);
    return [{ id: part.toolCallId, name: part.toolName, input, state: {} }];
  });
  const text = stripReasoning(wordsOf(parts));
  return { usage, isCut: unified === 'length', reply: { text, calls, state: { [name]: parts } } };
}

/** OpenAI's models may remark on their work in messages of their own, before the answer. */
function wordsOf(parts: readonly Part[]): string {
  const texts = parts.filter((part) => part.type === 'text');
  const final = texts.filter(({ providerOptions }) => providerOptions?.openai?.phase === 'final_answer');
  return (final.length > 0 ? final : texts).map(({ text }) => text).join('\n\n');
}

function readUsage({ inputTokens, outputTokens }: LanguageModelV3Usage): Usage | undefined {
  const usage = {
    input: v.parse(count, inputTokens.total),
    cached: v.parse(count, inputTokens.cacheRead),
    cacheWrite: v.parse(count, inputTokens.cacheWrite),
    output: v.parse(count, outputTokens.total),
  };
  return usage.input + usage.output > 0 ? usage : undefined;
}

function badReply(detail: string): Outcome {
  return { failure: { kind: 'bad-reply', status: 200, detail } };
}

/** An error event, as the answer that the service would have given before it began to stream. */
function failed(event: unknown, wrapper: unknown, { statuses }: Dialect): Outcome {
  // The SDK's own errors quote the event that it could not read, and so what people said.
  const parsed = v.safeParse(streamError, event instanceof Error ? undefined : event);
  if (!parsed.success) return badReply('The reply could not be read.');
  const error = parsed.output;
  const status = statuses?.get(error.type ?? '') ?? (v.is(withStatus, wrapper) ? wrapper.statusCode : 500);
  return { answer: { status, retryAfter: null, body: { error } } };
}
