import { askChat } from './chat.ts';
import type { Protocol, ProtocolName } from './protocol.ts';

/** Those that bring a library load it on first use. */
export const PROTOCOLS: Readonly<Record<ProtocolName, () => Promise<Protocol>>> = {
  chat: async () => askChat,
  responses: async () => (await import('./responses.ts')).askResponses,
  anthropic: async () => (await import('./anthropic.ts')).askAnthropic,
};
