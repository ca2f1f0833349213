#!/usr/bin/env python3
"""Scores predicted memory against the peak resident memory of ONNX Runtime and PyTorch.

    memory_accuracy.py measure MODEL... --batches 1,8 --out peaks.jsonl [--python]
    memory_accuracy.py score peaks.jsonl... [--only REGEX]

`measure` records `graphcost measure`'s peak, which leaves out what the process held before it
loaded the model. With --python it records the whole peak of a Python process instead, and no code
of graphcost's takes part. `score` compares each with the prediction of the same thing.
A .pt2 file stands for the torchvision model of its name, run as an ordinary module.
A model's inputs come from the first of the "cases" in a JSON file beside it, if there is one.
"""

from __future__ import annotations

import argparse
import gzip
import json
import math
import os
import re
import statistics
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from typing import Any

GRAPHCOST = os.environ.get("GRAPHCOST", "build/graphcost")
ON = ("--on", "epyc-9654", "--threads", "1")  # any x86 CPU gives the same memory
RUNS = 3


def ask(*arguments: object) -> Any:
    command = [GRAPHCOST, *map(str, arguments), "--format", "json"]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode:
        raise RuntimeError(done.stderr.strip().splitlines()[-1])
    return json.loads(done.stdout)


def sizes_of(model: Path, batch: int) -> list[str]:
    stem = model.with_suffix("") if model.suffix == ".onnx" else model
    plain, packed = Path(f"{stem}.json"), Path(f"{stem}.json.gz")
    if not plain.exists() and not packed.exists():
        return ["--batch", str(batch)]
    text = plain.read_bytes() if plain.exists() else gzip.decompress(packed.read_bytes())
    inputs = json.loads(text)["cases"][0]["inputs"]
    named = inputs.items() if isinstance(inputs, dict) else [("", shape) for shape in inputs]
    return [
        f"--shape={name}{':' if name else ''}{'x'.join(map(str, [batch, *shape[1:]]))}"
        for name, shape in named
    ]


def status_bytes(key: str) -> int:
    return int(Path("/proc/self/status").read_text().split(f"{key}:")[1].split()[0]) * 1024


def embed_weights(model: Path, out: Path, *, fill: bool) -> None:
    """Saves an ONNX file with no external data. With `fill`, distinct random values stand in."""
    import numpy as np
    import onnx

    proto, random = onnx.load(model, load_external_data=False), np.random.default_rng(0)
    for tensor in proto.graph.initializer:
        if tensor.data_location != onnx.TensorProto.EXTERNAL:
            continue
        tensor.data_location = onnx.TensorProto.DEFAULT
        del tensor.external_data[:]
        if fill:
            dtype = onnx.helper.tensor_dtype_to_np_dtype(tensor.data_type)
            values = random.random(math.prod(tensor.dims), np.float32)
            tensor.raw_data = (values * (0.01 if dtype.kind == "f" else 99)).astype(dtype).tobytes()
    onnx.save(proto, out)


def run_here(model: str, inputs: list[dict[str, Any]]) -> dict[str, int]:
    """Loads and runs a model in this process, which must be a fresh one."""
    imports = 0  # of a model's own library, which a prediction leaves out
    if model.endswith(".onnx"):
        import numpy as np
        import onnxruntime

        before = status_bytes("VmRSS")
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        session = onnxruntime.InferenceSession(model, options)
        feed = {one["name"]: np.ones(one["shape"], one["dtype"]) for one in inputs}

        def call() -> object:
            return session.run(None, feed)

    else:
        import torch

        before = status_bytes("VmRSS")
        torch.set_num_threads(1)
        if model.endswith(".pt2"):
            import torchvision

            imports = status_bytes("VmRSS") - before
            module = torchvision.models.get_model(Path(model).stem).eval()
        else:
            module = torch.jit.load(model)
        tensors = [torch.ones(one["shape"], dtype=getattr(torch, one["dtype"])) for one in inputs]

        def call() -> object:
            with torch.no_grad(), torch.jit.optimized_execution(False):  # type: ignore[attr-defined]
                return module(*tensors)

    loading = status_bytes("VmHWM")
    Path("/proc/self/clear_refs").write_text("5")  # resets the peak
    for _ in range(RUNS):
        call()
    return {"peak": status_bytes("VmHWM") - imports, "before": before, "loading": loading}


def python_peak(model: Path, runnable: Path, sizes: list[str]) -> dict[str, int]:
    inputs = ask("analyze", model, *sizes)["inputs"]
    done = subprocess.run(
        [sys.executable, __file__, "run", str(runnable), json.dumps(inputs)],
        capture_output=True,
        text=True,
        check=False,
    )
    if done.returncode:
        raise RuntimeError(done.stderr.strip().splitlines()[-1])
    return dict(json.loads(done.stdout))


def measure(arguments: argparse.Namespace) -> None:
    with arguments.out.open("a") as out, tempfile.TemporaryDirectory() as folder:
        for model in arguments.models:
            runnable = model
            if arguments.python and model.suffix == ".onnx":
                embed_weights(model, runnable := Path(folder, "model.onnx"), fill=True)
            for batch in arguments.batches:
                sizes = sizes_of(model, batch)
                row = {"model": str(model), "batch": batch, "python": arguments.python}
                try:
                    if arguments.python:
                        row |= python_peak(model, runnable, sizes)
                    else:
                        found = ask(
                            "measure", model, *sizes, *ON, "--warmup=1", f"--runs={RUNS - 1}"
                        )
                        row["peak"] = found["measurements"][0]["peak_memory_bytes"]
                except RuntimeError as error:
                    print(f"{model} at batch {batch}: {error}", file=sys.stderr)
                    continue
                print(json.dumps(row), file=out, flush=True)


def score(arguments: argparse.Namespace) -> None:
    errors: dict[str, list[float]] = defaultdict(list)
    rows = [json.loads(line) for path in arguments.peaks for line in path.read_text().splitlines()]
    for row in rows:
        model = Path(row["model"])
        if not re.search(arguments.only, model.name):
            continue
        with tempfile.TemporaryDirectory() as folder:
            as_run = model
            if row["python"] and model.suffix == ".onnx":
                embed_weights(model, as_run := Path(folder, "model.onnx"), fill=False)
            found = ask("predict", as_run, *sizes_of(model, row["batch"]), *ON)["predictions"][0]
        if found["memory_bytes"] is None:
            print(f"{model.name}: the memory is unknown")
            continue
        unseen = () if row["python"] else ("process", "loading")
        predicted = found["memory_bytes"] - sum(found["runtime_memory"][cause] for cause in unseen)
        error = predicted / row["peak"] - 1
        group = f"{model.suffix}, {'Python process' if row['python'] else 'graphcost measure'}"
        errors[group].append(abs(error))
        print(
            f"{model.name:38} {row['batch']:3} {row['peak'] / 1e6:7.0f} MB measured"
            f" {predicted / 1e6:7.0f} MB predicted {error:+5.0%}"
        )
    for group, all_errors in errors.items():
        print(
            f"{group}: {len(all_errors)} cases, mean error {statistics.mean(all_errors):.0%},"
            f" {sum(error <= 0.2 for error in all_errors)} within 20%, worst {max(all_errors):.0%}"
        )


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    steps = parser.add_subparsers(required=True)
    step = steps.add_parser("measure")
    step.add_argument("models", nargs="+", type=Path)
    step.add_argument("--batches", type=lambda text: list(map(int, text.split(","))), default=[1])
    step.add_argument("--out", type=Path, required=True, help="rows are added to it")
    step.add_argument("--python", action="store_true")
    step.set_defaults(act=measure)
    step = steps.add_parser("score")
    step.add_argument("peaks", nargs="+", type=Path)
    step.add_argument("--only", default="", help="a regular expression on the files' names")
    step.set_defaults(act=score)
    step = steps.add_parser("run", help="the child process of `measure --python`")
    step.add_argument("model")
    step.add_argument("inputs", type=json.loads)
    step.set_defaults(act=lambda given: print(json.dumps(run_here(given.model, given.inputs))))
    arguments = parser.parse_args()
    arguments.act(arguments)


if __name__ == "__main__":
    main()
