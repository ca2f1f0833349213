"""Builds each model with random weights, and one call or training step of it."""

from __future__ import annotations

import functools
import inspect
from collections.abc import Callable
from typing import Any

import timm
import torch
import transformers
from torch import nn

from .plan import Case, Model

DTYPES = {"fp16": torch.float16, "bf16": torch.bfloat16}
Arguments = tuple[tuple[Any, ...], dict[str, Any]]


def config_of(model: Model) -> Any:
    return transformers.AutoConfig.for_model(model.model_type, **model.settings)


def build(model: Model, dtype: torch.dtype, device: str) -> Any:
    if model.kind == "image":
        # Some of timm's models read values of tensors while they are made.
        return timm.create_model(model.name).to(device, dtype).eval()
    auto = transformers.AutoModelForCausalLM if model.kind == "decoder" else transformers.AutoModel
    with torch.device(device):
        return auto.from_config(config_of(model), dtype=dtype).eval()


def dtype_of(case: Case) -> torch.dtype:
    return DTYPES.get(case.precision, torch.float32)


def arguments_of(case: Case, module: Any, dtype: torch.dtype, device: str) -> Arguments:
    """A decoder takes the logits of its last token alone, as generate() has it do."""
    assert case.model
    if case.model.kind == "image":
        shape = module.pretrained_cfg["input_size"]
        return (torch.randn(case.batch, *shape, dtype=dtype, device=device),), {}

    def tokens(length: int) -> torch.Tensor:
        return torch.randint(module.config.vocab_size, (case.batch, length), device=device)

    if case.model.kind == "encoder":
        return (tokens(case.length),), {}
    named: dict[str, Any] = {"logits_to_keep": 1, "use_cache": True}
    if case.past:
        config = module.config
        heads = getattr(config, "num_key_value_heads", config.num_attention_heads)
        shape = case.batch, heads, case.past, config.hidden_size // config.num_attention_heads
        renamed = "cache" in inspect.signature(module.forward).parameters
        cache = named["cache" if renamed else "past_key_values"] = transformers.DynamicCache()
        for layer in range(config.num_hidden_layers):
            keys, values = (torch.randn(shape, dtype=dtype, device=device) for _ in range(2))
            cache.update(keys, values, layer)
    return (tokens(case.length),), named


def call_of(module: Callable[..., Any], arguments: Arguments) -> Callable[[], object]:
    """Each call finds the KV cache as the first did. A step replaces a layer's tensors with longer
    ones, so the first are put back."""
    args, named = arguments
    cache = named.get("cache", named.get("past_key_values"))
    if cache is None:
        return functools.partial(module, *args, **named)
    first = [(layer.keys, layer.values) for layer in cache.layers]

    def call() -> object:
        for layer, (keys, values) in zip(cache.layers, first, strict=True):
            layer.keys, layer.values = keys, values
        return module(*args, **named)

    return call


def training_arguments(case: Case, module: Any, device: str) -> Arguments:
    """A decoder learns its own tokens, and so needs every position's logits."""
    args, named = arguments_of(case, module, torch.float32, device)
    return args, {"use_cache": False} if named else {}


def training_step(case: Case, module: Any, device: str) -> Callable[[], object]:
    """Forward, a loss, backward and AdamW, with PyTorch's defaults and no scaling of the loss."""
    assert case.model
    kind = case.model.kind
    args, named = training_arguments(case, module.train(), device)
    optimizer = torch.optim.AdamW(module.parameters(), lr=1e-6)
    labels = torch.zeros(case.batch, dtype=torch.int64, device=device)

    narrow = DTYPES.get(case.precision.removeprefix("amp-"))

    def loss() -> Any:
        if kind == "decoder":
            return module(*args, labels=args[0], **named).loss
        output = module(*args)
        return nn.functional.cross_entropy(output if kind == "image" else output[1], labels)

    def step() -> None:
        optimizer.zero_grad()
        with torch.autocast(device, narrow, enabled=narrow is not None):
            value = loss()
        value.backward()
        optimizer.step()

    return step
