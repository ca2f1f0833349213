"""Records a function as it really runs: its graphs, and the time of the Python between them."""

import resource
import time
from collections import Counter
from collections.abc import Callable
from itertools import pairwise
from typing import Any

from .executors import Executor
from .graph import Call, Graph, Stored, Value, leaves, replace
from .quantized import join_expansions
from .recorder import Recorder
from .unseen import Lookout, mark

# Inside a module, Python that only calls operators is part of the back end's predicted time, and a
# compiler removes it. A longer pause than this is other work.
_LEAST_PAUSE_S = 1e-3


class _Stopwatch:
    """Leaves out the time that the scheduler gave to other processes, but not sleep or I/O."""

    def __init__(self) -> None:
        self._usage = resource.getrusage(resource.RUSAGE_THREAD)
        self._cpu_s, self._wall_s = time.thread_time(), time.perf_counter()

    def elapsed_s(self) -> float:
        wall_s = time.perf_counter() - self._wall_s
        usage = resource.getrusage(resource.RUSAGE_THREAD)
        only_preempted = (
            usage.ru_nivcsw > self._usage.ru_nivcsw and usage.ru_nvcsw == self._usage.ru_nvcsw
        )
        return time.thread_time() - self._cpu_s if only_preempted else wall_s


class _TimedRecorder(Recorder):
    def __init__(self, lookout: Lookout) -> None:
        super().__init__(Executor(), lookout=lookout)
        self.python_s = 0.0
        self._depth = 1
        self._stopwatch, self._calls = _Stopwatch(), 0

    def pause(self) -> None:
        # While it waits for the operators of its other threads, a function runs no Python.
        if not self._depth and len(self.graph.calls) == self._calls:
            elapsed_s = self._stopwatch.elapsed_s()
            if not self.in_module or elapsed_s > _LEAST_PAUSE_S:
                self.python_s += elapsed_s
        self._depth += 1

    def resume(self) -> None:
        self._depth -= 1
        if not self._depth:
            self._stopwatch, self._calls = _Stopwatch(), len(self.graph.calls)


def _reads(calls: list[Call]) -> Counter[Value]:
    return Counter(leaves([(call.args, call.kwargs) for call in calls], Value))


def _made(calls: list[Call]) -> dict[Value, None]:
    return dict.fromkeys(leaves([call.results for call in calls], Value))


def with_own_inputs(graph: Graph) -> Graph:
    """For a function that takes no tensor, such as one that tokenizes a text.

    What it finds or makes from nothing stands for a request, and is no constant to fold.
    """
    calls = [c for c in graph.calls if c.modules or any(leaves((c.args, c.kwargs), Value))]
    stored = [each for each in graph.stored if each.kind != "tensor_constant"]
    known = {*_made(calls), *stored}
    inputs = {v: v.as_input() for v in [*_reads(calls), *graph.outputs] if v not in known}
    for call in calls:
        call.args, call.kwargs = replace(
            (call.args, call.kwargs), Value, lambda v: inputs.get(v, v)
        )
    outputs = [inputs.get(v, v) for v in graph.outputs]
    return Graph(list(inputs.values()), stored, calls, outputs, graph.notes, graph.time_major)


def _segment(calls: list[Call], reads: Counter[Value]) -> Graph:
    """`reads` counts each value's readers in the whole function."""
    read = _reads(calls)
    graph = with_own_inputs(Graph([], [v for v in read if isinstance(v, Stored)], calls))
    graph.outputs = [v for v in _made(graph.calls) if not read[v] or read[v] < reads[v]]
    join_expansions(graph)
    return graph


def run_in_segments(function: Callable[[], Any]) -> tuple[Any, list[Graph], float]:
    """The function's result, its graphs, and the seconds of its own Python.

    A graph ends where Python reads a tensor's values, since a device must finish its work there.
    """
    lookout = Lookout((), gives_pointers=True)
    recorder = _TimedRecorder(lookout)
    with recorder.active():
        recorder.resume()
        result = function()
        recorder.pause()
    calls = recorder.graph.calls
    reads = _reads(calls)
    edges = pairwise([0, *recorder.breaks, len(calls)])
    graphs = [_segment(calls[start:end], reads) for start, end in edges]
    graphs[0].notes = recorder.graph.notes + graphs[0].notes
    mark(graphs[0], lookout.causes & {"kernel"}, [])  # NumPy's time is among the Python's
    return result, [graph for graph in graphs if graph.calls], recorder.python_s
