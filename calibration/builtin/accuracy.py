"""Scores the held-out predictions that scripts/fit makes, and plots them beside a plain roofline.

python -m calibration.builtin.accuracy gpu.csv cpu.csv --plot docs/latency.svg
"""

from __future__ import annotations

import argparse
import csv
import math
import statistics
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

Row = dict[str, str]


class Line(NamedTuple):
    title: str
    held_out_by: str
    sources: tuple[str, ...]
    limit: float  # on the mean error in percent: a little above today's, to catch a regression
    kind: str = "gpu"
    runtime: str = ""

    def selects(self, row: Row) -> bool:
        kind = "gpu" if self.kind == "training" else self.kind  # which is a fit of its own
        return (
            (row["held_out_by"], row["kind"]) == (self.held_out_by, kind)
            and row["source"].startswith(self.sources)
            and self.runtime in ("", row["runtime"])
        )


DEPLOYED = (
    *("trtexec", "triton", "ultralytics", "yolov5", "kernl", "transformer", "isp", "etbench"),
    *("mlperf", "deepsparse", "mmdeploy", "efficientvit", "pytorch-gpu"),
)
LINES = (
    Line("Deployments, GPUs and Jetsons", "family", DEPLOYED, 14),
    Line("timm, eager, GPUs", "family", ("timm",), 10, runtime="torch-eager"),
    Line("timm, compiled, GPUs", "family", ("timm",), 10, runtime="torch-compile"),
    Line("NeuSight", "graph", ("neusight",), 8),
    Line("NVIDIA's CNNs", "graph", ("nvidia-cnn",), 18),
    Line("NVIDIA's BERT", "graph", ("nvidia-bert",), 8, runtime="tensorrt-plugins"),
    Line("NVIDIA's BERT, as `tensorrt`", "graph", ("nvidia-bert",), 8, runtime="tensorrt"),
    Line("Deployments, GPUs and Jetsons", "device", DEPLOYED, 14.5),
    Line("timm, GPUs", "device", ("timm",), 11),
    Line("NeuSight's and NVIDIA's rows", "device", ("neusight", "nvidia"), 17),
    Line("Compiled and TensorRT, GPUs", "runtime", ("timm", "neusight", "nvidia"), 13),
    Line("Deployments, CPUs", "family", DEPLOYED, 18, "cpu"),
    Line("timm, compiled, CPUs", "family", ("timm",), 13.5, "cpu"),
    Line("Our suite, ONNX Runtime, a CPU", "family", ("suite",), 13.5, "cpu", "onnxruntime"),
    Line("Our suite, eager, a CPU", "family", ("suite",), 16.5, "cpu", "torch-eager"),
    Line("Deployments, CPUs", "device", DEPLOYED, 23, "cpu"),
    Line("timm and our suite, CPUs", "device", ("timm", "suite"), 29, "cpu"),
    Line("Training steps", "family", ("",), 12.5, "training"),
    Line("Training steps", "device", ("",), 12.5, "training"),
)
LEAST_COVERAGE, MOST_COVERAGE = 70, 90  # percent of rows within their 80% range
COLOURS = {
    "torch-eager": "#0072b2",
    "torch-compile": "#e69f00",
    "tensorrt": "#009e73",
    "onnxruntime": "#cc79a7",
}
SIDE, MARGIN, DECADES = 340, 50, range(-1, 5)


def error(row: Row, column: str = "predicted_ms") -> float:
    return 100 * (float(row[column]) / float(row["measured_ms"]) - 1)


def mean_error(rows: list[Row], column: str = "predicted_ms") -> float:
    return statistics.mean(abs(error(row, column)) for row in rows)


def coverage(rows: list[Row]) -> float:
    held = (
        float(row["low_ms"]) <= float(row["measured_ms"]) <= float(row["high_ms"]) for row in rows
    )
    return 100 * statistics.mean(held)


def held_out_rows(lines: Iterable[str]) -> list[Row]:
    return [row for row in csv.DictReader(lines) if row["held_out_by"] != "nothing"]


def report(everything: list[Row], kind: str) -> list[str]:
    """Prints a Markdown table for a kind of device, and returns what is outside its limits."""
    print("| Rows | Held out by | Count | Mean error | Median | Range holds | Roofline |")
    print("|---|---|--:|--:|--:|--:|--:|")
    faults = []
    for line in (line for line in LINES if line.kind == kind):
        rows = list(filter(line.selects, everything))
        if not rows:
            faults.append(f"{line.title}: there are no such rows.")
            continue
        median = statistics.median(abs(error(row)) for row in rows)
        errors = f"{mean_error(rows):.1f}% | {median:.1f}%"
        others = f"{coverage(rows):.0f}% | {mean_error(rows, 'roofline_ms'):.0f}%"
        print(f"| {line.title} | {line.held_out_by} | {len(rows)} | {errors} | {others} |")
        if mean_error(rows) > line.limit:
            faults.append(f"{line.title}, by {line.held_out_by}: the error is over {line.limit}%.")
    if everything:
        print(f"\nThe range holds {coverage(everything):.0f}% of {len(everything)} rows.")
        if not LEAST_COVERAGE <= coverage(everything) <= MOST_COVERAGE:
            faults.append(f"The range should hold {LEAST_COVERAGE}% to {MOST_COVERAGE}% of rows.")
    return faults


def place(decade: float) -> float:
    return round(SIDE * min(max((decade - DECADES[0]) / (DECADES[-1] - DECADES[0]), 0), 1), 1)


def panel(rows: list[Row], column: str, title: str, left: int) -> list[str]:
    title += f": {mean_error(rows, column):.1f}% mean error"
    parts = [
        f'<g transform="translate({left} {MARGIN})">',
        f'<text x="{SIDE / 2}" y="-12" font-weight="bold">{title}</text>',
        f'<text x="{SIDE / 2}" y="{SIDE + 34}">measured, ms</text>',
        f'<text transform="translate(-40 {SIDE / 2}) rotate(-90)">predicted, ms</text>',
    ]
    for decade in DECADES:
        at, label = place(decade), f"{10.0**decade:g}"
        parts += [
            f'<path d="M{at} 0V{SIDE}M0 {SIDE - at}H{SIDE}" stroke="#ddd"/>',
            f'<text x="{at}" y="{SIDE + 16}">{label}</text>',
            f'<text x="-4" y="{SIDE - at + 4}" text-anchor="end">{label}</text>',
        ]
    for runtime, colour in COLOURS.items():
        points = (
            [place(math.log10(float(row[key]))) for key in ("measured_ms", column)]
            for row in rows
            if row["runtime"] == runtime
        )
        dots = "".join(f"M{x} {SIDE - y:.1f}h0" for x, y in points)
        style = f'stroke="{colour}" stroke-width="3" stroke-linecap="round" opacity=".7"'
        parts.append(f'<path d="{dots}" {style}/>')
    return [*parts, f'<path d="M0 {SIDE}L{SIDE} 0" stroke="#333" stroke-width=".6"/></g>']


def plot(everything: list[Row]) -> str:
    rows = [row for row in everything if row["held_out_by"] in ("family", "graph")]
    width, height = 2 * SIDE + 3 * MARGIN + 20, SIDE + 2 * MARGIN
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" '
        'font-family="sans-serif" font-size="12" text-anchor="middle">',
        f'<rect width="{width}" height="{height}" fill="white"/>',
        *panel(rows, "predicted_ms", "graphcost, held out", MARGIN + 5),
        *panel(rows, "roofline_ms", "Plain roofline", SIDE + 2 * MARGIN + 20),
    ]
    for index, (runtime, colour) in enumerate(COLOURS.items()):
        y = MARGIN + 18 + 16 * index
        parts.append(f'<text x="{MARGIN + 55}" y="{y}" fill="{colour}">{runtime}</text>')
    return "\n".join([*parts, "</svg>\n"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", type=Path, nargs="+")
    parser.add_argument("--plot", type=Path)
    parser.add_argument("--worst", type=int, default=0)
    arguments = parser.parse_args()
    rows = [
        row for path in arguments.tables for row in held_out_rows(path.read_text().splitlines())
    ]
    for row in sorted(rows, key=lambda row: -abs(math.log1p(error(row) / 100)))[: arguments.worst]:
        keys = ("held_out_by", "graph", "device", "runtime", "precision", "layout", "batch")
        print(f"{error(row):+.0f}%", *(row[key] for key in keys))
    if arguments.plot:
        arguments.plot.write_text(plot(rows))
    for kind in sorted({row["kind"] for row in rows}):
        report([row for row in rows if row["kind"] == kind], kind)


if __name__ == "__main__":
    main()
