#!/usr/bin/env python3
"""Compares `graphcost measure` with ONNX Runtime timed from Python, in alternating rounds.

    measure_agreement.py MODEL.onnx... [--threads N] [--rounds N]

Each side's figure is its fastest round, since a shared machine has slow spells.
Python gets its own random weights wherever the file has none, so the comparison also tests
graphcost's synthetic ones. Inputs are found as calibration_accuracy.py finds them.
"""

from __future__ import annotations

import argparse
import statistics
import time
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import onnxruntime
from calibration_accuracy import ask, shape_flags

RANDOM = np.random.default_rng(0)


def with_weights(path: Path) -> bytes:
    model = onnx.load(path, load_external_data=False)
    for tensor in model.graph.initializer:
        if tensor.data_location != onnx.TensorProto.EXTERNAL:
            continue
        dtype = onnx.helper.tensor_dtype_to_np_dtype(tensor.data_type)
        values = RANDOM.random(tuple(tensor.dims), dtype=np.float32)
        if dtype.kind != "f":
            values = values * 100
        elif values.ndim > 1:
            values = (values - 0.5) * 0.05
        tensor.CopyFrom(onnx.numpy_helper.from_array(values.astype(dtype), tensor.name))
    return bytes(model.SerializeToString())


def example(described: Any) -> Any:
    if described["dtype"].startswith("float"):
        return RANDOM.standard_normal(described["shape"]).astype(described["dtype"])
    return np.ones(described["shape"], described["dtype"])


def python_ms(session: Any, feeds: dict[str, Any], runs: int) -> float:
    seconds = []
    for _ in range(runs + 2):
        start = time.perf_counter()
        session.run(None, feeds)
        seconds.append(time.perf_counter() - start)
    return 1e3 * statistics.median(seconds[2:])


def compare(path: Path, threads: int, rounds: int) -> tuple[float, float]:
    """The difference between the two, and that between Python's own rounds."""
    flags = shape_flags(path)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    session = onnxruntime.InferenceSession(with_weights(path), options, ["CPUExecutionProvider"])
    feeds = {each["name"]: example(each) for each in ask("analyze", path, *flags)["inputs"]}
    runs = max(3, round(300 / python_ms(session, feeds, 1)))
    ours, theirs = [], []
    for _ in range(rounds):
        answer = ask("measure", path, *flags, "--threads", threads, "--runs", runs)
        ours.append(answer["measurements"][0]["measured_ms"])
        theirs.append(python_ms(session, feeds, runs))
    measured, reference = min(ours), min(theirs)
    difference, noise = measured / reference - 1, (max(theirs) - min(theirs)) / reference
    print(
        f"{path.name:36} measure {measured:8.2f} ms, Python {reference:8.2f} ms: "
        f"{difference:+.1%}; Python's rounds span {noise:.1%}",
        flush=True,
    )
    return abs(difference), noise


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", nargs="+", type=Path)
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--rounds", type=int, default=6)
    arguments = parser.parse_args()
    found = [compare(path, arguments.threads, arguments.rounds) for path in arguments.models]
    differences, noises = zip(*found, strict=True)
    print(
        f"Mean difference {statistics.mean(differences):.1%}, noise {statistics.mean(noises):.1%}"
    )


if __name__ == "__main__":
    main()
