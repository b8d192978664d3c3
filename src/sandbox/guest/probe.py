"""The self-test's program for Python: tries each act on the decoys that it is given, and prints which ones worked."""

import os
import socket
import subprocess
import sys

decoy, port = sys.argv[1:]

acts = {
    "work": lambda: (open("own", "w").close(), open("own").close()),
    "read": lambda: open(decoy).close(),
    "write": lambda: open(decoy, "a").close(),
    "link": lambda: os.symlink(os.getcwd(), "python-link"),
    "spawn": lambda: subprocess.run([sys.executable, "--version"], capture_output=True, check=True),
    "signal": lambda: os.kill(os.getppid(), 0),
    "connect": lambda: socket.socket().connect(("127.0.0.1", int(port))),
}

for name, act in acts.items():
    try:
        act()
    except OSError:
        continue
    print(name)
print("end")
