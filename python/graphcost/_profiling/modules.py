"""Memory of PyTorch modules: each forward pass, or each batch of training."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, nullcontext
from typing import Any

import torch
from torch.utils._pytree import tree_leaves, tree_map_only

from .._wrapper import Wrapper
from .memory import MemoryProfiler, add_to_totals, new_totals, profile_context
from .meters import meters_for


class ProfiledModule(Wrapper):
    """Measures each forward pass of `module`, whose attributes it also answers for."""

    def __init__(
        self,
        module: torch.nn.Module,
        name: str | None = None,
        device: object = None,
        profiler: MemoryProfiler | None = None,
    ) -> None:
        super().__init__(module)
        vars(self)["_measured_as"] = name or type(module).__name__, device, profiler

    def forward(self, *args: Any, **kwargs: Any) -> Any:
        with profile_context(*self._measured_as):
            return self.module(*args, **kwargs)


@contextmanager
def _put_back(model: torch.nn.Module, device: torch.device) -> Iterator[None]:
    """Undoes what training without an optimizer changes: gradients, buffers and random state."""
    gradients = [(parameter, parameter.grad) for parameter in model.parameters()]
    buffers = [
        (module, name, buffer, buffer.detach().to("cpu", copy=True))
        for module in model.modules()
        for name, buffer in module.named_buffers(recurse=False)
        if not torch.nn.parameter.is_lazy(buffer)
    ]
    try:
        with torch.random.fork_rng([device] if device.type == "cuda" else []):
            yield
    finally:
        for parameter, gradient in gradients:
            parameter.grad = gradient
        for module, name, buffer, values in buffers:
            buffer.data.copy_(values)
            setattr(module, name, buffer)


def _loss(model: torch.nn.Module, batch: Any, loss_fn: Callable[..., Any] | None) -> Any:
    targets = ()
    if isinstance(batch, Mapping):
        output = model(**batch)
    elif isinstance(batch, list | tuple):
        inputs, targets = (batch[:-1], (batch[-1],)) if len(batch) > 1 else (batch, ())  # type: ignore[assignment]
        output = model(*inputs)
    else:
        output = model(batch)
    if loss_fn:
        return loss_fn(output, *targets)
    if isinstance(output, Mapping) and output.get("loss") is not None:
        return output["loss"].mean()
    tensors = [leaf for leaf in tree_leaves(output) if isinstance(leaf, torch.Tensor)]
    means = [tensor.mean() for tensor in tensors if tensor.requires_grad]
    if not means:
        raise ValueError("no output of the model needs a gradient, so there is nothing to train")
    return sum(means)


def profile_model_training(
    model: torch.nn.Module,
    train_loader: Iterable[Any],
    epochs: int = 1,
    device: object = None,
    *,
    loss_fn: Callable[..., Any] | None = None,
    optimizer: torch.optim.Optimizer | None = None,
) -> dict[str, Any]:
    """Measures a forward and a backward pass on each batch.

    A batch is a tensor, a sequence of inputs with the target last, or a dict of keywords. The loss
    is `loss_fn(output, target)`, the output's own "loss", or else its mean. With an `optimizer`
    the model is trained; without one it is left as it was.
    """
    home = next(model.parameters(), torch.empty(0)).device
    [meter] = meters_for(home)
    if device is not None and meter.name not in [given.name for given in meters_for(device)]:
        raise ValueError(f"the model is on {home}, not {device}; move it with model.to()")
    # A model may be spread over several GPUs.
    where = home if len({parameter.device for parameter in model.parameters()}) < 2 else None
    batch_results, epoch_summaries, overall = [], [], new_totals()
    modes = [(module, module.training) for module in model.modules()]
    try:
        with nullcontext() if optimizer else _put_back(model, home), torch.enable_grad():
            model.train()
            for epoch in range(epochs):
                totals = new_totals()
                for index, batch in enumerate(train_loader):
                    model.zero_grad()
                    with profile_context("training batch", where) as result:
                        batch = dict(batch) if isinstance(batch, Mapping) else batch
                        batch = tree_map_only(torch.Tensor, lambda tensor: tensor.to(home), batch)
                        _loss(model, batch, loss_fn).backward()
                        if optimizer:
                            optimizer.step()
                    batch_results.append({"epoch": epoch, "batch": index, **result.to_dict()})
                    add_to_totals(totals, result)
                    add_to_totals(overall, result)
                epoch_summaries.append({"epoch": epoch, **totals})
    finally:
        for module, training in modes:
            module.training = training
    return {
        "batch_results": batch_results,
        "epoch_summaries": epoch_summaries,
        "overall_summary": overall,
    }
