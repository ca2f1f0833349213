"""The wheel's commands, which hand over to its C programs."""

import os
import signal
import sys
from typing import NoReturn

from ._library import program


def _become(name: str) -> NoReturn:
    # Python ignores these, and a program that it starts would inherit that.
    for ignored in signal.SIGPIPE, signal.SIGXFSZ:
        signal.signal(ignored, signal.SIG_DFL)
    path = program(name)
    os.execve(path, [str(path), *sys.argv[1:]], {"GRAPHCOST_PYTHON": sys.executable, **os.environ})


def main() -> NoReturn:
    _become("graphcost")


def probe_cpu() -> NoReturn:
    """`graphcost-cpu`, which `measure --host` looks for on the PATH."""
    _become("graphcost-cpu")
