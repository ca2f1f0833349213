"""An onnx.ModelProto's bytes without its weights, which are never read."""

import math
from typing import Any

from ._library import MAX_STEERING_ELEMENTS

_HOLDERS = {
    "ModelProto",
    "GraphProto",
    "NodeProto",
    "AttributeProto",
    "FunctionProto",
    "SparseTensorProto",
    "TensorProto",
}


def _copy_tensor(source: Any, target: Any, serial: list[int]) -> None:
    is_text = source.data_type == source.STRING
    is_small = math.prod(source.dims) <= MAX_STEERING_ELEMENTS
    if is_text or is_small or source.data_location == source.EXTERNAL:
        target.CopyFrom(source)
        return
    target.name, target.data_type = source.name, source.data_type
    target.dims.extend(source.dims)
    target.data_location = source.EXTERNAL
    # The reader takes tensors at one offset to be tied.
    serial[0] += 1
    target.external_data.add(key="location", value=f"weight-{serial[0]}")


def _copy(source: Any, target: Any, serial: list[int]) -> None:
    target.SetInParent()
    if source.DESCRIPTOR.name not in _HOLDERS:
        target.CopyFrom(source)
    elif source.DESCRIPTOR.name == "TensorProto":
        _copy_tensor(source, target, serial)
    else:
        for field, value in source.ListFields():
            if field.name != "training_info":
                _copy_field(field, value, target, serial)


def _copy_field(field: Any, value: Any, target: Any, serial: list[int]) -> None:
    slot = getattr(target, field.name)
    if hasattr(value, "DESCRIPTOR"):
        _copy(value, slot, serial)
    elif field.message_type:
        for item in value:
            _copy(item, slot.add(), serial)
    elif hasattr(slot, "extend"):
        slot.extend(value)
    else:
        setattr(target, field.name, value)


def weightless_bytes(model: Any) -> bytes:
    """Each large tensor is written as external data that is absent."""
    skeleton = type(model)()
    _copy(model, skeleton, [0])
    return bytes(skeleton.SerializeToString())
