// What a confined program may ask of the kernel. Hosts run every Landlock ABI, so this carries all but file access.
import { ALLOW, assemble, type Condition, fail, type Instruction, type Rule, SELF } from './bpf.ts';
import {
  ABSENT,
  type Architecture,
  CONDITIONAL as CALLS,
  HARMLESS,
  type Numbers,
  numberOn,
  PRETENDED,
  UNSUPPORTED,
} from './syscalls.ts';

const AUDIT_ARCHITECTURE = { x64: 0xc000003e, arm64: 0xc00000b7 };
const ERRNO = { EPERM: 1, ENOTTY: 25, ENOSYS: 38, EOPNOTSUPP: 95 };

const OPEN = { ACCESS_MODE: 3, READ_ONLY: 0, NEITHER: 3, CREATE: 0x40, TRUNCATE: 0x200 };
const OWNER_RIGHTS = 0o700;
const OWNER_READS = 0o400;
const RENAME_WHITEOUT = 4;
const MAP = { SHARED_ANONYMOUS: 0x21, GROWSDOWN: 0x100, HUGETLB: 0x40000 };
/** CLONE_VM, CLONE_FILES, CLONE_SIGHAND and CLONE_THREAD. */
const THREAD = 0x10d00;
const NEW_NAMESPACES = 0x7e020000;
const CLOSE_RANGE_UNSHARE = 2;
const SOCKET = { UNIX: 1, INET: 2, TYPE: 0xf, STREAM: 1, TCP: 6, SOL_SOCKET: 1, KEEPALIVE: 9, FASTOPEN: 0x20000000 };
/** Duplicating, flags and locks. Not owners or leases, which send signals, nor pipe sizes. */
const FCNTL_COMMANDS = [0, 1, 2, 3, 4, 5, 6, 7, 36, 37, 38, 1030];
/** FIONREAD, FIONBIO, FIONCLEX and FIOCLEX. */
const IOCTL_REQUESTS = [0x541b, 0x5421, 0x5450, 0x5451];
/** PR_SET_NAME, PR_GET_NAME and PR_SET_VMA. Not PR_SET_PDEATHSIG or PR_SET_DUMPABLE, which would shake off the bot. */
const PRCTL_OPTIONS = [15, 16, 0x53564d41];

export interface FilterOptions {
  readonly architecture: Architecture;
  /**
   * The launcher needs one `execve` after the filter is in force. It passes these two random words in arguments that
   * the call ignores, and they are gone from memory when the program starts.
   */
  readonly execKey: readonly [number, number];
  /** Whether Landlock judges truncation, which it does from ABI 3. */
  readonly truncationIsJudged: boolean;
  /** Allows outgoing TCP over IPv4. */
  readonly tcp: boolean;
  readonly withoutEpoll: boolean;
}

export function seccompFilter({
  architecture,
  execKey,
  truncationIsJudged,
  tcp,
  withoutEpoll,
}: FilterOptions): Instruction[] {
  const rules: Rule[] = [];
  const add = (numbers: Numbers, verdict: number, ...when: Condition[]): void => {
    const call = numberOn(architecture, numbers);
    if (call !== undefined) rules.push({ call, when, verdict });
  };
  const allow = (numbers: Numbers, ...when: Condition[]): void => add(numbers, ALLOW, ...when);
  const deny = (numbers: Numbers, ...when: Condition[]): void => add(numbers, fail(ERRNO.EPERM), ...when);
  const has = (arg: number, bits: number): Condition => ({ arg, mask: bits, is: bits });

  // TCP Fast Open connects without `connect`, and so without Landlock's check of the port.
  deny(HARMLESS.sendto, has(3, SOCKET.FASTOPEN));
  for (const call of withoutEpoll ? [HARMLESS.epoll_create, HARMLESS.epoll_create1] : []) add(call, fail(ERRNO.ENOSYS));
  for (const call of Object.values(HARMLESS)) allow(call);
  for (const call of Object.values(PRETENDED)) add(call, fail(0));
  for (const call of Object.values(UNSUPPORTED)) add(call, fail(ERRNO.EOPNOTSUPP));
  for (const call of Object.values(ABSENT)) add(call, fail(ERRNO.ENOSYS));

  for (const [call, arg] of [
    [CALLS.open, 1],
    [CALLS.openat, 2],
  ] as const) {
    // O_TRUNC empties a file even when it is opened without write access.
    for (const mode of [OPEN.READ_ONLY, OPEN.NEITHER])
      deny(call, { arg, mask: OPEN.ACCESS_MODE | OPEN.TRUNCATE, is: mode | OPEN.TRUNCATE });
    // The bot copies every file before it changes a workspace, so one that it may not read would block all changes.
    deny(call, has(arg, OPEN.CREATE), { arg: arg + 1, mask: OWNER_READS, is: 0 });
    allow(call);
  }
  allow(CALLS.creat, has(1, OWNER_READS));
  if (truncationIsJudged) allow(CALLS.truncate);

  // A folder that its owner may not list or change could be neither measured nor deleted by the bot.
  allow(CALLS.mkdir, has(1, OWNER_RIGHTS));
  allow(CALLS.mkdirat, has(2, OWNER_RIGHTS));
  allow(CALLS.umask, { arg: 0, mask: OWNER_RIGHTS, is: 0 });
  // A whiteout is a device file, made without asking Landlock.
  allow(CALLS.renameat2, { arg: 4, mask: RENAME_WHITEOUT, is: 0 });

  // These kinds of memory escape the limit.
  for (const flags of Object.values(MAP)) deny(CALLS.mmap, has(3, flags));
  allow(CALLS.mmap);

  // All threads share one table of descriptors: the limit on open files is per table, and the bot looks into only one.
  allow(CALLS.clone, { arg: 0, mask: THREAD | NEW_NAMESPACES, is: THREAD });
  allow(CALLS.close_range, { arg: 2, mask: CLOSE_RANGE_UNSHARE, is: 0 });

  allow(CALLS.execve, { arg: 3, is: execKey[0] }, { arg: 4, is: execKey[1] });
  allow(CALLS.kill, { arg: 0, is: SELF });
  allow(CALLS.tgkill, { arg: 0, is: SELF });
  allow(CALLS.prlimit64, { arg: 0, is: 0 }, { arg: 2, is: 0 }, { arg: 2, high: true, is: 0 });
  for (const is of PRCTL_OPTIONS) allow(CALLS.prctl, { arg: 0, is });
  for (const is of FCNTL_COMMANDS) allow(CALLS.fcntl, { arg: 1, is });
  for (const is of IOCTL_REQUESTS) allow(CALLS.ioctl, { arg: 1, is });
  add(CALLS.ioctl, fail(ERRNO.ENOTTY));

  // asyncio wakes itself through a pair of sockets. A datagram pair could also send to any named socket.
  const stream: Condition = { arg: 1, mask: SOCKET.TYPE, is: SOCKET.STREAM };
  allow(CALLS.socketpair, { arg: 0, is: SOCKET.UNIX }, stream);
  if (tcp) {
    for (const is of [0, SOCKET.TCP]) allow(CALLS.socket, { arg: 0, is: SOCKET.INET }, stream, { arg: 2, is });
    allow(CALLS.connect);
    allow(CALLS.setsockopt, { arg: 1, is: SOCKET.TCP });
    allow(CALLS.setsockopt, { arg: 1, is: SOCKET.SOL_SOCKET }, { arg: 2, is: SOCKET.KEEPALIVE });
  }
  return assemble(AUDIT_ARCHITECTURE[architecture], rules, fail(ERRNO.EPERM));
}
