import { join, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import PQueue from 'p-queue';
import type { Home } from '../config/home.ts';
import type { Settings } from '../config/settings.ts';
import { Refusal } from '../errors.ts';
import { sandboxPhrases } from '../i18n/sandbox.ts';
import { childEnvironment } from './environment.ts';
import { permissionFlags } from './node-flags.ts';
import { supervise } from './supervise.ts';
import type { RunRequest, RunResult, Sandbox } from './types.ts';

const MAX_WAITING = 16;

export function createSandbox({ settings, home }: { settings: Settings; home: Home }): Sandbox {
  const flags = permissionFlags();
  const queue = new PQueue({ concurrency: settings.RUN_CONCURRENCY });
  const closing = new AbortController();

  async function run({ root, entry, args, stdin }: RunRequest, signal: AbortSignal): Promise<RunResult> {
    if (!flags) throw new Refusal(sandboxPhrases.cannotConfine);
    if (signal.aborted) return { ending: { kind: 'cancelled' }, output: '', durationMs: 0 };
    const result = await supervise({
      file: process.execPath,
      args: [
        ...flags,
        `--allow-fs-read=${root}`,
        `--allow-fs-write=${root}`,
        '--no-warnings',
        '--',
        join(root, entry),
        ...args,
      ],
      cwd: root,
      env: childEnvironment(root),
      stdin,
      timeoutMs: settings.RUN_TIMEOUT_SECONDS * 1000,
      signal,
    });
    const output = result.output
      .replaceAll(`${pathToFileURL(root).href}/`, '')
      .replaceAll(root + sep, '')
      .replaceAll(root, '.')
      .replaceAll(home.root, '…');
    return { ...result, output };
  }

  return {
    tier: async () => flags && 'basic',
    async run(request) {
      if (queue.size >= MAX_WAITING) throw new Refusal(sandboxPhrases.busy);
      return queue.add(() => run(request, AbortSignal.any([request.signal, closing.signal])));
    },
    close() {
      closing.abort();
      return queue.onIdle();
    },
  };
}
