"""A run: one process's spans under one configuration, and the thread that saves them."""

import os
import platform
import sys
import threading
import time
import uuid
from collections import deque
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from .. import _host
from . import meters, store
from .files import write_whole
from .log import logger, warn_once
from .sampler import Sampler
from .series import Metadata, Series, Timeline, as_text

if TYPE_CHECKING:
    from .otel import Exporter
    from .trace import Trace

MOST_NAMES = 256
OTHER_NAMES = "(other)"
MOST_UNSAVED_PROFILES = 32
SAVING_SHARE = 0.0005  # of the time that passes
MEASURE_CPU_AFTER_NS = 300 * 10**9
PATIENCE_S = 2.0  # for a locked store
FRAMEWORKS = ("torch", "tensorflow", "keras", "lightning", "pytorch_lightning", "transformers")


@dataclass(frozen=True)
class Settings:
    workload: str
    store: Path
    max_store_bytes: int
    on: str | None
    opentelemetry: object


def _environment() -> Metadata:
    found: Metadata = {
        "host": as_text(platform.node()),
        "pid": os.getpid(),
        # Not the arguments, which may hold secrets.
        "script": as_text(sys.argv[0] if sys.argv else ""),
        "python": platform.python_version(),
    }
    if "RANK" in os.environ:
        found["rank"] = as_text(os.environ["RANK"])
    for name in FRAMEWORKS:
        if version := getattr(sys.modules.get(name), "__version__", None):
            found[name] = as_text(version)
    return found


class Run:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.uid = uuid.uuid4().hex
        self.started = time.time()
        self.start_ns = time.perf_counter_ns()
        self.sampler = Sampler(self.start_ns)
        self.exporter: Exporter | None = None
        # Reentrant, since a finalizer or a signal handler may end a span at any time.
        self.lock = threading.RLock()
        self.series: dict[str, Series] = {}
        self.profiles: deque[store.Row] = deque(maxlen=MOST_UNSAVED_PROFILES)
        self._waiting: deque[tuple[store.Row, Trace]] = deque(maxlen=MOST_UNSAVED_PROFILES)
        self._cpu_trouble = ""
        self.memory_due_ns = 0
        self._ended_ns = 0
        self._memory: dict[str, Timeline] = {}
        self._peak_bytes: dict[str, int] = {}
        self._saved_counts: dict[str, int] = {}
        self._saving = threading.RLock()
        self._closing = threading.Event()
        self.sample_memory(self.start_ns)
        try:
            threading.Thread(target=self._keep_saving, name="graphcost", daemon=True).start()
        except RuntimeError as error:
            warn_once("thread", f"the run will be saved only when it ends: {error}")

    def series_named(self, given: object) -> Series:
        name = as_text(given)
        with self.lock:
            if name not in self.series and len(self.series) >= MOST_NAMES:
                warn_once("names", f"span names past the first {MOST_NAMES} become {OTHER_NAMES}")
                name = OTHER_NAMES
            return self.series.get(name) or self.series.setdefault(name, Series(name))

    def note_memory(self, device: str, now_ns: int, used_bytes: int, peak_bytes: int) -> None:
        with self.lock:
            self._memory.setdefault(device, Timeline()).add(now_ns - self.start_ns, used_bytes)
            self._peak_bytes[device] = max(self._peak_bytes.get(device, 0), peak_bytes)

    def sample_memory(self, now_ns: int) -> None:
        """Takes a sample, and sets the next for between 10 ms and 1 s later as the run ages."""
        self.memory_due_ns = now_ns + min(max((now_ns - self.start_ns) // 32, 10**7), 10**9)
        try:
            for meter in meters.meters_in_use():
                self.note_memory(meter.name, now_ns, *meter.read())
        except Exception as error:
            warn_once("memory", f"cannot read the memory in use: {error}")

    def add_profile(self, profile: store.Row, trace: "Trace") -> None:
        self._describe(profile, trace)
        if time.perf_counter_ns() - self.start_ns > MEASURE_CPU_AFTER_NS:
            self.predict_waiting()

    def _cpu_file(self) -> Path:
        """Machines of different kinds may share a home folder, so each kind has its own."""
        return self.settings.store.with_name(f"{_host.kind()}.yaml")

    def _describe(self, profile: store.Row, trace: "Trace") -> None:
        from .report import describe

        on, lack = self.settings.on, self._cpu_trouble
        if not on and trace.gpu:
            on, lack = (
                trace.gpu_id,
                f"{trace.gpu} is not a known device; name one in configure(on=)",
            )
        elif not on and (path := self._cpu_file()).exists():
            on = str(path)
        elif not on and not lack:
            lack = "this CPU is measured when the run ends, or after its first five minutes"
            self._waiting.append((profile, trace))
        row = {**profile, **describe(trace, on, lack)}
        with self.lock:
            self.profiles.append(row)

    def predict_waiting(self) -> None:
        """Measures this CPU, if any profile waits for that. The job should be standing still."""
        with self.lock:
            waiting = list(self._waiting)
            self._waiting.clear()
        if not waiting:
            return
        try:
            if not (path := self._cpu_file()).exists():
                path.parent.mkdir(parents=True, exist_ok=True)
                write_whole(path, _host.device_text(path.stem))
        except Exception as error:
            self._cpu_trouble = f"cannot measure this CPU: {error}"
        for profile, trace in waiting:
            self._describe(profile, trace)

    def _update(self, finished: bool) -> store.Update:
        spans = []
        for series in list(self.series.values()):
            with self.lock:
                if series.count != self._saved_counts.get(series.name, 0):
                    spans.append(series.row())
        with self.lock:
            memory = [
                {"device": name, "peak_bytes": self._peak_bytes[name], "timeline": line.points[:]}
                for name, line in list(self._memory.items())
            ]
            profiles = list(self.profiles)
        run = {
            "uid": self.uid,
            "workload": self.settings.workload,
            "started": self.started,
            "updated": self.started
            + ((self._ended_ns or time.perf_counter_ns()) - self.start_ns) / 1e9,
            "finished": finished,
            "peak_bytes": self._peak_bytes.get("cpu"),
            "metadata": _environment(),
            "memory": memory,
        }
        return store.Update(run, spans, profiles)

    def _write(self, finished: bool) -> None:
        update = self._update(finished)
        if not (update.spans or update.profiles or (finished and self._saved_counts)):
            return
        settings = self.settings
        found = store.write(settings.store, update, settings.max_store_bytes, PATIENCE_S)
        with self.lock:
            while self.profiles and any(self.profiles[0] is row for row in update.profiles):
                self.profiles.popleft()
        if self._saved_counts and not found:  # another writer made room, or the file was removed
            self._saved_counts.clear()
            self._write(finished)
        else:
            self._saved_counts.update((row["name"], row["count"]) for row in update.spans)
        logger.debug("graphcost: saved to %s", settings.store)

    def save(self) -> bool:
        """Saves what has changed. What cannot be saved now goes with the next attempt."""
        try:
            with self._saving:
                self._write(finished=self._closing.is_set())
        except Exception as error:
            warn_once(
                f"store {self.settings.store}",
                f"cannot save to {self.settings.store}: {error}. The job goes on",
            )
            return False
        return True

    def _keep_saving(self) -> None:
        wait_s = 1.0
        while not self._closing.wait(wait_s):
            before_s = time.thread_time()
            self.save()
            wait_s = min(max((time.thread_time() - before_s) / SAVING_SHARE, 1.0), 60.0)

    def close(self) -> None:
        if self._closing.is_set():
            return
        self._closing.set()
        self.sample_memory(time.perf_counter_ns())
        self._ended_ns = time.perf_counter_ns()
        self.predict_waiting()
        self.save()
        if self.exporter:
            self.exporter.close()

    def disown(self) -> None:
        """In a forked child: spans that were open at the fork end harmlessly, and save nothing."""
        self.lock = threading.RLock()
        self._closing = threading.Event()
        self._closing.set()
        self.exporter = None
