"""profile_macs(), as torchprofile has it."""

import warnings
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar, overload

from ._library import Error
from ._questions import analyze
from ._results import Analysis

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Node:
    """One call of an operator."""

    name: str
    operator: str  # "aten::linear"
    scope: str  # the path of the module that called it: "layer1.0.conv1"


def _doubt(analysis: Analysis) -> str:
    if analysis.macs is not None:
        return f"the MACs are at most {analysis.macs:,}: sizes depend on the data."
    unknown = sorted({node["op"] for node in analysis["nodes"] if node["macs"] is None})
    least = f"the MACs are at least {analysis['at_least']['macs']:,}"
    return " ".join([f"{least}: the cost of {', '.join(unknown)} is unknown.", *analysis.notes])


@overload
def profile_macs(
    model: Any,
    args: Any = ...,
    kwargs: Mapping[str, Any] | None = ...,
    *,
    inputs: Any = ...,
    strict: bool = ...,
) -> int: ...
@overload
def profile_macs(
    model: Any,
    args: Any = ...,
    kwargs: Mapping[str, Any] | None = ...,
    *,
    reduction: None,
    inputs: Any = ...,
    strict: bool = ...,
) -> dict[Node, int]: ...
@overload
def profile_macs(
    model: Any,
    args: Any = ...,
    kwargs: Mapping[str, Any] | None = ...,
    *,
    reduction: Callable[[Iterable[int]], T],
    inputs: Any = ...,
    strict: bool = ...,
) -> T: ...
def profile_macs(
    model: Any,
    args: Any = (),
    kwargs: Mapping[str, Any] | None = None,
    reduction: Callable[[Iterable[int]], Any] | None = sum,
    *,
    inputs: Any = None,
    strict: bool = True,
) -> Any:
    """The model's MACs, or with `reduction=None` those of each node.

    `args`, also named `inputs`, is a tensor, a tuple of arguments or a dict of keywords. If the
    count is not exact it raises graphcost.Error or, with `strict=False`, warns and gives a bound.
    """
    analysis = analyze(model, args if inputs is None else inputs, kwargs=kwargs)
    if analysis["certainty"]["macs"] != "exact":
        if strict:
            raise Error(f"{_doubt(analysis)} strict=False gives that figure, with a warning")
        warnings.warn(f"graphcost: {_doubt(analysis)}", stacklevel=2)
    macs = {
        Node(node["name"], node["op"], node["scope"]): node["macs"]
        for node in analysis["nodes"]
        if node["macs"] is not None
    }
    return macs if reduction is None else reduction(macs.values())
