"""Runs cases in a child process, so that a crash, a hang or a CUDA error costs only one."""

from __future__ import annotations

import contextlib
import multiprocessing
import os
import signal
import sys
import traceback
from importlib import import_module
from multiprocessing.connection import Connection

from . import commands
from .plan import Case
from .results import Row, Setting


def run_case(case: Case, setting: Setting) -> Row:
    try:
        if not case.model:
            entry: Row = getattr(commands, case.task)(case, setting)
        else:
            tasks = import_module(".tasks", __package__)
            entry = getattr(tasks, case.task)(tasks.suited(case, setting), setting)
    except Exception as error:
        torch = sys.modules.get("torch")
        if torch and isinstance(error, torch.OutOfMemoryError):
            return {"skipped": "out of memory", "spoils_process": True}
        return {"error": traceback.format_exc()}
    return entry


def serve(pipe: Connection, setting: Setting) -> None:
    os.setpgrp()  # so that what it starts ends with it
    with contextlib.suppress(EOFError):
        while True:
            pipe.send(run_case(pipe.recv(), setting))


class Worker:
    """One process serves case after case, since importing the frameworks takes seconds."""

    def __init__(self, setting: Setting) -> None:
        self.setting = setting
        self.child: tuple[multiprocessing.process.BaseProcess, Connection] | None = None

    def run(self, case: Case, seconds: float) -> Row | None:
        """None if the time ran out."""
        if not self.child:
            context = multiprocessing.get_context("spawn")
            ours, theirs = context.Pipe()
            self.child = context.Process(target=serve, args=(theirs, self.setting)), ours
            self.child[0].start()
            theirs.close()
        process, pipe = self.child
        try:
            pipe.send(case)
            entry: Row | None = pipe.recv() if pipe.poll(seconds) else None
        except (EOFError, OSError):
            process.join(5)
            entry = {"error": f"the process ended with status {process.exitcode}"}
        # After an error, a CUDA context may refuse everything.
        if entry is None or entry.pop("spoils_process", False) or "error" in entry:
            self.stop(busy=entry is None)
        return entry

    def stop(self, busy: bool = False) -> None:
        if self.child:
            process, pipe = self.child
            assert process.pid
            pipe.close()
            process.join(0 if busy else 3)
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.kill()
            process.join()
        self.child = None
