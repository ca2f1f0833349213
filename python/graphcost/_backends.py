"""Where remote_profile() costs a graph: instances that it predicts, and hosts that it measures."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

import torch

from . import _library
from ._capture.archive import archive_of_graph
from ._capture.graph import Call, Graph, Value
from ._measuring import measure_opened
from ._models import Opened
from ._questions import answer
from ._results import Result

DEFAULT_BACKENDS = tuple(
    f"{instance}/{runtime}"
    for instance in ("r6i.large", "g4dn.xlarge", "g5.xlarge")
    for runtime in ("torch-eager", "torch-compile", "onnxruntime")
)
_OCTOML_RUNTIMES = {
    "torch-eager-cpu": "torch-eager",
    "torch-eager-cuda": "torch-eager",
    "torch-inductor-cpu": "torch-compile",
    "torch-inductor-cuda": "torch-compile",
    "onnxrt-cpu": "onnxruntime",
    "onnxrt-cuda": "onnxruntime",
    "onnxrt-tensorrt": "tensorrt",
}
# A device file's path has slashes too, but ends with a suffix.
_BACKEND = re.compile(r"(?P<on>.*?)(?:/(?P<runtime>[\w-]+)(?:\[(?P<precision>[\w-]+)\])?)?", re.S)


@dataclass(frozen=True)
class Timing:
    """One graph on one back end."""

    instance: str
    processor: str
    backend: str
    latency_ms: float | None
    usd_per_million_per_ms: float | None = None
    evidence: str | None = None  # None if measured
    error: str | None = None


def _least_graph() -> Graph:
    x, y = Value(torch.float32, (1,)), Value(torch.float32, (1,))
    return Graph([x], [], [Call(torch.ops.aten.relu.default, [x], {}, [y], "")], [y])


class Predicted:
    """`INSTANCE`, `INSTANCE/RUNTIME` or `INSTANCE/RUNTIME[PRECISION]`."""

    def __init__(self, backend: str) -> None:
        parts = _BACKEND.fullmatch(backend)
        assert parts  # any text is at least an instance
        runtime = parts["runtime"] or "torch-eager"
        self._label = runtime + (f"[{parts['precision']}]" if parts["precision"] else "")
        self._options = {**parts.groupdict(), "runtime": _OCTOML_RUNTIMES.get(runtime, runtime)}
        # This refuses a wrong name before the user's code has run.
        least = self.time(_library.open_bytes(archive_of_graph(_least_graph()), "graph"), [])
        self.idle = [replace(timing, latency_ms=0.0) for timing in least]

    def time(self, model: _library.Handle, notes: list[str]) -> list[Timing]:
        result = Result(answer("predict", Opened(model, self._options)))
        notes += result.notes
        return [self._timing(prediction, notes) for prediction in result["predictions"]]

    def _timing(self, found: Mapping[str, Any], notes: list[str]) -> Timing:
        name, latency_ms = found["instance"] or found["device"], found["latency_ms"]
        usd = found["usd_per_million_requests"]
        if found["fits_memory"] is False:
            notes.append(f"A graph does not fit in the memory of {name}.")
        return Timing(
            name,
            found["processor"].partition(" (")[0],
            self._label,
            latency_ms,
            usd / latency_ms if usd and latency_ms else None,
            found["evidence"],
            None if latency_ms is not None else "the cost of an operator is unknown",
        )


class Measured:
    """Hosts that the user's ssh reaches. They get a graph without its weights."""

    def __init__(self, hosts: Iterable[str], options: Mapping[str, Any]) -> None:
        self._hosts = [name.strip() for listed in hosts for name in listed.split(",")]
        self._options = {"host": self._hosts, **options}
        self._label = f"torch-eager-{options['device']}"
        self.idle = [Timing(host, "", self._label, 0.0) for host in self._hosts]

    def time(self, model: _library.Handle, notes: list[str]) -> list[Timing]:
        try:
            result = measure_opened(Opened(model, self._options))
        except _library.Error as error:
            return [replace(idle, latency_ms=None, error=str(error)) for idle in self.idle]
        notes += result.notes
        return [
            Timing(
                found["host"],
                found.get("processor", ""),
                self._label,
                found.get("measured_ms"),
                error=found.get("error"),
            )
            for found in result["measurements"]
        ]
