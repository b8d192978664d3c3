import { consolePhrases } from '../i18n/console.ts';
import type { Status } from '../status.ts';
import type { Check } from './check.ts';

/** Reports what the self-test found, which tried the sandbox in both directions. */
export function checkSandbox(status: () => Promise<Status>): Check {
  return async () => {
    const { sandbox } = await status();
    const verdict = sandbox.tier === 'full' ? 'ok' : sandbox.tier === 'none' ? 'failed' : 'warning';
    return { verdict, text: consolePhrases.sandboxState(sandbox) };
  };
}
