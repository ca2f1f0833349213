"""Ways to get an operator's results while a model is recorded: for real, or their shapes alone."""

import math
from collections.abc import Callable, Sequence
from typing import Any

import torch

from .graph import leaves, replace, written_by
from .hollow import Hollow, Layout, Outcome, Outcomes
from .tensors import has_data, storage_id

# Masks and positions are computed, since models test them; nothing larger than this is.
_MAX_COMPUTED_ELEMENTS = 1 << 22
_CPU = torch.device("cpu")

# Operators whose results steer a model: the choice of experts or tokens, and tests for NaN.
_CHOOSERS = {"aten::topk", "aten::argmax", "aten::argmin", "aten::argsort", "aten::sort"}
_TESTS = {"aten::any": False, "aten::all": True}


class NeedsData(Exception):
    """An operator cannot be followed from shapes alone."""


class Executor:
    """Runs each operator for real."""

    computes = True
    on_stray: Callable[..., Any]  # set by its recorder: see Hollow

    def run(self, op: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        return op(*args, **kwargs)

    def read(self, tensor: torch.Tensor) -> None:
        """Called before Python takes a tensor's values without an operator."""

    def need_data(self, what: str) -> None:
        """Called before work that must be done for real."""

    def made_up(
        self, shape: Sequence[int], dtype: torch.dtype, device: torch.device
    ) -> torch.Tensor:
        """A result for work that is skipped, where the executor does not compute."""
        layout = Layout.of(torch.empty(tuple(shape), dtype=dtype, device="meta"))
        return Hollow(layout, _off_meta(device), self.on_stray)

    def keep(self, tensor: torch.Tensor) -> None:
        """Called for each tensor that was there before the call."""

    def before_new_data(self, tensor: torch.Tensor) -> None:
        """Called before `tensor.data = ...`."""

    def restore(self) -> None:
        """Undoes writes to those."""


class Reversible(Executor):
    """Runs each operator for real, and can undo what it writes to the user's tensors."""

    def __init__(self) -> None:
        self._kept: dict[int, torch.Tensor] = {}
        self._overwritten: list[tuple[torch.Tensor, torch.Tensor]] = []
        self._replaced: list[tuple[torch.Tensor, torch.Tensor]] = []

    def before_new_data(self, tensor: torch.Tensor) -> None:
        if storage_id(tensor) in self._kept:
            self._replaced.append((tensor, tensor.data))

    def keep(self, tensor: torch.Tensor) -> None:
        self._kept[storage_id(tensor)] = tensor

    def run(self, op: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        for tensor in written_by(op, args, kwargs):
            if storage_id(tensor) in self._kept:
                self._overwritten.append((tensor.detach(), tensor.clone()))
        return op(*args, **kwargs)

    def restore(self) -> None:
        with torch.inference_mode():
            for tensor, before in reversed(self._overwritten):
                tensor.copy_(before)
        for tensor, data in reversed(self._replaced):
            tensor.data = data


def _off_meta(device: torch.device) -> torch.device:
    return _CPU if device.type == "meta" else device


def _device_of(arguments: Any) -> torch.device:
    devices = list(leaves(arguments, torch.device))
    devices = devices or [tensor.device for tensor in leaves(arguments, torch.Tensor)]
    return next((device for device in devices if device.type not in ("cpu", "meta")), _CPU)


class DryRun(Executor):
    """Computes only what is small and needs no weights, and writes to none of the user's tensors.

    With `guess`, choices that depend on the weights are made at random.
    """

    computes = False

    def __init__(self, *, guess: bool = False) -> None:
        self._guess = guess
        self._outcomes = Outcomes()
        self._random = torch.Generator().manual_seed(0)
        self._kept: dict[int, torch.Tensor] = {}
        self._stale: dict[int, torch.Tensor] = {}  # storages whose writes were skipped
        self.guessed: set[str] = set()
        self.failure: NeedsData | None = None  # the model may have caught it

    def keep(self, tensor: torch.Tensor) -> None:
        self._kept[storage_id(tensor)] = tensor

    @property
    def all_has_data(self) -> bool:
        """Whether the inputs and the weights that were met could be used for real."""
        return all(map(has_data, self._kept.values()))

    def _is_known(self, tensor: torch.Tensor) -> bool:
        return (
            type(tensor) is torch.Tensor
            and tensor.numel() <= _MAX_COMPUTED_ELEMENTS
            and has_data(tensor)
            and storage_id(tensor) not in self._stale
        )

    def _fail(self, message: str) -> NeedsData:
        self.failure = NeedsData(message)
        return self.failure

    def read(self, tensor: torch.Tensor) -> None:
        if not self._is_known(tensor):
            raise self._fail("it reads a tensor's values")

    def need_data(self, what: str) -> None:
        raise self._fail(f"it runs {what}")

    def before_new_data(self, tensor: torch.Tensor) -> None:
        if storage_id(tensor) in self._kept:
            raise self._fail("it replaces a tensor's data")

    def run(self, op: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        arguments = args, kwargs
        tensors: list[torch.Tensor] = list(leaves(arguments, torch.Tensor))
        written = written_by(op, args, kwargs)
        known = all(map(self._is_known, tensors)) and not any(
            storage_id(tensor) in self._kept for tensor in written
        )
        try:
            outcome = self._outcomes.of(op, args, kwargs)
        except Exception as error:
            if not known:
                cause = str(error).strip().partition("\n")[0]
                raise self._fail(f"{op.name()}: {cause}") from error
            outcome = Outcome(None, [])
        sizes = (math.prod(layout.shape) for layout in leaves(outcome.results, Layout))
        if known and max(sizes, default=0) <= _MAX_COMPUTED_ELEMENTS:
            args, kwargs = replace(arguments, torch.device, _off_meta)
            return op(*args, **kwargs)

        for tensor, layout in zip(written, outcome.written, strict=True):
            self._skip_write(tensor, layout)
        device = _device_of(arguments)

        def hollow(layout: Layout) -> torch.Tensor:
            if layout.operand is not None and (written or tensors[layout.operand].device == device):
                return tensors[layout.operand]
            return Hollow(layout, device, self.on_stray)

        results = replace(outcome.results, Layout, hollow)
        return self._guess_at(op, args, kwargs, results) if self._guess else results

    def _skip_write(self, tensor: torch.Tensor, after: Layout) -> None:
        reshaped = (tensor.shape, tensor.stride()) != (after.shape, after.strides)
        if isinstance(tensor, Hollow) and reshaped:
            with torch._C._DisableTorchDispatch():
                tensor.data = Hollow(after, tensor.device, self.on_stray)
        elif reshaped:
            raise self._fail("it reshapes one of its tensors in place")
        elif not isinstance(tensor, Hollow):
            self._stale[storage_id(tensor)] = tensor

    def _guess_at(self, op: Any, args: tuple[Any, ...], kwargs: Any, results: Any) -> Any:
        name = op.name().partition(".")[0]
        if name in _TESTS and not results.dim():
            made = torch.full((), _TESTS[name], dtype=results.dtype)
        elif name in _CHOOSERS and args[0].numel() <= 16 * _MAX_COMPUTED_ELEMENTS:
            made = op(torch.rand(args[0].shape, generator=self._random), *args[1:], **kwargs)
        else:
            return results
        self.guessed.add(name)
        # The values that come with the indices stay unknown.
        return (results[0], made[1]) if isinstance(made, tuple) else made
