"""Times a call as its user waits for it, and reads the memory that it took."""

from __future__ import annotations

import statistics
import time
from collections.abc import Callable

import torch

from .results import Row, Setting

Call = Callable[[], object]
LEAST_RUNS = 5


def time_once(call: Call, setting: Setting) -> float:
    start = time.perf_counter()
    call()
    if setting.device == "cuda":
        torch.cuda.synchronize()
    return time.perf_counter() - start


def times_for(seconds: float, least_runs: int, call: Call, setting: Setting) -> list[float]:
    times: list[float] = []
    end = time.perf_counter() + (0 if setting.small else seconds)
    while len(times) < least_runs or time.perf_counter() < end:
        times.append(time_once(call, setting))
    return times


def median_ms(call: Call, setting: Setting) -> tuple[float, float]:
    """And how far the times typically lie from it, as a fraction."""
    time_once(call, setting)  # this one may compile
    times_for(0.15, 2, call, setting)  # the clocks rise
    times = times_for(0.35, LEAST_RUNS, call, setting)
    median = statistics.median(times)
    return 1e3 * median, min(statistics.median(abs(each / median - 1) for each in times), 1)


def peak_memory(call: Call, setting: Setting) -> Row:
    """Of one call from an empty cache: PyTorch's live tensors, what its allocator holds, and all
    that is used on the device. A CPU has none of these figures."""
    if setting.device != "cuda":
        return {}
    torch.cuda.empty_cache()
    torch.cuda.reset_peak_memory_stats()
    time_once(call, setting)
    free, total = torch.cuda.mem_get_info()
    return {
        "peak_allocated_bytes": torch.cuda.max_memory_allocated(),
        "peak_reserved_bytes": torch.cuda.max_memory_reserved(),
        "used_bytes": total - free,
    }


def as_cuda_graph(call: Call) -> Call:
    """PyTorch asks for a few calls on another stream first."""
    side = torch.cuda.Stream()
    side.wait_stream(torch.cuda.current_stream())
    with torch.cuda.stream(side):
        for _ in range(3):
            call()
    torch.cuda.current_stream().wait_stream(side)
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        call()

    def replay(holder_of_inputs: Call = call) -> None:
        graph.replay()

    return replay
