"""Nested tensors: batches of sequences that differ in length.

A jagged tensor is a wrapper, whose operators run on its rows of values, so only its attention is
here. A strided one is recorded as such rows too.
"""

import contextlib
import math
from typing import TYPE_CHECKING, Any

import torch
from torch import nn

from .graph import Value, leaves, replace
from .state import patched
from .tensors import parts_of, shape_of, storage_id

if TYPE_CHECKING:
    from .recorder import Recorder

_PRODUCTS = {"matmul", "bmm"}
_OF_ROWS = {
    *("linear", "layer_norm", "native_layer_norm", "dropout", "native_dropout", "embedding"),
    *("gelu", "gelu_", "to", "_to_copy", "copy_", "fill_", "empty_like", "zeros_like"),
}
_LAYERS = {"_transformer_encoder_layer_fwd", "_native_multi_head_attention"}
_OF_ALL = {"softmax", "_softmax", "_safe_softmax"}
_LAYOUT_CHANGES = {
    *("alias", "cat", "chunk", "clone", "contiguous", "detach", "narrow", "reshape", "reshape_as"),
    *("select", "split_with_sizes", "squeeze", "transpose", "unbind", "unflatten", "unsqueeze"),
    *("values", "view", "to_padded_tensor", "_nested_from_padded", "_nested_tensor_from_mask"),
    *("_nested_tensor_from_tensor_list", "_nested_view_from_buffer"),
    *("_jagged_to_padded_dense_forward", "_padded_dense_to_jagged_forward"),
}
SIZE_QUERIES = {f"aten::_nested_tensor_{what}" for what in ("size", "strides", "storage_offsets")}


def is_given(*arguments: Any) -> bool:
    return any(tensor.is_nested for tensor in leaves(arguments, torch.Tensor))


def _rows(tensor: torch.Tensor) -> torch.Tensor:
    return next(parts_of(tensor))[1]


def _shapes(tensor: torch.Tensor) -> list[list[int]]:
    """Of each item of the batch."""
    if not tensor.is_nested:
        return [list(tensor.shape[1:])] * len(tensor)
    if tensor.layout == torch.strided:
        sizes: list[list[int]] = tensor._nested_tensor_size().tolist()
        return sizes
    jagged: Any = tensor
    lengths = jagged._offsets.diff() if jagged._lengths is None else jagged._lengths
    return [
        [size if isinstance(size, int) else length for size in tensor.shape[1:]]
        for length in lengths.tolist()
    ]


def attention(recorder: "Recorder", args: Any, kwargs: dict[str, Any]) -> torch.Tensor:
    """Each sequence attends within itself."""
    operands = [*args, *(kwargs[name] for name in ("query", "key", "value") if name in kwargs)][:3]
    with recorder.unrecorded():
        recorder.executor.need_data("attention over nested tensors")
        result = torch.nn.functional.scaled_dot_product_attention(*args, **kwargs)
        queries, keys, values = map(_shapes, operands)
        recorder.emit(
            "torch.ops.graphcost.nested_attention",
            list(map(_rows, operands)),
            _rows(result),
            heads=math.prod(queries[0][:-2]),
            kv_heads=math.prod(keys[0][:-2]),
            pairs=sum(query[-2] * key[-2] for query, key in zip(queries, keys, strict=True)),
            head_size=queries[0][-1],
            value_size=values[0][-1],
        )
    return result


def follow_layer(module: nn.Module, undo: contextlib.ExitStack) -> None:
    """These take nested tensors only on their fast path, which any function mode turns off."""
    if not isinstance(module, nn.TransformerEncoderLayer | nn.MultiheadAttention):
        return
    forward = module.forward

    def run(*args: Any, **kwargs: Any) -> Any:
        with (
            torch._C.DisableTorchFunction() if is_given(args, kwargs) else contextlib.nullcontext()
        ):
            return forward(*args, **kwargs)

    undo.enter_context(patched(module, "forward", run))


def _by_sequence(recorder: "Recorder", op: Any, args: Any, results: list[torch.Tensor]) -> None:
    outputs = []
    for i, shape in enumerate(_shapes(args[0])):

        def item(tensor: torch.Tensor, i: int = i) -> Any:
            if not tensor.is_nested:
                return tensor
            value = Value(tensor.dtype, (1, *_shapes(tensor)[i]))
            return recorder.emit("torch.ops.graphcost.nested_view", [tensor], value)

        operands = list(replace(args, torch.Tensor, item))
        outputs.append(recorder.emit(op, operands, Value(args[0].dtype, (1, *shape))))
    for tensor in results:
        recorder.emit("torch.ops.graphcost.nested_copy", [outputs], tensor)


def _fits_rows(tensors: list[torch.Tensor], result: torch.Tensor) -> bool:
    """Whether each operand is such rows, or a row or number that is broadcast over them."""
    shape = shape_of(result)
    row = [size for size in shape[-1:] if size != 1]
    return all(
        shape_of(tensor) == shape or [size for size in shape_of(tensor) if size != 1] in ([], row)
        for tensor in tensors
    )


def record(recorder: "Recorder", op: Any, args: Any, kwargs: dict[str, Any], results: Any) -> bool:
    """False if the operator can be recorded as it is."""
    name = op._schema.name.removeprefix("aten::")
    if not name.startswith(("_jagged_", "_padded_")) and not is_given(args, results):
        return False
    tensors = list(leaves((args, kwargs), torch.Tensor))
    made = list(leaves(results, torch.Tensor))
    if name in _LAYOUT_CHANGES:
        for tensor in made:
            is_view = storage_id(tensor) == storage_id(tensors[0])
            target = f"torch.ops.graphcost.nested_{'view' if is_view else 'copy'}"
            recorder.emit(target, [tensors[0] if is_view else tensors], tensor)
    elif name in _PRODUCTS:
        pairs = zip(_shapes(results), _shapes(args[0]), strict=True)
        macs = sum(math.prod(product) * factor[-1] for product, factor in pairs)
        matrices = sum(math.prod(product[:-2]) for product in _shapes(results))
        recorder.emit(
            "torch.ops.graphcost.nested_matmul", tensors, results, macs=macs, matrices=matrices
        )
    elif name in _LAYERS:
        _by_sequence(recorder, op, args, made)
    elif name in _OF_ALL:
        recorder.emit(torch.ops.aten.softmax.int, [args[0], -1], results)
    elif name in _OF_ROWS or (torch.Tag.pointwise in op.tags and _fits_rows(tensors, made[0])):
        return False
    else:
        for tensor in made:
            recorder.emit(f"torch.ops.nested.{name}", tensors, tensor)  # of unknown cost
    return True
