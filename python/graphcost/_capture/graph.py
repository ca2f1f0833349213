"""The operators that one call of a model ran, with no data."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any, Literal

import torch

StoredKind = Literal["parameter", "buffer", "tensor_constant"]


@dataclass(eq=False)
class Value:
    """A tensor between two operators. A size is text where it is a free dimension."""

    dtype: torch.dtype
    shape: tuple[int | str, ...]
    name: str = ""  # of an input, a stored tensor, or an output that has a key

    @staticmethod
    def like(tensor: torch.Tensor, name: str = "") -> "Value":
        return Value(tensor.dtype, tuple(tensor.shape), name)


@dataclass(eq=False, kw_only=True)
class Stored(Value):
    """A tensor that was there before the call. It is the user's own, not a copy."""

    kind: StoredKind
    tensor: torch.Tensor

    @staticmethod
    def of(tensor: torch.Tensor, name: str, kind: StoredKind) -> "Stored":
        return Stored(tensor.dtype, tuple(tensor.shape), name, kind=kind, tensor=tensor)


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


def storage_id(tensor: torch.Tensor) -> int:
    """Equal for tensors that share memory, even on the meta device, while both are alive."""
    owner = tensor.untyped_storage() if tensor.layout == torch.strided else tensor
    return int(owner._cdata)


def has_data(tensor: torch.Tensor) -> bool:
    """False on the meta device, and for a FakeTensor."""
    owner = tensor.untyped_storage() if tensor.layout == torch.strided else tensor
    return owner.device.type != "meta"
