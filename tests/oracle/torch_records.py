"""Compares graphcost's tensors with those that a .pt2 file records. Needs no PyTorch."""

import json
import math
import zipfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

Json = dict[str, Any]

# ScalarType in torch/_export/serde/schema.py
DTYPES = dict(
    enumerate(
        [
            "uint8",
            "int8",
            "int16",
            "int32",
            "int64",
            "float16",
            "float32",
            "float64",
            "complex32",
            "complex64",
            "complex128",
            "bool",
            "bfloat16",
        ],
        start=1,
    )
)


def is_exact(answer: Json) -> bool:
    return (
        not answer["gaps"]
        and answer["certainty"]["macs"] == "exact"
        and None not in answer["totals"].values()
    )


def contradicts(found: Json, dtype: str | None, shape: Sequence[int | None]) -> bool:
    """Whether anything that graphcost claims of a tensor is false. None is not known."""
    if dtype and found["dtype"] not in (None, dtype):
        return True
    if found["shape"] is None:
        return False
    limits = found.get("max_shape") or found["shape"]
    return len(limits) != len(shape) or any(
        real is not None and (size not in (None, real) or (limit is not None and real > limit))
        for size, limit, real in zip(found["shape"], limits, shape, strict=True)
    )


def has_strides(found: Json, strides: Sequence[int]) -> bool:
    """The stride of an axis of one element, and those of an empty tensor, mean nothing."""
    shape = found["shape"]
    ours = found.get("strides") or [math.prod(shape[i + 1 :]) for i in range(len(shape))]
    return 0 in shape or all(
        size == 1 or a == b for size, a, b in zip(shape, ours, strides, strict=True)
    )


def example(size: Json) -> int | None:
    hint = size["as_expr"]["hint"] if "as_expr" in size else size
    return int(hint["as_int"]) if hint else None


def recorded_faults(path: Path, answer: Json) -> Iterator[str]:
    """`answer` is the analysis of the file at the size that it was exported at."""
    with zipfile.ZipFile(path) as archive:
        name = next(n for n in archive.namelist() if n.endswith("models/model.json"))
        recorded = json.loads(archive.read(name))["graph_module"]["graph"]["tensor_values"]
    for node in answer["nodes"]:
        for found in node["outputs"]:
            if (truth := recorded.get(found["name"])) is None:
                continue
            dtype, shape = DTYPES.get(truth["dtype"]), [example(s) for s in truth["sizes"]]
            if contradicts(found, dtype, shape):
                yield f"{node['op']}: {found} is recorded as {dtype} {shape}"


def input_flags(reference: Json) -> Iterator[str]:
    for dtype, shape in reference["inputs"]:
        yield from ("--shape", "x".join(map(str, shape)) or "scalar", "--dtype", dtype)


def faults(path: Path, answer: Json, reference: Json) -> Iterator[str]:
    """What `answer` gets wrong, by what torch_reference.save() returned. A gap is not a fault."""
    for key in ("macs", "parameters"):
        ours, truth = answer["totals"][key], reference[key]
        bounded = answer["certainty"][key] == "upper-bound"
        if None not in (ours, truth) and (ours < truth if bounded else ours != truth):
            yield f"{ours} {key}, where PyTorch has {truth}"
    outputs = [found for found in answer["outputs"] if "kind" not in found]
    if is_exact(answer) and len(outputs) != len(reference["outputs"]):
        yield f"{len(outputs)} outputs, where PyTorch has {len(reference['outputs'])}"
    elif len(outputs) == len(reference["outputs"]):
        for found, (dtype, shape) in zip(outputs, reference["outputs"], strict=True):
            if contradicts(found, dtype, shape):
                yield f"the output {found} is {dtype} {shape} in PyTorch"
    if answer["format"] == "torch-export":
        yield from recorded_faults(path, answer)
