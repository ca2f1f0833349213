"""Records a function as it really runs: its graphs, and the time of the Python between them."""

import time
from collections import Counter
from collections.abc import Callable
from itertools import pairwise
from typing import Any

from .executors import Executor
from .graph import Call, Graph, Stored, Value, leaves, replace
from .recorder import Recorder

# Inside a module, Python that only calls operators is part of the back end's predicted time, and a
# compiler removes it. A longer pause than this is other work.
_LEAST_PAUSE_S = 1e-3


class _TimedRecorder(Recorder):
    def __init__(self) -> None:
        super().__init__(Executor())
        self.python_s = 0.0
        self._depth = 1
        self._resumed_s = 0.0

    def pause(self) -> None:
        if not self._depth:
            elapsed_s = time.perf_counter() - self._resumed_s
            if not self.in_module or elapsed_s > _LEAST_PAUSE_S:
                self.python_s += elapsed_s
        self._depth += 1

    def resume(self) -> None:
        self._depth -= 1
        self._resumed_s = time.perf_counter()


def _segment(calls: list[Call], reads: Counter[Value]) -> Graph:
    """`reads` counts each value's readers in the whole function."""
    # What the function itself makes from nothing stands for a request, not a constant to fold.
    calls = [c for c in calls if c.modules or any(leaves((c.args, c.kwargs), Value))]
    made = dict.fromkeys(leaves([call.results for call in calls], Value))
    read = Counter(leaves([(call.args, call.kwargs) for call in calls], Value))
    stored = {v: v for v in read if isinstance(v, Stored) and v.kind != "tensor_constant"}
    inputs = {v: Value(v.dtype, v.shape) for v in read if v not in made and v not in stored}
    for call in calls:
        call.args, call.kwargs = replace(
            (call.args, call.kwargs), Value, lambda v: inputs.get(v, v)
        )
    outputs = [value for value in made if not read[value] or read[value] < reads[value]]
    return Graph(list(inputs.values()), list(stored), calls, outputs)


def run_in_segments(function: Callable[[], Any]) -> tuple[Any, list[Graph], float]:
    """The function's result, its graphs, and the seconds of its own Python.

    A graph ends where Python reads a tensor's values, since a device must finish its work there.
    """
    recorder = _TimedRecorder()
    with recorder.active():
        recorder.resume()
        result = function()
        recorder.pause()
    calls = recorder.graph.calls
    reads = Counter(leaves([(call.args, call.kwargs) for call in calls], Value))
    edges = pairwise([0, *recorder.breaks, len(calls)])
    graphs = [_segment(calls[start:end], reads) for start, end in edges]
    return result, [graph for graph in graphs if graph.calls], recorder.python_s
