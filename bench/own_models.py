#!/usr/bin/env python3
"""How well `calibrate MODEL...` predicts those models at sizes that it did not time.

It calibrates on three of the samples, measures each at other batch sizes and lengths, and scores
the device file. For comparison it scores a fit to the same timings without those models. Other
flags go to `calibrate`. Exits with 1 if the mean error is over 8%.
"""

from __future__ import annotations

import argparse
import csv
import statistics
import sys
import tempfile
from pathlib import Path

from calibration_accuracy import ask

MOST_ERROR = 0.08
SAMPLES = Path(__file__).resolve().parent.parent / "models"
OTHER_SIZES = {
    "resnet50.onnx": [[f"--batch={batch}"] for batch in (2, 3, 6, 12)],
    "bert_base.onnx": [
        [f"--batch={batch}", f"--dim=sequence={length}"]
        for batch, length in ((1, 16), (1, 64), (1, 384), (2, 96), (6, 48))
    ],
    "distilgpt2.onnx": [
        [f"--batch={batch}", "--dim=sequence=1", f"--dim=past={past}", f"--dim=total={past + 1}"]
        for batch, past in ((1, 16), (1, 512), (2, 100), (6, 200), (16, 64))
    ],
}


def fit_suite_alone(folder: Path) -> Path:
    with (folder / "timings.csv").open(newline="") as file:
        rows = [row for row in csv.DictReader(file) if not Path(row["graph"]).is_absolute()]
    table, out = folder / "suite.csv", folder / "suite.yaml"
    with table.open("w", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)
    ask("calibrate", "--from", table, "--on", folder / "device.yaml", "--out", out)
    return out


def score(folder: Path, threads: int, runs: int, flags: list[str]) -> float:
    mine = folder / "mine.yaml"
    models = [SAMPLES / name for name in OTHER_SIZES]
    report = ask("calibrate", *models, f"--threads={threads}", *flags, "--keep", folder, "-o", mine)
    print(*report["notes"], sep="\n")
    for row in report["models"]:
        print(f"timed {row['model']:16} {row['inputs'][:60]:60} {row['measured_ms']:8.1f} ms")
    quick = [f"--threads={threads}", f"--runs={runs}", "--warmup=2", "--on", mine]
    found = []
    for model in models:
        for size in OTHER_SIZES[model.name]:
            (row,) = ask("measure", model, *size, *quick)["measurements"]
            found.append((model, size, row))
            print(
                f"{model.name:16} {' '.join(size):62} {row['measured_ms']:8.1f} ms "
                f"{row['prediction_error']:+7.1%} {row['evidence']}",
                flush=True,
            )
    errors = [abs(row["prediction_error"]) for _, _, row in found]
    print(f"With the models: mean error {statistics.mean(errors):.1%}, worst {max(errors):.1%}")

    suite = fit_suite_alone(folder)
    without = []
    for model, size, row in found:
        (predicted,) = ask("predict", model, *size, "--on", suite)["predictions"]
        without.append(abs(predicted["latency_ms"] / row["measured_ms"] - 1))
    print(f"The suite alone: mean error {statistics.mean(without):.1%}, worst {max(without):.1%}")
    return float(statistics.mean(errors))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--runs", type=int, default=7, help="of each size that is scored")
    parser.add_argument("--keep", type=Path, help="a new folder for the timings and device files")
    arguments, flags = parser.parse_known_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = arguments.keep or Path(scratch)
        folder.mkdir(exist_ok=True)
        return int(score(folder, arguments.threads, arguments.runs, flags) > MOST_ERROR)


if __name__ == "__main__":
    sys.exit(main())
