#!/usr/bin/env python3
"""Compares `graphcost measure` with a plain Python loop, in alternating rounds.

    measure_agreement.py MODEL... [--threads N] [--rounds N] [--backend NAME] [--compile]

    FILE.onnx   against an InferenceSession. Inputs are found as calibration_accuracy.py finds them
    FILE.pt2    against the torchvision model that it is named after, on one image
    TYPE        a model type of transformers, such as distilbert, on 64 tokens: what
                graphcost.export() writes, against the module itself

Each side's figure is its fastest round, since a shared machine has slow spells. Python gets its own
random weights wherever the file has none, so the comparison also tests graphcost's synthetic ones.
"""

from __future__ import annotations

import argparse
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import onnxruntime
from calibration_accuracy import ask, shape_flags

Call = Callable[[], object]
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


def session_of(path: Path, threads: int) -> tuple[Call, list[object]]:
    """One call from Python, and the arguments that have `measure` time the same."""
    flags = shape_flags(path)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    session = onnxruntime.InferenceSession(with_weights(path), options, ["CPUExecutionProvider"])
    feeds = {each["name"]: example(each) for each in ask("analyze", path, *flags)["inputs"]}
    return lambda: session.run(None, feeds), [path, *flags]


def module_of(path: Path, threads: int, compiles: bool, folder: str) -> tuple[Call, list[object]]:
    import torch

    torch.set_num_threads(threads)
    torch.set_grad_enabled(False)
    if path.suffix == ".pt2":
        import torchvision

        model, given = torchvision.models.get_model(path.stem).eval(), torch.randn(1, 3, 224, 224)
    else:
        import transformers

        import graphcost

        config = transformers.AutoConfig.for_model(path.name)
        model = transformers.AutoModel.from_config(config).eval()
        given, path = torch.randint(1000, (1, 64)), Path(folder, f"{path.name}.pt2")
        graphcost.export(model, given, path=path)
    module = torch.compile(model) if compiles else model
    return lambda: module(given), [path, f"--runtime=torch-{'compile' if compiles else 'eager'}"]


def python_ms(call: Call, runs: int) -> float:
    seconds = []
    for _ in range(runs + 2):
        start = time.perf_counter()
        call()
        seconds.append(time.perf_counter() - start)
    return 1e3 * statistics.median(seconds[2:])


def compare(name: str, call: Call, arguments: list[object], rounds: int) -> tuple[float, float]:
    """The difference between the two, and that between Python's own rounds."""
    runs = max(5, round(500 / python_ms(call, 1)))
    ours, theirs = [], []
    for _ in range(rounds):
        ours.append(ask("measure", *arguments, "--runs", runs)["measurements"][0]["measured_ms"])
        theirs.append(python_ms(call, runs))
    measured, reference = min(ours), min(theirs)
    difference, noise = measured / reference - 1, (max(theirs) - min(theirs)) / reference
    print(
        f"{name:36} measure {measured:8.2f} ms, Python {reference:8.2f} ms: {difference:+.1%}; "
        f"measure's rounds span {max(ours) / measured - 1:.1%}, Python's {noise:.1%}",
        flush=True,
    )
    return abs(difference), noise


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("models", nargs="+", type=Path)
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--rounds", type=int, default=6)
    parser.add_argument("--backend", default="python")
    parser.add_argument("--compile", action="store_true")
    given = parser.parse_args()
    # No prediction is compared, so naming a device only saves the probes.
    common = f"--threads={given.threads}", f"--backend={given.backend}", "--on=epyc-7763"
    found = []
    for path in given.models:
        with tempfile.TemporaryDirectory() as folder:
            call, own = (
                session_of(path, given.threads)
                if path.suffix == ".onnx"
                else module_of(path, given.threads, given.compile, folder)
            )
            arguments = [*own, *common, "--python", sys.executable]
            found.append(compare(path.name, call, arguments, given.rounds))
    differences, noises = zip(*found, strict=True)
    print(
        f"Mean difference {statistics.mean(differences):.1%}, noise {statistics.mean(noises):.1%}"
    )


if __name__ == "__main__":
    main()
