"""This machine's CPU as a device file beside the store, so that it is measured once."""

import fcntl
import os
import time
from contextlib import suppress
from pathlib import Path

from .. import _host
from .files import write_whole

MOST_DISTURBANCE = 0.25  # cores that other processes may keep busy during a measurement
BUSY_FOR_S = 600  # how long a disturbed measurement is used before another is tried


def _path(store: Path, ending: str = ".yaml") -> Path:
    """Machines of different kinds may share a home folder, so each kind has its own."""
    return store.with_name(_host.kind() + ending)


def find(store: Path) -> Path | None:
    """The file, if it was measured in peace."""
    path = _path(store)
    return path if path.exists() else None


def _others_busy_s() -> float:
    """The time that other processes have had on this one's cores, from an arbitrary start."""
    cores = {f"cpu{core}" for core in os.sched_getaffinity(0)}
    rows = [line.split() for line in Path("/proc/stat").read_text().splitlines()]
    ticks = sum(int(ticks) for row in rows if row[0] in cores for ticks in row[1:4])
    return ticks / os.sysconf("SC_CLK_TCK") - time.process_time()


def _probe(store: Path) -> Path:
    """A measurement on a busy machine is too slow, so it is not kept for good."""
    start_s, busy_s = time.monotonic(), _others_busy_s()
    text = _host.device_text.__wrapped__(_host.kind())
    disturbed = _others_busy_s() - busy_s > MOST_DISTURBANCE * (time.monotonic() - start_s)
    path = _path(store, ".busy.yaml" if disturbed else ".yaml")
    write_whole(path, text)
    return path


def measure(store: Path) -> Path:
    """Processes that ask at once wait for the first, and share its measurement."""
    store.parent.mkdir(parents=True, exist_ok=True)
    asked, busy = time.time(), _path(store, ".busy.yaml")
    folder = os.open(store.parent, os.O_RDONLY)
    try:
        with suppress(OSError):  # NFS locks no folder
            fcntl.flock(folder, fcntl.LOCK_EX)
        is_fresh = busy.exists() and busy.stat().st_mtime > asked - BUSY_FOR_S
        return find(store) or (busy if is_fresh else _probe(store))
    finally:
        with suppress(OSError):
            fcntl.flock(folder, fcntl.LOCK_UN)  # a fork may have copied the descriptor
        os.close(folder)
