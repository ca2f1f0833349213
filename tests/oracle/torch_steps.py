"""Takes a training step in PyTorch, and counts its MACs and the bytes that live tensors hold."""

import math
import weakref
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

import torch
from torch.utils._python_dispatch import TorchDispatchMode
from torch.utils._pytree import tree_leaves

aten = torch.ops.aten


def convolution(
    output: torch.Tensor, image: torch.Tensor, weight: torch.Tensor, transposed: bool
) -> int:
    positions = image if transposed else output
    return positions.numel() // positions.shape[1] * weight.numel()


def attention(query: torch.Tensor, key: torch.Tensor, value: torch.Tensor) -> int:
    return math.prod(query.shape[:-1]) * key.shape[-2] * (query.shape[-1] + value.shape[-1])


# From an operator's arguments and result. PyTorch's own counter takes a grouped convolution's
# weight gradient for a dense one, and has nothing for the CPU's fused attention.
MACS: dict[Any, Callable[[Any, Any], int]] = {
    aten.mm: lambda args, out: out.numel() * args[0].shape[-1],
    aten.bmm: lambda args, out: out.numel() * args[0].shape[-1],
    aten.addmm: lambda args, out: out.numel() * args[1].shape[-1],
    aten.baddbmm: lambda args, out: out.numel() * args[1].shape[-1],
    aten.convolution: lambda args, out: convolution(out, args[0], args[1], args[6]),
    aten.convolution_backward: lambda args, _: convolution(*args[:3], args[7]) * sum(args[10][:2]),
    aten._scaled_dot_product_flash_attention_for_cpu: lambda args, _: attention(*args[:3]),
    aten._scaled_dot_product_flash_attention_for_cpu_backward: lambda args, _: (
        2 * attention(*args[1:4])
    ),
}


class Meter(TorchDispatchMode):
    def __init__(self, held: Iterable[torch.Tensor]) -> None:
        super().__init__()
        self.sizes: dict[int, int] = {}
        self.macs = self.live_bytes = self.peak_bytes = 0
        self.track(held)

    def track(self, tensors: Iterable[Any]) -> None:
        for storage in (
            each.untyped_storage() for each in tensors if isinstance(each, torch.Tensor)
        ):
            if id(storage) not in self.sizes:
                self.sizes[id(storage)] = storage.nbytes()
                self.live_bytes += storage.nbytes()
                weakref.finalize(storage, self.free, id(storage))
        self.peak_bytes = max(self.peak_bytes, self.live_bytes)

    def free(self, key: int) -> None:
        self.live_bytes -= self.sizes.pop(key)

    def __torch_dispatch__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        out = func(*args, **(kwargs or {}))
        self.macs += MACS.get(func.overloadpacket, lambda *_: 0)(args, out)
        self.track(tree_leaves(out))
        return out


class Step(NamedTuple):
    macs: int
    peak_bytes: int
    trainable_parameters: int


def second_step(
    model: torch.nn.Module,
    inputs: Iterable[torch.Tensor],
    loss: Callable[[], torch.Tensor],
    optimizer_of: Callable[..., torch.optim.Optimizer] = torch.optim.AdamW,
    passes: int = 1,
) -> Step:
    """The first step makes the optimizer's state."""
    trained = [parameter for parameter in model.parameters() if parameter.requires_grad]
    optimizer = optimizer_of(trained)
    model.train()
    loss().backward()
    optimizer.step()
    optimizer.zero_grad()
    state = tree_leaves(list(optimizer.state.values()))
    with Meter([*model.parameters(), *model.buffers(), *inputs, *state]) as meter:
        for _ in range(passes):
            loss().backward()
        macs = meter.macs  # an optimizer's arithmetic counts as FLOPs alone
        optimizer.step()
    optimizer.zero_grad()
    return Step(macs, meter.peak_bytes, sum(parameter.numel() for parameter in trained))
