"""Tensors with no data, and what PyTorch's meta kernels say that operators make of them."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any

import torch

from .graph import leaves, replace, written_by

_META = torch.device("meta")


@dataclass(frozen=True)
class Layout:
    dtype: torch.dtype
    shape: tuple[int, ...]
    strides: tuple[int, ...]
    offset: int
    operand: int | None = None  # a result's place among the operands, if it is one of them

    @staticmethod
    def of(tensor: torch.Tensor, operand: int | None = None) -> "Layout":
        if tensor.layout != torch.strided or tensor.is_quantized or tensor.is_nested:
            raise NotImplementedError("the meta device has no such tensor")
        offset = int(tensor.storage_offset())
        return Layout(tensor.dtype, tuple(tensor.shape), tensor.stride(), offset, operand)

    def on_meta(self) -> torch.Tensor:
        # Ample, since as_strided() may reach past a view.
        storage = torch.UntypedStorage(1 << 60, device=_META)
        tensor = torch.empty(0, dtype=self.dtype, device=_META)
        return tensor.set_(storage, self.offset, self.shape, self.strides)


class Hollow(torch.Tensor):
    """It has no data, but claims a real device, so that a model builds its masks there."""

    __torch_function__ = torch._C._disabled_torch_function_impl  # type: ignore[assignment]

    @staticmethod
    def __new__(cls, layout: Layout, device: torch.device) -> "Hollow":
        tensor = torch.Tensor._make_wrapper_subclass(
            cls, layout.shape, layout.strides, layout.offset, dtype=layout.dtype, device=device
        )
        # An extension or a Triton kernel would otherwise follow a null pointer.
        torch._C._set_throw_on_mutable_data_ptr(tensor)
        return tensor

    def __repr__(self, *, tensor_contents: Any = None) -> str:  # type: ignore[override]
        return f"tensor(..., size={tuple(self.shape)}, dtype={self.dtype})"

    @classmethod
    def __torch_dispatch__(cls, *arguments: Any, **keywords: Any) -> Any:
        raise RuntimeError(
            "this tensor has no data: it was made while graphcost followed a model's shapes, and "
            "a hook or a global cache kept it"
        )


@dataclass(frozen=True)
class Outcome:
    results: Any  # with a Layout for each tensor
    written: list[Layout]  # of the operands that are changed in place, afterwards


def _key(value: Any) -> Any:
    if isinstance(value, torch.Tensor):
        return Layout.of(value)
    if isinstance(value, list | tuple):
        return tuple(map(_key, value))
    return type(value), value  # 1, 1.0 and True are equal, but promote differently


class Outcomes:
    """Many meta kernels are slow Python, and layers repeat, so each answer is kept."""

    def __init__(self) -> None:
        self._known: dict[Hashable, Outcome] = {}

    def of(self, op: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Outcome:
        key = op, _key(args), _key(list(kwargs.items()))
        if (outcome := self._known.get(key)) is None:
            outcome = self._known[key] = self._infer(op, args, kwargs)
        return outcome

    @staticmethod
    def _infer(op: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Outcome:
        args, kwargs = replace((args, kwargs), torch.Tensor, lambda t: Layout.of(t).on_meta())
        args, kwargs = replace((args, kwargs), torch.device, lambda device: _META)
        places = {id(tensor): i for i, tensor in enumerate(leaves((args, kwargs), torch.Tensor))}
        results = op(*args, **kwargs)
        return Outcome(
            replace(results, torch.Tensor, lambda t: Layout.of(t, places.get(id(t)))),
            [Layout.of(tensor) for tensor in written_by(op, args, kwargs)],
        )
