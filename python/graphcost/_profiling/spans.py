"""The span, and the configuration of the run that spans belong to."""

import atexit
import math
import multiprocessing
import os
import sys
import threading
from collections.abc import Mapping
from pathlib import Path
from threading import get_ident
from time import perf_counter_ns
from types import TracebackType

from . import capture, job
from .job import Settings
from .log import logger, set_debug, warn_once
from .run import Run
from .sampler import LEAST_GAP_NS, LONGEST_NS, SECOND_NS
from .series import Metadata, Series, as_text, as_value, put
from .store import default_path

DEFAULT_NAME = "step"
DEFAULT_STORE_BYTES = 256 * 10**6
LEAST_STORE_BYTES = 10**5

_settings: Settings | None = None
_run: Run | None = None
_early: Run | None = None  # of a spawned worker, while it imports the script
_has_run = False
_starting = threading.RLock()


class Span:
    """A timed stretch of a job. It begins when it is made, and ends at stop() or with its block."""

    __slots__ = ("_metadata", "_run", "_series", "_start_ns", "_thread", "duration_s")

    def __init__(self, run: Run, series: Series) -> None:
        self.duration_s: float | None = None
        self._run = run
        self._series = series
        self._metadata: Metadata | None = None
        self._thread = get_ident()
        self._start_ns = perf_counter_ns()

    def add_metadata(self, key: str, value: object) -> None:
        """Attaches a number, a flag or text to the span. Anything else is kept as its str()."""
        if self._metadata is None:
            self._metadata = {}
        put(self._metadata, as_text(key), as_value(value))

    def stop(self) -> None:
        """Ends the span. Later calls do nothing."""
        self._end(None)

    def __enter__(self) -> "Span":
        return self

    def __exit__(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        traceback: TracebackType | None,
    ) -> None:
        self._end(kind)

    def _add_afterwards(self, values: Mapping[str, object]) -> None:
        """Metadata for a span that has ended. It is not exported."""
        run, metadata = self._run, {as_text(key): as_value(each) for key, each in values.items()}
        with run.recorder.lock:
            run.recorder.add(("values", self._series.name, self._start_ns - run.zero_ns, metadata))

    def _end_block(self, peak_increase_bytes: int | None, error: type[Exception] | None) -> None:
        if peak_increase_bytes is not None:
            self.add_metadata("peak_increase_bytes", peak_increase_bytes)
        self._end(error, False, peak_increase_bytes)

    def _end(
        self,
        error: type[BaseException] | None,
        profiled: bool = False,
        peak_increase_bytes: int | None = None,
    ) -> None:
        end_ns = perf_counter_ns()
        if self.duration_s is not None:
            return
        run, series, duration_ns = self._run, self._series, end_ns - self._start_ns
        self.duration_s = duration_ns / 1e9
        if error is not None and not issubclass(error, Exception):
            error = None  # an exit or a cancellation
        if error is not None:
            self.add_metadata("error", error.__name__)
        recorder, at_ns, failed = run.recorder, self._start_ns - run.zero_ns, error is not None
        metadata = self._metadata and self._metadata.copy()
        with recorder.lock:
            series.count = step = series.count + 1
            series.last_ns = duration_ns
            run.sampler.busy_ns += duration_ns
            name, peak = series.name, peak_increase_bytes
            recorder.add(("span", name, step, at_ns, duration_ns, profiled, failed, peak, metadata))
        if get_ident() != self._thread:
            series.due_ns = math.inf  # only the thread that starts a profiler can stop it
        if end_ns >= run.memory_due_ns:
            run.sample_memory(end_ns)
        if run.exporter is not None:
            run.exporter.export(series.name, duration_ns, metadata, error)


class _ProfiledSpan(Span):
    __slots__ = ("_capture", "_cost_ns", "_framework")

    def __init__(
        self, run: Run, series: Series, begun: capture.Capture, framework: str, asked_ns: int
    ) -> None:
        self._capture = begun
        self._framework = framework
        super().__init__(run, series)
        self._cost_ns = self._start_ns - asked_ns

    def _end(
        self,
        error: type[BaseException] | None,
        profiled: bool = True,
        peak_increase_bytes: int | None = None,
    ) -> None:
        if self.duration_s is not None:
            return
        run, series = self._run, self._series
        usual_ns = series.last_ns
        try:
            try:
                if capture.active is self._capture:
                    self._capture.tracer.synchronize()
            finally:
                super()._end(error, profiled, peak_increase_bytes)
                step = series.count
                complete = self._capture.end()
            if complete and error is None:
                self._report(step)
        except Exception as trouble:
            series.due_ns = math.inf
            warn_once("tracer", f"cannot profile in depth: {trouble!r}")
        now_ns = perf_counter_ns()
        duration_ns = int((self.duration_s or 0) * 1e9)
        # The usual duration may be a warm-up's, so the span counts as slowed by at least a half.
        slowed_ns = max(duration_ns - usual_ns, duration_ns // 3)
        cost_ns = self._cost_ns + slowed_ns + now_ns - self._start_ns - duration_ns
        run.sampler.charge(series, cost_ns, now_ns)
        logger.debug("graphcost: profiling '%s' cost %.1f ms", series.name, cost_ns / 1e6)

    def _report(self, step: int) -> None:
        run = self._run
        profile = {
            "name": self._series.name,
            "step": step,
            "at_s": (self._start_ns - run.zero_ns) / 1e9,
            "duration_ms": (self.duration_s or 0) * 1e3,
            "framework": self._framework,
            "metadata": dict(self._metadata or {}),
        }
        if trace := self._capture.tracer.read():
            run.add_profile(profile, trace)

    def __del__(self) -> None:
        if self.duration_s is None:  # an exception skipped stop()
            self._capture.end()


def _profiled_span(run: Run, series: Series, framework: str | None, forced: bool) -> Span | None:
    now_ns = perf_counter_ns()
    if not (forced or run.sampler.admits(series, now_ns)):
        return None
    framework = framework or capture.imported_framework()
    if framework is None or framework not in capture.FRAMEWORKS:
        series.due_ns = now_ns + SECOND_NS
        return None
    try:
        begun = capture.Capture.begin(framework, forced)
    except Exception as error:
        series.due_ns = math.inf
        warn_once("tracer", f"cannot profile in depth: {error!r}")
        return None
    if begun is None:
        if capture.active is None:  # it is the job's own profiler, not another span's
            series.due_ns = max(series.due_ns, now_ns + SECOND_NS)
        return None
    series.due_ns = max(series.due_ns, now_ns + LEAST_GAP_NS)
    begun.deadline_ns = now_ns + 2 * LONGEST_NS
    return _ProfiledSpan(run, series, begun, framework, now_ns)


def start_span(name: str | None, framework: str | None, ensure_profile: bool = False) -> Span:
    run = _run or _start_run()
    if type(name) is not str:
        name = DEFAULT_NAME if name is None else as_text(name)
    series = run.series.get(name) or run.series_named(name)
    now_ns = perf_counter_ns()
    running = capture.active
    if running is not None and (running.unwanted or now_ns > running.deadline_ns):
        running.end()
    if ensure_profile or (now_ns >= series.due_ns and capture.active is None):
        return _profiled_span(run, series, framework, ensure_profile) or Span(run, series)
    return Span(run, series)


def profile_span(span_name: str | None = None, *, ensure_profile: bool = False) -> Span:
    """Begins a span, such as a training step or a request.

    Every span is timed. Some are also profiled in depth, with PyTorch's profiler if PyTorch is
    imported and otherwise with TensorFlow's; `ensure_profile` asks for that whatever it costs.
    """
    return start_span(span_name, None, ensure_profile)


def start_step(
    framework: str | None,
    phase_name: str | None = None,
    effective_batch_size: int | None = None,
    ensure_profile: bool = False,
) -> Span:
    """Graphsignal's profile_step(): a span whose throughput counts `effective_batch_size`."""
    span = start_span(phase_name, framework, ensure_profile)
    if effective_batch_size is not None:
        span.add_metadata("samples", effective_batch_size)
    return span


def current_run() -> Run | None:
    """The run, if the job has asked for one by configuring it or by beginning a span."""
    return _run or (_start_run() if _settings or job.has_inherited() else None)


def _make_settings(
    workload: str | None = None,
    store: str | os.PathLike[str] | None = None,
    max_store_bytes: int = DEFAULT_STORE_BYTES,
    on: str | os.PathLike[str] | None = None,
    opentelemetry: object = False,
) -> Settings:
    script = Path(sys.argv[0]).stem if sys.argv and not sys.argv[0].startswith("-") else ""
    path = Path(os.path.expanduser(store or default_path()))
    try:
        # The job may change its directory later.
        path = path.absolute()
        on = os.path.abspath(on) if on and os.path.isfile(on) else on
    except OSError:
        pass
    return Settings(
        as_text(workload or script or "python"),
        path,
        int(max_store_bytes),
        os.fspath(on) if on and on not in ("here", "here-cuda") else None,
        opentelemetry,
    )


def _open_run(of: job.Job) -> Run:
    global _has_run
    run, _has_run = Run(of, follows_another=_has_run), True
    if of.settings.opentelemetry:
        from .otel import start_exporter

        run.exporter = start_exporter(of.settings.opentelemetry, of.settings.workload, of.uid)
    if not of.worker:
        job.hand_down(of, run.started)
    if multiprocessing.parent_process():  # which leaves without running atexit's functions
        from multiprocessing.util import Finalize

        Finalize(None, _exit_run, exitpriority=0)
    return run


def _start_run() -> Run:
    global _run, _early
    with _starting:
        if _run:
            return _run
        of = job.implied(_settings or _make_settings())
        if job.is_starting():
            _early = _early or _open_run(of)
            return _early
        if _early:
            _early.close()
        _run = _open_run(of)
        return _run


def configure(
    api_key: str | None = None,
    workload_name: str | None = None,
    debug_mode: bool = False,
    *,
    store: str | os.PathLike[str] | None = None,
    max_store_bytes: int = DEFAULT_STORE_BYTES,
    on: str | os.PathLike[str] | None = None,
    opentelemetry: object = False,
) -> None:
    """Ends the current run, if any, and begins another.

    Args:
        api_key: Ignored, since there is no account.
        workload_name: Names the run. By default, the script does.
        debug_mode: Logs what is profiled and saved.
        store: The SQLite file. By default $GRAPHCOST_STORE, or ~/.local/share/graphcost/runs.db.
        max_store_bytes: Past this size, this workload's oldest runs are dropped.
        on: The device or device file to predict for. By default, the one that runs the job.
        opentelemetry: Also exports each span: True for OTLP as the OTEL_* variables say,
            the URL of a collector's traces, or a TracerProvider.
    """
    global _run, _settings
    if max_store_bytes < LEAST_STORE_BYTES:
        raise ValueError(f"max_store_bytes is {max_store_bytes}; the least is {LEAST_STORE_BYTES}")
    set_debug(debug_mode)
    with _starting:
        _close_run()
        _settings = _make_settings(workload_name, store, max_store_bytes, on, opentelemetry)
        # A spawned worker repeats the script's own call as it imports it, and then joins that run.
        if not job.is_starting():
            _run = _open_run(job.configured(_settings))


def flush() -> bool:
    """Saves the run now, and says whether that worked. It is also saved as it goes, and at exit."""
    run = _run
    if run:
        run.predict_waiting()
    return run is None or run.recorder.save()


@atexit.register
def _exit_run() -> None:
    """The run stays current, for the spans of later exit handlers and of other threads."""
    capture.end_any()
    if _run:
        _run.close()


def _close_run() -> None:
    global _run
    _exit_run()
    _run = None


def _leave_run_to_parent() -> None:
    global _run, _early, _starting, _has_run
    _starting = threading.RLock()
    for run in filter(None, (_run, _early)):
        run.disown()
    _run, _early, _has_run = None, None, False


os.register_at_fork(after_in_child=_leave_run_to_parent)
