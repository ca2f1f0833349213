"""Measures and calibrates with an installed wheel. The working directory has the two samples."""

import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import graphcost

BIN = Path(sys.executable).parent
# No back end of the checkout's is on this PATH, and no Python that has the frameworks.
ENVIRONMENT = os.environ | {"PATH": "/usr/bin:/bin"}


def ask(*arguments: str) -> Any:
    command = [BIN / "graphcost", *arguments, "--threads=1", "--format=json"]
    return json.loads(subprocess.check_output(command, env=ENVIRONMENT))


def measure(model: str, runtime: str, version: str, macs: int, *flags: str) -> None:
    (found,) = ask("measure", model, f"--runtime={runtime}", "--runs=5", *flags)["measurements"]
    print(f"{model} in {runtime}: {found['measured_ms']:.1f} ms", flush=True)
    assert found["runtime_version"].startswith(version)
    assert found["measured_ms"] > macs / 1e9  # no core does a tera-MAC a second
    assert found["predicted_ms"] > 0
    if "--by=op" in flags:
        assert sum(kernel["macs"] for kernel in found["kernels"]) == macs


def calibrate(runtime: str, version: str, seconds: int) -> None:
    out = f"{runtime}.yaml"
    report = ask("calibrate", f"--runtime={runtime}", f"--seconds={seconds}", f"--out={out}")
    assert report["calibrations"][0]["runtime_version"].startswith(version)
    assert graphcost.predict("resnet50.onnx", on=out, runtime=runtime).latency_ms


def compiled() -> None:
    measure("mobilenet_v2.pt2", "torch-compile", "PyTorch", 300_774_272)


def the_rest() -> None:
    measure("resnet50.onnx", "onnxruntime", "ONNX Runtime", 4_089_184_256, "--by=op")
    measure("mobilenet_v2.pt2", "torch-eager", "PyTorch", 300_774_272, "--by=op")
    calibrate("onnxruntime", "ONNX Runtime", 5)
    calibrate("torch-eager", "PyTorch", 12)
    calibrate("torch-compile", "PyTorch", 5)


assert Path(graphcost.__file__).is_relative_to(sys.prefix)
with ThreadPoolExecutor() as pool:
    for each in [pool.submit(compiled), pool.submit(the_rest)]:
        each.result()
