#!/usr/bin/env python3
"""Load-tests a small batching server on loopback, against `graphcost predict --rate`.

    load_test.py MODEL.onnx [--dim NAME=N] [--batch N] [--seconds N] [--on CALIBRATED.yaml]

The server runs the model in ONNX Runtime on one core. Whenever it is free, it takes the requests
that wait, up to the batch. The load comes from another core, as a Poisson process that never waits
for answers, and a request's latency counts from when it was due.

Without --on, the model is first timed at a few batches, and `calibrate --from` fits a device file
to those timings. A file that is given should describe one core.
"""

from __future__ import annotations

import argparse
import collections
import csv
import multiprocessing
import os
import select
import socket
import statistics
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
from calibration_accuracy import GRAPHCOST, ask
from measure_agreement import example, with_weights

UTILIZATIONS = 0.3, 0.6, 0.8
TOLERANCE = 0.25
ROUNDS = 4  # the utilizations take turns, so that a slow spell of the machine touches each
CALIBRATION_SHARE = 0.2  # of --seconds


class Model:
    """A session on one thread, with inputs ready for each batch."""

    def __init__(self, path: Path, flags: list[str], most_batch: int) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        self.session = onnxruntime.InferenceSession(
            with_weights(path), options, ["CPUExecutionProvider"]
        )
        self.feeds: dict[int, dict[str, Any]] = {}
        for batch in range(most_batch, 0, -1):
            inputs = ask("analyze", path, *flags, "--batch", batch)["inputs"]
            self.feeds[batch] = {each["name"]: example(each) for each in inputs}
            self.run(batch)

    def run(self, batch: int) -> float:
        start = time.perf_counter()
        self.session.run(None, self.feeds[batch])
        return time.perf_counter() - start


def calibrate(model: Model, arguments: argparse.Namespace, folder: Path) -> str:
    """Returns what --on takes: an instance of one core of this machine, fitted to the model."""
    sheet, fitted, table = folder / "cpu.yaml", folder / "fitted.yaml", folder / "timings.csv"
    subprocess.run([GRAPHCOST, "devices", "--on", "here", "--out", sheet], check=True)
    device = ask("devices", "--on", sheet)["devices"][0]["id"]
    instance = folder / "one-core.yaml"
    instance.write_text(f"version: 1\ninstances:\n  one-core: {{device: {device}, cores: 1}}\n")
    times: dict[int, list[float]] = {batch: [] for batch in model.feeds}
    end = time.perf_counter() + CALIBRATION_SHARE * arguments.seconds
    while time.perf_counter() < end:
        for batch, found in times.items():
            found.append(model.run(batch))
    with table.open("w", newline="") as file:
        rows = csv.writer(file)
        rows.writerow(["graph", "device", "threads", "batch", "dims", "latency_ms"])
        for batch, found in times.items():
            graph, dims = arguments.model.resolve(), " ".join(arguments.dim)
            rows.writerow([graph, "one-core", 1, batch, dims, 1e3 * statistics.mean(found)])
    ask("calibrate", "--from", table, "--on", f"{sheet},{instance}", "--out", fitted)
    return str(fitted)


def serve(listener: socket.socket, model: Model, core: int) -> None:
    """A request is one byte, and so is its answer. Answers keep the requests' order."""
    os.sched_setaffinity(0, {core})
    connection, _ = listener.accept()
    connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    while requests := connection.recv(len(model.feeds)):
        model.run(len(requests))
        connection.sendall(requests)


def offer_load(connection: socket.socket, due: Any) -> list[float]:
    """Sends a request at each of these times from now, and returns their latencies."""
    unsent = collections.deque(due + time.perf_counter())
    unanswered: collections.deque[float] = collections.deque()
    latencies: list[float] = []
    while unsent or unanswered:
        wait = max(0.0, unsent[0] - time.perf_counter()) if unsent else None
        if select.select([connection], [], [], wait)[0]:
            answers = connection.recv(4096)
            if not answers:
                raise SystemExit("the server ended")
            now = time.perf_counter()
            latencies += [now - unanswered.popleft() for _ in answers]
        while unsent and unsent[0] <= time.perf_counter():
            connection.sendall(b"?")
            unanswered.append(unsent.popleft())
    return latencies


def load_test(model: Model, rates: list[float], seconds: float, cores: list[int]) -> list[Any]:
    """The latencies at each rate, in ms. A higher rate gets more time, as its queue varies more."""
    random = np.random.default_rng(0)
    latencies: list[list[float]] = [[] for _ in rates]
    with socket.create_server(("127.0.0.1", 0)) as listener:
        server = multiprocessing.get_context("fork").Process(
            target=serve, args=(listener, model, cores[0]), daemon=True
        )
        server.start()
        os.sched_setaffinity(0, {cores[1]})
        with socket.create_connection(listener.getsockname()) as connection:
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            offer_load(connection, np.zeros(4 * len(model.feeds)))
            for _ in range(ROUNDS):
                for rate, found in zip(rates, latencies, strict=True):
                    span = seconds / ROUNDS * rate / sum(rates)
                    due = np.sort(random.uniform(0, span, round(rate * span)))
                    found += offer_load(connection, due)
        server.join()
    return [1e3 * np.array(each) for each in latencies]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=Path)
    parser.add_argument("--dim", action="append", default=[])
    parser.add_argument("--batch", type=int, default=4, help="the server's largest")
    parser.add_argument("--seconds", type=float, default=100)
    parser.add_argument("--on", help="a calibrated device file")
    arguments = parser.parse_args()
    cores = sorted(os.sched_getaffinity(0))
    if len(cores) < 2:
        raise SystemExit("this needs two cores: one for the model, and one for the load")
    flags = [f"--dim={each}" for each in arguments.dim]
    model = Model(arguments.model, flags, arguments.batch)

    with tempfile.TemporaryDirectory() as folder:
        os.sched_setaffinity(0, {cores[0]})
        device = arguments.on or calibrate(model, arguments, Path(folder))
        flags += ["--on", device, "--threads", "1", "--batch", str(arguments.batch)]
        most = ask("predict", arguments.model, *flags)["predictions"][0]["samples_per_second"]
        rates = [utilization * most for utilization in UTILIZATIONS]
        plans = [
            ask("predict", arguments.model, *flags, "--rate", rate, "--instances", 1)["predictions"]
            for rate in rates
        ]
    if any(len(plan) != 1 or plan[0]["replicas_per_instance"] != 1 for plan in plans):
        raise SystemExit("--on should name one machine, with one core")

    found = load_test(model, rates, arguments.seconds * (1 - CALIBRATION_SHARE), cores)
    print("| Utilization | Requests/s | Requests | Predicted p95, ms | Measured | Difference |")
    print("|--:|--:|--:|--:|--:|--:|")
    differences = []
    for rate, (plan,), latencies in zip(rates, plans, found, strict=True):
        measured = float(np.percentile(latencies, 95))
        differences.append(measured / plan["p95_ms"] - 1)
        print(
            f"| {plan['utilization']:.0%} | {rate:.1f} | {len(latencies)} | {plan['p95_ms']:.1f} "
            f"| {measured:.1f} | {differences[-1]:+.0%} |"
        )
    after = statistics.mean(model.run(arguments.batch) for _ in range(20))
    print(
        f"A full batch: {plans[0][0]['latency_ms']:.2f} ms predicted, {1e3 * after:.2f} at the end"
    )
    if max(map(abs, differences)) > TOLERANCE:
        raise SystemExit(f"a difference is over {TOLERANCE:.0%}")


if __name__ == "__main__":
    main()
