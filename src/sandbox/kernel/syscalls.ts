// Linux's system call numbers as [x64, arm64], from the kernel's headers. arm64 lacks the oldest calls.

export type Numbers = readonly [x64: number, arm64?: number];

export type Architecture = 'x64' | 'arm64';

export function numberOn(architecture: Architecture, [x64, arm64]: Numbers): number | undefined {
  return architecture === 'x64' ? x64 : arm64;
}

/** Calls that reach only the program itself or its open descriptors, and calls on paths, which Landlock judges. */
// biome-ignore format: a table
export const HARMLESS = {
  read: [0, 63], write: [1, 64], readv: [19, 65], writev: [20, 66], pread64: [17, 67], pwrite64: [18, 68],
  preadv: [295, 69], pwritev: [296, 70], preadv2: [327, 286], pwritev2: [328, 287], lseek: [8, 62], close: [3, 57],
  dup: [32, 23], dup2: [33], dup3: [292, 24], pipe: [22], pipe2: [293, 59],
  sendfile: [40, 71], copy_file_range: [326, 285], fsync: [74, 82], fdatasync: [75, 83], ftruncate: [77, 46],
  flock: [73, 32], fadvise64: [221, 223],

  stat: [4], lstat: [6], fstat: [5, 80], newfstatat: [262, 79], statx: [332, 291], statfs: [137, 43],
  fstatfs: [138, 44], access: [21], faccessat: [269, 48], faccessat2: [439, 439], readlink: [89],
  readlinkat: [267, 78], getdents: [78], getdents64: [217, 61], getcwd: [79, 17], chdir: [80, 49], fchdir: [81, 50],
  rmdir: [84], unlink: [87], unlinkat: [263, 35], rename: [82], renameat: [264, 38],

  brk: [12, 214], munmap: [11, 215], mremap: [25, 216], mprotect: [10, 226], madvise: [28, 233], msync: [26, 227],
  mincore: [27, 232], membarrier: [324, 283], pkey_alloc: [330, 289], pkey_free: [331, 290], pkey_mprotect: [329, 288],

  futex: [202, 98], set_robust_list: [273, 99], set_tid_address: [218, 96], rseq: [334, 293], arch_prctl: [158],
  sched_yield: [24, 124], sched_getaffinity: [204, 123], sched_getparam: [143, 121], sched_getscheduler: [145, 120],
  sched_get_priority_max: [146, 125], sched_get_priority_min: [147, 126], getcpu: [309, 168], getpriority: [140, 141],
  exit: [60, 93], exit_group: [231, 94], restart_syscall: [219, 128], wait4: [61, 260],

  rt_sigaction: [13, 134], rt_sigprocmask: [14, 135], rt_sigreturn: [15, 139], rt_sigpending: [127, 136],
  rt_sigsuspend: [130, 133], rt_sigtimedwait: [128, 137], sigaltstack: [131, 132], pause: [34], alarm: [37],
  getitimer: [36, 102], setitimer: [38, 103],

  poll: [7], ppoll: [271, 73], select: [23], pselect6: [270, 72], epoll_create: [213], epoll_create1: [291, 20],
  epoll_ctl: [233, 21], epoll_wait: [232], epoll_pwait: [281, 22], epoll_pwait2: [441, 441], eventfd: [284],
  eventfd2: [290, 19], timerfd_create: [283, 85], timerfd_settime: [286, 86], timerfd_gettime: [287, 87],

  clock_gettime: [228, 113], clock_getres: [229, 114], clock_nanosleep: [230, 115], nanosleep: [35, 101],
  gettimeofday: [96, 169], time: [201], times: [100, 153], getrandom: [318, 278], uname: [63, 160], sysinfo: [99, 179],
  getrusage: [98, 165], getrlimit: [97, 163],

  getpid: [39, 172], getppid: [110, 173], gettid: [186, 178], getuid: [102, 174], geteuid: [107, 175],
  getgid: [104, 176], getegid: [108, 177], getresuid: [118, 148], getresgid: [120, 150], getgroups: [115, 158],
  getpgrp: [111], capget: [125, 90],

  getsockname: [51, 204], getpeername: [52, 205], getsockopt: [55, 209], sendto: [44, 206], recvfrom: [45, 207],
  recvmsg: [47, 212], shutdown: [48, 210],
} as const satisfies Record<string, Numbers>;

/** Landlock does not judge these, and copying a file needs them: they report success and do nothing. */
// biome-ignore format: a table
export const PRETENDED = {
  chmod: [90], fchmod: [91, 52], fchmodat: [268, 53], fchmodat2: [452, 452], chown: [92], fchown: [93, 55],
  lchown: [94], fchownat: [260, 54], utime: [132], utimes: [235], futimesat: [261], utimensat: [280, 88],
} as const satisfies Record<string, Numbers>;

/** Libraries carry on when told that the file system lacks these. */
// biome-ignore format: a table
export const UNSUPPORTED = {
  getxattr: [191, 8], lgetxattr: [192, 9], fgetxattr: [193, 10], listxattr: [194, 11], llistxattr: [195, 12],
  flistxattr: [196, 13], setxattr: [188, 5], lsetxattr: [189, 6], fsetxattr: [190, 7], removexattr: [197, 14],
  lremovexattr: [198, 15], fremovexattr: [199, 16], fallocate: [285, 47],
} as const satisfies Record<string, Numbers>;

/** Their arguments lie in memory, where a filter cannot look. Told that they do not exist, libraries use older calls. */
// biome-ignore format: a table
export const ABSENT = {
  clone3: [435, 435], openat2: [437, 437], io_uring_setup: [425, 425],
} as const satisfies Record<string, Numbers>;

/** Allowed with certain arguments, or in certain profiles. */
// biome-ignore format: a table
export const CONDITIONAL = {
  open: [2], openat: [257, 56], truncate: [76, 45], mmap: [9, 222], clone: [56, 220], execve: [59, 221],
  kill: [62, 129], tgkill: [234, 131], prctl: [157, 167], prlimit64: [302, 261], fcntl: [72, 25], ioctl: [16, 29],
  socketpair: [53, 199], socket: [41, 198], connect: [42, 203], setsockopt: [54, 208], umask: [95, 166],
  creat: [85], mkdir: [83], mkdirat: [258, 34], renameat2: [316, 276], close_range: [436, 436],
} as const satisfies Record<string, Numbers>;
