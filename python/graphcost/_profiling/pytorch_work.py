"""Turns the arguments that PyTorch's profiler recorded into calls that the C library can cost.

A backward operator is named by its forward one, which the library differentiates.
"""

import functools
from typing import Any

import torch

from .trace import Call, Tensor, Update, Work

NOT_DENSE = "sparse"  # in place of a dtype: the shape does not say how much work there is

# Where a backward operator's name, or its argument's, is not the forward one's.
_FORWARD_NAMES = {"aten::threshold": "aten::relu"}
_ARGUMENT_NAMES = {"training": "train"}
_ATTENTION = "aten::scaled_dot_product_attention"
# The profiler records the wanted gradients of these as a mask, in this order.
_MASKED_ARGUMENTS = "input", "weight", "bias"
_OPTIMIZERS = {
    "aten::_fused_adamw_": "adamw-fused",
    "aten::_fused_adam_": "adam-fused",
    "aten::_fused_sgd_": "momentum-fused",
}


@functools.lru_cache(maxsize=4096)
def is_composite(name: str) -> bool:
    """Whether the operator only calls others."""
    try:
        return torch._C._dispatch_has_kernel_for_dispatch_key(name, "CompositeImplicitAutograd")
    except RuntimeError:
        return False


def _fits(parameter: Any, value: object) -> bool:
    kind = str(parameter.type)
    if kind == "str" and not parameter.has_default_value():
        return False  # the profiler records no text
    if isinstance(value, Tensor) and value.dtype == NOT_DENSE:
        return False
    holds_tensors = isinstance(value, Tensor) or (
        isinstance(value, tuple) and any(isinstance(item, Tensor) for item in value)
    )
    if value is None or value == ():
        return kind != "Tensor" or value is None
    if holds_tensors:
        return "Tensor" in kind
    return "Tensor" not in kind and isinstance(value, tuple) == ("List" in kind)


@functools.lru_cache(maxsize=4096)
def call_of(name: str, arguments: tuple[object, ...]) -> Call | None:
    """By the first overload that takes these arguments."""
    for schema in torch._C._jit_get_schemas_for_operator(name) if "::" in name else ():
        parameters = schema.arguments
        if len(parameters) == len(arguments) and all(map(_fits, parameters, arguments)):
            given = list(zip(parameters, arguments, strict=True))
            return Call(
                name,
                tuple(value for parameter, value in given if not parameter.kwarg_only),
                tuple(
                    (parameter.name, value)
                    for parameter, value in given
                    if parameter.kwarg_only and not parameter.is_out and value is not None
                ),
                len(schema.returns),
            )
    return None


def _by_name(name: str, arguments: tuple[object, ...]) -> dict[str, Any]:
    for schema in torch._C._jit_get_schemas_for_operator(name):
        if len(schema.arguments) == len(arguments):
            return {each.name: arg for each, arg in zip(schema.arguments, arguments, strict=True)}
    return {}


def _forward_arguments(schema: Any, given: dict[str, Any]) -> dict[str, Any] | None:
    """A backward operator repeats those that set the work. The rest have any value."""
    found: dict[str, Any] = {}
    for each in (each for each in schema.arguments if not each.kwarg_only):
        value, kind = (
            given.get(each.name, given.get(_ARGUMENT_NAMES.get(each.name, ""))),
            str(each.type),
        )
        if value is None and each.has_default_value():
            value = each.default_value
        elif value is None and kind == "Tensor" and not found:  # it has its result's shape
            value = given.get("output", given.get("result"))
        elif value is None and kind in ("bool", "float"):
            value = False if kind == "bool" else 0.0
        value = tuple(value) if isinstance(value, list) else value
        if (value is None and "Optional" not in kind) or not _fits(each, value):
            return None
        found[each.name] = value
    return found


def _gradient_call(name: str, arguments: tuple[object, ...]) -> Call | None:
    given, forward = _by_name(name, arguments), name.partition("_backward")[0]
    if forward.startswith("aten::_scaled_dot_product_"):
        factors = tuple(given.get(each) for each in ("query", "key", "value"))
        is_known = all(isinstance(each, Tensor) for each in factors)
        keywords = (("is_causal", bool(given.get("is_causal"))),)
        return Call(_ATTENTION, factors, keywords, gradients=(0, 1, 2)) if is_known else None
    forward = _FORWARD_NAMES.get(forward, forward)
    for schema in torch._C._jit_get_schemas_for_operator(forward):
        if found := _forward_arguments(schema, given):
            break
    else:
        return None
    wanted = [0]
    if "output_mask" in given:
        if given["output_mask"] is None:
            return None
        names = {
            each for each, on in zip(_MASKED_ARGUMENTS, given["output_mask"], strict=False) if on
        }
        wanted = [i for i, each in enumerate(found) if each in names and found[each]]
    values = tuple(found.values())
    return Call(forward, values, (), len(schema.returns), tuple(wanted)) if wanted else None


@functools.lru_cache(maxsize=4096)
def work_of(name: str, arguments: tuple[Any, ...]) -> Work:
    if name in _OPTIMIZERS and arguments and arguments[0]:
        updates = (Update(_OPTIMIZERS[name], parameter) for parameter in arguments[0])
        return Work(parts=tuple(map(Work, updates)))
    is_gradient = name.startswith("aten::") and "_backward" in name
    call = (_gradient_call if is_gradient else call_of)(name, arguments)
    return Work(call) if call else Work(opaque=name)
