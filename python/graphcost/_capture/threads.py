"""Follows a model onto the threads that it starts, and into the jobs that it gives to a pool."""

import contextlib
import functools
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from .state import patched

Wrap = Callable[[Callable[..., Any]], Callable[..., Any]]


class _Leader(threading.local):
    wrap: Wrap | None = None


_leader = _Leader()
_lock = threading.Lock()
_patches = contextlib.ExitStack()
_users = 0


@contextlib.contextmanager
def _leading(wrap: Wrap | None) -> Iterator[None]:
    before, _leader.wrap = _leader.wrap, wrap
    try:
        yield
    finally:
        _leader.wrap = before


def _followed(work: Callable[..., Any]) -> Callable[..., Any]:
    wrap = _leader.wrap
    return _leading(wrap)(wrap(work)) if wrap else work


def _start(thread: threading.Thread, start: Callable[[threading.Thread], None]) -> None:
    if _leader.wrap:
        vars(thread)["run"] = _followed(thread.run)
    start(thread)


def _submit(pool: Any, submit: Any, job: Any, /, *args: Any, **kwargs: Any) -> Any:
    job = _followed(job)
    with _leading(None):  # the pool's own threads serve others too
        return submit(pool, job, *args, **kwargs)


@contextlib.contextmanager
def following(wrap: Wrap) -> Iterator[None]:
    """What this thread hands to others meanwhile goes through `wrap`, here, before it runs there.

    PyTorch's modes belong to a thread, and Python has no hook for that hand-over.
    """
    global _users
    with _lock:
        if not _users:
            for owner, name, method in (
                (threading.Thread, "start", _start),
                (ThreadPoolExecutor, "submit", _submit),
            ):
                around = functools.partialmethod(method, getattr(owner, name))
                _patches.enter_context(patched(owner, name, around))
        _users += 1
    try:
        with _leading(wrap):
            yield
    finally:
        with _lock:
            _users -= 1
            if not _users:
                _patches.close()
