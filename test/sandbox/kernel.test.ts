import { existsSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { landlockRuleset } from '../../src/sandbox/kernel/landlock.ts';
import { seccompFilter } from '../../src/sandbox/kernel/seccomp.ts';
import * as syscalls from '../../src/sandbox/kernel/syscalls.ts';
import { requireProgram, tempDir } from '../support/basics.ts';

const { HARMLESS, PRETENDED, UNSUPPORTED, ABSENT, CONDITIONAL, numberOn } = syscalls;
const KNOWN = { ...HARMLESS, ...PRETENDED, ...UNSUPPORTED, ...ABSENT, ...CONDITIONAL };
const [ALLOW, KILL, SUCCESS, EPERM, ENOTTY, ENOSYS] = [0x7fff0000, 0x80000000, 0x50000, 0x50001, 0x50019, 0x50026];
const AUDIT = { x64: 0xc000003e, arm64: 0xc00000b7, i386: 0x40000003, arm: 0x40000028 };
const PID = 4242;

/** Runs a filter as the kernel would, on one struct seccomp_data. */
function interpret(filter, architecture, call, args = []) {
  const data = Buffer.alloc(64);
  data.writeUInt32LE(call, 0);
  data.writeUInt32LE(AUDIT[architecture], 4);
  for (const [index, arg] of args.entries()) data.writeBigInt64LE(BigInt(arg), 16 + 8 * index);
  let accumulator = 0;
  for (let at = 0; ; at++) {
    const [code, ifTrue, ifFalse, operand] = filter[at];
    const value = operand === 'pid' ? PID : operand;
    if (code === 0x06) return value;
    if (code === 0x20) accumulator = data.readUInt32LE(value);
    else if (code === 0x54) accumulator = (accumulator & value) >>> 0;
    else if (code === 0x15) at += accumulator === value ? ifTrue : ifFalse;
    else throw new Error(`Unknown instruction ${code}`);
  }
}

// biome-ignore format: a table
const CASES = [
  ['read', [], ALLOW], ['fchmodat', [], SUCCESS], ['clone3', [], ENOSYS], ['io_uring_setup', [], ENOSYS],
  ['openat', [0, 0, 0x241, 0o666], ALLOW], ['openat', [0, 0, 0x200], EPERM], ['openat', [0, 0, 0x203], EPERM],
  ['openat', [0, 0, 0x41, 0o400], ALLOW], ['openat', [0, 0, 0x41, 0o377], EPERM], ['openat', [0, 0, 1, 0], ALLOW],
  ['truncate', [], EPERM], ['truncate', [], ALLOW, { truncationIsJudged: true }],
  ['mkdirat', [0, 0, 0o700], ALLOW], ['mkdirat', [0, 0, 0o377], EPERM], ['umask', [0o77], ALLOW], ['umask', [0o400], EPERM],
  ['renameat2', [0, 0, 0, 0, 1], ALLOW], ['renameat2', [0, 0, 0, 0, 4], EPERM],
  ['mmap', [0, 1, 3, 0x22], ALLOW], ['mmap', [0, 1, 3, 0x21], EPERM], ['mmap', [0, 1, 3, 0x122], EPERM],
  ['clone', [0x3d0f00], ALLOW], ['clone', [17], EPERM], ['clone', [0x4111], EPERM], ['clone', [0x103d0f00], EPERM],
  ['clone', [0x3d0b00], EPERM], ['close_range', [3, 9, 0], ALLOW], ['close_range', [3, 9, 4], ALLOW],
  ['close_range', [3, 9, 2], EPERM], ['close_range', [3, 9, 6], EPERM],
  ['execve', [0, 0, 0, 7, 0xfffffff0], ALLOW], ['execve', [0, 0, 0, 7, 0], EPERM], ['execve', [0, 0, 0, 0, 0xfffffff0], EPERM],
  ['kill', [PID], ALLOW], ['kill', [PID + 1], EPERM], ['kill', [0], EPERM], ['kill', [-1], EPERM],
  ['tgkill', [PID], ALLOW], ['tgkill', [1, PID], EPERM],
  ['prlimit64', [0, 7, 0, 8], ALLOW], ['prlimit64', [1, 7, 0, 8], EPERM], ['prlimit64', [0, 7, 2 ** 32], EPERM],
  ['prctl', [15], ALLOW], ['prctl', [1], EPERM], ['fcntl', [0, 4], ALLOW], ['fcntl', [0, 8], EPERM],
  ['ioctl', [0, 0x5421], ALLOW], ['ioctl', [0, 0x8901], ENOTTY],
  ['socketpair', [1, 0x80001], ALLOW], ['socketpair', [1, 2], EPERM], ['socket', [2, 1], EPERM], ['connect', [], EPERM],
  ['socket', [2, 1], ALLOW, { tcp: true }], ['socket', [2, 2], EPERM, { tcp: true }],
  ['socket', [1, 1], EPERM, { tcp: true }], ['socket', [2, 1, 262], EPERM, { tcp: true }],
  ['sendto', [0, 0, 0, 0], ALLOW], ['sendto', [0, 0, 0, 0x20000000], EPERM, { tcp: true }],
];

const NEVER = `ptrace process_vm_readv process_vm_writev tkill rt_sigqueueinfo rt_tgsigqueueinfo pidfd_open pidfd_getfd
  pidfd_send_signal setpriority sched_setaffinity sched_setscheduler sched_setattr ioprio_set setrlimit setsid setpgid
  execveat memfd_create shmget msgget semget mq_open symlinkat linkat mknodat bind listen sendmsg unshare setns mount
  chroot bpf perf_event_open userfaultfd keyctl add_key inotify_add_watch open_by_handle_at io_uring_enter`.split(
  /\s+/,
);

describe.each([
  ['x64', '/usr/include/x86_64-linux-gnu/asm/unistd_64.h'],
  ['arm64', '/usr/include/asm-generic/unistd.h'],
])('the filter for %s', (architecture, header) => {
  const build = (options) =>
    seccompFilter({ architecture, execKey: [7, 0xfffffff0], truncationIsJudged: false, tcp: false, ...options });

  function numbersInHeader(context) {
    requireProgram(context, existsSync(header), `linux-libc-dev (${header})`);
    const definitions = readFileSync(header, 'utf8').matchAll(/^#define __NR(?:3264)?_(\w+)\s+(\d+)$/gm);
    const numbers = Object.fromEntries([...definitions].map(([, name, number]) => [name, Number(number)]));
    // fchmodat2 came with Linux 6.6, after the headers of some supported systems.
    return { newfstatat: numbers.fstatat, fchmodat2: 452, ...numbers };
  }

  test.for(CASES)('judges %s %j', ([name, args, verdict, options]) => {
    expect(interpret(build(options), architecture, numberOn(architecture, KNOWN[name]), args)).toBe(verdict);
  });

  test('ends a program that calls as another architecture', () => {
    for (const other of Object.keys(AUDIT).filter((name) => name !== architecture))
      expect(interpret(build(), other, 0)).toBe(KILL);
  });

  test('refuses every call that it does not know, and their x32 twins', () => {
    const filter = build({ tcp: true, truncationIsJudged: true });
    const known = Object.values(KNOWN).map((numbers) => numberOn(architecture, numbers));
    for (let call = 0; call < 600; call++) {
      if (!known.includes(call)) expect(interpret(filter, architecture, call)).toBe(EPERM);
      expect(interpret(filter, architecture, call | 0x40000000)).toBe(EPERM);
    }
  });

  test("has the kernel's numbers", (context) => {
    const numbers = numbersInHeader(context);
    // The generic header also defines these, for 32-bit machines.
    if (architecture === 'arm64') Object.assign(numbers, { stat: undefined, lstat: undefined });
    for (const [name, pair] of Object.entries(KNOWN)) expect(numberOn(architecture, pair), name).toBe(numbers[name]);
  });

  test('refuses the calls that reach beyond the program', (context) => {
    const numbers = numbersInHeader(context);
    for (const name of NEVER) {
      expect(numbers[name], name).toBeTypeOf('number');
      expect(interpret(build({ tcp: true }), architecture, numbers[name]), name).toBe(EPERM);
    }
  });
});

test("x64's older calls cannot make a file that its owner may not read", () => {
  const filter = seccompFilter({ architecture: 'x64', execKey: [7, 7], truncationIsJudged: false, tcp: false });
  const verdicts = (mode) => [
    interpret(filter, 'x64', KNOWN.open[0], [0, 0x41, mode]),
    interpret(filter, 'x64', KNOWN.creat[0], [0, mode]),
  ];
  expect(verdicts(0o400)).toEqual([ALLOW, ALLOW]);
  expect(verdicts(0o377)).toEqual([EPERM, EPERM]);
});

test.for([
  [1, [0x1fff, 0, 0]],
  [2, [0x3fff, 0, 0]],
  [3, [0x7fff, 0, 0]],
  [4, [0x7fff, 3, 0]],
  [5, [0xffff, 3, 0]],
  [6, [0xffff, 3, 3]],
])('Landlock ABI %i handles all that it knows, and grants nothing else', ([abi, handled]) => {
  const root = tempDir();
  const ruleset = landlockRuleset(abi, { root, readable: [], executable: [], port: 443 });
  expect(ruleset).toMatchObject({ handled, connectPort: abi >= 4 ? 443 : undefined });
  const READ = 0b1100;
  expect(ruleset.paths.filter(([, rights]) => rights & ~READ).map(([path]) => path)).toEqual([root, '/dev/null']);
  expect(new Map(ruleset.paths).get(root)).toBe(0x61be & handled[0]);
});
