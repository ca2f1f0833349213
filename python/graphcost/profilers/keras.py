"""Spans for Keras."""

from typing import Any

import keras

from .._profiling.steps import Steps

__all__ = ["GraphcostCallback", "GraphsignalCallback"]


class GraphcostCallback(keras.callbacks.Callback):  # type: ignore[misc]
    """Makes a span of each batch of fit(), evaluate() and predict()."""

    def __init__(self) -> None:
        super().__init__()
        backend = keras.backend.backend()
        self._steps = Steps({"torch": "pytorch"}.get(backend, backend))
        self._epoch: int | None = None

    def on_epoch_begin(self, epoch: int, logs: Any = None) -> None:
        self._epoch = epoch

    def on_train_batch_begin(self, batch: int, logs: Any = None) -> None:
        self._steps.begin("train", epoch=self._epoch, batch=batch)

    def on_test_batch_begin(self, batch: int, logs: Any = None) -> None:
        self._steps.begin("test", batch=batch)

    def on_predict_batch_begin(self, batch: int, logs: Any = None) -> None:
        self._steps.begin("predict", batch=batch)

    def on_train_batch_end(self, batch: int, logs: Any = None) -> None:
        self._steps.end()

    on_test_batch_end = on_predict_batch_end = on_train_batch_end


GraphsignalCallback = GraphcostCallback
