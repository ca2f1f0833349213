"""Saves a model in each of PyTorch's forms, and takes PyTorch's own figures for the file."""

import contextlib
import math
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import torch
from torch.nn.attention import SDPBackend, sdpa_kernel
from torch.utils._pytree import tree_leaves
from torch.utils.flop_counter import FlopCounterMode
from torch_records import Json

FORMS = ("traced", "resaved", "frozen", "scripted", "exported", "dynamic", "decomposed")
aten = torch.ops.aten


def first_factor_once(a: torch.Size, *_: Any, **__: Any) -> int:
    return 2 * math.prod(a)


def grouped(a: torch.Size, b: torch.Size, *_: Any, **__: Any) -> int:
    return 2 * math.prod(a) * b[-1]


def multihead(query: torch.Size, *_: Any, **__: Any) -> int:
    batch, length, width = query
    return 2 * batch * length * width * (4 * width + 2 * length)


def encoder_layer(*arguments: Any, **_: Any) -> int:
    return multihead(arguments[0]) + 4 * math.prod(arguments[0]) * int(arguments[14][0])


# FLOPs of the operators that flop_counter has none for. Scripted layers are fused regardless.
LACKING = {
    aten.mv: first_factor_once,
    aten.dot: first_factor_once,
    aten._grouped_mm: grouped,
    aten._native_multi_head_attention: multihead,
    aten._transformer_encoder_layer_fwd: encoder_layer,
}


@contextlib.contextmanager
def unfused() -> Iterator[None]:
    """flop_counter sees nothing inside fused attention and recurrent kernels."""
    torch.backends.mha.set_fastpath_enabled(False)
    try:
        with torch.backends.mkldnn.flags(enabled=False), sdpa_kernel(SDPBackend.MATH):
            yield
    finally:
        torch.backends.mha.set_fastpath_enabled(True)


def described(tensor: torch.Tensor) -> list[Any]:
    return [str(tensor.dtype).removeprefix("torch."), list(tensor.shape)]


def run(module: Any, inputs: tuple[Any, ...]) -> Json:
    lacking: dict[Any, Any] = dict(LACKING)
    if hasattr(torch.ops.transformers, "grouped_mm_fallback"):
        lacking[torch.ops.transformers.grouped_mm_fallback] = grouped
    counter = FlopCounterMode(display=False, custom_mapping=lacking)
    with unfused(), torch.no_grad(), torch.jit.optimized_execution(False), counter:
        outputs = tree_leaves(module(*inputs))
    return {
        "macs": counter.get_total_flops() // 2,
        "outputs": [described(t) for t in outputs if isinstance(t, torch.Tensor)],
    }


def export(model: torch.nn.Module, inputs: tuple[Any, ...], form: str, path: Path) -> Any:
    free = [dict.fromkeys(range(t.ndim), torch.export.Dim.AUTO) for t in inputs]
    shapes = torch.export.ShapesCollection()
    for tensor, axes in zip(inputs, free, strict=True):
        shapes[tensor] = axes
    program = torch.export.export(
        model, inputs, dynamic_shapes=shapes if form == "dynamic" else None
    )
    if form == "decomposed":
        program = program.run_decompositions()
    with path.open("wb") as file:
        torch.export.save(program, file)
    module = program.module(check_guards=False)
    for node in list(module.graph.nodes):  # it would keep dead code alive
        if node.target == aten._assert_tensor_metadata.default:
            module.graph.erase_node(node)
    module.graph.eliminate_dead_code()
    module.recompile()
    return module


def torchscript(model: torch.nn.Module, inputs: tuple[Any, ...], form: str, path: Path) -> Any:
    if form == "scripted":
        module = torch.jit.script(model)
    else:
        with unfused():
            module = torch.jit.trace(model, inputs, strict=False, check_trace=False)
    (torch.jit.freeze(module.eval()) if form == "frozen" else module).save(str(path))
    if form == "resaved":
        torch.jit.load(path).save(str(path))
    loaded = torch.jit.load(path)
    torch._C._jit_pass_inline(loaded.graph)  # so that an unused submodule is seen to be dead
    torch._C._jit_pass_dce(loaded.graph)
    return loaded


def save(model: torch.nn.Module, inputs: tuple[Any, ...], form: str, path: Path) -> Json:
    """Writes the file, and returns what PyTorch says of running it on `inputs`."""
    write = export if form in ("exported", "dynamic", "decomposed") else torchscript
    with torch.no_grad():
        module = write(model.eval(), inputs, form, path)
    return {
        "inputs": [described(t) for t in tree_leaves(inputs)],
        # Freezing folds and drops weights.
        "parameters": None if form == "frozen" else sum(p.numel() for p in model.parameters()),
        **run(module, inputs),
    }
