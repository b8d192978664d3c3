import type { Settings } from '../../../base/config/settings.ts';

/** The first word of its settings. */
export type ServiceName = 'TRANSCRIBE' | 'SPEECH' | 'IMAGE';

export interface Endpoint {
  readonly url: string;
  readonly key: string | undefined;
  readonly model: string;
}

/** A key goes only to the address that was set beside it. */
export function endpointOf(name: ServiceName, settings: Settings): Endpoint | { readonly missing: string[] } {
  const ownKey = settings[`${name}_API_KEY`];
  const url = settings[`${name}_BASE_URL`] ?? (ownKey ? undefined : settings.AI_BASE_URL);
  const model = settings[`${name}_MODEL`];
  if (!url || !model) return { missing: [...(model ? [] : [`${name}_MODEL`]), ...(url ? [] : [`${name}_BASE_URL`])] };
  return { url, model, key: ownKey ?? (url === settings.AI_BASE_URL ? settings.AI_API_KEY?.[0] : undefined) };
}
