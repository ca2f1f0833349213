"""Writes a recorded graph as weightless TorchScript, which libtorch can run on another machine.

The archive is written here, since PyTorch 2.16 can neither script nor save a module.
"""

import io
import math
import pickle
import struct
import zipfile
from typing import Any

import torch

from .._library import Error
from .graph import Call, Graph, Stored, Value

# c10::ScalarType's number, and the name of the storage's class.
_DTYPES = {
    torch.uint8: (0, "Byte"),
    torch.int8: (1, "Char"),
    torch.int16: (2, "Short"),
    torch.int32: (3, "Int"),
    torch.int64: (4, "Long"),
    torch.float16: (5, "Half"),
    torch.float32: (6, "Float"),
    torch.float64: (7, "Double"),
    torch.complex64: (9, "ComplexFloat"),
    torch.complex128: (10, "ComplexDouble"),
    torch.bool: (11, "Bool"),
    torch.bfloat16: (15, "BFloat16"),
    torch.float8_e5m2: (23, "Float8_e5m2"),
    torch.float8_e4m3fn: (24, "Float8_e4m3fn"),
}
_FORMATS = [
    torch.contiguous_format,
    torch.preserve_format,
    torch.channels_last,
    torch.channels_last_3d,
]
_VERSION = "10\n"  # of the operators' meanings


def _inexpressible(what: object) -> Error:
    return Error(f"hosts run TorchScript, which cannot express this graph's {what}")


def _dtype(dtype: torch.dtype) -> tuple[int, str]:
    if dtype not in _DTYPES:
        raise _inexpressible(dtype)
    return _DTYPES[dtype]


class _Source:
    def __init__(self) -> None:
        self.names: dict[Value, str] = {}
        self.lines: list[str] = []

    def define(self, result: Any) -> str:
        if not isinstance(result, Value):
            return f"unused{len(self.lines)}"
        if result.layout != torch.strided:
            raise _inexpressible("sparse tensors")
        return self.names.setdefault(result, f"v{len(self.names)}")

    def text(self, value: Any, declared: str = "") -> str:
        match value:
            case Value():
                return self.names[value]
            case list() | tuple():
                items = "[" + ", ".join(map(self.text, value)) + "]"
                if declared.startswith("Optional["):
                    declared = declared.removeprefix("Optional[")[:-1]
                is_clear = value and "Optional" not in declared
                return items if is_clear else f"annotate({declared}, {items})"
            case torch.device():
                return 'torch.device("cpu")'
            case torch.dtype():
                return str(_dtype(value)[0])
            case torch.layout():
                return "0"  # strided: define() refuses the others
            case torch.memory_format():
                return str(_FORMATS.index(value))
            case float() if not math.isfinite(value):
                return f'float("{value}")'
            case torch.Generator():
                return "None"
        return repr(value)

    def add(self, call: Call) -> None:
        if isinstance(call.op, str):
            raise _inexpressible(call.op.removeprefix("torch.ops.").replace(".", "::", 1))
        declared = {each.name: str(each.type) for each in call.op._schema.arguments}
        given = list(zip(declared, call.args, strict=False))
        arguments = [self.text(value, declared[name]) for name, value in given]
        arguments += [f"{k}={self.text(value, declared[k])}" for k, value in call.kwargs.items()]
        name = call.op._schema.name.replace("::", ".")
        lists = {f"list{i}": x for i, x in enumerate(call.results) if isinstance(x, list | tuple)}
        targets = [
            f"list{i}_{len(self.lines)}" if f"list{i}" in lists else self.define(result)
            for i, result in enumerate(call.results)
        ]
        line = len(self.lines)
        assigned = ", ".join(targets) or self.define(None)
        self.lines.append(f"{assigned} = ops.{name}({', '.join(arguments)})")
        for stem, items in lists.items():
            self.lines += [f"{self.define(x)} = {stem}_{line}[{i}]" for i, x in enumerate(items)]


def _pickled(value: str | int | bytes | tuple[Any, ...]) -> bytes:
    """Bytes are opcodes already."""
    match value:
        case str():
            return pickle.BINUNICODE + struct.pack("<I", len(value)) + value.encode()
        case int() if value < 1 << 31:
            return pickle.BININT + struct.pack("<i", value)
        case int():
            return pickle.LONG1 + struct.pack("<Bq", 8, value)
        case tuple():
            return pickle.MARK + b"".join(map(_pickled, value)) + pickle.TUPLE
    return value


def _global(module: str, name: str) -> bytes:
    return pickle.GLOBAL + f"{module}\n{name}\n".encode()


def _meta_tensor(weight: Stored, key: str) -> bytes:
    shape = tuple(map(int, weight.shape))
    twin = torch.empty_strided(shape, weight.tensor.stride(), dtype=torch.uint8, device="meta")
    storage_class = _global("torch", f"{_dtype(weight.dtype)[1]}Storage")
    storage = "storage", storage_class, key, "meta", twin.untyped_storage().nbytes()
    hooks = _global("collections", "OrderedDict") + pickle.EMPTY_TUPLE + pickle.REDUCE
    layout = 0, shape, twin.stride()
    arguments = _pickled(storage) + pickle.BINPERSID, *layout, pickle.NEWFALSE, hooks
    return _global("torch._utils", "_rebuild_tensor_v2") + _pickled(arguments) + pickle.REDUCE


def _state(weights: dict[str, Stored]) -> bytes:
    members = [_pickled(name) + _meta_tensor(weight, name) for name, weight in weights.items()]
    members.append(_pickled("training") + pickle.NEWFALSE)
    module = _global("__torch__", "Graph") + pickle.EMPTY_TUPLE + pickle.NEWOBJ
    contents = pickle.EMPTY_DICT + pickle.MARK + b"".join(members) + pickle.SETITEMS
    return pickle.PROTO + b"\2" + module + contents + pickle.BUILD + pickle.STOP


def _code(graph: Graph, weights: dict[str, Stored]) -> str:
    source = _Source()
    for name, weight in weights.items():
        source.lines.append(f"{source.define(weight)} = self.{name}")
    parameters = "".join(f", {source.define(value)}: Tensor" for value in graph.inputs)
    for call in graph.calls:
        source.add(call)
    listed = "".join(f'"{name}", ' for name in weights)
    types = ", ".join("Tensor" for _ in graph.outputs) or "()"
    results = "".join(f"{source.text(value)}, " for value in graph.outputs)
    return "".join(
        [
            f"class Graph(Module):\n  __parameters__ = [{listed}]\n  __buffers__ = []\n",
            *(f"  {name} : Tensor\n" for name in weights),
            "  training : bool\n",
            f"  def forward(self: __torch__.Graph{parameters}) -> Tuple[{types}]:\n",
            *(f"    {line}\n" for line in source.lines),
            f"    return ({results})\n",
        ]
    )


def script_of_graph(graph: Graph) -> bytes:
    weights = {f"w{i}": weight for i, weight in enumerate(graph.stored)}
    entries: dict[str, str | bytes] = {
        "code/__torch__.py": _code(graph, weights),
        "version": _VERSION,
        "constants.pkl": pickle.dumps((), protocol=2),
        "data.pkl": _state(weights),
        **{f"data/{name}": b"" for name in weights},
    }
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in entries.items():
            archive.writestr(f"graph/{name}", content)
    return buffer.getvalue()
