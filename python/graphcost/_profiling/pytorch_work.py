"""Turns the arguments that PyTorch's profiler recorded into calls that the C library can cost.

The library knows inference, so a gradient is described by the forward calls of the same size.
"""

import functools
from typing import Any

import torch

from .trace import Call, Tensor, Work

NOT_DENSE = "sparse"  # in place of a dtype: the shape does not say how much work there is

# Gradients that read two tensors and write one, as a product does.
_POINTWISE_GRADIENTS = frozenset(
    f"aten::{name}_backward"
    for name in ("threshold", "gelu", "silu", "sigmoid", "tanh", "hardtanh", "hardswish")
)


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


def _convolution_gradients(arguments: tuple[Any, ...]) -> Work:
    """Those of the input and of the weight each take the forward pass's products."""
    _, image, weight, _, *geometry, wanted = arguments
    forward = Work(Call("aten::convolution", (image, weight, None, *geometry)))
    return Work(parts=(forward,) * (bool(wanted[0]) + bool(wanted[1])))


def _attention_gradients(query: Tensor, key: Tensor, value: Tensor) -> Work:
    """A fused kernel computes the scores again, then four gradients: five products in all."""
    *heads, queries, width = query.shape
    keys, value_width = key.shape[-2], value.shape[-1]

    def product(m: int, k: int, n: int) -> Work:
        factors = Tensor(query.dtype, (*heads, m, k)), Tensor(query.dtype, (*heads, k, n))
        return Work(Call("aten::matmul", factors))

    return Work(
        parts=(
            product(queries, width, keys),
            product(queries, value_width, keys),
            product(keys, queries, value_width),
            product(queries, keys, width),
            product(keys, queries, width),
        )
    )


def work_of(name: str, arguments: tuple[Any, ...]) -> Work:
    if name == "aten::convolution_backward" and arguments and arguments[-1]:
        return _convolution_gradients(arguments)
    if name.startswith("aten::_scaled_dot_product_") and name.endswith("_backward"):
        factors = arguments[1:4]
        if [isinstance(x, Tensor) and len(x.shape) for x in factors] == [4, 4, 4]:
            return _attention_gradients(*factors)
    if name in _POINTWISE_GRADIENTS:
        return Work(Call("aten::mul", arguments[:2]))
    call = call_of(name, arguments)
    return Work(call) if call else Work(opaque=name)
