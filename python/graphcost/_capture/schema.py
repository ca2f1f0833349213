"""What is written of torch.export's archive format. A TensorFlow job uses it without PyTorch."""

import io
import json
import zipfile
from collections.abc import Iterable, Mapping
from typing import Any

Json = dict[str, Any]

# A quantized tensor has the type of its storage.
DTYPES = {
    name: code
    for first, names in (
        (1, "uint8 int8 int16 int32 int64 float16 float32 float64 complex32 complex64"),
        (11, "complex128 bool bfloat16"),
        (28, "uint16 float8_e4m3fn float8_e5m2 float8_e4m3fnuz float8_e5m2fnuz float8_e8m0fnu"),
        (34, "uint32 uint64"),
        (1, "quint8 qint8"),
        (4, "qint32"),
    )
    for code, name in enumerate(names.split(), first)
}
_POSITIONAL, _KEYWORD = 1, 2


def tensor(name: str) -> Json:
    return {"as_tensor": {"name": name}}


def constant(value: object) -> Json:
    """A number or text. Anything else is written as None."""
    match value:
        case bool():
            return {"as_bool": value}
        case int() if abs(value) < 1 << 63:
            return {"as_int": value}
        case int() | float():
            return {"as_float": repr(float(value))}  # JSON has no infinity
        case complex():
            return {"as_complex": {"real": 0, "imag": 0}}
        case str():
            return {"as_string": value}
    return {"as_none": True}


def node_inputs(args: Iterable[Json], kwargs: Mapping[str, Json]) -> list[Json]:
    return [{"name": "", "arg": arg, "kind": _POSITIONAL} for arg in args] + [
        {"name": name, "arg": arg, "kind": _KEYWORD} for name, arg in kwargs.items()
    ]


def graph_module(
    inputs: list[Json], specs: list[Json], nodes: list[Json], outputs: list[Json], types: Json
) -> Json:
    """`specs` says what each input is, and `types` gives each tensor's dtype and sizes."""
    return {
        "graph": {"inputs": inputs, "outputs": outputs, "nodes": nodes, "tensor_values": types},
        "signature": {"input_specs": specs, "output_specs": [{"user_output": {}}] * len(outputs)},
    }


def zipped(program: Json, entries: Mapping[str, str | bytes]) -> bytes:
    """`program` has the "graph_module". Equal arguments give equal bytes."""
    model = json.dumps({**program, "schema_version": {"major": 8}}, separators=(",", ":"))
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in {
            "archive_format": "pt2",
            **entries,
            "models/model.json": model,
        }.items():
            # ZipInfo's date is fixed.
            archive.writestr(zipfile.ZipInfo(f"live/{name}"), content, zipfile.ZIP_DEFLATED, 1)
    return buffer.getvalue()
