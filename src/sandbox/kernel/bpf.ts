// Just enough classic BPF to write a seccomp filter.

/** Stands for the program's process id, which only the launcher knows. */
export const SELF = 'pid';

export type Instruction = readonly [code: number, jumpIfTrue: number, jumpIfFalse: number, value: number | typeof SELF];

/** Holds when the low 32 bits of an argument (or the `high` ones), after `mask`, equal `is`. */
export interface Condition {
  readonly arg: number;
  readonly high?: boolean;
  readonly mask?: number;
  readonly is: number | typeof SELF;
}

/** The first rule whose conditions all hold decides. */
export interface Rule {
  readonly call: number;
  readonly when: readonly Condition[];
  readonly verdict: number;
}

export const ALLOW = 0x7fff0000;
const KILL_PROCESS = 0x80000000;

/** The call is skipped and returns this error; 0 is success. */
export function fail(errno: number): number {
  return 0x00050000 | errno;
}

const LOAD = 0x20;
const AND = 0x54;
const JUMP_IF_EQUAL = 0x15;
const RETURN = 0x06;

// Offsets in struct seccomp_data, on little-endian machines.
const CALL = 0;
const ARCHITECTURE = 4;
const ARGUMENTS = 16;

/** Calls of another architecture have other numbers, so they end the program. x32 calls match no rule. */
export function assemble(auditArchitecture: number, rules: readonly Rule[], otherwise: number): Instruction[] {
  return [
    [LOAD, 0, 0, ARCHITECTURE],
    [JUMP_IF_EQUAL, 1, 0, auditArchitecture],
    [RETURN, 0, 0, KILL_PROCESS],
    ...rules.flatMap(assembleRule),
    [RETURN, 0, 0, otherwise],
  ];
}

/** Each condition takes three instructions, and a failed one jumps past the verdict. */
function assembleRule({ call, when, verdict }: Rule): Instruction[] {
  const checks = when.flatMap(({ arg, high, mask = 0xffffffff, is }, index): Instruction[] => [
    [LOAD, 0, 0, ARGUMENTS + 8 * arg + (high ? 4 : 0)],
    [AND, 0, 0, mask],
    [JUMP_IF_EQUAL, 0, 3 * (when.length - index - 1) + 1, is],
  ]);
  return [[LOAD, 0, 0, CALL], [JUMP_IF_EQUAL, 0, checks.length + 1, call], ...checks, [RETURN, 0, 0, verdict]];
}
