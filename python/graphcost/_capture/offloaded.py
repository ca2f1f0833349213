"""Layers whose weights accelerate keeps on disk or in main memory, and loads for each call."""

import contextlib
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import torch
from torch import nn

from .state import patched
from .tensors import parts_of

if TYPE_CHECKING:
    from .recorder import Recorder

NOTE = "Some weights are offloaded. The figures are for a device that holds them all."


def _hooks(module: nn.Module) -> list[Any]:
    hook = vars(module).get("_hf_hook")
    return [each for each in getattr(hook, "hooks", [hook]) if getattr(each, "offload", False)]


def _weights(module: nn.Module, hook: Any) -> dict[str, torch.Tensor]:
    options = {"recurse": hook.place_submodules, "remove_duplicate": False}
    return dict([*module.named_parameters(**options), *module.named_buffers(**options)])


def placeholders(root: nn.Module) -> Iterator[torch.Tensor]:
    """What stands on the meta device for weights that can be loaded."""
    for module in root.modules():
        for hook in _hooks(module):
            for weight in _weights(module, hook).values():
                yield from (part for _, part in parts_of(weight) if part.is_meta)


def ties(root: nn.Module) -> Iterator[tuple[torch.Tensor, torch.Tensor]]:
    """Each call gives tied weights placeholders of their own, but transformers lists its ties."""
    for module in root.modules():
        for names in vars(module).get("all_tied_weights_keys", {}).items():
            with contextlib.suppress(AttributeError):
                twin, first = map(module.get_parameter, names)
                is_apart = twin is not first and (twin.is_meta or first.is_meta)
                if is_apart and twin.shape == first.shape:
                    yield twin, first


def _follow(recorder: "Recorder", module: nn.Module, hook: Any, undo: contextlib.ExitStack) -> None:
    """Keeps the loading out of the graph: what is loaded counts as the weight that it replaces."""
    before, after = hook.pre_forward, hook.post_forward

    def swap(step: Any, *arguments: Any) -> None:
        if recorder.executor.computes:
            with recorder.unrecorded():
                old = _weights(module, hook)
                step(module, *arguments)
                for name, tensor in _weights(module, hook).items():
                    recorder.alias(tensor, old[name])

    def pre_forward(module: nn.Module, /, *args: Any, **kwargs: Any) -> Any:
        if not recorder.is_listening:
            return before(module, *args, **kwargs)
        swap(before)
        with patched(hook, "offload", False):
            return before(module, *args, **kwargs)

    def post_forward(module: nn.Module, output: Any) -> Any:
        if not recorder.is_listening:
            return after(module, output)
        swap(after, None)
        with patched(hook, "offload", False):
            return after(module, output)

    undo.enter_context(patched(hook, "pre_forward", pre_forward))
    undo.enter_context(patched(hook, "post_forward", post_forward))


def follow_layer(recorder: "Recorder", module: nn.Module, undo: contextlib.ExitStack) -> None:
    for hook in _hooks(module):
        _follow(recorder, module, hook, undo)
