"""The calls that were made inside one remote_profile() block, and their costs."""

import functools
import reprlib
import statistics
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from torch import nn

from . import _library
from ._backends import Measured, Predicted, Timing
from ._capture.archive import archive_of_graph
from ._capture.live import name_of, named_inputs
from ._capture.segments import run_in_segments
from ._models import Example
from ._remote_report import BackendResult, Profile, RemoteReport
from ._wrapper import Wrapper


@dataclass
class _Runs:
    inputs: str
    python_s: list[float] = field(default_factory=list)


def _describe_inputs(function: Callable[..., Any], example: Example) -> str:
    """The tensors' shapes or, where there are none, enough of the arguments to tell calls apart."""
    arguments = [*example.args, *example.kwargs.values()]
    shapes = [
        f"{name}: {'x'.join(map(str, tensor.shape)) or 'scalar'}"
        for name, tensor in named_inputs(function, example)
    ]
    plain = (each for each in arguments if isinstance(each, str | int | float | list | tuple))
    return ", ".join(shapes or map(reprlib.repr, plain))


def _sum_up(idle: Timing, graphs: Sequence[Timing], python_ms: float) -> BackendResult:
    times = [graph.latency_ms for graph in graphs]
    backend_ms = None if None in times else sum(time or 0.0 for time in times)
    total_ms = None if backend_ms is None else backend_ms + python_ms
    rate = idle.usd_per_million_per_ms
    # A graph of views alone says little of the whole, so the slowest speaks for it.
    chief = max(graphs, key=lambda graph: graph.latency_ms or 0.0, default=idle)
    return BackendResult(
        instance=idle.instance,
        processor=chief.processor,
        backend=idle.backend,
        measured=idle.evidence is None,
        backend_ms=backend_ms,
        total_ms=total_ms,
        usd_per_million_requests=None if rate is None or total_ms is None else rate * total_ms,
        graph_ms=times,
        evidence=chief.evidence,
        error=next((graph.error for graph in graphs if graph.error), None),
    )


class ProfileHandle:
    """What `with remote_profile() as handle` gives."""

    def __init__(self, backends: Sequence[Predicted | Measured]) -> None:
        self._backends = backends
        self._runs: dict[tuple[str, tuple[bytes, ...]], _Runs] = {}
        self._timings: dict[bytes, list[Timing]] = {}
        self._notes: list[str] = []
        self._is_recording = False

    def _call(self, function: Callable[..., Any], example: Example) -> Any:
        call = functools.partial(function, *example.args, **example.kwargs)
        if self._is_recording:  # one accelerated function calls another
            return call()
        inputs = _describe_inputs(function, example)
        self._is_recording = True
        try:
            result, graphs, python_s = run_in_segments(call)
        finally:
            self._is_recording = False
        archives = tuple(map(archive_of_graph, graphs))
        runs = self._runs.setdefault((name_of(function), archives), _Runs(inputs))
        runs.python_s.append(python_s)
        return result

    def _time(self, archive: bytes) -> list[Timing]:
        if archive not in self._timings:
            model = _library.open_bytes(archive, "graph")
            self._timings[archive] = [
                timing for backend in self._backends for timing in backend.time(model, self._notes)
            ]
        return self._timings[archive]

    def report(self) -> RemoteReport:
        """The times and costs of the calls so far."""
        idle = [timing for backend in self._backends for timing in backend.idle]
        profiles = []
        for (name, archives), runs in self._runs.items():
            python_ms = statistics.median_low(runs.python_s) * 1e3
            columns = zip(idle, *map(self._time, archives), strict=True)
            results = [_sum_up(first, graphs, python_ms) for first, *graphs in columns]
            profiles.append(
                Profile(name, runs.inputs, len(runs.python_s), len(archives), python_ms, results)
            )
        return RemoteReport(profiles, list(dict.fromkeys(self._notes)))


class AcceleratedModule(Wrapper):
    def __init__(self, module: nn.Module, call: Callable[[nn.Module, Example], Any]) -> None:
        super().__init__(module)
        vars(self)["_call"] = call

    def forward(self, *args: Any, **kwargs: Any) -> Any:
        return self._call(self.module, Example(args, kwargs))
