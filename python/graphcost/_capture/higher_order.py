"""Operators that take functions: torch.cond, while_loop and flex_attention."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import torch
from torch.utils._python_dispatch import _disable_current_modes

from .graph import Value

if TYPE_CHECKING:
    from .recorder import Recorder

_ATEN = torch.ops.aten


def _cond(test: Any, if_true: Any, if_false: Any, operands: Any) -> Any:
    return (if_true if test else if_false)(*operands)


def _while_loop(test: Any, body: Any, carried: Any, constant: Any) -> Any:
    while test(*carried, *constant):
        carried = body(*carried, *constant)
    return tuple(carried)


CONTROL_FLOW: dict[str, Callable[..., Any]] = {"cond": _cond, "while_loop": _while_loop}


def flex_attention(recorder: "Recorder", op: Any, args: Any, kwargs: dict[str, Any]) -> Any:
    """It is recorded as the one kernel that it compiles to, over all pairs of queries and keys."""
    query, key, value = args[:3]
    with recorder.unrecorded():
        if recorder.executor.computes:
            with _disable_current_modes():  # PyTorch 2.6 refuses it under a mode
                results = op(*args, **kwargs)
        else:
            rows = query.shape[:-1]
            output = recorder.executor.made_up((*rows, value.shape[-1]), query.dtype, query.device)
            statistic = recorder.executor.made_up(rows, torch.float32, query.device)
            # The log-sum-exp of each row's scores and, from PyTorch 2.9, their maximum.
            results = output, *[statistic] * (2 if torch.__version__ >= "2.9" else 1)
        attended: Value = recorder.emit(
            _ATEN.scaled_dot_product_attention.default,
            [query, key, value],
            results[0],
            enable_gqa=True,
        )
        recorder.emit(_ATEN.select.int, [attended, -1, 0], results[1])
        for other in results[2:]:
            recorder.alias(other, results[1])
    return results
