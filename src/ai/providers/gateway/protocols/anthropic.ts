import { AnthropicMessagesLanguageModel } from '@ai-sdk/anthropic/internal';
import { sdkProtocol } from './sdk.ts';

const BREAKPOINT = { providerOptions: { anthropic: { cacheControl: { type: 'ephemeral' } } } };

/** Anthropic's Messages API. */
export const askAnthropic = sdkProtocol({
  name: 'anthropic',
  model: ({ url, key, model }, fetch) =>
    new AnthropicMessagesLanguageModel(model, {
      provider: 'anthropic.messages',
      // Services give this API's address without its version, as Anthropic's own clients take it.
      baseURL: url.endsWith('/v1') ? url : `${url}/v1`,
      headers: { 'anthropic-version': '2023-06-01', ...(key && { 'x-api-key': key }) },
      // Unused, and it would add a beta header that other servers of this API may refuse.
      supportsNativeStructuredOutput: false,
      fetch,
    }),
  // The four breakpoints that a request may have: the tools serve every chat, the system prompt every turn, the
  // earlier messages the next turn, and the whole request the next step.
  options: ({ system, chat, work }, tools) => ({
    tools: cacheUpToLast(tools),
    prompt: [
      ...cacheUpToLast([system]),
      ...cacheUpToLast(chat.slice(0, -1)),
      ...cacheUpToLast([...chat.slice(-1), ...work]),
    ],
  }),
  statuses: new Map([
    ['invalid_request_error', 400],
    ['authentication_error', 401],
    ['billing_error', 402],
    ['permission_error', 403],
    ['not_found_error', 404],
    ['request_too_large', 413],
    ['rate_limit_error', 429],
    ['timeout_error', 504],
    ['overloaded_error', 529],
  ]),
});

function cacheUpToLast<T extends object>(items: readonly T[]): T[] {
  return items.map((item, index) => (index === items.length - 1 ? { ...item, ...BREAKPOINT } : item));
}
