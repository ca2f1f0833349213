"""Spans for Hugging Face's Trainer."""

from typing import Any

from transformers import TrainerCallback

from .._profiling.steps import Steps

__all__ = ["GraphcostCallback", "GraphsignalPTCallback", "GraphsignalTFCallback"]


class GraphcostCallback(TrainerCallback):  # type: ignore[misc]
    """Makes a span of each optimizer step, with the batches that it accumulates."""

    def __init__(self) -> None:
        self._steps = Steps("pytorch")

    def on_step_begin(self, args: Any, state: Any, control: Any, **kwargs: Any) -> None:
        self._steps.begin(
            "train",
            step=state.global_step,
            epoch=state.epoch,
            batch_size=args.train_batch_size,
            gradient_accumulation_steps=args.gradient_accumulation_steps,
            run_name=args.run_name,
        )

    def on_step_end(self, args: Any, state: Any, control: Any, **kwargs: Any) -> None:
        self._steps.end()

    def on_train_end(self, args: Any, state: Any, control: Any, **kwargs: Any) -> None:
        self._steps.drop()


GraphsignalPTCallback = GraphcostCallback


class GraphsignalTFCallback(GraphcostCallback):
    """The same, with TensorFlow's profiler."""

    def __init__(self) -> None:
        self._steps = Steps("tensorflow")
