/** From the weakest to the strongest. */
export const TIERS = ['basic', 'partial', 'full'] as const;
export type Tier = (typeof TIERS)[number];

export type Runtime = 'node';

export interface RunRequest {
  readonly runtime: Runtime;
  /** The real path of the only folder that the program may touch. It is also its working directory. */
  readonly root: string;
  /** Relative to `root`, and already checked by the fence. */
  readonly entry: string;
  readonly args: readonly string[];
  readonly stdin?: string | undefined;
  /** Runs queue fairly between requesters. */
  readonly requester: number;
  readonly signal: AbortSignal;
}

export type RunEnding =
  | { readonly kind: 'exit'; readonly code: number }
  | { readonly kind: 'signal'; readonly signal: string }
  | { readonly kind: 'timeout' | 'output' | 'cancelled' };

export interface RunResult {
  readonly ending: RunEnding;
  /** Standard output and error as they arrived, with paths made relative to `root` and none of the server's left. */
  readonly output: string;
  readonly durationMs: number;
}

export interface Sandbox {
  /** Undefined when nothing can be confined on this host, so that nothing may run. */
  tier(): Promise<Tier | undefined>;
  /** Waits for a free slot. Throws a `Refusal` when too many are waiting or the runtime cannot be confined. */
  run(request: RunRequest): Promise<RunResult>;
  /** Ends every run. */
  close(): Promise<void>;
}
