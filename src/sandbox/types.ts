import type { Phrase } from '../base/phrase.ts';

/** From the weakest to the strongest. */
export const TIERS = ['basic', 'partial', 'full'] as const;
export type Tier = (typeof TIERS)[number];

/** What members' code may be written for. A shell is deliberately not among them. */
export const RUNTIMES = ['node', 'python'] as const;
export type Runtime = (typeof RUNTIMES)[number];

export interface Confinement {
  readonly tier: Tier;
  /** 0 in the tiers without Landlock. */
  readonly landlockAbi: number;
}

/** A Python on this host that passed the self-test. */
export interface NativePython {
  readonly file: string;
  readonly stdlib: string;
  readonly readable: readonly string[];
  readonly executable: readonly string[];
}

/** What the self-test found. */
export interface Findings {
  /** Undefined when nothing can be confined on this host, so that nothing may run. */
  readonly confinement: Confinement | undefined;
  /** Undefined: Python runs on Pyodide. */
  readonly python: NativePython | undefined;
  /** Why anything stronger is not in force, for the operator. */
  readonly notes: readonly Phrase[];
}

/** An executable with its arguments, and what it needs besides its own folder. */
export interface Program {
  readonly file: string;
  readonly args: readonly string[];
  readonly readable: readonly string[];
  readonly executable: readonly string[];
  /** The most that it may keep in memory. It queues until the shared budget has this much. */
  readonly memoryMb: number;
  /** Writable memory that its runtime maps and never touches, which the kernel's limit counts all the same. */
  readonly untouchedMb: number;
  readonly stackMb?: number;
  /** Code that can make its own system calls could fill the kernel's memory with epoll watches, which nothing counts. */
  readonly withoutEpoll?: boolean;
}

export interface DiskLimit {
  readonly maxFileBytes: number;
  /** Called over and over during a run, with the size of the deleted files that the program holds open. */
  check(hiddenBytes: number): Promise<'disk' | 'files' | undefined>;
}

/** Answers what a running program asks of the bot. */
export interface Bridge {
  /** `input` is whatever the program sent. `signal` aborts when the run ends or is cancelled. */
  answer(service: string, input: unknown, signal: AbortSignal): Promise<object>;
  /** What the program is told of a failure. */
  explain(error: unknown): string;
}

interface Work {
  /** The real path of the only folder that the program may change. It is also its working directory. */
  readonly root: string;
  readonly stdin?: string | undefined;
  readonly disk: DiskLimit;
  readonly bridge?: Bridge | undefined;
  /** Work queues fairly between requesters. */
  readonly requester: number;
  readonly signal: AbortSignal;
}

/** A member's own code. */
export interface RunRequest extends Work {
  readonly runtime: Runtime;
  /** Relative to `root`, and already checked by the fence. */
  readonly entry: string;
  readonly args: readonly string[];
  /** The real paths of folders of installed packages, which it may read. */
  readonly packages?: readonly string[];
  /** Owners may run code below `RUN_MIN_TIER`. */
  readonly byOwner: boolean;
  /** Of its clock, as `Intl` names it. UTC by default. */
  readonly timeZone?: string;
}

/** Any program that handles what members supply. */
export interface Job extends Work {
  readonly program: Program;
  readonly timeoutMs: number;
  /** The bot's own, and normally over in a moment. It may use the room that is kept for such jobs. */
  readonly short?: boolean;
  /** Added to the environment that is built from nothing. */
  readonly env?: Readonly<Record<string, string>>;
  /** Allows outgoing TCP: to this port only from Landlock ABI 4, and to any before. Never for members' own code. */
  readonly port?: number;
  /** It books only this at first, and grows to its program's `memoryMb` as far as the budget is free. */
  readonly shareMb?: number;
  /** From the queue, for such a job: books what it holds now, and says how much it may hold. */
  readonly rebook?: (usedMb: number) => number;
  /** As in `Ticket`. */
  readonly leastMb?: number | undefined;
}

export type Limit = 'timeout' | 'output' | 'memory' | 'threads' | 'disk' | 'files';

export type RunEnding =
  | { readonly kind: 'exit'; readonly code: number }
  | { readonly kind: 'signal'; readonly signal: string }
  | { readonly kind: Limit | 'cancelled' };

export interface RunResult {
  /** The memory that it had, if that was less than it asked for. */
  readonly squeezedMb?: number;
  readonly ending: RunEnding;
  /** Standard output and error as they arrived, with paths made relative to `root` and none of the server's left. */
  readonly output: string;
  readonly durationMs: number;
}

/** `run` and `execute` wait their turn, and throw a `Refusal` when too many wait or nothing can be confined. */
export interface Sandbox {
  /** Starts the self-test, the first time. */
  findings(): Promise<Findings>;
  run(request: RunRequest): Promise<RunResult>;
  /** Runs a program in the tier in force. The caller decides whether that tier is enough. */
  execute(job: Job): Promise<RunResult>;
  /**
   * Makes room for a trusted program that itself waits for runs. One resides at a time; it counts against the memory
   * budget and takes no slot. `work` must end when its signal aborts.
   */
  reside<T>(ticket: Ticket, work: (signal: AbortSignal) => Promise<T>): Promise<T>;
  /** Ends every run. */
  close(): Promise<void>;
}

export interface Ticket {
  readonly requester: number;
  readonly memoryMb: number;
  readonly signal: AbortSignal;
  readonly short?: boolean | undefined;
  /** A short job starts with less than `memoryMb`, down to this, rather than wait. */
  readonly leastMb?: number | undefined;
  /** It waits for other work in this queue, so it holds memory but no slot. At most one may be added at a time. */
  readonly resident?: boolean;
}
