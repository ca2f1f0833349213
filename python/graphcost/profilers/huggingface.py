"""Spans for Hugging Face's Trainer."""

from typing import Any, NamedTuple

from transformers import TrainerCallback

from .._profiling.steps import Steps

__all__ = ["GraphcostCallback", "GraphsignalPTCallback", "GraphsignalTFCallback"]


class _Batching(NamedTuple):
    own: int  # the samples in this process's batch, as it was asked for
    samples: int  # in one batch of all processes together
    missing: int = 0  # from an epoch's last batch


def _replicas(args: Any, model: Any) -> int:
    """The processes that get different samples, as Trainer.get_total_train_batch_size() counts."""
    if args.accelerator_config.split_batches:
        return 1
    deepspeed = getattr(getattr(args, "hf_deepspeed_config", None), "config", {})
    sharing = getattr(model, "_tp_size", None)
    sharing = sharing or deepspeed.get("tensor_parallel", {}).get("autotp_size") or 1
    for size in "cp_size", "sp_size":
        sharing *= getattr(getattr(args, "parallelism_config", None), size, None) or 1
    return max(int(args.world_size // sharing), 1)


def _batching(args: Any, state: Any, model: Any, loader: Any) -> _Batching | None:
    """None if a Trainer's own loader makes other batches than the arguments say."""
    own = state.train_batch_size if args.auto_find_batch_size else args.train_batch_size
    samples = own * _replicas(args, model)
    try:
        surplus = len(loader) * samples - len(loader.dataset)
    except (TypeError, AttributeError):  # a stream
        return _Batching(own, samples)
    return _Batching(own, samples, max(surplus, 0)) if abs(surplus) < samples else None


class GraphcostCallback(TrainerCallback):  # type: ignore[misc]
    """Makes a span of each optimizer step, with the batches that it accumulates."""

    _framework = "pytorch"

    def __init__(self) -> None:
        self._steps = Steps(self._framework)
        self._batching: _Batching | None = None
        self._batches = 0

    def on_train_begin(self, args: Any, state: Any, control: Any, **kwargs: Any) -> None:
        self._batching = _batching(args, state, kwargs.get("model"), kwargs.get("train_dataloader"))

    def on_step_begin(self, args: Any, state: Any, control: Any, **kwargs: Any) -> None:
        self._batches = 1
        self._steps.begin(
            "train",
            step=state.global_step,
            epoch=state.epoch,
            gradient_accumulation_steps=args.gradient_accumulation_steps,
            run_name=args.run_name,
        )

    def on_substep_end(self, args: Any, state: Any, control: Any, **kwargs: Any) -> None:
        self._batches += 1

    def on_step_end(self, args: Any, state: Any, control: Any, **kwargs: Any) -> None:
        if self._batching:
            missing = self._batching.missing if state.epoch % 1 == 0 else 0
            samples = self._batches * self._batching.samples - missing
            self._steps.add(batch_size=self._batching.own, samples=samples)
        self._steps.end()

    def on_log(self, args: Any, state: Any, control: Any, **kwargs: Any) -> None:
        """The Trainer shows a callback no loss but those that it has read back for its log."""
        logs = kwargs.get("logs") or {}
        self._steps.add_to_last({key: logs[key] for key in logs if key.endswith("loss")})

    def on_train_end(self, args: Any, state: Any, control: Any, **kwargs: Any) -> None:
        self._steps.drop()


GraphsignalPTCallback = GraphcostCallback


class GraphsignalTFCallback(GraphcostCallback):
    """The same, with TensorFlow's profiler."""

    _framework = "tensorflow"
