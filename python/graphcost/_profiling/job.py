"""Which run a process belongs to: one of its own, or that of the job whose worker it is.

A run is handed down in the configuration of multiprocessing's current process. That reaches a child
by fork, spawn and forkserver alike, and no unrelated program, as the environment would.
"""

import multiprocessing
import os
import platform
import sys
import uuid
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from .series import Metadata, as_text

FRAMEWORKS = ("torch", "tensorflow", "keras", "lightning", "pytorch_lightning", "transformers")
_RUN, _ORIGIN = "graphcost.run", "graphcost.origin"


@dataclass(frozen=True)
class Settings:
    workload: str
    store: Path
    max_store_bytes: int
    on: str | None
    opentelemetry: object


@dataclass(frozen=True)
class Job:
    uid: str
    settings: Settings
    worker: bool = False
    started: float | None = None  # where the main process has begun the run
    main_metadata: Metadata | None = None  # likewise

    def metadata(self) -> Metadata:
        if self.main_metadata:
            return self.main_metadata
        found: Metadata = {
            "host": as_text(platform.node()),
            **({} if self.worker else {"pid": os.getpid()}),
            # Not the arguments, which may hold secrets.
            "script": as_text(sys.argv[0] if sys.argv else ""),
            "python": platform.python_version(),
        }
        if "RANK" in os.environ and not self.worker:
            found["rank"] = as_text(os.environ["RANK"])
        for name in FRAMEWORKS:
            if version := getattr(sys.modules.get(name), "__version__", None):
                found[name] = as_text(version)
        return found


def _shared() -> dict[str, Any]:
    return multiprocessing.current_process()._config  # type: ignore[attr-defined, no-any-return]


def _uid_of(pid: int) -> str:
    """The same in any process that asks, and different for any other process on any machine."""
    try:
        ticks = Path(f"/proc/{pid}/stat").read_bytes().rpartition(b")")[2].split()[19]
        boot = Path("/proc/sys/kernel/random/boot_id").read_text()
        namespace = os.readlink("/proc/self/ns/pid")
    except OSError:
        return uuid.uuid4().hex
    return uuid.uuid5(uuid.NAMESPACE_OID, f"{boot} {namespace} {pid} {ticks!r}").hex


def _origin() -> tuple[int, str]:
    """The job's main process, and the uid of the run that it has without configure()."""
    if _ORIGIN not in _shared():
        parent = multiprocessing.parent_process()
        pid = (parent and parent.pid) or (os.getppid() if is_starting() else os.getpid())
        _shared()[_ORIGIN] = pid, _uid_of(pid)
    return _shared()[_ORIGIN]  # type: ignore[no-any-return]


def is_starting() -> bool:
    """Whether this is a spawned worker that still imports the script, and knows no run yet."""
    return hasattr(multiprocessing.current_process(), "_inheriting")


def is_helper() -> bool:
    """Whether this is a worker of a Pool or a DataLoader, of which a job may start thousands."""
    return multiprocessing.current_process().daemon


def has_inherited() -> bool:
    return _RUN in _shared() and _shared()[_RUN]["main_metadata"]["pid"] != os.getpid()


def configured(settings: Settings) -> Job:
    return Job(uuid.uuid4().hex, settings)


def implied(settings: Settings) -> Job:
    """The job of a process that has not called configure() itself."""
    if not has_inherited():
        pid, uid = _origin()
        return Job(uid, settings, worker=pid != os.getpid())
    given = _shared()[_RUN]
    shared = Settings(**{"opentelemetry": settings.opentelemetry, **given["settings"]})
    return Job(**{**given, "settings": replace(shared, store=Path(shared.store))})


def hand_down(job: Job, started: float) -> None:
    """As plain values, so that a child that records nothing need not import graphcost."""
    settings = {**vars(job.settings), "store": str(job.settings.store)}
    if not isinstance(job.settings.opentelemetry, bool | str):
        del settings["opentelemetry"]  # a TracerProvider cannot be pickled
    run = replace(job, worker=True, started=started, main_metadata=job.metadata())
    _shared()[_RUN] = {**vars(run), "settings": settings}


_origin()  # before any fork
