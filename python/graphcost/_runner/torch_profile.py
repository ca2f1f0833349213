"""Times the operators and kernels of a call with PyTorch's profiler."""

import math
import re
import statistics
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Any

import torch
from torch.profiler import ProfilerActivity

from .engine import Json, Refusal

_RUN = "graphcost::run"
# Inductor's names: "graph_0_cpp_fused_add_relu_3" and "triton_poi_fused_add_relu_3".
_GENERATED = re.compile(r"(?:^|_)(cpp|triton)_")
# What it leaves to the libraries, by the kind of node that each computes.
_LIBRARY_CALLS = {
    "attention": re.compile("attention"),
    "conv": re.compile("conv"),
    "matmul": re.compile(r"mm$|linear|matmul"),
    "recurrent": re.compile("rnn|lstm|gru"),
}


@dataclass(frozen=True)
class Call:
    op: str
    seconds: float
    sizes: list[int]  # the elements of its tensor operands

    def to_json(self) -> Json:
        return {"op": self.op, "seconds": self.seconds}


def _outermost(event: Any) -> Iterator[Any]:
    """The operators and generated kernels under an event, without those that they call."""
    for child in sorted(event.cpu_children, key=lambda child: child.time_range.start):
        if re.fullmatch(r"\w+::\w+", child.name) or _GENERATED.search(child.name):
            yield child
        else:
            yield from _outermost(child)


def _call_of(event: Any, on_gpu: bool) -> Call:
    """On a GPU, its time is that of the kernels that it launched."""
    microseconds = event.device_time_total if on_gpu else event.cpu_time_total
    shapes = [each for each in event.input_shapes or [] if each and isinstance(each[0], int)]
    return Call(event.name, microseconds / 1e6, [math.prod(each) for each in shapes])


def calls_by_run(events: Any, on_gpu: bool) -> list[list[Call]]:
    runs = [each for each in events if each.name == _RUN and each.device_type.name == "CPU"]
    found = [[_call_of(event, on_gpu) for event in _outermost(run)] for run in runs]
    if on_gpu and not any(call.seconds for run in found for call in run):
        raise Refusal("PyTorch's profiler saw none of the GPU's kernels; it needs CUPTI")
    return found


def observe(
    step: Callable[[], object],
    settings: Callable[[], AbstractContextManager[object]],
    runs: int,
    on_gpu: bool,
) -> list[list[Call]]:
    """The first run, in which the profiler starts, is left out."""
    activities = [ProfilerActivity.CPU] + [ProfilerActivity.CUDA] * on_gpu
    with torch.profiler.profile(activities=activities, record_shapes=True) as profiler:
        for _ in range(1 + runs):
            with settings(), torch.profiler.record_function(_RUN):
                step()
    return calls_by_run(profiler.events(), on_gpu)[1:]


def _claim(call: Call, free: list[Json]) -> Json | None:
    """The first free node that is of a library call's kind, and reads tensors of its sizes."""
    if _GENERATED.search(call.op):
        return None
    kind = next((kind for kind, name in _LIBRARY_CALLS.items() if name.search(call.op)), None)
    largest = sorted(call.sizes)[-2:]
    for node in free:
        if node["library"] == kind and sorted(node["sizes"])[-2:] == largest:
            free.remove(node)
            return node
    return None


def compiled_kernels(runs: list[list[Call]], nodes: list[Json]) -> list[Json]:
    """Inductor does not say which nodes a kernel computes. A library call is known by its operands,
    and what runs between two of those gets the other nodes that lie between theirs."""
    calls = runs[-1]
    alike = [run for run in runs if [each.op for each in run] == [each.op for each in calls]]
    free = [node for node in nodes if node["library"]]
    anchors = [_claim(call, free) for call in calls]
    rest = sorted(node["id"] for node in nodes if not node["library"] or node in free)
    kernels: list[Json] = []
    start_s = 0.0
    for i, (call, anchor) in enumerate(zip(calls, anchors, strict=True)):
        generated = _GENERATED.search(call.op)
        if anchor:
            ids = [anchor["id"]]
        elif generated:
            end = next((each["id"] for each in anchors[i:] if each), math.inf)
            ids, rest = [id for id in rest if id < end], [id for id in rest if id >= end]
            if not ids and kernels and _GENERATED.search(kernels[-1]["name"]):
                ids = kernels[-1]["nodes"][:1]  # two kernels in a row share their nodes' row
        else:
            ids = []
        name = call.op[generated.start(1) :] if generated else call.op
        duration_s = statistics.median(run[i].seconds for run in alike)
        op = re.sub(r"_\d+$", "", name)
        kernels.append(
            {"name": name, "op": op, "nodes": ids, "start_s": start_s, "duration_s": duration_s}
        )
        start_s += duration_s
    return kernels
