import type { ChatCompletionCreateParamsNonStreaming } from 'openai/resources/chat/completions';
import type { Settings } from '../../../config/settings.ts';
import { OperatorError } from '../../../errors.ts';
import { agentPhrases } from '../../../i18n/agent.ts';
import { parseReply, type Reply } from './reply.ts';

export type CompletionRequest = Omit<ChatCompletionCreateParamsNonStreaming, 'model'>;

/** Asks for one reply, trying each model with each key in order. */
export async function complete(settings: Settings, request: CompletionRequest, signal: AbortSignal): Promise<Reply> {
  const { OpenAI, APIError } = await import('openai');
  const baseURL = settings.AI_BASE_URL ?? '';
  let failure: OperatorError | undefined;
  for (const model of settings.AI_MODEL ?? []) {
    for (const apiKey of settings.AI_API_KEY ?? ['none']) {
      // The nulls keep the library from reading OPENAI_* variables that were meant for something else.
      const client = new OpenAI({ baseURL, apiKey, organization: null, project: null, maxRetries: 0, logLevel: 'off' });
      try {
        const body = await client.chat.completions.create(
          { ...request, model, max_tokens: settings.AI_MAX_OUTPUT_TOKENS },
          { signal: AbortSignal.any([signal]), timeout: settings.AI_REQUEST_SECONDS * 1000 },
        );
        const reply = parseReply(body);
        if (reply) return reply;
        failure = new OperatorError(agentPhrases.emptyReply(baseURL, model));
      } catch (cause) {
        signal.throwIfAborted();
        const status: number | undefined = cause instanceof APIError ? cause.status : undefined;
        failure = new OperatorError(
          status ? agentPhrases.rejected(baseURL, model, status) : agentPhrases.unreachable(baseURL),
          { cause },
        );
      }
    }
  }
  throw failure;
}
