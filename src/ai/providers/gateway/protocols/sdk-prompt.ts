import type {
  LanguageModelV3Message,
  LanguageModelV3ReasoningPart,
  LanguageModelV3TextPart,
  LanguageModelV3ToolCallPart,
} from '@ai-sdk/provider';
import type { Image } from '../../../../chat/actions/action.ts';
import type { ProtocolName, Route } from '../routes.ts';
import type { Step } from '../transcript.ts';
import { type ModelRequest, OPENED, UNSEEN } from './protocol.ts';

const LONE_SURROGATE = /\p{Cs}/gu;

/** A reply's `state` lists these under the protocol's name, in the order that the model wrote them. */
export type Part = LanguageModelV3TextPart | LanguageModelV3ReasoningPart | LanguageModelV3ToolCallPart;

export interface Messages {
  readonly system: LanguageModelV3Message;
  /** What people and the bot said. The last one is to be answered. */
  readonly chat: readonly LanguageModelV3Message[];
  /** This turn's calls and results. */
  readonly work: readonly LanguageModelV3Message[];
}

/** Writes a turn out as the AI SDK's providers take it. Photos go as bytes, so the SDK has nothing to download. */
export function writeMessages(
  { prompt, steps, adjustments }: ModelRequest,
  route: Route,
  name: ProtocolName,
): Messages {
  const user = (text: string, images: readonly Image[] = []): LanguageModelV3Message => {
    if (images.length > 0 && adjustments.has('no-vision')) return user(`${UNSEEN}\n${text}`);
    const files = images.map(({ mime, bytes }) => ({ type: 'file' as const, mediaType: mime, data: bytes }));
    return { role: 'user', content: [{ type: 'text', text: sendable(text) }, ...files] };
  };
  const writeStep = (step: Step, index: number): LanguageModelV3Message[] => {
    const isOwn = step.origin === route.ids.model && !adjustments.has('stale-reasoning');
    const parts = isOwn ? (step.state[name] as readonly Part[] | undefined) : undefined;
    // Calls that the model wrote as text go back as real ones, or it would copy its mistake.
    const written = parts?.filter(({ type }) => type === 'tool-call').length === step.calls.length ? parts : undefined;
    // Another service's ids may repeat, be too long, or have characters that this one refuses.
    const calls = step.calls.map((call, place) => ({
      toolCallId: written ? call.id : `call_${index}_${place}`,
      toolName: call.name,
      call,
    }));
    const made = calls.map(({ call, ...names }) => ({ type: 'tool-call' as const, ...names, input: call.input ?? {} }));
    const results = calls.map(({ call, ...names }) => ({
      type: 'tool-result' as const,
      ...names,
      output: { type: 'text' as const, value: sendable(call.result) },
    }));
    const messages: LanguageModelV3Message[] = [
      { role: 'assistant', content: withCalls(written ?? [{ type: 'text', text: step.text }], made) },
      { role: 'tool', content: results },
      ...(step.images.length > 0 ? [user(OPENED, step.images)] : []),
    ];
    return messages.filter(({ content }) => content.length > 0);
  };
  return {
    system: { role: 'system', content: sendable(prompt.system) },
    chat: prompt.messages.map(({ role, text, images }) =>
      role === 'user' ? user(text, images) : { role, content: [{ type: 'text', text: sendable(text) }] },
    ),
    work: steps.flatMap(writeStep),
  };
}

/** Thinking is valid only in its place among the calls, whose arguments may have been shortened since. */
function withCalls(written: readonly Part[], calls: readonly LanguageModelV3ToolCallPart[]): Part[] {
  const waiting = [...calls];
  const placed = written.flatMap((part): Part[] => {
    if (part.type === 'tool-call') return waiting.splice(0, 1).map((call) => ({ ...part, ...call }));
    if (part.type === 'reasoning') return [part];
    return part.text.trim() ? [{ ...part, text: sendable(part.text) }] : [];
  });
  return [...placed, ...waiting];
}

/** Providers refuse a blank text, and half of a surrogate pair. */
function sendable(text: string): string {
  return text.trim() ? text.replace(LONE_SURROGATE, '\uFFFD') : '(empty)';
}
