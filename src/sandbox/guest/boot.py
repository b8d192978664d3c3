"""Runs a member's program inside the sandbox as `python3 entry args` would. It guards nothing."""

import os
import runpy
import site
import sys

PACKAGES = ".python_packages"


def prepare(entry):
    # Flags that keep the host's packages out also take away exit() and quit().
    site.setquit()
    sys.path[:0] = [os.path.dirname(os.path.abspath(entry))]
    if os.path.isdir(PACKAGES):
        sys.path.append(os.path.abspath(PACKAGES))
        # Numerical libraries would start a thread for each of the host's cores.
        os.environ.update(OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1")


def report(error, entry):
    """Prints a traceback that starts in the member's own code."""
    import traceback

    frames = error.__traceback__
    while frames and frames.tb_frame.f_code.co_filename != entry:
        frames = frames.tb_next
    traceback.print_exception(type(error), error, frames)


def main():
    del sys.argv[0]
    entry = sys.argv[0]
    prepare(entry)
    try:
        runpy.run_path(entry, run_name="__main__")
    except Exception as error:
        report(error, entry)
        sys.exit(1)


main()
