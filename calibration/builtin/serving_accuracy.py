"""Scores the held-out predictions of `scripts/fit engines` and `cpu-engines`."""

from __future__ import annotations

import statistics
from typing import NamedTuple

from calibration.builtin.accuracy import LEAST_COVERAGE, MOST_COVERAGE, Row, coverage


class Line(NamedTuple):
    title: str
    held_out_by: str
    waits: bool
    median_limit: float  # in percent: a little above today's, to catch a regression


LINES = {
    "engines": (
        Line("All but first tokens under load", "graph", False, 12),
        Line("All but first tokens under load", "device", False, 13),
        Line("First tokens under load", "graph", True, 25),
        Line("First tokens under load", "device", True, 28),
    ),
    "cpu-engines": (Line("llama.cpp on a CPU", "graph", False, 8),),
}


def error(row: Row, column: str = "predicted_ms") -> float:
    """In percent of the published figure, which for tokens a second is the inverse of a time."""
    ratio = float(row[column]) / float(row["measured_ms"])
    return 100 * abs((1 / ratio if row["metric"] == "output_tokens_per_s" else ratio) - 1)


def report(everything: list[Row], kind: str) -> list[str]:
    """Prints a Markdown table, and returns what is outside its limits."""
    print("| Rows | Held out by | Count | Median error | Mean | Range holds |")
    print("|---|---|--:|--:|--:|--:|")
    faults = []
    for line in LINES[kind]:
        wanted = (line.held_out_by, str(int(line.waits)))
        rows = [row for row in everything if (row["held_out_by"], row["waits"]) == wanted]
        unit = "model" if line.held_out_by == "graph" else line.held_out_by
        if not rows:
            faults.append(f"{line.title}: there are no such rows.")
            continue
        errors = list(map(error, rows))
        median, held = statistics.median(errors), coverage(rows)
        figures = f"{median:.1f}% | {statistics.mean(errors):.1f}% | {held:.0f}%"
        print(f"| {line.title} | {unit} | {len(rows)} | {figures} |")
        if median > line.median_limit:
            faults.append(f"{line.title}, by {unit}: the error is over {line.median_limit}%.")
        if not LEAST_COVERAGE <= held <= MOST_COVERAGE:
            faults.append(f"{line.title}, by {unit}: the range holds {held:.0f}% of rows.")
    return faults
