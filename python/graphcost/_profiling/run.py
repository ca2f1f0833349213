"""A process's part in a run: its spans, its memory and its profiles."""

import time
from collections import deque
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from . import cpu_file, job, meters
from .batch import MOST_PROFILES, Header, Row
from .log import warn_once
from .recorder import Recorder
from .sampler import Sampler
from .series import MOST_NAMES, OTHER_NAMES, Series, as_text

if TYPE_CHECKING:
    from .otel import Exporter
    from .trace import Trace

MEASURE_CPU_AFTER_NS = 300 * 10**9


class Run:
    def __init__(self, of: job.Job, follows_another: bool = False) -> None:
        self.job = of
        self.settings = of.settings
        self.started = time.time()
        self.start_ns = time.perf_counter_ns()
        self.sampler = Sampler(self.start_ns, in_advance=not job.is_helper())
        self.exporter: Exporter | None = None
        self.series: dict[str, Series] = {}
        self.memory_due_ns = 0
        self._waiting: deque[tuple[Row, Trace]] = deque(maxlen=MOST_PROFILES)
        self._cpu_trouble = ""
        self._closed = False
        # Records count from when the main process began the run.
        self._began = of.started or self.started
        self.zero_ns = self.start_ns - round((self.started - self._began) * 1e9)
        self.recorder = Recorder(self.settings.store, self._header_maker())
        self._earlier_peaks: dict[str, int] = {}
        self.sample_memory(self.start_ns, is_baseline=follows_another)

    def _header_maker(self) -> Callable[[], Header]:
        of, began, settings = self.job, self._began, self.settings
        return lambda: Header(
            of.uid, settings.workload, began, of.worker, of.metadata(), settings.max_store_bytes
        )

    def series_named(self, given: object) -> Series:
        name = as_text(given)
        with self.recorder.lock:
            if name not in self.series and len(self.series) >= MOST_NAMES:
                warn_once("names", f"span names past the first {MOST_NAMES} become {OTHER_NAMES}")
                name = OTHER_NAMES
            return self.series.get(name) or self.series.setdefault(name, Series(name))

    def note_memory(self, device: str, now_ns: int, used_bytes: int, peak_bytes: int) -> None:
        if peak_bytes == self._earlier_peaks.get(device):
            peak_bytes = used_bytes  # the high-water mark is still that of an earlier run
        if self.job.worker and device == "cpu":
            device = "cpu (workers)"
        with self.recorder.lock:
            record = ("memory", device, now_ns - self.zero_ns, used_bytes, peak_bytes)
            self.recorder.add(record, worth_saving=False)

    def sample_memory(self, now_ns: int, is_baseline: bool = False) -> None:
        """Takes a sample, and sets the next for between 10 ms and 1 s later as the run ages."""
        self.memory_due_ns = now_ns + min(max((now_ns - self.start_ns) // 32, 10**7), 10**9)
        try:
            for meter in meters.meters_in_use():
                used_bytes, peak_bytes = meter.read()
                if is_baseline:
                    self._earlier_peaks[meter.name] = peak_bytes
                if peak_bytes:
                    self.note_memory(meter.name, now_ns, used_bytes, peak_bytes)
        except Exception as error:
            warn_once("memory", f"cannot read the memory in use: {error}")

    def add_profile(self, profile: Row, trace: "Trace") -> None:
        self._describe(profile, trace)
        if time.perf_counter_ns() - self.start_ns > MEASURE_CPU_AFTER_NS:
            self.predict_waiting()

    def _describe(self, profile: Row, trace: "Trace", measured: Path | None = None) -> None:
        from .report import describe

        on, lack = self.settings.on, self._cpu_trouble
        if not on and trace.gpu:
            on, lack = (
                trace.gpu_id,
                f"{trace.gpu} is not a known device; name one in configure(on=)",
            )
        elif not on and (path := measured or cpu_file.find(self.settings.store)):
            on = str(path)
        elif not on and not lack:
            lack = "this CPU had not been measured yet; graphcost.flush() does that"
            self._waiting.append((profile, trace))
        row = {**profile, **describe(trace, on, lack)}
        with self.recorder.lock:
            self.recorder.add(("profile", row))

    def predict_waiting(self) -> None:
        """Measures this CPU, if any profile waits for that. The job should be standing still."""
        with self.recorder.lock:
            waiting = list(self._waiting)
            self._waiting.clear()
        if not waiting:
            return
        measured = None
        try:
            measured = cpu_file.measure(self.settings.store)
        except Exception as error:
            self._cpu_trouble = f"cannot measure this CPU: {error}"
        for profile, trace in waiting:
            self._describe(profile, trace, measured)

    def close(self) -> None:
        if self._closed:
            return
        self._closed = True
        ended_ns = time.perf_counter_ns()
        self.sample_memory(ended_ns)
        # The job waits for a helper to leave, and its other helpers would disturb a measurement.
        if not job.is_helper():
            self.predict_waiting()
        self.recorder.close(ended_ns - self.zero_ns, in_a_hurry=job.is_helper())
        if self.exporter:
            self.exporter.close()

    def disown(self) -> None:
        """In a forked child: spans that were open at the fork end harmlessly, and save nothing."""
        self.recorder.disown()
        self._closed = True
        self.exporter = None
