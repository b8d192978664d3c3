import { expect, onTestFinished } from 'vitest';
import { startAnthropicGateway } from '../../../support/anthropic-gateway.ts';
import { startGateway, workspaceCalls } from '../../../support/gateway.ts';
import { startResponsesGateway } from '../../../support/responses-gateway.ts';

export const FALLBACK_KEY = 'sk-fake-fallback-key';
export const SORRY = "Sorry, I can't reach my brain right now. Please try again in a little while.";
export const failing = (status, message, more = {}) => ({ status, body: { error: { message, ...more } } });

export async function ownGateway(options) {
  const gateway = await startGateway(options);
  onTestFinished(async () => {
    await gateway.close();
    expect(gateway.violations).toEqual([]);
  });
  return gateway;
}

export const asFallback = ({ env }) => ({ AI_FALLBACK_BASE_URL: env.AI_BASE_URL, AI_FALLBACK_API_KEY: env.AI_API_KEY });

const USE_RESPONSES = failing(
  400,
  "Function tools with reasoning_effort are not supported for gpt-5.6 in /v1/chat/completions. To use function tools, use /v1/responses or set reasoning_effort to 'none'.",
  { type: 'invalid_request_error', param: 'reasoning_effort', code: null },
);
/** Each can be told by its address or its complaint, as a fallback must be. */
const STARTERS = {
  chat: startGateway,
  responses: (options) => startResponsesGateway({ ...options, elsewhere: USE_RESPONSES }),
  async anthropic(options) {
    const gateway = await startAnthropicGateway(options);
    gateway.env.AI_BASE_URL = gateway.env.AI_BASE_URL.replace(/v1$/, 'anthropic');
    return gateway;
  },
};
export const create = () =>
  workspaceCalls({ action: 'new', name: 'demo' }, { action: 'write', path: 'a.txt', content: 'meow' });
export const read = () => workspaceCalls({ action: 'read', path: 'a.txt' });
export const times = (request, text) => JSON.stringify(request).split(text).length - 1;

export async function serve(protocol, options) {
  const gateway = await STARTERS[protocol](options);
  onTestFinished(async () => {
    await gateway.close();
    expect(gateway.violations).toEqual([]);
  });
  return gateway;
}
