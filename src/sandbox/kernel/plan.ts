import type { Instruction } from './bpf.ts';
import type { Ruleset } from './landlock.ts';

/** All that the launcher needs, so that it decides nothing and loads nothing more. */
export interface Plan {
  readonly parent: number;
  readonly cwd: string;
  readonly argv: readonly [file: string, ...args: string[]];
  readonly env: readonly string[];
  /** The only ones that the program starts with. */
  readonly descriptors: readonly number[];
  readonly limits: readonly (readonly [resource: number, value: number])[];
  readonly ruleset: Ruleset | undefined;
  readonly filter: readonly Instruction[];
  readonly execKey: readonly [number, number];
}
