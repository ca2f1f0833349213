"""The operators that one call of a model ran, with no data."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

import torch

from .tensors import SPARSE_LAYOUTS, bytes_of, shape_of, sparse_parts

StoredKind = Literal["parameter", "buffer", "tensor_constant"]


@dataclass(eq=False)
class Value:
    """A tensor between two operators. A size is text where it is a free dimension."""

    dtype: torch.dtype
    shape: tuple[int | str, ...]
    name: str = ""  # of an input, a stored tensor, or an output that has a key
    layout: torch.layout = torch.strided
    # Of a sparse or packed tensor, whose shape tells neither.
    values: int | None = None
    bytes: int | None = None

    @staticmethod
    def like(tensor: torch.Tensor, name: str = "") -> "Value":
        value = Value(tensor.dtype, shape_of(tensor), name)
        if tensor.layout in SPARSE_LAYOUTS:
            value.layout = tensor.layout
            value.values, value.bytes = sparse_parts(tensor)[0].numel(), bytes_of(tensor)
        return value

    def as_input(self) -> "Value":
        return Value(self.dtype, self.shape, "", self.layout, self.values, self.bytes)


@dataclass(eq=False, kw_only=True)
class Stored(Value):
    """A tensor that was there before the call. It is the user's own, not a copy."""

    kind: StoredKind
    tensor: torch.Tensor
    is_trainable: bool

    @staticmethod
    def of(tensor: torch.Tensor, name: str, kind: StoredKind) -> "Stored":
        like = vars(Value.like(tensor, name))
        return Stored(**like, kind=kind, tensor=tensor, is_trainable=tensor.requires_grad)


class Number:
    """A size that is computed from a free dimension."""


@dataclass(eq=False)
class Call:
    """Arguments and results are nested as the operator has them, with a Value for each tensor."""

    op: Any
    args: list[Any]
    kwargs: dict[str, Any]
    results: list[Any]
    modules: str  # as torch.export writes a module stack


@dataclass
class Graph:
    inputs: list[Value] = field(default_factory=list)
    stored: list[Stored] = field(default_factory=list)
    calls: list[Call] = field(default_factory=list)
    outputs: list[Value] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    # The length and batch of what was given to each layer that takes the length first.
    time_major: set[tuple[int, ...]] = field(default_factory=set)

    def note(self, text: str) -> None:
        if text not in self.notes:
            self.notes.append(text)

    def reorder(self, turns: Mapping[Call, Any]) -> None:
        """Sorts the calls, unless one would then come before a call that it reads from."""
        calls = sorted(self.calls, key=turns.__getitem__)
        unmade = set(leaves([call.results for call in calls], Value))
        for call in calls:
            if not unmade.isdisjoint(leaves((call.args, call.kwargs), Value)):
                return
            unmade.difference_update(leaves(call.results, Value))
        self.calls = calls


def leaves(tree: Any, kind: type) -> Iterator[Any]:
    """The objects of a kind among an operator's arguments or results."""
    if isinstance(tree, kind):
        yield tree
    elif isinstance(tree, list | tuple | dict):
        for item in tree.values() if isinstance(tree, dict) else tree:
            yield from leaves(item, kind)


def replace(tree: Any, kind: type | tuple[type, ...], change: Callable[[Any], Any]) -> Any:
    """A copy of an operator's arguments or results, with each object of a kind changed."""
    if isinstance(tree, kind):
        return change(tree)
    if isinstance(tree, dict):
        return {key: replace(item, kind, change) for key, item in tree.items()}
    if isinstance(tree, list | tuple):
        items = [replace(item, kind, change) for item in tree]
        if hasattr(tree, "_fields"):
            return type(tree)(*items)
        return items if isinstance(tree, list) else tuple(items)
    return tree


def written_by(op: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> list[torch.Tensor]:
    """The tensors that an operator changes in place."""
    if not hasattr(op, "_schema") or not op._schema.is_mutable:
        return []
    return [
        tensor
        for i, parameter in enumerate(op._schema.arguments)
        if parameter.alias_info and parameter.alias_info.is_write
        for tensor in leaves(args[i] if i < len(args) else kwargs.get(parameter.name), torch.Tensor)
    ]
