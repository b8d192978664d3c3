import { expect, onTestFinished } from 'vitest';
import { startGateway } from '../../../support/gateway.ts';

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
