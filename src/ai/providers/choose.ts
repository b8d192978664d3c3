import type { Log } from '../../base/log.ts';
import type { Backend } from '../backend.ts';
import { createClaudeBackend } from './claude-cli/backend.ts';
import type { CliParts } from './claude-cli/installation.ts';
import { createGatewayBackend } from './gateway/loop.ts';

export interface BackendParts extends CliParts {
  readonly log: Log;
}

/** Follows `AI_BACKEND`, which may change while the bot runs. */
export function createBackend(parts: BackendParts): Backend {
  const backends = {
    gateway: createGatewayBackend(parts.settings, parts.log),
    'claude-cli': createClaudeBackend(parts),
  };
  return {
    missingSettings: () => backends[parts.settings.AI_BACKEND].missingSettings(),
    answer: (task) => backends[parts.settings.AI_BACKEND].answer(task),
  };
}
