"""A script module as an archive, saved from a twin whose weights are on the meta device."""

from typing import Any

import torch

from .graph import storage_id

# A buffer this small may steer shapes: GCOST_MAX_VALUES.
_MAX_KEPT_ELEMENTS = 1024


def _meta_twin(tensor: torch.Tensor, storages: dict[int, torch.UntypedStorage]) -> torch.Tensor:
    size = tensor.untyped_storage().nbytes()
    storage = storages.setdefault(storage_id(tensor), torch.UntypedStorage(size, device="meta"))
    twin = torch.empty(0, dtype=tensor.dtype, device="meta")
    twin.set_(storage, tensor.storage_offset(), tensor.shape, tensor.stride())
    return twin.requires_grad_(tensor.requires_grad)


def _skeleton(module: Any, storages: dict[int, torch.UntypedStorage]) -> Any:
    twin = module._replicate_for_data_parallel()  # a shallow copy
    for name, child in torch._C.ModuleDict(module).items():  # type: ignore[attr-defined]
        twin.setattr(name, _skeleton(child, storages))
    for name, tensor in torch._C.ParameterDict(module).items():
        twin.setattr(name, _meta_twin(tensor, storages))
    for name, tensor in torch._C.BufferDict(module).items():
        if tensor.numel() > _MAX_KEPT_ELEMENTS and tensor.layout == torch.strided:
            twin.setattr(name, _meta_twin(tensor, storages))
    if twin.hasattr("training"):
        twin.setattr("training", False)
    return twin


def archive_of_script(module: torch.jit.ScriptModule) -> bytes:
    return bytes(_skeleton(module._c, {}).save_to_buffer())


def traced_inputs(module: Any) -> tuple[Any, ...]:
    """The examples that a module was traced with; none if it was scripted."""
    by_method = module._c._retrieve_traced_inputs()
    return tuple(by_method["forward"]) if "forward" in by_method else ()
