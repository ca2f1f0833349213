"""What remote_profile() finds."""

import sys
from dataclasses import asdict, dataclass, field
from typing import TYPE_CHECKING, Any, TextIO

from ._results import data_frame
from ._tables import Block, Table, blocks_html, blocks_text

if TYPE_CHECKING:
    import pandas


@dataclass
class BackendResult:
    """One call of a function on one back end. Times are None where there is an error."""

    instance: str
    processor: str
    backend: str
    measured: bool
    backend_ms: float | None
    total_ms: float | None  # with the local Python code
    usd_per_million_requests: float | None
    graph_ms: list[float | None]
    evidence: str | None = None  # of a prediction
    error: str | None = None


@dataclass
class Profile:
    """The calls of a function that ran the same graphs at the same shapes."""

    function: str
    inputs: str
    runs: int
    graphs: int
    python_ms: float  # the median
    results: list[BackendResult]


def _figure(value: float | None, form: str = "{:.3f}") -> str:
    return "-" if value is None else form.format(value)


def _dollars(value: float | None) -> str:
    return _figure(value, "${:,.2f}" if value is None or value >= 0.1 else "${:.2g}")


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def _totals(profile: Profile) -> Table:
    titles = "Backend Time (ms)", "Total Time (ms)", "Cost ($/MReq)", "Source"
    rows = [
        (
            *(each.instance, each.processor, each.backend),
            *(_figure(each.backend_ms), _figure(each.total_ms)),
            _dollars(each.usd_per_million_requests),
            "failed"
            if each.error
            else "measured"
            if each.measured
            else f"predicted, {each.evidence}",
        )
        for each in profile.results
    ]
    return Table(("Instance", "Processor", "Backend", *titles), "<<<>>><", rows)


def _by_graph(profile: Profile) -> Table:
    rows = [
        (str(i + 1), each.instance, each.backend, _figure(each.graph_ms[i]))
        for i in range(profile.graphs)
        for each in profile.results
    ]
    return Table(("Graph", "Instance", "Backend", "Time (ms)"), "><<>", rows)


@dataclass(repr=False)
class RemoteReport:
    profiles: list[Profile]
    notes: list[str] = field(default_factory=list)

    def print(self, *, file: TextIO | None = None, verbose: bool = False) -> None:
        """With `verbose`, also gives the time of each graph."""
        print(blocks_text(self._blocks(verbose)), file=file or sys.stdout)

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)

    def to_dataframe(self) -> "pandas.DataFrame":
        """One row for each profile and back end."""
        return data_frame(
            [
                {key: value for key, value in profile.items() if key != "results"} | result
                for profile in self.to_dict()["profiles"]
                for result in profile["results"]
            ]
        )

    def _blocks(self, verbose: bool = False) -> list[Block]:
        blocks: list[Block] = []
        for profile in self.profiles:
            blocks += [
                f"{profile.function}({profile.inputs}): {_counted(profile.runs, 'run')} of "
                f"{_counted(profile.graphs, 'graph')}. Total time adds {profile.python_ms:.3f} ms "
                "of local Python code, as measured here.",
                _totals(profile),
                *([_by_graph(profile)] if verbose else []),
                *(f"{x.instance}, {x.backend}: {x.error}" for x in profile.results if x.error),
            ]
        blocks += [f"note: {note}" for note in self.notes]
        return blocks or ["No function with @accelerate was called in the block, on its thread."]

    def __repr__(self) -> str:
        return blocks_text(self._blocks())

    def _repr_html_(self) -> str:
        return blocks_html(self._blocks())
