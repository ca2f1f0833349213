"""Writes a recorded graph as weightless TorchScript, which libtorch can run on another machine."""

import math
from typing import Any

import torch
from torch import nn

from .._library import Error
from .graph import Call, Graph, Value
from .script import archive_of_script


class _Source:
    def __init__(self) -> None:
        self.names: dict[Value, str] = {}
        self.lines: list[str] = []

    def define(self, result: Any) -> str:
        if isinstance(result, list | tuple):
            return (
                "(" + "".join(f"{self.define(item)}, " for item in result) + ")" if result else "_"
            )
        if not isinstance(result, Value):
            return "_"
        return self.names.setdefault(result, f"v{len(self.names)}")

    def text(self, value: Any, declared: Any = None) -> str:
        match value:
            case Value():
                return self.names[value]
            case list() | tuple():
                items = "[" + ", ".join(map(self.text, value)) + "]"
                if isinstance(declared, torch.OptionalType):
                    declared = declared.getElementType()
                is_clear = value and "Optional" not in str(declared)
                return items if is_clear else f"torch.jit.annotate({declared}, {items})"
            case torch.device():
                return "torch.device('cpu')"
            case float() if not math.isfinite(value):
                return f"float('{value}')"
            case torch.Generator():
                return "None"
        return repr(value)

    def add(self, call: Call) -> None:
        declared = {each.name: each.type for each in call.op._schema.arguments}
        given = list(zip(declared, call.args, strict=False))
        arguments = [self.text(value, declared[name]) for name, value in given]
        arguments += [f"{k}={self.text(value, declared[k])}" for k, value in call.kwargs.items()]
        targets = ", ".join(map(self.define, call.results)) or "_"
        name = call.op._schema.name.replace("::", ".")
        self.lines.append(f"{targets} = torch.ops.{name}({', '.join(arguments)})")


def script_of_graph(graph: Graph) -> bytes:
    source, holder = _Source(), nn.Module()
    for i, stored in enumerate(graph.stored):
        tensor = stored.tensor
        twin = torch.empty_strided(tensor.shape, tensor.stride(), dtype=tensor.dtype, device="meta")
        holder.register_parameter(f"w{i}", nn.Parameter(twin, requires_grad=False))
        source.names[stored] = f"self.w{i}"
    parameters = ", ".join(["self", *map(source.define, graph.inputs)])
    for call in graph.calls:
        source.add(call)
    body = "\n    ".join([*source.lines, f"return {source.define(graph.outputs).strip('_')}"])
    module = torch.jit.script(holder)
    try:
        module.define(f"def forward({parameters}):\n    {body}\n")
    except RuntimeError as error:
        raise Error(f"TorchScript cannot express this graph: {str(error).strip()}") from None
    return archive_of_script(module)
