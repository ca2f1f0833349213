"""Makes a training step of a loaded model, as ops/training/ counts it."""

from collections.abc import Callable
from typing import Any

import torch
from torch import fx
from torch.amp.grad_scaler import GradScaler
from torch.nn import functional

from .._capture.graph import leaves
from .engine import Refusal, Step
from .torch_tensors import Placement, Program

_aten = torch.ops.aten
# Small enough that the weights, and so the kernels' times, stay as they are.
_LEARNING_RATE = 1e-9
_MODE_FLAGS = "train", "training"
_HAVE_MODES = "batch_norm", "dropout"
# What an export that was decomposed in evaluation mode has in place of batch_norm.
_FIXED_NORMS = _aten._native_batch_norm_legit_no_training, _aten._batch_norm_no_update

_OPTIMIZERS: dict[str, tuple[str, dict[str, Any]]] = {
    "adamw": ("AdamW", {}),
    "adam": ("Adam", {}),
    "sgd": ("SGD", {}),
    "momentum": ("SGD", {"momentum": 0.9}),
    "adafactor": ("Adafactor", {}),
    "adagrad": ("Adagrad", {}),
    "rmsprop": ("RMSprop", {}),
}


def _optimizer(name: str, parameters: list[torch.Tensor]) -> torch.optim.Optimizer | None:
    if name == "none":
        return None
    kind, settings = _OPTIMIZERS.get(name.removesuffix("-fused"), ("", {}))
    if not hasattr(torch.optim, kind):
        raise Refusal(f"--optimizer: PyTorch {torch.__version__} has no {name} to time")
    fused = {"fused": True} if name.endswith("-fused") else {}
    make: Callable[..., torch.optim.Optimizer] = getattr(torch.optim, kind)
    return make(parameters, lr=_LEARNING_RATE, **settings, **fused)


def switch_to_training(graph: fx.Graph) -> None:
    """Batch norm takes the batch's statistics, and dropout drops."""
    for node in graph.nodes:
        if not isinstance(node.target, torch._ops.OpOverload):
            continue
        if node.target.overloadpacket in _FIXED_NORMS:
            node.target = _aten.native_batch_norm.default
            node.args = *node.args[:5], True, *node.args[5:]
        schema = node.target._schema
        if not any(word in schema.name for word in _HAVE_MODES):
            continue
        for index, argument in enumerate(schema.arguments):
            if argument.name in _MODE_FLAGS and index < len(node.args):
                node.update_arg(index, True)
            elif argument.name in _MODE_FLAGS:
                node.update_kwarg(argument.name, True)


def _cross_entropy(logits: torch.Tensor) -> torch.Tensor:
    rows = logits.float().reshape(-1, logits.shape[-1])
    return functional.cross_entropy(rows, rows.new_zeros(len(rows), dtype=torch.int64))


def _loss(step: Step, output: object) -> torch.Tensor:
    results = [each for each in leaves(output, torch.Tensor) if each.requires_grad]
    if not results:
        raise Refusal("no output of the model has a gradient")
    if step.loss == "cross-entropy":
        scores = (each for each in results if each.shape[-1:] == (step.classes,))
        return _cross_entropy(next(scores))
    terms: list[torch.Tensor] = [
        each.sum() for each in results if step.loss == "sum" or not each.dim()
    ]
    return sum(terms[1:], terms[0])


def training_step(program: Program, step: Step, placement: Placement) -> Callable[[], None]:
    optimizer = _optimizer(step.optimizer, program.trained)
    scaler = GradScaler(placement.device.type, enabled=placement.scales_loss)

    def run() -> None:
        for _ in range(step.passes):
            with placement.autocast():
                loss = _loss(step, program.function(*program.arguments))
            scaler.scale(loss).backward()
        if optimizer:
            scaler.step(optimizer)
            scaler.update()
        for parameter in program.trained:
            parameter.grad = None

    return run
