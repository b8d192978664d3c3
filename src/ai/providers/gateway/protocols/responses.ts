import { OpenAIResponsesLanguageModel } from '@ai-sdk/openai/internal';
import { sdkProtocol } from './sdk.ts';

/** OpenAI's Responses API. Nothing is stored there, so reasoning comes back encrypted and is sent again with each step. */
export const askResponses = sdkProtocol({
  name: 'responses',
  model: ({ url, key, model }, fetch) =>
    new OpenAIResponsesLanguageModel(model, {
      provider: 'openai.responses',
      url: ({ path }) => url + path,
      headers: () => (key ? { authorization: `Bearer ${key}` } : {}),
      // Optional at OpenAI, but other servers of this API need it.
      explicitMessageItemType: true,
      fetch,
    }),
  options: ({ system, chat, work }, tools, { session, adjustments }) => ({
    prompt: [system, ...chat, ...work],
    // Unless told otherwise, this API makes a schema strict, and with that every optional argument required.
    tools: tools.map((tool) => ({ ...tool, strict: false })),
    providerOptions: { openai: { store: false, ...(!adjustments.has('no-cache-key') && { promptCacheKey: session }) } },
  }),
});
