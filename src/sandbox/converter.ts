import { copyFile, lstat, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import PQueue from 'p-queue';
import type { Home } from '../base/config/home.ts';
import { sizeBelow } from '../base/store/folders.ts';
import { withTemporaryFolder } from '../base/store/temporary.ts';
import { SHORT_JOB_MB } from './settings.ts';
import type { Job, Program, RunResult, Sandbox } from './types.ts';

const MAX_OUTPUT_BYTES = 16 * 1024 * 1024;
/** What Pyodide leaves on a 512 MB server. A photo as WhatsApp sends it just fits. */
const LEAST_MB = 32;
const BIG_INPUT_BYTES = 8 * 1024 * 1024;

/** Bytes, or a file that need not pass through the bot's memory. */
export type Input = Uint8Array | { readonly path: string; readonly size: number };

export interface Conversion {
  /** Becomes the file `in`. The program leaves its result in the file `out`. */
  readonly input: Input;
  program(root: string): Program;
  readonly timeoutMs: number;
  /** Makes it a short job, which books this much at first, and more only if it turns out to need more. */
  readonly likelyMb?: number;
}

export interface ConversionResult extends RunResult {
  /** Undefined unless the program ended well and wrote it. Trust it no more than the input. */
  readonly result: Buffer | undefined;
}

/** Runs a parser or a converter on a member's file: confined, in the shared queue, and in an empty folder of its own. */
export class Converter {
  /** Each job waits with its own copy of its input, so many big ones would fill the disk. */
  readonly #bigJobs = new PQueue({ concurrency: 1 });

  constructor(private readonly parts: { readonly home: Home; readonly sandbox: Sandbox }) {}

  run(
    { input, program, timeoutMs, likelyMb }: Conversion,
    { actor, signal }: { readonly actor: { readonly person: { readonly id: number } }; readonly signal: AbortSignal },
  ): Promise<ConversionResult> {
    const { home } = this.parts;
    const size = 'path' in input ? input.size : input.length;
    const convert = (): Promise<ConversionResult> =>
      withTemporaryFolder(home, 'conversion', async (root) => {
        // A copy, since the program could write to a link.
        await ('path' in input ? copyFile(input.path, join(root, 'in')) : writeFile(join(root, 'in'), input));
        const check = async (hiddenBytes: number): Promise<'disk' | undefined> =>
          (await sizeBelow(root)) + hiddenBytes > size + 2 * MAX_OUTPUT_BYTES ? 'disk' : undefined;
        const disk = { maxFileBytes: MAX_OUTPUT_BYTES, check };
        const run = await this.#execute(
          {
            program: program(root),
            root,
            disk,
            timeoutMs,
            requester: actor.person.id,
            signal,
          },
          likelyMb,
        );
        signal.throwIfAborted();
        const endedWell = run.ending.kind === 'exit' && run.ending.code === 0;
        return { ...run, result: endedWell ? await readResult(join(root, 'out')) : undefined };
      });
    return size > BIG_INPUT_BYTES ? this.#bigJobs.add(convert, { signal }) : convert();
  }

  /** Starts again with twice the memory for as long as that runs out, up to the program's own limit. */
  async #execute(job: Job, likelyMb: number | undefined): Promise<RunResult> {
    const { sandbox } = this.parts;
    if (likelyMb === undefined) return sandbox.execute(job);
    const mostMb = job.program.memoryMb;
    let { timeoutMs } = job;
    let leastMb = likelyMb <= SHORT_JOB_MB ? LEAST_MB : undefined;
    for (let wantedMb = Math.max(SHORT_JOB_MB, Math.ceil(likelyMb)); ; leastMb = undefined) {
      const memoryMb = Math.min(wantedMb, mostMb);
      const program = withMemory(job.program, memoryMb);
      const run = await sandbox.execute({ ...job, program, timeoutMs, short: true, leastMb });
      if (run.ending.kind !== 'memory' || (run.squeezedMb ?? memoryMb) === mostMb) return run;
      if (run.squeezedMb === undefined) wantedMb *= 2;
      timeoutMs = Math.max(1, timeoutMs - run.durationMs);
      await rm(join(job.root, 'out'), { force: true, recursive: true });
    }
  }
}

/** The kernel's limit stays, since a parser would take a failed allocation for a broken file. */
export function withMemory(program: Program, memoryMb: number): Program {
  return { ...program, memoryMb, untouchedMb: program.untouchedMb + program.memoryMb - memoryMb };
}

/** The program has ended, but may have left a link, a pipe that never ends, or more than the watch had time to see. */
async function readResult(file: string): Promise<Buffer | undefined> {
  const stats = await lstat(file).catch(() => undefined);
  return stats?.isFile() && stats.size <= MAX_OUTPUT_BYTES ? readFile(file) : undefined;
}
