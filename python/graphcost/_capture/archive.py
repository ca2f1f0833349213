"""Writes a torch.export archive in memory, with no weights, for parser/torch/export to read."""

import json
from collections import Counter
from collections.abc import Iterable
from typing import Any

import torch

from .._library import MAX_STEERING_ELEMENTS, Error
from . import schema
from .graph import Call, Graph, Number, Stored, Value
from .schema import Json
from .tensors import SPARSE_LAYOUTS, has_data, storage_id

_FORMATS = [torch.contiguous_format, torch.channels_last, torch.channels_last_3d]
_PRESERVE_FORMAT, _STRIDED = 4, 7


def _dtype_code(dtype: torch.dtype) -> int:
    try:
        return schema.DTYPES[str(dtype).removeprefix("torch.")]
    except KeyError:
        raise Error(f"tensors of {dtype} are not supported") from None


def _size(size: int | str) -> Json:
    if isinstance(size, int):
        return {"as_int": size}
    return {"as_expr": {"expr_str": f"Symbol('{size}')" if size else ""}}


def _layout_code(layout: torch.layout) -> int:
    return SPARSE_LAYOUTS.index(layout) + 1 if layout in SPARSE_LAYOUTS else _STRIDED


def _type(value: Value) -> Json:
    type: Json = {"dtype": _dtype_code(value.dtype), "sizes": [_size(n) for n in value.shape]}
    if value.layout != torch.strided:
        type["layout"] = _layout_code(value.layout)
    counts = {"graphcost_values": value.values, "graphcost_bytes": value.bytes}
    return type | {key: count for key, count in counts.items() if count is not None}


def _stored_type(weight: Stored, offset: int | None) -> Json:
    """With no offset it is written as a contiguous tensor that fills its storage."""
    contiguous = torch.empty(tuple(map(int, weight.shape)), device="meta")
    strides = (contiguous if offset is None else weight.tensor).stride()
    return _type(weight) | {
        "strides": [{"as_int": stride} for stride in strides],
        "storage_offset": {"as_int": offset or 0},
        "requires_grad": weight.is_trainable,
    }


def _small_data(stored: Stored) -> bytes | None:
    tensor = stored.tensor
    is_plain = type(tensor) is torch.Tensor and tensor.layout == torch.strided
    if stored.kind == "parameter" or not is_plain or tensor.is_quantized or not has_data(tensor):
        return None
    if not 0 < tensor.numel() <= MAX_STEERING_ELEMENTS or tensor.is_complex():
        return None
    return bytes(tensor.detach().cpu().reshape(-1).clone().view(torch.uint8).tolist())


def pack(
    module: Json, stored: Iterable[Stored], *, recorded: bool, notes: Iterable[str] = ()
) -> bytes:
    """`module` is the schema's GraphModule. If `recorded`, each node ran, at the listed sizes."""
    entries: dict[str, str | bytes] = {"extra/graphcost_true_ties": ""}
    if recorded:
        entries["extra/graphcost_recorded"] = ""
        entries["extra/graphcost_notes"] = "\n".join(notes)
    payloads: Json = {}
    paths: dict[object, str] = {}
    for weight in stored:
        tensor = weight.tensor
        is_strided = tensor.layout == torch.strided and not tensor.is_nested
        offset = int(tensor.storage_offset()) if is_strided else None
        data = None if recorded else _small_data(weight)
        if data is None:
            path = paths.setdefault(storage_id(tensor), str(len(paths)))
            meta = _stored_type(weight, offset)
        else:
            path = paths.setdefault((storage_id(tensor), offset, tensor.shape), str(len(paths)))
            meta = _stored_type(weight, None)
            entries[f"data/weights/{path}"] = data
        payloads[weight.name] = {"path_name": path, "tensor_meta": meta}
    entries["data/weights/model_weights_config.json"] = json.dumps({"config": payloads})
    return schema.zipped({"graph_module": module, "torch_version": torch.__version__}, entries)


class _Writer:
    """Names a graph's values as torch.export would, and writes them in its schema."""

    def __init__(self) -> None:
        self.names: dict[Value | Number, str] = {}
        self.types: Json = {}
        self.uses: Counter[str] = Counter()

    def define(self, value: Value, stem: str) -> Json:
        name = stem
        while name in self.types:
            self.uses[stem] += 1
            name = f"{stem}_{self.uses[stem]}"
        self.names[value] = name
        self.types[name] = _type(value)
        return schema.tensor(name)

    def argument(self, value: Any) -> Json:
        match value:
            case Value():
                return schema.tensor(self.names[value])
            case Number():
                return {"as_sym_int": {"as_name": self.names[value]}}
            case list() | tuple():
                return {"as_list": [self.argument(item) for item in value]}
            case torch.dtype():
                return {"as_scalar_type": _dtype_code(value)}
            case torch.device():
                return {"as_device": {"type": value.type}}
            case torch.layout():
                return {"as_layout": _layout_code(value)}
            case torch.memory_format():
                code = _FORMATS.index(value) + 1 if value in _FORMATS else _PRESERVE_FORMAT
                return {"as_memory_format": code}
        return schema.constant(value)

    def result(self, value: Any, stem: str) -> Json:
        if isinstance(value, list | tuple):
            return {"as_list": [self.result(item, stem) for item in value]}
        if isinstance(value, Number):
            self.names[value] = f"size.{len(self.names)}"
            return self.argument(value)
        return (
            self.define(value, value.name or stem)
            if isinstance(value, Value)
            else {"as_none": True}
        )

    def node(self, call: Call) -> Json:
        keywords = {name: self.argument(arg) for name, arg in call.kwargs.items()}
        inputs = schema.node_inputs(map(self.argument, call.args), keywords)
        target = call.op if isinstance(call.op, str) else f"torch.ops.{call.op}"
        stem = target.split(".")[3 if target.startswith("torch.ops.") else -1]
        return {
            "target": target,
            "inputs": inputs,
            "outputs": [self.result(value, stem) for value in call.results],
            "metadata": {"nn_module_stack": call.modules},
        }


def archive_of_graph(graph: Graph) -> bytes:
    writer = _Writer()
    inputs = [writer.define(value, value.name or "input") for value in graph.inputs]
    specs: list[Json] = [{"user_input": {}} for _ in inputs]
    for weight in graph.stored:
        inputs.append(writer.define(weight, f"{weight.kind}:{weight.name}"))
        specs.append({weight.kind: {f"{weight.kind}_name": weight.name}})
    nodes = [writer.node(call) for call in graph.calls]
    outputs = [writer.argument(value) for value in graph.outputs]
    module = schema.graph_module(inputs, specs, nodes, outputs, writer.types)
    return pack(module, graph.stored, recorded=True, notes=graph.notes)
