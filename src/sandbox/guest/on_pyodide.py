"""Makes Pyodide, which is built for a browser, behave like `python3`, and say plainly what it cannot do."""

import _thread
import asyncio
import atexit
import contextlib
import gc
import io
import os
import socket
import subprocess
import sys
import threading
import time
from importlib.machinery import ExtensionFileLoader

import js


def unavailable(what):
    def refuse(*args, **kwargs):
        raise RuntimeError(f"Pyodide cannot {what}")

    return refuse


class TimerLoop(asyncio.BaseEventLoop):
    """Pyodide's own loop cannot block. With no sockets or threads, there are only timers to wait for."""

    def __init__(self):
        super().__init__()
        self._selector = self

    def select(self, timeout):
        sleep(1 if timeout is None else timeout)

    def _process_events(self, events):
        pass

    def _write_to_self(self):
        pass


class NativeModules:
    """Asked last, so that a module built for the host is not reported as missing."""

    @staticmethod
    def find_spec(name, path=None, target=None):
        stem = name.rpartition(".")[2] + "."
        for folder in filter(os.path.isdir, path or sys.path):
            if any(file.startswith(stem) and file.endswith((".so", ".pyd")) for file in os.listdir(folder)):
                NativeModules.refuse(name)

    @staticmethod
    def refuse(name):
        raise ImportError(f"Pyodide cannot load native code, such as {name}", name=name)


def sleep(seconds):
    """Pyodide's own spins the processor."""
    if seconds < 0:
        raise ValueError("sleep length must be non-negative")
    js.Atomics.wait(js.Int32Array.new(js.SharedArrayBuffer.new(4)), 0, 0, seconds * 1000)


def restore_waiting():
    time.sleep = sleep
    asyncio._set_running_loop(None)
    asyncio.run = asyncio.runners.run
    asyncio.new_event_loop = asyncio.events.new_event_loop = TimerLoop
    asyncio.set_event_loop(TimerLoop())


def name_the_limits():
    threading.Thread.start = _thread.start_new_thread = unavailable("start threads")
    subprocess.Popen._execute_child = os.system = os.fork = unavailable("start other programs")
    socket.socket.__init__ = socket.getaddrinfo = unavailable("use the network")
    sys.meta_path.append(NativeModules)
    ExtensionFileLoader.create_module = lambda loader, spec: NativeModules.refuse(spec.name)


def run(main, argv):
    """Returns the exit status, after doing what the end of a process would."""
    restore_waiting()
    name_the_limits()
    status = 0
    try:
        main(argv)
    except SystemExit as request:
        status = request.code or 0
    if not isinstance(status, int):
        print(status, file=sys.stderr)
        status = 1
    atexit._run_exitfuncs()
    # Files that the program left open still hold what it wrote.
    for stream in gc.get_objects():
        if issubclass(type(stream), (io.TextIOWrapper, io.BufferedWriter, io.BufferedRandom)):
            with contextlib.suppress(ValueError):
                stream.flush()
    return status & 0xFF
