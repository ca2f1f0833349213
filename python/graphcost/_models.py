"""Opens a model in whichever form the user holds it."""

import os
import sys
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from . import _library, _onnx, _torch

INFERENCE_NOTE = (
    "These figures are for inference: one forward pass in evaluation mode. Training also needs a "
    "backward pass, gradients, the optimizer's state and saved activations: train=True counts them."
)


@dataclass(frozen=True)
class Example:
    """The arguments of one call of a model."""

    args: tuple[Any, ...] = ()
    kwargs: dict[str, Any] = field(default_factory=dict)
    trains: bool = False  # the call is the forward pass of a training step

    def __bool__(self) -> bool:
        return bool(self.args or self.kwargs)


@dataclass
class Opened:
    """A model, the options to ask about it with, and what the user should know of its capture."""

    handle: _library.Handle
    options: Mapping[str, Any]
    notes: list[str] = field(default_factory=list)
    has_loss: bool = False  # a live model computed one


def is_a(value: object, module: str, name: str) -> bool:
    """isinstance() for a class of a framework, without importing it."""
    return isinstance(value, getattr(sys.modules.get(module), name, ()))


def is_live(model: object) -> bool:
    return callable(model) and not is_a(model, "torch.export", "ExportedProgram")


def with_shapes(options: Mapping[str, Any], example: Example) -> Mapping[str, Any]:
    """For a model that is a graph already, examples only give the inputs' shapes."""
    if not example:
        return options
    if "shape" in options:
        raise _library.Error("give either example inputs or shape=, not both")
    named = dict(example.kwargs)
    args = list(example.args)
    if args and isinstance(args[-1], Mapping):
        named |= args.pop()
    shapes = []
    for prefix, value in [("", arg) for arg in args] + [(f"{k}:", v) for k, v in named.items()]:
        if not hasattr(value, "shape"):
            raise TypeError(
                f"an example input of a saved graph must be a tensor or an array, not "
                f"{type(value).__name__}. Give a number with value={{NAME: N}}"
            )
        shapes.append(prefix + str(list(value.shape)))
    return {**options, "shape": shapes}


def open_model(model: Any, example: Example, options: Mapping[str, Any]) -> Opened:
    if isinstance(model, str | os.PathLike):
        return Opened(_library.open_path(model), with_shapes(options, example))
    if isinstance(model, bytes):
        return Opened(_library.open_bytes(model, "model"), with_shapes(options, example))
    if is_a(model, "onnx", "ModelProto"):
        handle = _library.open_bytes(_onnx.weightless_bytes(model), model.graph.name or "model")
        return Opened(handle, with_shapes(options, example))
    if is_a(model, "torch.export", "ExportedProgram"):
        _torch.check_version()
        from ._capture.exported import archive_of_program

        handle = _library.open_bytes(archive_of_program(model), "ExportedProgram")
        return Opened(handle, with_shapes(options, example))
    if callable(model) and not isinstance(model, type):
        _torch.check_version()
        from ._capture.live import open_live

        return open_live(model, example, options)
    raise TypeError(
        f"cannot read a model from {type(model).__name__}. Give a path, an onnx.ModelProto, an "
        "ExportedProgram, or a PyTorch module or function with example inputs"
    )
