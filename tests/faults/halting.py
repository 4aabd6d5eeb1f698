"""Run `booklook` as a process of its own, which halts in the middle of its work."""

import os
import pkgutil
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

# A function, and text in the arguments of the call that never begins.
BEFORE_SHELVING = ("booklook.graph.runner:_Transaction.write", "store/put_shelves")
WITHIN_THE_MODEL_FILE = ("zipfile:ZipFile.close", "bias.npz.draft")


@contextmanager
def halted(moment, *arguments):
    """The process, stopped at that moment. Unless it has been let go on and has ended, it is then killed."""
    command = [sys.executable, "-m", "tests.faults.halting", *moment, *map(str, arguments)]
    with subprocess.Popen(command, cwd=Path(__file__).parents[2]) as process:
        try:
            assert os.WIFSTOPPED(os.waitpid(process.pid, os.WUNTRACED)[1]), "It ended before that moment."
            yield process
        finally:
            process.kill()


def _halt_before(function, text):
    owner, _, name = function.rpartition(".")
    work = pkgutil.resolve_name(function)

    def halting(*arguments, **options):
        if text in repr(arguments):
            setattr(pkgutil.resolve_name(owner), name, work)
            signal.raise_signal(signal.SIGSTOP)
        return work(*arguments, **options)

    setattr(pkgutil.resolve_name(owner), name, halting)


if __name__ == "__main__":
    from booklook.cli import run

    _halt_before(*sys.argv[1:3])
    sys.exit(run(sys.argv[3:]))
