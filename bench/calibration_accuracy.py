#!/usr/bin/env python3
"""Scores a device file against measurements of models that its calibration never timed.

    calibration_accuracy.py time MODEL... --threads 1 --out timings.json
    calibration_accuracy.py score timings.json... --on my-cpu.yaml

The two steps are apart so that a changed latency model can be scored without timing again. Given
several timings of a model, it takes the least, which a shared machine's neighbours disturbed least.
A model's inputs come from the first of the "cases" in a JSON file beside it, if there is one.
"""

from __future__ import annotations

import argparse
import gzip
import json
import math
import os
import statistics
import subprocess
import sys
from pathlib import Path
from typing import Any

GRAPHCOST = os.environ.get("GRAPHCOST", "build/graphcost")


def ask(*arguments: object) -> Any:
    command = [GRAPHCOST, *map(str, arguments), "--format", "json"]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        raise RuntimeError(done.stderr.strip().splitlines()[-1])
    return json.loads(done.stdout)


def shape_flags(model: Path) -> list[str]:
    stem = model.with_suffix("") if model.suffix == ".onnx" else model
    for path in (Path(f"{stem}.json"), Path(f"{stem}.json.gz")):
        if not path.exists():
            continue
        text = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
        inputs = json.loads(text)["cases"][0]["inputs"]
        named = inputs.items() if isinstance(inputs, dict) else [("", shape) for shape in inputs]
        return [
            f"--shape={name}{':' if name else ''}{'x'.join(map(str, shape))}"
            for name, shape in named
        ]
    return []


def time_models(arguments: argparse.Namespace, measure_flags: list[str]) -> None:
    rows = []
    for model in arguments.models:
        flags = [*shape_flags(model), f"--threads={arguments.threads}"]
        row: dict[str, Any] = {"model": str(model), "flags": flags}
        try:
            answer = ask("measure", model, *flags, *measure_flags)
            row |= answer["measurements"][0] | {"macs": answer["totals"]["macs"]}
            print(f"{model.name}: {row['measured_ms']:.2f} ms", flush=True)
        except RuntimeError as error:
            print(f"{model.name}: {error}", flush=True)
        rows.append(row)
        arguments.out.write_text(json.dumps(rows))


def macs_baseline(rows: list[Any]) -> float:
    """The mean error of MACs times a constant, with the constant fitted to these very rows."""
    rates: list[float] = [row["measured_ms"] / row["macs"] for row in rows if row["macs"]]
    return min(statistics.mean(abs(guess / rate - 1) for rate in rates) for guess in rates)


def score(arguments: argparse.Namespace) -> None:
    passes = [json.loads(path.read_text()) for path in arguments.timings]
    rows = [
        min(same, key=lambda row: row.get("measured_ms", math.inf))
        for same in zip(*passes, strict=True)
    ]
    measured = [row for row in rows if "measured_ms" in row]
    errors, covered = [], 0
    for row in measured:
        target = ["--on", arguments.on, "--runtime", row["runtime"]]
        found = ask("predict", row["model"], *row["flags"], *target)["predictions"][0]
        name = Path(row["model"]).name
        if found["latency_ms"] is None:
            print(f"{name:40} has no prediction, which counts as 100%")
            errors.append(1.0)
            continue
        error = found["latency_ms"] / row["measured_ms"] - 1
        errors.append(math.fabs(error))
        covered += found["low_ms"] <= row["measured_ms"] <= found["high_ms"]
        print(f"{name:40} {row['measured_ms']:9.2f} ms {found['latency_ms']:9.2f} ms {error:+7.1%}")
    print(
        f"{len(measured)} of {len(rows)} models ran. Mean error {statistics.mean(errors):.1%}, "
        f"median {statistics.median(errors):.1%}, worst {max(errors):.1%}; the range holds "
        f"{covered / len(errors):.0%}. MACs times a constant: {macs_baseline(measured):.1%}."
    )


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    steps = parser.add_subparsers(dest="step", required=True)
    timing = steps.add_parser("time", help="any other flag goes to `graphcost measure`")
    timing.add_argument("models", nargs="+", type=Path)
    timing.add_argument("--threads", type=int, default=1)
    timing.add_argument("--out", type=Path, required=True)
    scoring = steps.add_parser("score")
    scoring.add_argument("timings", nargs="+", type=Path)
    scoring.add_argument("--on", required=True)
    arguments, others = parser.parse_known_args()
    if arguments.step == "time":
        time_models(arguments, others)
    elif others:
        sys.exit(f"unknown arguments: {' '.join(others)}")
    else:
        score(arguments)


if __name__ == "__main__":
    main()
