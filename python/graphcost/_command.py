"""The `graphcost` command of the wheel, which hands over to the C program."""

import os
import signal
import sys
from typing import NoReturn

from ._library import program


def main() -> NoReturn:
    # Python ignores these, and a program that it starts would inherit that.
    for ignored in signal.SIGPIPE, signal.SIGXFSZ:
        signal.signal(ignored, signal.SIG_DFL)
    path = program("graphcost")
    os.execv(path, [str(path), *sys.argv[1:]])
