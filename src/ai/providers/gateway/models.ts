import * as v from 'valibot';
import type { Settings } from '../../../base/config/settings.ts';
import { readCapped } from '../../../base/net/capped.ts';
import { protocolOf } from './routes.ts';

const TIMEOUT_MS = 10_000;
/** OpenRouter's list, the longest known, describes some hundred models in under 1 MB. */
const MAX_BYTES = 4 * 1024 * 1024;
const MAX_MODELS = 1000;

const listing = v.object({ data: v.array(v.object({ id: v.pipe(v.string(), v.maxLength(200)) })) });

/** The models that the main gateway offers, as suggestions. Empty when it does not say. */
export async function listModels({ AI_BASE_URL, AI_API_KEY, AI_PROTOCOL }: Settings): Promise<string[]> {
  if (!AI_BASE_URL) return [];
  const [key] = AI_API_KEY ?? [];
  const isAnthropic = protocolOf({ url: AI_BASE_URL, protocol: AI_PROTOCOL }) === 'anthropic';
  // Anthropic lists twenty unless asked for more.
  const url = isAnthropic
    ? `${AI_BASE_URL.replace(/\/v1$/, '')}/v1/models?limit=${MAX_MODELS}`
    : `${AI_BASE_URL}/models`;
  try {
    const response = await fetch(url, {
      headers: {
        ...(isAnthropic && { 'anthropic-version': '2023-06-01' }),
        ...(key && (isAnthropic ? { 'x-api-key': key } : { authorization: `Bearer ${key}` })),
      },
      redirect: 'manual',
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    if (!response.body) return [];
    const { bytes } = await readCapped(response.body, MAX_BYTES);
    const { data } = v.parse(listing, JSON.parse(bytes.toString()));
    // Gemini puts "models/" before each name, and takes them without it.
    return data.slice(0, MAX_MODELS).map(({ id }) => id.replace(/^models\//, ''));
  } catch {
    return [];
  }
}
