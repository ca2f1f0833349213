"""Spans for Lightning, under either of its names."""

import sys
from collections.abc import Mapping
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from torch import Tensor

from .._profiling.steps import Steps, samples_in

__all__ = ["GraphcostCallback", "GraphsignalCallback"]

# Each package has a Callback of its own, and its Trainer refuses the other's. Deriving from both
# serves whichever the job imports later.
_packages = [
    name
    for name in ("lightning.pytorch", "pytorch_lightning")
    if name in sys.modules or find_spec(name.partition(".")[0])
]
_bases = [import_module(name).Callback for name in _packages or ["lightning.pytorch"]]


def _samples(trainer: Any, batch: Any) -> int | None:
    """Those of all processes, whose batches a DistributedSampler makes equal."""
    own = samples_in(batch)
    return own and own * (trainer.distributed_sampler_kwargs or {}).get("num_replicas", 1)


class GraphcostCallback(*_bases):  # type: ignore[misc]
    """Makes a span of each batch of fit(), validate(), test() and predict()."""

    def __init__(self) -> None:
        super().__init__()
        self._steps = Steps("pytorch")

    def on_train_batch_start(self, trainer: Any, module: Any, batch: Any, batch_idx: int) -> None:
        samples = _samples(trainer, batch)
        self._steps.begin("train", epoch=trainer.current_epoch, batch=batch_idx, samples=samples)

    def on_validation_batch_start(
        self, trainer: Any, module: Any, batch: Any, batch_idx: int, dataloader_idx: int = 0
    ) -> None:
        samples = _samples(trainer, batch)
        self._steps.begin("validate", epoch=trainer.current_epoch, batch=batch_idx, samples=samples)

    def on_test_batch_start(
        self, trainer: Any, module: Any, batch: Any, batch_idx: int, dataloader_idx: int = 0
    ) -> None:
        self._steps.begin("test", batch=batch_idx, samples=_samples(trainer, batch))

    def on_predict_batch_start(
        self, trainer: Any, module: Any, batch: Any, batch_idx: int, dataloader_idx: int = 0
    ) -> None:
        self._steps.begin("predict", batch=batch_idx, samples=_samples(trainer, batch))

    def on_train_batch_end(
        self, trainer: Any, module: Any, outputs: Any, batch: Any, batch_idx: int
    ) -> None:
        self._steps.end()
        loss = outputs.get("loss") if isinstance(outputs, Mapping) else outputs
        if not isinstance(loss, Tensor) or loss.numel() != 1:
            return
        # Reading an accelerator's tensor waits for it, so that is done as seldom as Lightning logs.
        every = 1 if loss.is_cpu else trainer.log_every_n_steps
        if every and trainer.fit_loop.total_batch_idx % every == 0:
            # Lightning has divided it by this.
            self._steps.add_to_last({"loss": loss.item() * trainer.accumulate_grad_batches})

    def on_test_batch_end(self, *args: Any, **kwargs: Any) -> None:
        self._steps.end()

    on_validation_batch_end = on_predict_batch_end = on_test_batch_end

    def on_train_epoch_end(self, trainer: Any, module: Any) -> None:
        self._steps.drop()  # a module can end the epoch from on_train_batch_start()

    def on_exception(self, trainer: Any, module: Any, exception: BaseException) -> None:
        self._steps.end(exception)


GraphsignalCallback = GraphcostCallback
