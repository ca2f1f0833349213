"""What profile_model() returns. Here `_mb` is MiB."""

import csv
import math
import os
from dataclasses import asdict, dataclass, field, fields
from typing import TYPE_CHECKING, Any

from . import _library
from ._results import data_frame
from ._tables import Block, Table, blocks_html, blocks_text

if TYPE_CHECKING:
    import pandas

MIB = 1 << 20
_SLOWEST_SHOWN = 10
_LAYER_CELLS = {
    "name": "{}",
    "layer_type": "{}",
    "output_shape": "{}",
    "parameters": "{:,}",
    "activation_size_mb": "{:.3f}",
    "latency_ms": "{:.3f}",
}

# For each of the library's metrics: the report's attribute, the library's units in one of ours,
# and how its unit is written.
_METRICS = {
    "latency": ("average_latency_ms", 1, "ms"),
    "size": ("model_size_mb", MIB, ""),
    "parameters": ("total_parameters", 1, ""),
    "activation": ("max_activation_size_mb", MIB, ""),
}


def _quantity(metric: str, value: float) -> str:
    _, scale, unit = _METRICS[metric]
    if not 0 <= value < math.inf:
        raise ValueError(f"a {metric} budget must be finite and not negative, and it is {value}")
    return f"{float(value)!r}{unit}" if unit else str(math.floor(value * scale))


def _as_text(value: object) -> object:
    """A spreadsheet would run a name that starts like a formula."""
    is_formula = isinstance(value, str) and value.startswith(("=", "+", "-", "@", "\t", "\r"))
    return f"'{value}" if is_formula else value


@dataclass
class LayerProfile:
    """One call of a module that calls no other."""

    name: str
    layer_type: str
    input_shape: Any
    output_shape: Any
    parameters: int
    activation_size_mb: float
    latency_ms: float


@dataclass(repr=False)
class ProfileReport:
    """A model's size, and its latency as measured on this machine and as predicted."""

    total_parameters: int
    trainable_parameters: int
    model_size_mb: float
    average_latency_ms: float
    device: str
    input_shape: tuple[int, ...]
    layer_profiles: list[LayerProfile]
    max_activation_size_mb: float
    macs: int | None = None
    predicted_latency_ms: float | None = None
    prediction: dict[str, Any] | None = None  # with its device, range and evidence
    notes: list[str] = field(default_factory=list)

    def summary(self) -> None:
        """Prints the totals and the slowest layers."""
        print(self)

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)

    def to_dataframe(self) -> "pandas.DataFrame":
        """One row for each layer."""
        return data_frame([asdict(layer) for layer in self.layer_profiles])

    def to_csv(self, path: str | os.PathLike[str]) -> None:
        """Writes a row for each layer. The model's totals follow in columns of their own."""
        totals = {
            name: getattr(self, name)
            for name in (
                "total_parameters",
                "trainable_parameters",
                "model_size_mb",
                "average_latency_ms",
                "predicted_latency_ms",
            )
        }
        _library.check_replaceable(path)
        with open(path, "w", newline="", encoding="utf-8") as file:
            writer = csv.DictWriter(file, [*(each.name for each in fields(LayerProfile)), *totals])
            writer.writeheader()
            for layer in list(map(asdict, self.layer_profiles)) or [{}]:
                writer.writerow({key: _as_text(value) for key, value in layer.items()} | totals)

    def bottlenecks(self, top_k: int = 3) -> list[dict[str, Any]]:
        """The slowest layers, slowest first."""
        if top_k < 1:
            raise ValueError(f"top_k must be at least 1, and it is {top_k}")
        layers = sorted(self.layer_profiles, key=lambda layer: -layer.latency_ms)
        return [asdict(layer) for layer in layers[:top_k]]

    def check_budget(
        self,
        max_latency_ms: float | None = None,
        max_model_size_mb: float | None = None,
        max_parameters: int | None = None,
        max_activation_size_mb: float | None = None,
    ) -> dict[str, Any]:
        """Gives `passed`, and under `checks` the metric, value, budget and verdict of each."""
        budgets = max_latency_ms, max_model_size_mb, max_parameters, max_activation_size_mb
        if all(budget is None for budget in budgets):
            return {"passed": True, "checks": []}
        verdict = self._judge("custom", budgets)
        return {"passed": verdict["passed"], "checks": verdict["checks"]}

    def deployment_score(
        self,
        target: str = "edge_cpu",
        max_latency_ms: float | None = None,
        max_model_size_mb: float | None = None,
        max_parameters: int | None = None,
        max_activation_size_mb: float | None = None,
    ) -> dict[str, Any]:
        """Scores the measured figures from 0 to 100, as `graphcost check --target` does.

        The targets are edge_cpu, mobile, server_cpu, realtime_webcam and custom.
        """
        budgets = max_latency_ms, max_model_size_mb, max_parameters, max_activation_size_mb
        return {"target": target, **self._judge(target, budgets), "bottlenecks": self.bottlenecks()}

    def _judge(self, target: str, budgets: tuple[float | None, ...]) -> dict[str, Any]:
        given = {
            m: budget for m, budget in zip(_METRICS, budgets, strict=True) if budget is not None
        }
        settings = [("target", target)]
        settings += [(f"max-{metric}", _quantity(metric, value)) for metric, value in given.items()]
        settings += [
            ("measured", f"{metric}={_quantity(metric, getattr(self, name))}")
            for metric, (name, _, _) in _METRICS.items()
        ]
        try:
            verdict = _library.ask_json("check", None, 0, settings=settings)
        except _library.Error as error:
            raise _library.ArgumentError(error) from None
        found = {check["metric"]: check for check in verdict["checks"]}
        checks = [
            {
                "metric": name,
                "value": getattr(self, name),
                "budget": given.get(
                    metric, check["budget"] / scale if scale > 1 else check["budget"]
                ),
                "passed": check["passed"],
            }
            for metric, (name, scale, _) in _METRICS.items()
            if (check := found.get(metric))
        ]
        return {"score": verdict["score"], "passed": verdict["passed"], "checks": checks}

    def _predicted(self) -> str:
        if not self.prediction or self.predicted_latency_ms is None:
            return "unknown"
        return (
            "{latency_ms:.3f} ms (80% range {low_ms:.3f}-{high_ms:.3f}, {evidence}) on {processor}"
        ).format_map(self.prediction)

    def _blocks(self) -> list[Block]:
        facts = {
            "Device": self.device,
            "Input shape": self.input_shape,
            "Total parameters": f"{self.total_parameters:,}",
            "Trainable parameters": f"{self.trainable_parameters:,}",
            "Model size": f"{self.model_size_mb:.2f} MiB",
            "MACs": "unknown" if self.macs is None else f"{self.macs:,}",
            "Average latency": f"{self.average_latency_ms:.3f} ms, measured",
            "Predicted latency": self._predicted(),
            "Layers profiled": len(self.layer_profiles),
        }
        slowest = Table(
            ("slowest layers", "type", "output", "parameters", "activation MiB", "latency ms"),
            "<<<>>>",
            [
                [form.format(layer[key]) for key, form in _LAYER_CELLS.items()]
                for layer in self.bottlenecks(_SLOWEST_SHOWN)
            ],
        )
        return [
            "\n".join(f"{label + ':':<22}{value}" for label, value in facts.items()),
            *([slowest] if slowest.rows else []),
            *(f"note: {note}" for note in self.notes),
        ]

    def __repr__(self) -> str:
        return blocks_text(self._blocks())

    def _repr_html_(self) -> str:
        return blocks_html(self._blocks())
