"""Tensors with no data, and what PyTorch's meta kernels say that operators make of them."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any

import torch

from .graph import leaves, replace, written_by
from .tensors import SPARSE_LAYOUTS

_META = torch.device("meta")
_ATEN = torch.ops.aten
# With one sparse factor, these give what the dense operator would.
_SPARSE_PRODUCTS = {
    **{f"aten::{name}": None for name in ("matmul", "mm", "addmm", "bmm", "mv", "linear")},
    "aten::_sparse_mm": _ATEN.mm.default,
    "aten::_sparse_addmm": _ATEN.addmm.default,
}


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
    on_stray: Callable[..., Any]  # takes an operator that no recorder's mode has taken

    @staticmethod
    def __new__(cls, layout: Layout, device: torch.device, on_stray: Any) -> "Hollow":
        tensor = torch.Tensor._make_wrapper_subclass(
            cls, layout.shape, layout.strides, layout.offset, dtype=layout.dtype, device=device
        )
        # An extension or a Triton kernel would otherwise follow a null pointer.
        torch._C._set_storage_data_ptr_access_error_msg(
            tensor.untyped_storage()._cdata, "it takes the data pointer of a tensor with no data"
        )
        tensor.on_stray = on_stray
        return tensor

    def __repr__(self, *, tensor_contents: Any = None) -> str:  # type: ignore[override]
        return f"tensor(..., size={tuple(self.shape)}, dtype={self.dtype})"

    @classmethod
    def __torch_dispatch__(cls, op: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:  # type: ignore[override]
        return next(leaves((args, kwargs), Hollow)).on_stray(op, args, kwargs or {})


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


def _grouped_mm(
    a: Any, b: Any, offs: Any = None, bias: Any = None, out_dtype: Any = None
) -> torch.Tensor:
    """PyTorch's meta kernel takes only what its CUDA kernel does: aligned bfloat16."""
    groups = () if a.dim() != b.dim() else a.shape[:1] if a.dim() == 3 else offs.shape
    result: torch.Tensor = a.new_empty(*groups, a.shape[-2], b.shape[-1], dtype=out_dtype)
    return result


def _histc(input: torch.Tensor, bins: int = 100, *limits: Any, **named: Any) -> torch.Tensor:
    return input.new_empty(bins)


_OWN_RULES: dict[str, Any] = {"aten::_grouped_mm": _grouped_mm, "aten::histc": _histc}


def _densely(op: Any, args: tuple[Any, ...]) -> tuple[Any, tuple[Any, ...]]:
    is_sparse = [tensor.layout in SPARSE_LAYOUTS for tensor in leaves(args, torch.Tensor)]
    if sum(is_sparse) != 1 or (op.name().endswith("addmm") and is_sparse[0]):
        return op, args

    def dense(tensor: torch.Tensor) -> torch.Tensor:
        return torch.empty(tensor.shape, dtype=tensor.dtype, device=_META)

    return _SPARSE_PRODUCTS[op.name()] or op, replace(args, torch.Tensor, dense)


class Outcomes:
    """Many meta kernels are slow Python, and layers repeat, so each answer is kept."""

    def __init__(self) -> None:
        self._known: dict[Hashable, Outcome] = {}

    def of(self, op: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Outcome:
        if op.name() in _SPARSE_PRODUCTS:
            op, args = _densely(op, args)
        key = op, _key(args), _key(list(kwargs.items()))
        if (outcome := self._known.get(key)) is None:
            outcome = self._known[key] = self._infer(op, args, kwargs)
        return outcome

    @staticmethod
    def _infer(op: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Outcome:
        args, kwargs = replace((args, kwargs), torch.Tensor, lambda t: Layout.of(t).on_meta())
        args, kwargs = replace((args, kwargs), torch.device, lambda device: _META)
        places = {id(tensor): i for i, tensor in enumerate(leaves((args, kwargs), torch.Tensor))}
        results = _OWN_RULES.get(op.name(), op)(*args, **kwargs)
        return Outcome(
            replace(results, torch.Tensor, lambda t: Layout.of(t, places.get(id(t)))),
            [Layout.of(tensor) for tensor in written_by(op, args, kwargs)],
        )
