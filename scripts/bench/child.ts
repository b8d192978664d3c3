import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';

const WAIT_MS = 120_000;

export type Environment = Readonly<Record<string, string>>;

/** A program under measurement, with a console to type into. */
export class Child {
  output = '';
  readonly #process: ChildProcessWithoutNullStreams;
  readonly #exited: Promise<unknown>;
  readonly #printed = new EventEmitter();

  constructor([program = '', ...args]: readonly string[], cwd: string, env: Environment = {}) {
    this.#process = spawn(program, args, { cwd, env: { PATH: process.env.PATH, ...env } });
    this.#exited = once(this.#process, 'close');
    for (const stream of [this.#process.stdout, this.#process.stderr]) {
      stream.setEncoding('utf8').on('data', (text: string) => {
        this.output += text;
        this.#printed.emit('text');
      });
    }
  }

  /** The first match in what it printed after `from`. */
  async waitFor(expected: RegExp, from = 0): Promise<RegExpExecArray> {
    const signal = AbortSignal.timeout(WAIT_MS);
    for (;;) {
      const match = expected.exec(this.output.slice(from));
      if (match) return match;
      await once(this.#printed, 'text', { signal }).catch(() => {
        throw new Error(`It never printed ${expected}:\n${this.output}`);
      });
    }
  }

  type(line: string): void {
    this.#process.stdin.write(`${line}\n`);
  }

  signal(name: NodeJS.Signals): void {
    this.#process.kill(name);
  }

  /** Resident MiB of the program alone, and with all its descendants. Pages that they share count for each. */
  memory(): { readonly own: number; readonly all: number } {
    const [own, ...others] = residentMb(String(this.#process.pid));
    if (!own) throw new Error(`It has ended, or /proc does not list children here:\n${this.output}`);
    return { own, all: others.reduce((sum, mb) => sum + mb, own) };
  }

  async stop(): Promise<void> {
    this.signal('SIGTERM');
    await this.#exited;
  }
}

function residentMb(pid: string): number[] {
  try {
    const kb = /VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1] ?? 0;
    const children = readdirSync(`/proc/${pid}/task`).flatMap(
      (thread) => readFileSync(`/proc/${pid}/task/${thread}/children`, 'utf8').match(/\d+/g) ?? [],
    );
    return [Number(kb) / 1024, ...children.flatMap(residentMb)];
  } catch {
    // It ended while we looked.
    return [];
  }
}
