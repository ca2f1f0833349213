"""What a recording for training must keep of autograd's settings."""

from typing import TYPE_CHECKING, Any

import torch

from .graph import Value, leaves, replace

if TYPE_CHECKING:
    from .recorder import Recorder


class Suspension:
    """Follows `torch.no_grad()` in a model, and detaches what the operators under it read.

    A custom autograd.Function also runs without gradients, but has them afterwards. It turns them
    off from C++, which is how the two are told apart.
    """

    def __init__(self) -> None:
        self._is_on = False
        self._untracked: set[Value] = set()

    def before_switch(self, enabled: bool) -> None:
        self._is_on = not enabled and (self._is_on or torch.is_grad_enabled())

    def detached(self, recorder: "Recorder", operands: Any) -> Any:
        def detach(value: Value) -> Value:
            if value in self._untracked or not value.dtype.is_floating_point:
                return value
            view = Value(dtype=value.dtype, shape=value.shape)
            return recorder.emit(torch.ops.aten.detach.default, [value], view)

        return replace(operands, Value, detach) if self._is_on else operands

    def made(self, results: Any) -> None:
        if self._is_on:
            self._untracked.update(leaves(results, Value))
