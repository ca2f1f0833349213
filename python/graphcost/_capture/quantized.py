"""Weights that torchao, bitsandbytes and the like hold as narrow numbers beside their scales."""

import contextlib
import functools
import math
from typing import TYPE_CHECKING, Any

import torch
from torch import nn

from .._models import is_a
from .graph import Call, Graph, Stored, Value, leaves
from .state import patched, tensors_in
from .tensors import bytes_of, is_wrapper, parts_of

if TYPE_CHECKING:
    from .recorder import Recorder

_ATEN = torch.ops.aten
_UNPACK = "torch.ops.graphcost.packed_values"
_DEQUANTIZE = "torch.ops.aten.dequantize"
_PRODUCT_WORDS = "mm", "matmul", "linear", "conv", "einsum"
NOTE = (
    "Eager PyTorch expands these quantized weights to floats at each call, which is slower than "
    "storing floats. torch-compile fuses that into the products."
)


def _is_bitsandbytes(value: object, *classes: str) -> bool:
    return any(is_a(value, "bitsandbytes.nn", name) for name in classes)


def values_part(weight: torch.Tensor) -> torch.Tensor | None:
    """The part of a quantized subclass that holds its values. The others are scales."""
    if not is_wrapper(weight) or weight.is_nested:
        return None
    largest = max((part for _, part in parts_of(weight)), key=bytes_of)
    is_narrow = largest.element_size() == 1 or not largest.is_floating_point()
    return largest if is_narrow and weight.is_floating_point() else None


def count_of(weight: torch.Tensor) -> int:
    """Its values, of which several may be packed in each element."""
    state = getattr(weight, "quant_state", None) if _is_bitsandbytes(weight, "Params4bit") else None
    return math.prod(state.shape) if state else weight.numel()


def describe_bitsandbytes(module: nn.Module, stored: Stored) -> None:
    """Its scales are neither parameters nor buffers, but attributes of the weight or its layer."""
    weight = stored.tensor
    if _is_bitsandbytes(weight, "Params4bit"):
        scales = [scale for _, scale in tensors_in(getattr(weight, "quant_state", None), "")]
    elif _is_bitsandbytes(weight, "Int8Params"):
        holders = weight, getattr(module, "state", None)
        scales = [s for each in holders if (s := getattr(each, "SCB", None)) is not None][:1]
    else:
        return
    stored.values, stored.bytes = count_of(weight), sum(map(bytes_of, [weight, *scales]))


def _bits(weight: Stored) -> int:
    return 8 * bytes_of(weight.tensor) // (weight.values or 1)


def _run_layer(recorder: "Recorder", layer: Any, forward: Any, /, *args: Any, **kwargs: Any) -> Any:
    """Its kernels differ with the device and the release, and are none of PyTorch's."""
    if not recorder.is_listening:
        return forward(*args, **kwargs)
    (input,) = *args, *kwargs.values()
    is_lookup = isinstance(layer, nn.Embedding)
    shape = (
        (layer.num_embeddings, layer.embedding_dim)
        if is_lookup
        else (layer.out_features, layer.in_features)
    )
    with recorder.unrecorded():
        weight = recorder.value_of(layer.weight)
        if recorder.executor.computes:
            with patched(layer, "training", True):  # only in evaluation mode does it repack
                result = forward(input)
        elif is_lookup:
            result = recorder.executor.made_up((*input.shape, shape[1]), layer.dtype, input.device)
        else:
            rows = input.shape[:-1]
            result = recorder.executor.made_up((*rows, shape[0]), input.dtype, input.device)
        if isinstance(weight, Stored) and _bits(weight) < 8:
            weight = recorder.emit(
                _UNPACK, [weight, shape, _bits(weight)], Value(torch.uint8, shape)
            )
        if is_lookup:
            narrow = Value(weight.dtype, tuple(result.shape))
            recorder.emit(_ATEN.embedding.default, [weight, input], narrow)
            recorder.emit(_DEQUANTIZE, [narrow], result, out_dtype=result.dtype)
        else:
            recorder.emit(_ATEN.linear.default, [input, weight, layer.bias], result)
    return result


def follow_layer(recorder: "Recorder", module: nn.Module, undo: contextlib.ExitStack) -> None:
    """Has a layer of bitsandbytes recorded as one product with its weight as stored."""
    if _is_bitsandbytes(module, "Linear4bit", "Linear8bitLt", "Embedding4bit", "Embedding8bit"):
        name = "_old_forward" if hasattr(module, "_old_forward") else "forward"  # accelerate's
        run = functools.partial(_run_layer, recorder, module, getattr(module, name))
        undo.enter_context(patched(module, name, run))


def _name(call: Call) -> str:
    return call.op if isinstance(call.op, str) else str(call.op._schema.name)


def _sources(graph: Graph) -> dict[Value, frozenset[Stored]]:
    """For each value that is made of constants and quantized weights alone: which of those."""
    sources: dict[Value, frozenset[Stored]] = {
        each: frozenset([each] if each.values and each.layout == torch.strided else [])
        for each in graph.stored
        if each.values or each.kind != "parameter"
    }
    for call in graph.calls:
        operands = list(leaves((call.args, call.kwargs), Value))
        is_product = any(word in _name(call) for word in _PRODUCT_WORDS)
        if not is_product and all(operand in sources for operand in operands):
            source = frozenset[Stored]().union(*(sources[operand] for operand in operands))
            sources |= dict.fromkeys(leaves(call.results, Value), source)
    return sources


def _expansion(weight: Stored, value: Value, modules: str) -> list[Call]:
    is_wide = value.dtype.is_floating_point and value.dtype.itemsize > 1
    if not is_wide or math.prod(map(int, value.shape)) != weight.values:
        return []
    narrow = Value(weight.dtype, value.shape)
    return [
        Call(_UNPACK, [weight, value.shape, _bits(weight)], {}, [narrow], modules),
        Call(_DEQUANTIZE, [narrow], {"out_dtype": value.dtype}, [value], modules),
    ]


def join_expansions(graph: Graph) -> None:
    """Makes one dequantization of the casts, shifts and lookups that expand a weight to floats.

    A runtime that has kernels for narrow weights can then fuse it into the product.
    """
    if not any(each.values for each in graph.stored):
        return
    sources = _sources(graph)
    needed, applied = set(graph.outputs), set(graph.outputs)
    kept: list[Call] = []
    for call in reversed(graph.calls):
        results = list(leaves(call.results, Value))
        operands = list(leaves((call.args, call.kwargs), Value))
        steps = [call]
        # One that fills a tensor of its own with part of a weight is no step of that weight's.
        if (
            not results
            or not sources.get(results[0])
            or (_name(call).endswith("_") and not sources[operands[0]])
        ):
            applied.update(operands)
        elif needed.isdisjoint(results):
            continue
        elif len(results) == 1 and results[0] in applied and len(sources[results[0]]) == 1:
            (weight,) = sources[results[0]]
            steps = _expansion(weight, results[0], call.modules) or steps
        if steps != [call]:
            graph.note(NOTE)
        needed.update(leaves([(step.args, step.kwargs) for step in steps], Value))
        kept += reversed(steps)
    graph.calls = kept[::-1]
