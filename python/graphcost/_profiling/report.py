"""A trace as it is stored: operators with their MACs and predicted time, and kernels."""

from typing import Any

from .. import _library
from .costs import Cost, Settings, cost_of, describe_target
from .log import warn_once
from .series import as_text
from .trace import Operator, Trace

MOST_ROWS = 200
MOST_COSTED = 2000  # distinct calls, the dearest first


def _choose_target(trace: Trace, on: str | None, lack: str) -> tuple[Settings, dict[str, Any]]:
    if on is None:
        return (), {"device": None, "reason": as_text(lack)}
    target: Settings = (("on", on), ("runtime", "torch-eager"))
    if not trace.gpu:
        target += (("threads", str(trace.threads)),)
    try:
        return target, describe_target(target)
    except _library.Error as error:
        warn_once("target", f"cannot predict for {on}: {error}")
        return (), {"device": None, "reason": as_text(error)}


def _row(operator: Operator, cost: Cost) -> dict[str, Any]:
    return {
        "name": as_text(operator.name),
        "inputs": as_text(operator.inputs),
        "calls": operator.calls,
        "measured_ms": operator.measured_ns / 1e6,
        "host_ms": operator.host_ns / 1e6,
        "device_ms": operator.device_ns / 1e6 if operator.on_gpu else None,
        "macs": None if cost.macs is None else cost.macs * operator.calls,
        "predicted_ms": None if cost.latency_ms is None else cost.latency_ms * operator.calls,
    }


def _totals(rows: list[dict[str, Any]]) -> dict[str, Any]:
    predicted = [row for row in rows if row["predicted_ms"] is not None]
    macs = sum(row["macs"] or 0 for row in rows)
    uncounted = sorted({row["name"] for row in rows if row["macs"] is None})
    return {
        "measured_ms": sum(row["measured_ms"] for row in rows),
        "macs": None if uncounted or not rows else macs,
        "at_least": {"macs": macs} if uncounted else {},
        "uncounted": uncounted[:MOST_ROWS],
        # These two cover the same operators.
        "predicted_ms": sum(row["predicted_ms"] for row in predicted) if predicted else None,
        "compared_ms": sum(row["measured_ms"] for row in predicted) if predicted else None,
    }


def _shortened(rows: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """The dearest rows, and one for the rest so that the columns still sum."""
    rows = sorted(rows, key=lambda row: -row["measured_ms"])
    rest = rows[MOST_ROWS:]
    if not rest:
        return rows
    other: dict[str, Any] = {}
    for key, first in rest[0].items():
        column = [row[key] for row in rest]
        other[key] = "" if isinstance(first, str) else None if None in column else sum(column)
    return [*rows[:MOST_ROWS], {**other, "name": f"({len(rest)} others)"}]


def describe(trace: Trace, on: str | None, lack: str = "") -> dict[str, Any]:
    """With no device to predict `on`, `lack` says why."""
    operators = sorted(trace.operators.values(), key=lambda operator: -operator.measured_ns)
    target, about_target = _choose_target(trace, on, lack)
    costs = [Cost()] * len(operators)
    try:
        for index, operator in enumerate(operators[:MOST_COSTED]):
            # What a GPU job leaves on the CPU is not the target's work.
            runs_there = operator.on_gpu or not trace.gpu
            costs[index] = cost_of(operator.work, target if runs_there else ())
    except _library.Error as error:
        warn_once("library", f"operators will have no MACs or predicted time: {error}")
    rows = list(map(_row, operators, costs))
    kernels = [
        {"name": as_text(name), "device": device, "calls": calls, "measured_ms": total_ns / 1e6}
        for (name, device), (calls, total_ns) in trace.kernels.items()
    ]
    return {
        "target": about_target,
        "totals": _totals(rows),
        "operators": _shortened(rows),
        "kernels": _shortened(kernels),
    }
