// A process of its own: confines its main thread, then becomes the program. Only that thread survives `execve`.
// Descriptor 3 brings the plan and takes back the reason for a failure. It closes on `execve`, so a program cannot
// use it. This is CommonJS, and one file, because its start-up time is added to every run.
import type { Ruleset } from './landlock.ts' with { 'resolution-mode': 'import' };
import type { Plan } from './plan.ts' with { 'resolution-mode': 'import' };

const fs: typeof import('node:fs') = require('node:fs');

const CONTROL = 3;
const O_PATH = 0o10000000;
const ARM = process.arch === 'arm64';
const CALL = {
  execve: ARM ? 221 : 59,
  fcntl: ARM ? 25 : 72,
  prctl: ARM ? 167 : 157,
  prlimit64: ARM ? 261 : 302,
  setpriority: ARM ? 140 : 141,
  landlock_create_ruleset: 444,
  landlock_add_rule: 445,
  landlock_restrict_self: 446,
};
const PR = { SET_PDEATHSIG: 1, SET_SECCOMP: 22, SET_NO_NEW_PRIVS: 38 };
const SIGKILL = 9;
const F_SETFD = 2;
const SECCOMP_MODE_FILTER = 2;
const LANDLOCK = { GET_VERSION: 1, PATH_RULE: 1, PORT_RULE: 2, CONNECT_TCP: 2 };
const NICENESS = 5;

type Word = number | bigint;

class Kernel {
  readonly #koffi: typeof import('koffi') = require('koffi');
  readonly #syscall = this.#koffi.load(null).func('long syscall(long, long, long, long, long, long)');
  /** The kernel is given bare addresses, so their buffers must outlive the collector. */
  readonly #pinned: Buffer[] = [];

  /** Returns -1 on failure. */
  attempt(name: keyof typeof CALL, ...[a = 0, b = 0, c = 0, d = 0, e = 0]: Word[]): number {
    return Number(this.#syscall(CALL[name], a, b, c, d, e));
  }

  call(name: keyof typeof CALL, ...args: Word[]): number {
    const result = this.attempt(name, ...args);
    if (result < 0) throw new Error(`${name}(${args[0]}) failed with errno ${this.#koffi.errno()}`);
    return result;
  }

  bytes(buffer: Buffer): bigint {
    this.#pinned.push(buffer);
    return this.#koffi.address(buffer);
  }

  words(...values: Word[]): bigint {
    return this.bytes(Buffer.from(BigUint64Array.from(values, BigInt).buffer));
  }

  text(value: string): bigint {
    return this.bytes(Buffer.from(`${value}\0`));
  }
}

function applyLandlock(kernel: Kernel, { handled, paths, connectPort }: Ruleset): void {
  const ruleset = kernel.call('landlock_create_ruleset', kernel.words(...handled), 24);
  for (const [path, rights] of paths) {
    kernel.call('landlock_add_rule', ruleset, LANDLOCK.PATH_RULE, kernel.words(rights, fs.openSync(path, O_PATH)));
  }
  if (connectPort)
    kernel.call('landlock_add_rule', ruleset, LANDLOCK.PORT_RULE, kernel.words(LANDLOCK.CONNECT_TCP, connectPort));
  kernel.call('landlock_restrict_self', ruleset);
}

function encodeFilter(filter: Plan['filter']): Buffer {
  const bytes = Buffer.alloc(filter.length * 8);
  const view = new DataView(bytes.buffer, bytes.byteOffset);
  filter.forEach((instruction, index) => {
    view.setUint32(index * 8, instruction[0] | (instruction[1] << 16) | (instruction[2] << 24), true);
    view.setUint32(index * 8 + 4, instruction[3] === 'pid' ? process.pid : instruction[3], true);
  });
  return bytes;
}

function launch(kernel: Kernel, plan: Plan): void {
  kernel.call('prctl', PR.SET_PDEATHSIG, SIGKILL);
  if (process.ppid !== plan.parent) throw new Error('The bot has gone');
  try {
    fs.writeFileSync('/proc/self/oom_score_adj', '1000');
  } catch {
    // Only a preference for when the container runs out of memory; some hosts do not offer it.
  }
  kernel.attempt('setpriority', 0, 0, NICENESS);
  process.chdir(plan.cwd);
  // Node marks even the standard streams close-on-exec.
  for (const descriptor of plan.descriptors) kernel.call('fcntl', descriptor, F_SETFD, 0);
  kernel.call('fcntl', CONTROL, F_SETFD, 1);

  const list = (texts: readonly string[]): bigint => kernel.words(...texts.map((text) => kernel.text(text)), 0);
  const command = [kernel.text(plan.argv[0]), list(plan.argv), list(plan.env), ...plan.execKey];
  const filter = kernel.words(plan.filter.length, kernel.bytes(encodeFilter(plan.filter)));
  const limits = plan.limits.map(([resource, value]) => [0, resource, kernel.words(value, value)]);

  kernel.call('prctl', PR.SET_NO_NEW_PRIVS, 1);
  if (plan.ruleset) applyLandlock(kernel, plan.ruleset);
  for (const limit of limits) kernel.call('prlimit64', ...limit);
  kernel.call('prctl', PR.SET_SECCOMP, SECCOMP_MODE_FILTER, filter);
  kernel.call('execve', ...command);
}

try {
  const kernel = new Kernel();
  if (process.argv[2] === 'abi')
    console.log(Math.max(0, kernel.attempt('landlock_create_ruleset', 0, 0, LANDLOCK.GET_VERSION)));
  else launch(kernel, JSON.parse(fs.readFileSync(CONTROL, 'utf8')));
} catch (error) {
  fs.writeSync(process.argv[2] === 'abi' ? 2 : CONTROL, String(error));
  process.exit(1);
}
