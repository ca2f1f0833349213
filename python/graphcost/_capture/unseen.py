"""Notices work that runs in no PyTorch operator, so that the figures are marked as incomplete."""

import functools
from collections.abc import Iterable
from typing import Any

import torch

from .._models import is_a
from .graph import Call, Graph, Stored, Value, leaves
from .hollow import Hollow
from .state import found_in
from .tensors import has_data, storage_id

_CAUSES = {
    "arrays": "computes with NumPy, or with a tensor's values in Python",
    "kernel": "runs a kernel that is no PyTorch operator, such as Triton's or an extension's",
    "source": "reads a tensor that another thread or library has just made",
}
_EMPTY = {"empty", "empty_like", "empty_strided", "empty_permuted", "new_empty"}
_ZEROS = {"zeros", "zeros_like", "new_zeros"}
# They may take nothing from their first operand but its shape.
_OVERWRITING = ("scatter", "copy", "index_put", "fill", "addmm", "baddbmm", "_like", "new_")
_INDEX_TYPES = {torch.bool, torch.int32, torch.int64}


@functools.total_ordering
class Address:
    """What data_ptr() gives. A model can test its alignment or compare it, but not follow it."""

    def __init__(self, number: int) -> None:
        self._number = number

    def __mod__(self, divisor: int) -> int:
        return self._number % divisor

    def __and__(self, mask: int) -> int:
        return self._number & mask

    def __eq__(self, other: object) -> bool:
        return self._number == getattr(other, "_number", other)

    def __lt__(self, other: Any) -> bool:
        return bool(self._number < getattr(other, "_number", other))

    def __hash__(self) -> int:
        return hash(self._number)


def _arrays(value: Any) -> list[Any]:
    return [item for _, item in found_in(value, "", lambda each: is_a(each, "numpy", "ndarray"))]


def _start_of(array: Any) -> int:
    return int(array.__array_interface__["data"][0])


class Lookout:
    """Watches one call. Unless it `gives_pointers`, data_ptr() gives an Address."""

    def __init__(self, arguments: Any, *, gives_pointers: bool = False) -> None:
        self.causes: set[str] = set()
        self.hid_pointer = False
        self._gives_pointers = gives_pointers
        # Arrays whose use is out of sight, unless they go straight into a tensor or the result.
        self._arrays = {
            _start_of(array): array
            for array in _arrays(arguments)
            if array.dtype.kind in "fc" and array.size > 1
        }
        self._has_left = False
        self._blanks: dict[Value, list[str]] = {}  # by what made it, until it is written

    def address_of(self, tensor: torch.Tensor) -> Address | int:
        if self._gives_pointers:
            return tensor.data_ptr()
        self.hid_pointer = True
        is_real = has_data(tensor) and not isinstance(tensor, Hollow)
        return Address(tensor.data_ptr() if is_real else storage_id(tensor) << 12)

    def left(self, tensor: torch.Tensor, result: Any) -> None:
        """Python has taken a tensor's values. Indices and single numbers only steer a model."""
        if tensor.numel() <= 1:
            return
        is_data, is_list = tensor.dtype not in _INDEX_TYPES, isinstance(result, list)
        self._has_left |= is_data or not is_list
        if is_data and is_a(result, "numpy", "ndarray"):
            self._arrays[_start_of(result)] = result
        elif is_data and not is_list:
            self.causes.add("arrays")

    def converted(self, arguments: Iterable[Any]) -> None:
        for array in _arrays(list(arguments)) if self._arrays and not self._has_left else ():
            self._arrays.pop(_start_of(array), None)

    def made(self, tensor: torch.Tensor) -> None:
        """A tensor has been made of Python's numbers or of an array."""
        if not self._has_left:
            self._arrays.pop(tensor.data_ptr(), None)
        elif tensor.numel() > 1 and tensor.dtype not in _INDEX_TYPES:
            self.causes.add("arrays")

    def ran(self, call: Call, tensors: dict[Value, torch.Tensor], written: list[Value]) -> None:
        """A tensor that is read, though no operator has written it, was filled from outside."""
        schema = call.op._schema
        name = schema.name.removeprefix("aten::")
        results = list(leaves(call.results, Value))
        for value in written:
            self._blanks.get(value, []).clear()
        operands = list(leaves((call.args, call.kwargs), Value))
        if name in _EMPTY | _ZEROS:
            self._blanks[results[0]] = [name]
        elif not written and schema.returns and schema.returns[0].alias_info:
            if operands[0] in self._blanks:
                self._blanks |= dict.fromkeys(results, self._blanks[operands[0]])
        elif not name.endswith("_as"):
            for value in operands[any(part in name for part in _OVERWRITING) :]:
                if value in self._blanks:
                    self._check(value, tensors[value])

    def _check(self, value: Value, tensor: torch.Tensor) -> None:
        makers = self._blanks.get(value)
        if not makers or tensor.layout != torch.strided or tensor.numel() <= 1:
            return
        is_real = has_data(tensor) and not isinstance(tensor, Hollow) and not tensor.is_nested
        if makers[0] in _EMPTY or (is_real and tensor.count_nonzero()):
            self.causes.add("kernel")

    def returned(self, output: Any, tensors: dict[Value, torch.Tensor]) -> None:
        for value, tensor in tensors.items():
            self._check(value, tensor)
        results = {_start_of(array): array for array in _arrays(output)}
        is_other = self._has_left and any(
            start not in self._arrays and array.dtype.kind in "fc"
            for start, array in results.items()
        )
        if is_other or self._arrays.keys() - results.keys():
            self.causes.add("arrays")


def fresh_tensors(strangers: list[Stored], again: Graph) -> list[Stored]:
    """Of the tensors that one call found, those that a second call did not find again."""
    lasting = {storage_id(each.tensor) for each in again.stored}
    return [each for each in strangers if storage_id(each.tensor) not in lasting]


def mark(graph: Graph, causes: set[str], fresh: list[Stored]) -> None:
    """Adds a node of unknown cost for each cause, and a note."""
    stored = set(graph.stored).intersection(fresh)  # the rest have become inputs
    graph.stored = [each for each in graph.stored if each not in stored]
    for each in (each for each in fresh if each.kind == "parameter"):
        # nn.Parameter() goes round the recorder. One that each call makes is no weight.
        make = torch.ops.aten.empty.memory_format
        graph.calls.insert(0, Call(make, [each.shape], {"dtype": each.dtype}, [each], ""))
    fresh = [each for each in fresh if each.kind != "parameter"]
    causes = causes | {"source"} if fresh else causes
    for cause in sorted(causes):
        results: list[Any] = [each for each in fresh if each in stored and cause == "source"]
        graph.calls.insert(0, Call(f"torch.ops.unseen.{cause}", [], {}, results, ""))
        graph.notes.append(f"The model {_CAUSES[cause]}. That work is not counted.")
