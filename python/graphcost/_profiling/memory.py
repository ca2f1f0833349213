"""Peak memory of blocks of code."""

import dataclasses
import functools
import gc
import inspect
import json
import os
import sys
import threading
import time
from collections import Counter, deque
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, aclosing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar, cast, overload

from .. import _library
from . import spans
from .files import write_whole
from .log import warn_once
from .meters import (
    CpuMeter,
    CudaMeter,
    Meter,
    before_each_cuda_reset,
    gpus_in_use,
    meters_for,
    used_among,
)
from .series import Timeline, as_text

if TYPE_CHECKING:
    import torch

    from .modules import ProfiledModule

Function = TypeVar("Function", bound=Callable[..., Any])

FILE_VERSION = 1
MOST_RESULTS = 10_000
MOST_NAMES = 1_000
MOST_TENSOR_KINDS = 20


@dataclasses.dataclass(eq=False)
class MemoryResult:
    """One block. Sizes are None until it ends, and wherever they could not be read."""

    name: str
    device: str
    duration_s: float = 0.0
    peak_increase_bytes: int | None = None  # peak_bytes less start_bytes
    start_bytes: int | None = None
    peak_bytes: int | None = None
    end_bytes: int | None = None
    error: str | None = None  # the class of the exception that ended it
    tensors: list[dict[str, Any]] | None = None  # with track_tensors: those that it left alive
    value: Any = dataclasses.field(default=None, repr=False)  # from MemoryProfiler.profile()

    @property
    def function_name(self) -> str:
        """`name`, as gpumemprof has it."""
        return self.name

    def to_dict(self) -> dict[str, Any]:
        return {key: value for key, value in vars(self).items() if key != "value"}


# A device has one high-water mark. Whoever resets it first passes it to every open block, of any
# profiler or thread. Each maps to the mark that it could not clear, or to 0.
_lock = threading.RLock()
_open: dict[MemoryResult, int] = {}


def _read(meter: Meter) -> int:
    used, peak = meter.read()
    for block, stale in list(_open.items()):
        if block.device == meter.name and (peak > stale or not stale):
            block.peak_bytes = max(block.peak_bytes or 0, peak)
    if peak and (run := spans.current_run()):
        run.note_memory(meter.name, time.perf_counter_ns(), used, peak)
    return used


def _keep_peak(meter: Meter) -> None:
    with _harmless(), _lock:
        _read(meter)


def _begin(meter: Meter, block: MemoryResult) -> None:
    if isinstance(meter, CudaMeter):
        before_each_cuda_reset(_keep_peak)
    meter.synchronize()
    with _lock:
        _read(meter)
        try:
            meter.reset()
            stale = 0
        except OSError as error:
            warn_once("reset", f"peaks below the process's earlier peak are unknown: {error}")
            stale = meter.read()[1]
        block.start_bytes = meter.read()[0]
        _open[block] = stale


def _finish(meter: Meter, block: MemoryResult) -> None:
    with _lock:
        try:
            block.end_bytes = _read(meter)
        finally:
            _open.pop(block, None)
    if block.peak_bytes is not None and block.start_bytes is not None:
        block.peak_bytes = max(block.peak_bytes, block.start_bytes)
        block.peak_increase_bytes = block.peak_bytes - block.start_bytes


def _add_up(result: MemoryResult, parts: list[MemoryResult]) -> None:
    """A block's figures are the sums of its devices'."""
    result.device = ",".join(part.device for part in parts)
    for key in ("start_bytes", "peak_bytes", "end_bytes", "peak_increase_bytes"):
        sizes = [getattr(part, key) for part in parts]
        setattr(result, key, None if None in sizes else sum(sizes))


@contextmanager
def _harmless() -> Iterator[None]:
    try:
        yield
    except Exception as error:
        warn_once("memory", f"cannot measure memory: {error!r}")


def _live_tensors(meters: list[Meter]) -> Counter[tuple[str, tuple[int, ...], int]]:
    torch, devices = sys.modules.get("torch"), {meter.name for meter in meters}
    return Counter(
        (str(item.dtype).removeprefix("torch."), tuple(item.shape), item.nbytes)
        for item in (gc.get_objects() if torch else ())
        if type(item) in (torch.Tensor, torch.nn.Parameter)  # type: ignore[union-attr]
        and str(item.device) in devices
        and item.layout == torch.strided  # type: ignore[union-attr]
        and not item.is_nested
    )


def _describe_tensors(kinds: Counter[tuple[str, tuple[int, ...], int]]) -> list[dict[str, Any]]:
    rows = [
        {"dtype": dtype, "shape": list(shape), "count": count, "bytes": count * size}
        for (dtype, shape, size), count in kinds.items()
    ]
    return sorted(rows, key=lambda row: -cast(int, row["bytes"]))[:MOST_TENSOR_KINDS]


def new_totals() -> dict[str, Any]:
    return {
        "calls": 0,
        "total_duration_s": 0.0,
        "total_memory_allocated": 0,  # the sum of the blocks' peak increases
        "peak_increase_bytes": None,
        "peak_bytes": None,
    }


def add_to_totals(totals: dict[str, Any], result: MemoryResult) -> None:
    totals["calls"] += 1
    totals["total_duration_s"] += result.duration_s
    for key in ("peak_increase_bytes", "peak_bytes"):
        if (size := getattr(result, key)) is not None:
            totals[key] = max(totals[key] or 0, size)
    known = None not in (totals["total_memory_allocated"], result.peak_increase_bytes)
    totals["total_memory_allocated"] = (
        totals["total_memory_allocated"] + result.peak_increase_bytes if known else None
    )


class MemoryProfiler:
    """Measures blocks of code on one device, and keeps the latest results.

    Args:
        device: "cpu", "cuda", "cuda:1", an index or a torch.device. By default the GPUs that
            PyTorch uses, or the CPU if it uses none.
        track_tensors: Lists the tensors that each block leaves alive. This walks the whole heap.
    """

    def __init__(self, device: object = None, track_tensors: bool = False) -> None:
        if device is not None:
            meters_for(device)
        self.device = device
        self.track_tensors = track_tensors
        self._monitor: tuple[threading.Thread, threading.Event] | None = None
        self.clear()

    def clear(self) -> None:
        """Forgets all results and samples."""
        with _lock:
            self._results: deque[MemoryResult] = deque(maxlen=MOST_RESULTS)
            self._totals = new_totals()
            self._by_name: dict[str, dict[str, Any]] = {}
            self._samples = Timeline()
            self._start_ns = time.perf_counter_ns()
            self._baseline_bytes: dict[str, int] = {}
            with _harmless():
                meters: list[Meter] = [CpuMeter(), *map(CudaMeter, gpus_in_use())]
                self._baseline_bytes = {meter.name: meter.read()[0] for meter in meters}

    def _growth_bytes(self) -> int | None:
        """Since clear(). A GPU that was not in use then held nothing."""
        with _harmless():
            meters = used_among(meters_for(self.device))
            return sum(each.read()[0] - self._baseline_bytes.get(each.name, 0) for each in meters)
        return None

    @property
    def results(self) -> list[MemoryResult]:
        """The latest 10,000, in the order that they ended."""
        with _lock:
            return list(self._results)

    def context(self, name: str = "context") -> AbstractContextManager[MemoryResult]:
        """Measures a `with` block. The result that it gives is filled in when the block ends."""
        return self._measure(name, None)

    @contextmanager
    def _measure(self, name: str, device: object) -> Iterator[MemoryResult]:
        meters = meters_for(self.device if device is None else device)
        parts = {meter: MemoryResult("", meter.name) for meter in meters}
        result = MemoryResult(as_text(name), ",".join(meter.name for meter in used_among(meters)))
        tensors = None
        with _harmless():
            tensors = _live_tensors(used_among(meters)) if self.track_tensors else None
            for meter, part in parts.items():
                _begin(meter, part)
        run = spans.current_run()
        span = spans.Span(run, run.series_named(name)) if run else None
        error = None
        start_s = time.perf_counter()
        try:
            yield result
        except Exception as raised:
            error = type(raised)
            result.error = error.__name__
            raise
        finally:
            with _harmless():
                for meter in meters:
                    meter.synchronize()
            result.duration_s = time.perf_counter() - start_s
            for meter, part in parts.items():
                with _harmless():
                    _finish(meter, part)
            with _harmless():
                meters = used_among(meters)
                _add_up(result, [parts[meter] for meter in meters])
            if span:
                span._end_block(result.peak_increase_bytes, error)
            if tensors is not None:
                with _harmless():
                    result.tensors = _describe_tensors(_live_tensors(meters) - tensors)
            self._keep(result)

    def _keep(self, result: MemoryResult) -> None:
        with _lock:
            self._results.append(result)
            add_to_totals(self._totals, result)
            fits = result.name in self._by_name or len(self._by_name) < MOST_NAMES
            name = result.name if fits else "(other)"
            add_to_totals(self._by_name.setdefault(name, new_totals()), result)

    def profile(self, fn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> MemoryResult:
        """Calls `fn` once. What it returns is the result's `value`, which is not kept here."""
        with self.context(_name_of(fn)) as result:
            value = fn(*args, **kwargs)
        return dataclasses.replace(result, value=value)

    # As gpumemprof's GPUMemoryProfiler names them.
    profile_context = context
    clear_results = clear

    def profile_function(self, fn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
        """As profile(). Given only a function that needs arguments, it is a decorator."""
        if not args and not kwargs and _needs_arguments(fn):
            return profile_function(fn, profiler=self)
        return self.profile(fn, *args, **kwargs)

    def wrap_module(self, module: "torch.nn.Module", name: str | None = None) -> "ProfiledModule":
        from .modules import ProfiledModule

        return ProfiledModule(module, name=name, profiler=self)

    def start_monitoring(self, interval: float = 0.1) -> None:
        """Samples the memory in use every `interval` seconds, on a thread."""
        self._start_monitoring(interval, None)

    def _start_monitoring(self, interval: float, device: object) -> None:
        if not interval > 0:
            raise ValueError(f"interval must be a positive number of seconds, not {interval}")
        meters = meters_for(self.device if device is None else device)
        self.stop_monitoring()
        stop = threading.Event()

        def sample() -> None:
            with _harmless(), _lock:
                used_bytes = sum(map(_read, used_among(meters)))
                self._samples.add(time.perf_counter_ns() - self._start_ns, used_bytes)

        def keep_sampling() -> None:
            while not stop.wait(interval):
                sample()
            sample()

        sample()
        thread = threading.Thread(target=keep_sampling, name="graphcost-monitor", daemon=True)
        with _harmless():
            thread.start()
            self._monitor = thread, stop

    def stop_monitoring(self) -> None:
        monitor, self._monitor = self._monitor, None
        if monitor and monitor[0].is_alive():
            monitor[1].set()
            monitor[0].join()

    def get_summary(self) -> dict[str, Any]:
        """Totals of every block since clear(), the same by name, and what monitoring saw."""
        with _lock:
            points = self._samples.points
            return {
                **self._totals,
                "peak_memory_usage": self._totals["peak_bytes"],  # as gpumemprof names it
                "memory_change_from_baseline": self._growth_bytes(),
                "by_name": {name: dict(totals) for name, totals in self._by_name.items()},
                "monitoring": {
                    "active": bool(self._monitor and self._monitor[0].is_alive()),
                    "samples": sum(point[1] for point in points),
                    "min_bytes": min((point[3] for point in points), default=None),
                    "max_bytes": max((point[4] for point in points), default=None),
                },
            }

    def save_results(self, path: str | os.PathLike[str]) -> None:
        """Writes the summary, results and samples as JSON, whole or not at all."""
        with _lock:
            saved = {
                "version": FILE_VERSION,
                "summary": self.get_summary(),
                "results": [result.to_dict() for result in self._results],
                "snapshots": [
                    {"at_s": at / 1e9, "samples": count, "min_bytes": least, "max_bytes": most}
                    for at, count, _, least, most in self._samples.points
                ],
            }
        _library.check_replaceable(path)
        write_whole(Path(path), json.dumps(saved, indent=1) + "\n")

    @staticmethod
    def load_results(path: str | os.PathLike[str]) -> dict[str, Any]:
        """Returns what save_results() wrote."""
        try:
            saved = json.loads(Path(path).read_bytes())
        except ValueError as error:
            raise ValueError(f"{path} is not JSON: {error}") from None
        if not isinstance(saved, dict) or "version" not in saved or "results" not in saved:
            raise ValueError(f"{path} was not written by save_results()")
        if saved["version"] != FILE_VERSION:
            raise ValueError(
                f"{path} is of version {saved['version']}; this release reads {FILE_VERSION}"
            )
        return saved

    def __enter__(self) -> "MemoryProfiler":
        return self

    def __exit__(self, *exception: object) -> None:
        self.stop_monitoring()

    # A model that holds a profiler can still be copied and pickled.
    def __deepcopy__(self, memo: object) -> "MemoryProfiler":
        return self

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_monitor": None}


GPUMemoryProfiler = MemoryProfiler

_global: MemoryProfiler | None = None


def get_global_profiler(device: object = None) -> MemoryProfiler:
    """The profiler that is used where none is given. A `device` becomes its device."""
    global _global
    with _lock:
        _global = _global or MemoryProfiler()
        if device is not None:
            meters_for(device)
            _global.device = device
        return _global


def set_global_profiler(profiler: MemoryProfiler | None) -> None:
    global _global
    _global = profiler


def profile_context(
    name: str = "context", device: object = None, profiler: MemoryProfiler | None = None
) -> AbstractContextManager[MemoryResult]:
    """Measures a `with` block, on `device` or else on the profiler's."""
    return (profiler or get_global_profiler())._measure(name, device)


def _name_of(function: Callable[..., Any]) -> str:
    return getattr(function, "__name__", type(function).__name__)


def _needs_arguments(function: Callable[..., Any]) -> bool:
    try:
        inspect.signature(function, follow_wrapped=False).bind()
    except ValueError:  # a built-in function with no signature
        return False
    except TypeError:
        return True
    return False


@overload
def profile_function(
    func: Function,
    *,
    name: str | None = None,
    device: object = None,
    profiler: MemoryProfiler | None = None,
) -> Function: ...
@overload
def profile_function(
    *, name: str | None = None, device: object = None, profiler: MemoryProfiler | None = None
) -> Callable[[Function], Function]: ...
def profile_function(
    func: Callable[..., Any] | None = None,
    *,
    name: str | None = None,
    device: object = None,
    profiler: MemoryProfiler | None = None,
) -> Callable[..., Any]:
    """Measures each call of a function; a coroutine or generator, until it finishes."""
    if func is None:
        return functools.partial(profile_function, name=name, device=device, profiler=profiler)
    if not callable(func):
        raise TypeError(f"profile_function takes a function; for a name, write name={func!r}")
    measure = functools.partial(profile_context, name or _name_of(func), device, profiler)

    def call(*args: Any, **kwargs: Any) -> Any:
        with measure():
            return func(*args, **kwargs)

    async def wait(*args: Any, **kwargs: Any) -> Any:
        with measure():
            return await func(*args, **kwargs)

    def iterate(*args: Any, **kwargs: Any) -> Any:
        with measure():
            return (yield from func(*args, **kwargs))

    async def stream(*args: Any, **kwargs: Any) -> Any:
        with measure():
            async with aclosing(func(*args, **kwargs)) as items:
                step = items.asend(None)
                while True:
                    try:
                        item = await step
                    except StopAsyncIteration:
                        return
                    try:
                        step = items.asend((yield item))
                    except GeneratorExit:
                        raise
                    except BaseException as error:
                        step = items.athrow(error)

    if inspect.isasyncgenfunction(func):
        return functools.wraps(func)(stream)
    if inspect.iscoroutinefunction(func):
        return functools.wraps(func)(wait)
    return functools.wraps(func)(iterate if inspect.isgeneratorfunction(func) else call)


def start_monitoring(interval: float = 0.1, device: object = None) -> None:
    get_global_profiler()._start_monitoring(interval, device)


def stop_monitoring() -> None:
    get_global_profiler().stop_monitoring()


def get_summary() -> dict[str, Any]:
    return get_global_profiler().get_summary()


def get_profile_results(limit: int | None = None) -> list[MemoryResult]:
    """The global profiler's results, or the last `limit` of them, oldest first."""
    results = get_global_profiler().results
    return results if limit is None else results[max(len(results) - limit, 0) :]


def clear_results() -> None:
    get_global_profiler().clear()


def _forget_lock() -> None:
    global _lock
    _lock = threading.RLock()


os.register_at_fork(after_in_child=_forget_lock)
