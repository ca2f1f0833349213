"""What the library answers, as Python objects."""

import functools
import json
import os
import threading
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn

from . import _library
from ._notebook import html_of_markdown

if TYPE_CHECKING:
    import pandas

_FORMATS = {".json": "json", ".csv": "csv", ".md": "markdown", ".html": "html", ".htm": "html"}


class Result(Mapping[str, Any]):
    """A command's answer. As a mapping it is the JSON form: `result["totals"]["macs"]`."""

    def __init__(self, handle: _library.Handle, notes: Iterable[str] = ()) -> None:
        self._handle = handle
        self._lock = threading.Lock()  # a result belongs to one thread at a time
        self._capture_notes = list(notes)
        self.notes: list[str] = [*dict.fromkeys(self._capture_notes + _library.notes(handle))]
        """What to know beside the figures, such as a defaulted batch."""

    def render(self, format: str = "table") -> str:
        """The text that the command prints with `--format`."""
        with self._lock:
            return _library.render(self._handle, format)

    def save(self, path: str | os.PathLike[str], format: str | None = None) -> None:
        """Writes that text to a file. The format defaults to the one that its suffix names."""
        format = format or _FORMATS.get(Path(path).suffix.lower(), "table")
        with self._lock:
            _library.call(
                "result_save", self._handle, _library.encode(format), _library.encode(path)
            )

    def to_dict(self) -> dict[str, Any]:
        """The JSON form. An unknown figure is None."""
        return {**json.loads(self.render("json")), "notes": list(self.notes)}

    @functools.cached_property
    def _data(self) -> dict[str, Any]:
        return self.to_dict()

    def __getitem__(self, key: str) -> Any:
        return self._data[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._data)

    def __len__(self) -> int:
        return len(self._data)

    def __reduce__(self) -> NoReturn:
        raise TypeError("a result cannot be pickled or copied, but its to_dict() can")

    def __repr__(self) -> str:
        table = self.render().rstrip("\n")
        return "\n".join(
            [table, *([""] if self.notes else []), *(f"note: {n}" for n in self.notes)]
        )

    def _repr_html_(self) -> str:
        return html_of_markdown(self.render("markdown"), self._capture_notes)


def data_frame(rows: list[dict[str, Any]]) -> "pandas.DataFrame":
    """A column of counts stays exact where some are unknown, which floats would not."""
    import pandas

    def column(key: str) -> Any:
        values = [row.get(key) for row in rows]
        has_unknown_count = {type(value) for value in values} == {int, type(None)}
        return pandas.array(values, dtype="Int64") if has_unknown_count else values

    return pandas.DataFrame({key: column(key) for key in {k: 0 for row in rows for k in row}})


class Analysis(Result):
    """What a model computes. A total is None if something in the model is unknown."""

    __module__ = "graphcost"

    @property
    def totals(self) -> dict[str, int | None]:
        return dict(self["totals"])

    @property
    def macs(self) -> int | None:
        return self.totals["macs"]

    @property
    def flops(self) -> int | None:
        return self.totals["flops"]

    @property
    def parameters(self) -> int | None:
        return self.totals["parameters"]

    def to_dataframe(self, table: str = "rows") -> "pandas.DataFrame":
        """The rows that `by`, `depth` and `top` chose, or with "nodes", every operator."""
        return data_frame(self[table])


class Prediction(Result):
    """Latency and price on each target."""

    __module__ = "graphcost"

    @property
    def predictions(self) -> list[dict[str, Any]]:
        return list(self["predictions"])

    def _only(self, key: str) -> Any:
        if len(self.predictions) != 1:
            raise _library.Error(
                f"there are {len(self.predictions)} predictions. Read .predictions, or choose one "
                "target with on= and runtime="
            )
        return self.predictions[0][key]

    @property
    def latency_ms(self) -> float | None:
        """The latency, where there is one target. None if something in the model is unknown."""
        latency: float | None = self._only("latency_ms")
        return latency

    @property
    def memory(self) -> dict[str, int | None]:
        """The bytes that one target needs, by kind, and those that are `available` on it."""
        return dict(self._only("memory"))

    @property
    def runtime_memory(self) -> dict[str, int] | None:
        """The runtime's own share of that, by cause. None if some tensor's size is unknown."""
        causes: dict[str, int] | None = self._only("runtime_memory")
        return causes

    @property
    def explanation(self) -> dict[str, Any]:
        """One target's kernels, with their terms and coefficients. Needs `explain=True`."""
        if "explanation" not in self.predictions[0]:
            raise _library.Error("there is no explanation. Call predict() with explain=True")
        return dict(self._only("explanation"))

    def to_dataframe(self, table: str = "predictions") -> "pandas.DataFrame":
        """One row for each target."""
        return data_frame(self[table])


class Measurement(Result):
    """A model's measured time beside its prediction, on each machine."""

    __module__ = "graphcost"

    @property
    def measurements(self) -> list[dict[str, Any]]:
        return list(self["measurements"])

    def _only(self, key: str) -> Any:
        if len(self.measurements) != 1:
            raise _library.Error(f"there are {len(self.measurements)} hosts. Read .measurements")
        return self.measurements[0].get(key)

    @property
    def measured_ms(self) -> float:
        """The median time of a call, where there is one machine."""
        return float(self._only("measured_ms"))

    @property
    def predicted_ms(self) -> float | None:
        """None if there is no prediction; a note says why."""
        predicted: float | None = self._only("predicted_ms")
        return predicted

    def to_dataframe(self, table: str = "measurements") -> "pandas.DataFrame":
        """One row for each machine; or with `by=`, the one machine's "rows" or "kernels"."""
        return data_frame(self.measurements if table == "measurements" else self._only(table) or [])


class Calibration(Result):
    """How well the fit came out. `render("yaml")` is the device file."""

    __module__ = "graphcost"

    def save(self, path: str | os.PathLike[str], format: str | None = None) -> None:
        """Makes a device file or adds to one, unless the suffix or `format` names a report."""
        super().save(path, format or _FORMATS.get(Path(path).suffix.lower(), "yaml"))


class Check(Result):
    """The verdict on each budget. It is true if all of them hold."""

    __module__ = "graphcost"

    @property
    def passed(self) -> bool:
        return bool(self["passed"])

    def __bool__(self) -> bool:
        return self.passed

    def to_dataframe(self, table: str = "checks") -> "pandas.DataFrame":
        """One row for each limit on each model."""
        return data_frame(self[table])


class Difference(Result):
    """What changed between two models. `result["change"]` has the totals."""

    __module__ = "graphcost"

    @property
    def changed(self) -> bool:
        return bool(self["changed"])

    def to_dataframe(self, table: str = "rows") -> "pandas.DataFrame":
        """The layers that changed."""
        return data_frame(self[table])
