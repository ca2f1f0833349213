"""One span's use of a framework's profiler, which gives way whenever the job wants it."""

import functools
import math
import os
import sys
import threading
from collections.abc import Callable
from importlib import import_module
from typing import Any, Protocol

from .log import warn_once
from .trace import Trace

FRAMEWORKS = {"pytorch": "torch", "tensorflow": "tensorflow"}
HANDOVER_S = 10.0  # for a span on another thread to end


class Tracer(Protocol):
    """A framework's profiler. It starts and stops on one thread."""

    def entry_points(self) -> list[tuple[object, str]]:
        """The attributes through which any other user of the profiler must go."""

    def is_taken(self) -> bool: ...
    def can_start(self, forced: bool) -> bool:
        """False if a profile would harm the job."""

    def start(self) -> None: ...
    def synchronize(self) -> None: ...
    def stop(self, for_another: bool) -> None:
        """`for_another`: the job's own profiler starts next."""

    def read(self) -> Trace | None:
        """None if it missed the work."""


# A process has one profiler.
_turn = threading.Lock()
active: "Capture | None" = None


def imported_framework() -> str | None:
    return next((name for name, module in FRAMEWORKS.items() if sys.modules.get(module)), None)


def _warn_of_other_profiler() -> None:
    warn_once("profiler", "another profiler is active; while it is, spans are only timed")


class Capture:
    def __init__(self, tracer: Tracer) -> None:
        self.tracer = tracer
        self.unwanted = self._for_another = False
        self.deadline_ns = math.inf  # past it, the span is taken to have been forgotten
        self._thread = threading.get_ident()
        self._ended = threading.Event()
        self._originals: list[tuple[object, str, object]] = []

    @staticmethod
    def begin(framework: str, forced: bool) -> "Capture | None":
        """None if the profiler is in use, or would harm the job."""
        global active
        tracer: Tracer = import_module(f".{framework}_tracer", __package__).Tracer()
        if not _turn.acquire(blocking=False):
            return None
        try:
            if tracer.is_taken():
                _warn_of_other_profiler()
                return None
            if not tracer.can_start(forced):
                return None
            entry_points = [(*at, getattr(*at)) for at in tracer.entry_points()]
            tracer.start()
            active = capture = Capture(tracer)
        finally:
            if not active:
                _turn.release()
        capture._originals = entry_points
        for owner, name, original in entry_points:
            setattr(owner, name, capture._giving_way(original))
        return capture

    def _giving_way(self, original: Callable[..., Any]) -> Callable[..., Any]:
        @functools.wraps(original, updated=())
        def call(*args: Any, **kwargs: Any) -> Any:
            _warn_of_other_profiler()
            self._for_another = True
            self.end()
            self._ended.wait(HANDOVER_S)
            return original(*args, **kwargs)

        return call

    def end(self) -> bool:
        """Stops the profiler; true if this call did. Another thread can only ask for that."""
        global active
        if active is not self or threading.get_ident() != self._thread:
            self.unwanted = True
            return False
        try:
            for owner, name, original in self._originals:
                setattr(owner, name, original)
            self.tracer.stop(self._for_another)
        except Exception as error:
            warn_once("tracer", f"cannot profile in depth: {error!r}")
            return False
        finally:
            active = None
            _turn.release()
            self._ended.set()
        return True


def end_any() -> None:
    if capture := active:
        capture.end()


def _forget() -> None:
    """A capture that another thread held at the fork keeps the child's profiler for good."""
    global active
    if capture := active:
        capture._ended.set()
    active = None


# A child, such as a data loader's worker, would otherwise record events for as long as it lived.
os.register_at_fork(before=end_any, after_in_child=_forget)
