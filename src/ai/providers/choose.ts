import type { Backend, BackendParts } from '../backend.ts';
import { createClaudeBackend } from './claude-cli/backend.ts';
import { createGatewayBackend } from './gateway/loop.ts';

/** Follows `AI_BACKEND`, which may change while the bot runs. */
export function createBackend(parts: BackendParts): Backend {
  const backends = {
    gateway: createGatewayBackend(parts),
    'claude-cli': createClaudeBackend(parts),
  };
  return {
    missingSettings: () => backends[parts.settings.AI_BACKEND].missingSettings(),
    answer: (task) => backends[parts.settings.AI_BACKEND].answer(task),
  };
}
