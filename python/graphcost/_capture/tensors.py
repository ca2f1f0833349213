"""What a tensor really holds: the parts of a subclass, a sparse one or a nested one."""

from collections.abc import Iterator

import torch
from torch._subclasses.fake_tensor import FakeTensor

_FUNCTORCH = torch._C._functorch
SPARSE_LAYOUTS = (
    torch.sparse_coo,
    torch.sparse_csr,
    torch.sparse_csc,
    torch.sparse_bsr,
    torch.sparse_bsc,
)


def unbatched(tensor: torch.Tensor) -> torch.Tensor:
    """What vmap() and its kin have wrapped, which is what operators get."""
    while _FUNCTORCH.is_functorch_wrapped_tensor(tensor):
        tensor = _FUNCTORCH.get_unwrapped(tensor)
    return tensor


def _inner(tensor: torch.Tensor) -> dict[str, torch.Tensor]:
    dispatch: object = type(tensor).__torch_dispatch__
    if dispatch is torch._C._disabled_torch_dispatch_impl or isinstance(tensor, FakeTensor):
        return {}
    flatten = getattr(tensor, "__tensor_flatten__", None)
    members = {name: getattr(tensor, name) for name in flatten()[0]} if flatten else vars(tensor)
    return {name: item for name, item in members.items() if isinstance(item, torch.Tensor)}


def is_wrapper(tensor: torch.Tensor) -> bool:
    """Whether it only stands for tensors inside it, as torchao's weights and jagged tensors do."""
    return type(tensor) is not torch.Tensor and bool(_inner(tensor))


def parts_of(tensor: torch.Tensor, name: str = "") -> Iterator[tuple[str, torch.Tensor]]:
    """The plain tensors inside a wrapper, or else the tensor itself, each with a name.

    A name gains no dot, since what comes before a dot is a module.
    """
    tensor = unbatched(tensor)
    if not (inner := _inner(tensor)):
        yield name, tensor
    for key, part in inner.items():
        if not (tensor.is_nested and key.endswith("seqlen_tensor")):  # empty: its shape is a note
            yield from parts_of(part, f"{name}_{key.lstrip('_')}")


def sparse_parts(tensor: torch.Tensor) -> list[torch.Tensor]:
    """Its values, and then its indices."""
    if tensor.layout == torch.sparse_coo:
        return [tensor._values(), tensor._indices()]
    if tensor.layout in (torch.sparse_csr, torch.sparse_bsr):
        return [tensor.values(), tensor.crow_indices(), tensor.col_indices()]
    return [tensor.values(), tensor.ccol_indices(), tensor.row_indices()]


def bytes_of(tensor: torch.Tensor) -> int:
    if tensor.layout in SPARSE_LAYOUTS:
        return sum(map(bytes_of, sparse_parts(tensor)))
    return sum(part.numel() * part.element_size() for _, part in parts_of(tensor))


def shape_of(tensor: torch.Tensor) -> tuple[int, ...]:
    """A nested tensor's elements are given as rows of its last axis, or else as one row."""
    if not tensor.is_nested:
        return tuple(tensor.shape)
    widths = {sizes[-1] for sizes in tensor._nested_tensor_size().tolist() if sizes}
    width = (widths.pop() if len(widths) == 1 else tensor.numel()) or 1
    return (*[1] * tensor.dim(), tensor.numel() // width, width)[-max(tensor.dim(), 2) :]


def storage_id(tensor: torch.Tensor) -> int:
    """Equal for tensors that share memory, even on the meta device, while both are alive."""
    owner = tensor.untyped_storage() if tensor.layout == torch.strided else tensor
    return int(owner._cdata)


def has_data(tensor: torch.Tensor) -> bool:
    """False on the meta device, and for a FakeTensor."""
    owner = tensor.untyped_storage() if tensor.layout == torch.strided else tensor
    return owner.device.type != "meta"
