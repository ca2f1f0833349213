"""profile_macs(), as torchprofile has it."""

import warnings
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar, overload

from ._questions import analyze

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Node:
    """One call of an operator."""

    name: str
    operator: str  # "aten::linear"
    scope: str  # the path of the module that called it: "layer1.0.conv1"


@overload
def profile_macs(
    model: Any, args: Any = ..., kwargs: Mapping[str, Any] | None = ..., *, inputs: Any = ...
) -> int: ...
@overload
def profile_macs(
    model: Any,
    args: Any = ...,
    kwargs: Mapping[str, Any] | None = ...,
    *,
    reduction: None,
    inputs: Any = ...,
) -> dict[Node, int]: ...
@overload
def profile_macs(
    model: Any,
    args: Any = ...,
    kwargs: Mapping[str, Any] | None = ...,
    *,
    reduction: Callable[[Iterable[int]], T],
    inputs: Any = ...,
) -> T: ...
def profile_macs(
    model: Any,
    args: Any = (),
    kwargs: Mapping[str, Any] | None = None,
    reduction: Callable[[Iterable[int]], Any] | None = sum,
    *,
    inputs: Any = None,
) -> Any:
    """The model's MACs, or with `reduction=None` those of each node.

    `args`, also named `inputs`, is a tensor, a tuple of arguments or a dict of keywords. A node
    whose cost is unknown is left out, with a warning.
    """
    analysis = analyze(model, args if inputs is None else inputs, kwargs=kwargs)
    certainty = analysis["certainty"]["macs"]
    if certainty != "exact":
        what = "too low" if certainty == "incomplete" else "an upper bound"
        unknown = sorted({node["op"] for node in analysis["nodes"] if node["macs"] is None})
        cause = (
            f"the cost of {', '.join(unknown)} is unknown" if unknown else "sizes depend on data"
        )
        warnings.warn(f"graphcost: these MACs are {what}: {cause}", stacklevel=2)
    macs = {
        Node(node["name"], node["op"], node["scope"]): node["macs"]
        for node in analysis["nodes"]
        if node["macs"] is not None
    }
    return macs if reduction is None else reduction(macs.values())
