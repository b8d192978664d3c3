import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Home } from '../base/config/home.ts';
import { type Decoys, withDecoys } from './decoys.ts';
import type { Job, RunResult, Sandbox } from './types.ts';

const MAX_DETAIL_LENGTH = 200;

export interface TrialParts {
  readonly home: Home;
  readonly sandbox: Sandbox;
}

type Bench = Decoys & Pick<Job, 'disk' | 'requester' | 'signal'>;

/** Lends `run` a folder that holds one file, with decoys beside it. It queues as requester 0, who is no person. */
export function withTrial(
  { home }: TrialParts,
  file: { readonly name: string; readonly content: string | Uint8Array },
  run: (bench: Bench) => Promise<RunResult>,
): Promise<RunResult> {
  return withDecoys(home, async (decoys) => {
    await writeFile(join(decoys.root, file.name), file.content);
    const disk = { maxFileBytes: 1024 ** 2, check: async () => undefined };
    return run({ ...decoys, disk, requester: 0, signal: new AbortController().signal });
  });
}

/** Why a trial failed, in one line. Undefined when it ended well. */
export function mishapOf({ ending, output }: RunResult): string | undefined {
  if (ending.kind === 'exit' && ending.code === 0) return undefined;
  const lastWords = output.replace(/\s+/g, ' ').trim().slice(-MAX_DETAIL_LENGTH);
  return [Object.values(ending).join(' '), lastWords].filter(Boolean).join(': ');
}
