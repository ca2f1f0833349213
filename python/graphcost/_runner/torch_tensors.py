"""A PyTorch model's inputs and weights: made up where it has none, and put where it is to run."""

import contextlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

import torch

from .bridge import fill_weight
from .engine import Input, Job, Refusal

_CASTS = {"fp32": torch.float32, "tf32": torch.float32, "fp16": torch.half, "bf16": torch.bfloat16}
_AUTOCASTS = {"amp-fp16": torch.float16, "amp-bf16": torch.bfloat16}
_CONVERTIBLE = torch.float64, torch.float32, torch.float16, torch.bfloat16
_MOST_SMALL_BYTES = 256  # a matrix of zeros this small may be a mask, and says nothing of the rest
_MOST_INDICES = 1024  # a larger matrix of 16-bit or 32-bit integers is packed weights


@dataclass
class Program:
    """A loaded model, and the arguments to call it with."""

    function: Callable[..., Any]
    arguments: list[Any]
    is_synthetic: bool
    context: Callable[[], contextlib.AbstractContextManager[Any]] = contextlib.nullcontext
    trained: list[torch.Tensor] = field(default_factory=list)


class Placement:
    """The device, precision and layout that a job asks for."""

    def __init__(self, job: Job, device: torch.device) -> None:
        if job.precision not in ("stored", *_CASTS, *_AUTOCASTS):
            raise Refusal(
                f"PyTorch has no one way to convert a model to {job.precision}. Convert it "
                "yourself, and measure that"
            )
        self.device, self._job = device, job
        self._cast, self._autocast = _CASTS.get(job.precision), _AUTOCASTS.get(job.precision)
        self.trains = job.step is not None
        self.scales_loss = self._autocast == torch.float16

    def dtype(self, stored: torch.dtype) -> torch.dtype:
        return self._cast if self._cast and stored in _CONVERTIBLE else stored

    def place(self, tensor: torch.Tensor) -> torch.Tensor:
        """A single number stays as wide as it is, as a Python float would."""
        tensor = tensor.to(self.device, self.dtype(tensor.dtype) if tensor.dim() else None)
        if self._job.channels_last and tensor.dim() == 4:
            return tensor.contiguous(memory_format=torch.channels_last)
        return tensor

    def input(self, given: Input) -> Any:
        dtype = getattr(torch, given.dtype, None)
        if not isinstance(dtype, torch.dtype):
            raise Refusal(f"PyTorch has no type {given.dtype}")
        tensor = torch.empty(given.shape, dtype=dtype)
        given.copy_to(tensor.data_ptr())
        return tensor.item() if given.is_number else self.place(tensor)

    def autocast(self) -> contextlib.AbstractContextManager[Any]:
        if self._autocast:
            return torch.autocast(self.device.type, self._autocast)
        return contextlib.nullcontext()

    @contextlib.contextmanager
    def active(self) -> Iterator[None]:
        """A tensor that the model makes with no type gets that of its weights."""
        torch.set_default_dtype(self._cast or torch.float32)
        if self.device.type == "cuda":  # convolutions use TF32 by default
            torch.backends.cuda.matmul.allow_tf32 = self._job.precision == "tf32"
        try:
            yield
        finally:
            torch.set_default_dtype(torch.float32)


def extent_of(shape: Sequence[int], strides: Sequence[int]) -> int:
    """The elements of storage that a view spans."""
    steps = zip(shape, strides, strict=True)
    return 1 + sum((size - 1) * stride for size, stride in steps) if all(shape) else 0


def synthetic_like(like: torch.Tensor) -> torch.Tensor:
    flat = torch.empty(extent_of(like.shape, like.stride()), dtype=like.dtype)
    fill_weight(flat.data_ptr(), flat.nbytes, str(like.dtype).removeprefix("torch."), like.shape)
    return flat.as_strided(like.shape, like.stride())


def _is_plain(tensor: torch.Tensor) -> bool:
    is_dense = tensor.layout == torch.strided and not tensor.is_quantized and not tensor.is_nested
    return is_dense and type(tensor) in (torch.Tensor, torch.nn.Parameter)


def _is_weight(tensor: torch.Tensor) -> bool:
    """Floats, or a matrix of integers that are quantized or packed weights."""
    if not _is_plain(tensor) or tensor.numel() < 2 or tensor.dtype in (torch.bool, torch.int64):
        return False
    is_packed = tensor.dim() > 1 and (tensor.itemsize == 1 or tensor.numel() > _MOST_INDICES)
    return tensor.is_floating_point() or is_packed


def _is_blank(tensor: torch.Tensor) -> bool:
    return tensor.is_meta or not tensor.reshape(-1).view(torch.uint8).amax()


class Supplier:
    """Fills the tensors that have no data; and those of zeros, if every matrix is one of those."""

    def __init__(self, tensors: Iterable[torch.Tensor], placement: Placement) -> None:
        large = (each for each in tensors if _is_weight(each) and each.nbytes > _MOST_SMALL_BYTES)
        matrices = [each for each in large if each.dim() > 1]
        self._is_weight_free = bool(matrices) and all(map(_is_blank, matrices))
        self._placement = placement
        self.has_supplied = False

    def ready(self, tensor: torch.Tensor) -> torch.Tensor:
        is_zeros = self._is_weight_free and _is_weight(tensor) and _is_blank(tensor)
        if tensor.is_meta or is_zeros:
            tensor, self.has_supplied = synthetic_like(tensor), True
        return self._placement.place(tensor.detach())
