"""Spans for Keras."""

import sys
from typing import Any

import keras

from .._profiling.steps import Steps, samples_in

__all__ = ["GraphcostCallback", "GraphsignalCallback"]


def _sample_counter(model: Any, step: str) -> Any:
    """The variable in which Keras's mean loss counts samples, if it can be trusted and read.

    A custom step may count batches in it. JAX keeps it outside the model during an epoch, and with
    several processes it is one's share, or reading it waits for the others.
    """
    distributed = sys.modules.get("torch.distributed")
    if (
        getattr(getattr(model, step), "__func__", None) is not getattr(keras.Model, step)
        or keras.backend.backend() == "jax"
        or getattr(getattr(model, "distribute_strategy", None), "cluster_resolver", None)
        or (distributed and distributed.is_available() and distributed.is_initialized())
    ):
        return None
    return next((getattr(m, "count", None) for m in model.metrics if m.name == "loss"), None)


class GraphcostCallback(keras.callbacks.Callback):  # type: ignore[misc]
    """Makes a span of each batch of fit(), evaluate() and predict()."""

    def __init__(self) -> None:
        super().__init__()
        backend = keras.backend.backend()
        self._steps = Steps({"torch": "pytorch"}.get(backend, backend))
        self._epoch: int | None = None
        self._counter: Any = None
        self._counted = 0

    def on_epoch_begin(self, epoch: int, logs: Any = None) -> None:
        self._epoch = epoch
        self._counter, self._counted = _sample_counter(self.model, "train_step"), 0

    def on_test_begin(self, logs: Any = None) -> None:
        self._counter, self._counted = _sample_counter(self.model, "test_step"), 0

    def on_train_batch_begin(self, batch: int, logs: Any = None) -> None:
        self._steps.begin("train", epoch=self._epoch, batch=batch)

    def on_test_batch_begin(self, batch: int, logs: Any = None) -> None:
        self._steps.begin("test", batch=batch)

    def on_predict_batch_begin(self, batch: int, logs: Any = None) -> None:
        self._steps.begin("predict", batch=batch)

    def on_train_batch_end(self, batch: int, logs: Any = None) -> None:
        """Keras has waited for the batch, to make numbers of the logs."""
        self._steps.add(loss=(logs or {}).get("loss"))
        self._steps.end()
        if self._counter is not None:
            before, self._counted = self._counted, int(keras.ops.convert_to_numpy(self._counter))
            if self._counted > before:
                self._steps.add_to_last({"samples": self._counted - before})

    on_test_batch_end = on_train_batch_end

    def on_predict_batch_end(self, batch: int, logs: Any = None) -> None:
        is_one = isinstance((logs or {}).get("outputs"), float)  # as Keras makes a lone value
        self._steps.add(samples=1 if is_one else samples_in(logs))
        self._steps.end()


GraphsignalCallback = GraphcostCallback
