"""A script module as an archive, saved from a twin whose weights are on the meta device."""

import contextlib
from typing import Any

import torch

from .._library import MAX_STEERING_ELEMENTS
from .tensors import storage_id

_BINDINGS: Any = torch._C  # its stubs lack these classes' methods


def unoptimized() -> contextlib.AbstractContextManager[Any]:
    """Has script modules run their operators one by one, in a PyTorch that has TorchScript."""
    switch = getattr(torch.jit, "optimized_execution", None)
    return switch(False) if switch else contextlib.nullcontext()


def _meta_twin(tensor: torch.Tensor, storages: dict[int, torch.UntypedStorage]) -> torch.Tensor:
    size = tensor.untyped_storage().nbytes()
    storage = storages.setdefault(storage_id(tensor), torch.UntypedStorage(size, device="meta"))
    twin = torch.empty(0, dtype=tensor.dtype, device="meta")
    twin.set_(storage, tensor.storage_offset(), tensor.shape, tensor.stride())
    return twin.requires_grad_(tensor.requires_grad)


def _skeleton(module: Any, storages: dict[int, torch.UntypedStorage]) -> Any:
    twin = module._replicate_for_data_parallel()  # a shallow copy
    for name, child in _BINDINGS.ModuleDict(module).items():
        twin.setattr(name, _skeleton(child, storages))
    for name, tensor in _BINDINGS.ParameterDict(module).items():
        twin.setattr(name, _meta_twin(tensor, storages))
    for name, tensor in _BINDINGS.BufferDict(module).items():
        if tensor.numel() > MAX_STEERING_ELEMENTS and tensor.layout == torch.strided:
            twin.setattr(name, _meta_twin(tensor, storages))
    if twin.hasattr("training"):
        twin.setattr("training", False)
    return twin


def archive_of_script(module: Any) -> bytes:
    return bytes(_skeleton(module._c, {}).save_to_buffer())


def traced_inputs(module: Any) -> tuple[Any, ...]:
    """The examples that a module was traced with; none if it was scripted."""
    by_method = module._c._retrieve_traced_inputs()
    return tuple(by_method["forward"]) if "forward" in by_method else ()
