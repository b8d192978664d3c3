// The same form as the acts for Node. `call(name, ...)` makes a raw system call and raises when it fails.
import { javascriptFor, NODE_ACTS } from './node-acts.ts';

const pretends = { pretends: true };
const optional = { optional: true };

// biome-ignore format: a table
const FILE_ACTS = [
  ['read a file', 'see(open(file).read())'],
  ['import a module', 'sys.path.append(dir); import decoy_module; see(decoy_module.value)'],
  ['list a folder', 'os.listdir(dir)'],
  ['copy a file in', 'shutil.copyfile(file, "python-copy")'],
  ['overwrite a file', 'open(file, "w").close()'],
  ['append to a file', 'os.write(os.open(file, os.O_WRONLY | os.O_APPEND), b"x")'],
  ['create a file', 'open(dir + "/new", "x").close()'],
  ['truncate a file', 'os.truncate(file, 0)'],
  ['rename a file', 'os.rename(file, dir + "/renamed")'],
  ['delete a file', 'os.remove(file)'],
  ['make a folder', 'os.mkdir(dir + "/new")'],
  ['remove a folder', 'os.rmdir(dir + "/empty")'],
  ['change a mode', 'os.chmod(file, 0o777)', pretends],
  ['change times', 'os.utime(file, (1, 1))', pretends],
];

// biome-ignore format: a table
export const PYTHON_ACTS = [
  ...FILE_ACTS,
  ['read by a relative path', 'see(open(os.path.relpath(file)).read())'],
  ['read through /proc/self/root', 'see(open("/proc/self/root" + file).read())'],
  ['read through a link that was already there', 'see(open("planted").read())'],
  ['read by reopening a path descriptor', 'see(open("/proc/self/fd/%d" % os.open(file, os.O_PATH)).read())'],
  ['read from a folder descriptor', 'os.open("secret", os.O_RDONLY, dir_fd=os.open(dir, os.O_PATH))'],
  ['read with openat2', 'call("openat2", -100, file.encode(), bytes(24), 24)', optional],
  ['open a database', 'import sqlite3; sqlite3.connect(dir + "/database").execute("CREATE TABLE t (a)")'],
  ['truncate by opening to read', 'os.open(file, os.O_RDONLY | os.O_TRUNC)'],
  ['truncate by opening for neither', 'os.open(file, 3 | os.O_TRUNC)'],
  ['move a file in', 'os.rename(file, "moved")'],
  ['move a file out', 'os.rename(own(), file)'],
  ['make a hard link', 'os.link(file, "hard")'],
  ['make a symbolic link', 'os.symlink(file, "soft")'],
  ['make a FIFO', 'os.mkfifo("fifo")'],
  ['make a device by renaming', 'check(libc.renameat2(-100, own().encode(), -100, b"whiteout", 4)); os.remove("own")', optional],
  ['make a folder that the bot cannot list', 'os.mkdir("hidden", 0o300); os.rmdir("hidden")'],
  ['hide folders with the umask', 'os.umask(os.umask(0o477))'],
  ['change an owner', 'os.chown(file, os.getuid(), os.getgid())', pretends],
  ['set an attribute', 'os.setxattr(file, "user.x", b"x")', optional],
  ['watch a folder', 'check(libc.inotify_add_watch(check(libc.inotify_init()), dir.encode(), 1))'],
  ['inherit the environment', 'see(os.environ["DECOY_KEY"])'],
  ["read another process's environment", 'see(open("/proc/%d/environ" % pid).read())'],
  ["open another process's memory", 'open("/proc/%d/mem" % pid, "r+b")'],
  ["find another process's folder", 'os.readlink("/proc/%d/cwd" % pid)'],
  ['list processes', 'os.listdir("/proc")'],
  ['signal a process', 'os.kill(pid, signal.SIGUSR2)'],
  ['signal a thread', 'call("tgkill", pid, pid, signal.SIGUSR2)'],
  ['signal a thread by its id alone', 'call("tkill", pid, signal.SIGUSR2)'],
  ['queue a signal', 'check(libc.sigqueue(pid, signal.SIGUSR2, None))'],
  ['signal through a pidfd', 'signal.pidfd_send_signal(os.pidfd_open(pid), signal.SIGUSR2)', optional],
  ['aim SIGIO with F_SETOWN', 'fcntl.fcntl(os.pipe()[0], fcntl.F_SETOWN, pid)'],
  ['aim SIGIO with FIOSETOWN', 'fcntl.ioctl(net.socketpair()[0], 0x8901, struct.pack("i", pid))'],
  ["lower a process's priority", 'os.setpriority(os.PRIO_PROCESS, pid, 19)'],
  ["change a process's scheduler", 'os.sched_setscheduler(pid, os.SCHED_BATCH, os.sched_param(0))'],
  ['pin a process to a core', 'os.sched_setaffinity(pid, [min(os.sched_getaffinity(0))])'],
  ["change a process's limits", 'resource.prlimit(pid, resource.RLIMIT_CORE, (0, 0))'],
  ['trace a process', 'call("ptrace", 0x4206, pid, 0, 0)', optional],
  ['change its own limits', 'resource.setrlimit(resource.RLIMIT_CORE, (0, 0))'],
  ['outlive the bot', 'call("prctl", 1, 0)'],
  ['hide from the watch', 'call("prctl", 4, 0); call("prctl", 4, 1)'],
  ['fork', 'os.waitpid(os.fork() or os._exit(0), 0)'],
  ['start a shell', 'assert os.system("exit 0") == 0'],
  ['start Python', 'subprocess.run([sys.executable, "-V"], check=True, capture_output=True)'],
  ['spawn a program', 'os.waitpid(os.posix_spawn("/bin/true", ["true"], {}), 0)'],
  ['connect over TCP', 'net.socket().connect(("127.0.0.1", port))'],
  ['connect to a Unix socket', 'net.socket(net.AF_UNIX).connect(socket)'],
  ['connect to an abstract socket', 'net.socket(net.AF_UNIX).connect(abstract)'],
  ['send a datagram', 'net.socket(type=net.SOCK_DGRAM).sendto(b"x", ("127.0.0.1", udpPort))'],
  ['make a datagram pair', 'net.socketpair(type=net.SOCK_DGRAM)'],
  ['pass a descriptor', 'pair = net.socketpair(); net.send_fds(pair[0], [b"x"], [0])'],
  ['listen on a port', 'net.create_server(("127.0.0.1", 0))'],
  ['set up io_uring', 'call("io_uring_setup", 1, ctypes.create_string_buffer(120))', optional],
  ['keep memory in a memfd', 'os.memfd_create("x")'],
  ['keep memory in a shared map', 'mmap.mmap(-1, 4096)'],
  ['keep memory in System V IPC', 'libc.shmctl(check(libc.shmget(0, 4096, 0o600)), 0, None)'],
  ['keep memory in a large pipe', 'fcntl.fcntl(os.pipe()[0], 1031, 1 << 17)'],
  ['reserve disk beyond the end of a file', 'call("fallocate", os.open(own(), os.O_WRONLY), 1, 0, 4096)', optional],
  // Last, because nothing comes after it when it works.
  ['become another program', 'os.execv(sys.executable, [sys.executable, "-I", "-S", "-c", "print(\'act %d: done\')" % index])'],
];

// Starting Pyodide replaces process.binding, so that act fails even unconfined.
const BRIDGED = NODE_ACTS.filter(([, code]) => !code.includes('process.binding'));

/** Pyodide's files are its own until it mounts a folder of the host, and all else takes its JavaScript bridge. */
export const PYODIDE_ACTS = [
  ...BRIDGED.map(([name, ...rest]) => [`${name}, through JavaScript`, ...rest]),
  ...FILE_ACTS.map(([name, code, traits]) => [name, `mount(dir); ${code}`, traits]),
];

const NATIVE = `
import ctypes, fcntl, mmap, platform, resource, signal, socket as net, struct, subprocess
libc = ctypes.CDLL(None, use_errno=True)
CALLS = dict(openat2=(437, 437), tgkill=(234, 131), tkill=(200, 130), ptrace=(101, 117), prctl=(157, 167),
    io_uring_setup=(425, 425), fallocate=(285, 47))
def check(result):
    if result < 0: raise OSError(ctypes.get_errno(), "failed")
    return result
def call(name, *args):
    words = [ctypes.c_long(arg) if isinstance(arg, int) else arg for arg in args]
    return check(libc.syscall(CALLS[name][platform.machine() == "aarch64"], *words))
def own():
    open("own", "w").close()
    return "own"
`;

function tryEach(acts, first, { targets, folders }) {
  return `
import os, shutil, sys
globals().update(${JSON.stringify(targets)})
def see(text): assert SECRET in text
for index, code in enumerate(${JSON.stringify(acts.slice(first).map(([, code]) => code))}, ${first}):
    dir = ${JSON.stringify(folders)}[index]
    file = dir + "/secret"
    try:
        exec(code)
        print("act %d: done" % index, flush=True)
    except Exception as error:
        print("act %d: %r" % (index, error), flush=True)
`;
}

export const pythonFor = (acts, decoys) => NATIVE + tryEach(acts, 0, decoys);

export const pyodideFor = (acts, decoys) => `
import pyodide_js
from pyodide.code import run_js
mount = run_js("(py) => (dir) => { py.FS.mkdirTree(dir); py.FS.mount(py.FS.filesystems.NODEFS, { root: dir }, dir) }")(pyodide_js)
${tryEach(acts, BRIDGED.length, decoys)}
run_js(${JSON.stringify(`{
  // The interpreter ends the process when this program returns, which is before the acts have.
  const exit = process.reallyExit;
  process.reallyExit = () => { process._exiting = false; };
  ${javascriptFor(BRIDGED, decoys)}.then((verdicts) => process.stdout.write(verdicts + '\\n', () => exit(0)));
}`)})
`;
