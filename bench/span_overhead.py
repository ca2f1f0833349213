"""What spans cost a job: a span that is not sampled, and a training loop of 10 ms steps.

Steps with and without a span alternate in one process on one core, so that both see the same
machine. Those with a span bear all of the profiling, and all of the saving thread's time.
Exits with 1 if a target is missed.
"""

import argparse
import os
import sqlite3
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

import torch

import graphcost

MOST_SPAN_US = 10
MOST_OVERHEAD = 0.01
STEP_S = 0.01


def unsampled_span_us() -> float:
    means = []
    for _ in range(21):
        start = time.perf_counter()
        for _ in range(10_000):
            with graphcost.profile_span():
                pass
        means.append((time.perf_counter() - start) / 10_000 * 1e6)
    return statistics.median(means)


def timed(step: Callable[[], object]) -> float:
    start = time.perf_counter()
    step()
    return time.perf_counter() - start


def training_step() -> Callable[[], None]:
    """A step of Adam on a small transformer, with the batch that brings it nearest to 10 ms."""
    model = torch.nn.Sequential(
        *(torch.nn.TransformerEncoderLayer(64, 4, 256, 0.0, batch_first=True) for _ in range(2))
    )
    optimizer = torch.optim.Adam(model.parameters(), 1e-6)
    tokens, target = torch.randn(2, 256, 32, 64)

    def step_at(batch: int) -> Callable[[], None]:
        def step() -> None:
            optimizer.zero_grad()
            torch.nn.functional.mse_loss(model(tokens[:batch]), target[:batch]).backward()
            optimizer.step()

        return step

    for batch in range(1, len(tokens)):
        if statistics.median(timed(step_at(batch)) for _ in range(5)) >= STEP_S:
            break
    return step_at(batch)


def overhead(step: Callable[[], None], seconds: float) -> float:
    def spanned() -> None:
        with graphcost.profile_span() as span:
            span.add_metadata("pair", len(extras))
            step()

    plain_s, extras = 0.0, list[float]()
    other_threads_s = time.process_time() - time.thread_time()
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        order = (step, spanned) if len(extras) % 2 else (spanned, step)
        times = {kind: timed(kind) for kind in order}
        plain_s += times[step]
        extras.append(times[spanned] - times[step])
    other_threads_s = time.process_time() - time.thread_time() - other_threads_s
    share = (sum(extras) + other_threads_s) / plain_s
    print(f"{len(extras)} steps of {plain_s / len(extras) * 1e3:.2f} ms each way")
    print(f"the median step is longer by {statistics.median(extras) * 1e6:.0f} us")
    print(f"saving took {other_threads_s / plain_s:.2%}")
    print(f"overhead: {share:.2%}")
    return share


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=360, help="half of it has spans")
    seconds = parser.parse_args().seconds
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    torch.set_num_threads(1)
    step = training_step()
    with tempfile.TemporaryDirectory() as folder:
        store = Path(folder, "runs.db")
        graphcost.configure(store=store)
        graphcost.profile_span(ensure_profile=True).stop()
        print(f"measuring this CPU, once for each machine: {timed(graphcost.flush):.2f} s")

        graphcost.configure(store=store)
        share = overhead(step, seconds)
        graphcost.configure(store=store)
        with closing(sqlite3.connect(store)) as db:
            steps = db.execute("SELECT step FROM profiles WHERE run = 2").fetchall()
        print("the last steps that were profiled:", *(number for (number,) in steps))
        span_us = unsampled_span_us()
        print(f"a span that is not sampled: {span_us:.2f} us")
        graphcost.configure(store=store)
    return int(not steps or share >= MOST_OVERHEAD or span_us >= MOST_SPAN_US)


if __name__ == "__main__":
    sys.exit(main())
