"""Which operators a .pt2 file may call. PyTorch itself would follow any name under `torch`."""

import math
import operator
from importlib import import_module
from typing import Any

import torch

from .engine import Refusal

# Namespaces whose operators only compute, and the module that registers each.
_NAMESPACES = {
    **dict.fromkeys(("aten", "prims", "quantized", "_quantized", "onednn", "mkldnn"), "torch"),
    "quantized_decomposed": "torch.ao.quantization.fx._decomposed",
    "export": "torch.export.custom_ops",  # gives the parts of a tensor subclass
    "torchao": "torchao",
    "torchvision": "torchvision",
}
_FILE_OPERATORS = "from_file", "save"
_HIGHER_ORDER = {
    *("cond", "while_loop", "scan", "map_impl", "associative_scan", "flex_attention"),
    *("wrap_with_autocast", "out_dtype", "auto_functionalized", "auto_functionalized_v2"),
}
_ARITHMETIC = {
    "_operator": (
        operator,
        "add and_ eq floordiv ge getitem gt le lshift lt mod mul ne neg or_ pos pow rshift sub "
        "truediv",
    ),
    "math": (math, "ceil floor trunc"),
    "torch": (torch, "sym_float sym_int sym_ite sym_max sym_min sym_not sym_sqrt _sym_sqrt"),
}


# A recording has a quantized layer's sizes, and not the packed weights that its kernel takes.
_RECORDED_QUANTIZATION = (
    "a recording of a module cannot run its quantized layers. Measure a file of it: "
    "torch.export.save() for torchao's, or torch.jit.trace() for those of torch.ao"
)


def _refusal(target: str) -> Refusal:
    label = target.removeprefix("torch.ops.").replace(".", "::", 1)
    if label.startswith("graphcost::"):
        return Refusal(_RECORDED_QUANTIZATION)
    if label.startswith("unseen::"):
        return Refusal(f"the model does work that was not recorded ({label}), so it cannot be run")
    return Refusal(
        f"the model calls {label}, which is not among the operators that are known only to "
        "compute, so it was not run"
    )


def find_operator(target: str) -> Any:
    match target.split("."):
        case ["torch", "ops", "higher_order", name] if name in _HIGHER_ORDER:
            import_module("torch._higher_order_ops.wrap")
            import_module("torch._higher_order_ops.out_dtype")
            return getattr(torch.ops.higher_order, name)
        case ["torch", "ops", space, name, overload] if (
            space in _NAMESPACES and name not in _FILE_OPERATORS
        ):
            try:
                import_module(_NAMESPACES[space])
            except ImportError:
                raise Refusal(f"the model calls {space}::{name}: pip install {space}") from None
            found = getattr(getattr(getattr(torch.ops, space), name, None), overload, None)
            if not isinstance(found, torch._ops.OpOverload):
                raise Refusal(f"PyTorch {torch.__version__} has no {space}::{name}.{overload}")
            if any("torch.classes." in str(each.type) for each in found._schema.arguments):
                raise Refusal(_RECORDED_QUANTIZATION)
            return found
        case [space, name] if space in _ARITHMETIC and name in _ARITHMETIC[space][1].split():
            return getattr(_ARITHMETIC[space][0], name)
    raise _refusal(target)


def is_sized_by_data(op: Any) -> bool:
    """Such as nonzero(), or indexing by a mask."""
    is_composite = op in (torch.ops.aten.where.default, torch.ops.aten.nonzero_numpy.default)
    return is_composite or torch.Tag.dynamic_output_shape in getattr(op, "tags", ())
