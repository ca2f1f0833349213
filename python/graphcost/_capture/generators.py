"""Opens a transformers model for a generation: by its config, or by exporting a step."""

import contextlib
import inspect
import json
from collections.abc import Iterator, Mapping
from typing import Any

import torch
from torch import nn

from .. import _library
from .._models import Example, Opened
from .exported import archive_of_program

_GENERATION_OPTIONS = {
    "prompt_tokens",
    "new_tokens",
    "concurrency",
    "kv_precision",
    "memory_fraction",
    "max_ttft",
    "max_tpot",
}
# Of the example step. torch.export takes a size of 0 or 1 as fixed, and equal sizes may be tied.
_BATCH, _TOKENS, _PAST = 2, 3, 5


def asks_generation(options: Mapping[str, Any]) -> bool:
    return not _GENERATION_OPTIONS.isdisjoint(options)


def _config_of(model: Any) -> bytes:
    """As save_pretrained() would write it, for this class and these weights' type."""
    config = json.loads(model.config.to_json_string(use_diff=False))
    dtype = str(model.dtype).removeprefix("torch.")
    for part in config, config.get("text_config"):
        if isinstance(part, dict):
            part.update(dtype=dtype, torch_dtype=dtype)
    return json.dumps(config | {"architectures": [type(model).__name__]}).encode()


def _foreign_module(model: Any) -> str | None:
    """A module whose code is not that which the config stands for."""
    for path, module in model.named_modules():
        package = type(module).forward.__module__.partition(".")[0]
        is_hooked = hasattr(module, "_hf_hook")  # accelerate wraps forward() to move tensors
        if package not in ("torch", "transformers") or (
            "forward" in vars(module) and not is_hooked
        ):
            return path or type(model).__name__
    return None


def _disagreement(model: Any, handle: _library.Handle) -> str | None:
    totals = _library.ask_json("analyze", handle)["totals"]
    parameters = list(model.parameters())
    if (count := sum(each.numel() for each in parameters)) != totals["parameters"]:
        return f"it has {count:,} parameters, and its config gives {totals['parameters']:,}"
    if getattr(model.config, "quantization_config", None):
        return None
    if any(each.dtype != model.dtype for each in parameters if each.dim() > 1):
        return "its weights have several types"
    if path := _foreign_module(model):
        return f"the code of {path} is not transformers' own"
    return None


class _Step(nn.Module):
    """One call of a decoder, with its cache as plain tensors: each layer's keys, then values."""

    def __init__(self, model: Any) -> None:
        super().__init__()
        self.model = model
        names = inspect.signature(model.forward).parameters
        self._cache_name = "cache" if "cache" in names else "past_key_values"
        self._options = {"logits_to_keep": 1} if "logits_to_keep" in names else {}

    def forward(self, input_ids: torch.Tensor, past: list[torch.Tensor]) -> tuple[Any, ...]:
        from transformers import DynamicCache

        cache: Any = DynamicCache(config=self.model.config)
        for layer in range(len(past) // 2):
            cache.update(past[2 * layer], past[2 * layer + 1], layer)
        options = {self._cache_name: cache, "use_cache": True, **self._options}
        logits = self.model(input_ids=input_ids, **options)[0]
        return logits, [each for layer in cache.layers for each in (layer.keys, layer.values)]


@contextlib.contextmanager
def _evaluating(model: nn.Module) -> Iterator[None]:
    modes = [(module, module.training) for module in model.modules()]
    model.eval()
    try:
        with torch.no_grad():
            yield
    finally:
        for module, mode in modes:
            module.training = mode


def _export_step(model: Any) -> torch.export.ExportedProgram:
    def tokens(count: int) -> torch.Tensor:
        return torch.zeros(_BATCH, count, dtype=torch.long, device=model.device)

    step, free = _Step(model), torch.export.Dim.DYNAMIC
    past = [each.contiguous() for each in step(tokens(_PAST), [])[1]]
    sizes = {0: free, 1: free}, [{0: free, each.dim() - 2: free} for each in past]
    return torch.export.export(step, (tokens(_TOKENS), past), dynamic_shapes=sizes, strict=False)


def open_generator(model: Any, example: Example, options: Mapping[str, Any]) -> Opened:
    name = type(model).__name__
    if example:
        raise _library.Error(
            "a generation takes no example inputs: prompt_tokens= and new_tokens= give its lengths"
        )
    if not model.can_generate():
        raise _library.Error(f"{name} generates no tokens. Give it example inputs, for one call")
    try:
        handle = _library.open_bytes(_config_of(model), name)
        reason = _disagreement(model, handle)
    except _library.Error as error:
        reason = str(error).removeprefix(f"{name}: ").partition(". Read it through")[0]
    if reason is None:
        return Opened(handle, options)
    cannot = f"{name} cannot be built from its config, as {reason}"
    if model.config.is_encoder_decoder:
        raise _library.Error(
            f"{cannot}. Export it with Optimum, and give decoder_model_merged.onnx"
        )
    try:
        with _evaluating(model):
            program = _export_step(model)
    except Exception as error:
        cause = f"{type(error).__name__}: {str(error).strip().partition(chr(10))[0]}"
        raise _library.Error(
            f"{cannot}, and a step with its keys and values cannot be exported: {cause}"
        ) from error
    note = f"{cannot}. The figures are for an exported step with its cache."
    return Opened(_library.open_bytes(archive_of_program(program), name), options, [note])
