"""Finds the tensors in users' objects, and puts back what a call changes in them."""

import contextlib
import copy
import functools
import inspect
import sys
from collections import UserDict, deque
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager
from typing import Any, cast

import torch
from torch import nn

_MAX_DEPTH = 6  # a cache holds a list of layers that hold tensors
_MAX_MODULE_DEPTH = 3  # a module may refer to its trainer, and that to everything
_MAX_ITEMS = 10_000  # a longer collection is data, such as a vocabulary


def _attributes(value: object) -> dict[str, Any] | None:
    """Those of an object of the user's or of a library's, such as a key-value cache."""
    package = str(type(value).__module__).partition(".")[0]
    is_standard = package in sys.stdlib_module_names and type(value).__name__ != "SimpleNamespace"
    if is_standard or isinstance(value, type | torch.Tensor | nn.Module):
        return None
    attributes = getattr(value, "__dict__", None)
    return attributes if isinstance(attributes, dict) else None


def found_in(
    value: Any, path: str, is_wanted: Callable[[Any], bool], depth: int = _MAX_DEPTH
) -> Iterator[tuple[str, Any]]:
    """Each such object in a model's arguments or results, with its dotted path."""
    if is_wanted(value):
        yield path, value
        return
    items: Any = enumerate(value) if isinstance(value, list | tuple) else None
    if items is None:
        items = (value if isinstance(value, Mapping) else _attributes(value) or {}).items()
    for key, item in items if depth else ():
        yield from found_in(item, f"{path}.{key}" if path else str(key), is_wanted, depth - 1)


def tensors_in(value: Any, path: str) -> Iterator[tuple[str, Any]]:
    return found_in(value, path, torch.is_tensor)


def with_tensors(value: Any, new: Mapping[int, torch.Tensor], depth: int = _MAX_DEPTH) -> Any:
    """Replaces tensors by their ids. Only the containers and objects that hold one are copied."""
    if isinstance(value, torch.Tensor):
        return new.get(id(value), value)
    if not any(id(tensor) in new for _, tensor in found_in(value, "", torch.is_tensor, depth)):
        return value
    if isinstance(value, list | tuple):
        items = [with_tensors(item, new, depth - 1) for item in value]
        if hasattr(value, "_fields"):
            return type(value)(*items)
        return items if isinstance(value, list) else tuple(items)
    if isinstance(value, Mapping):
        # Copying any other mapping might share its contents with the original.
        twin = copy.copy(value) if isinstance(value, dict | UserDict) else {}
        for key, item in value.items():
            twin[key] = with_tensors(item, new, depth - 1)
        return twin
    other = copy.copy(value)
    vars(other).update(with_tensors(vars(value), new, depth))
    return other


@contextlib.contextmanager
def patched(owner: Any, name: str, value: Any) -> Iterator[None]:
    own = {name: vars(owner)[name]} if name in vars(owner) else {}
    setattr(owner, name, value)
    try:
        yield
    finally:
        setattr(owner, name, own[name]) if own else delattr(owner, name)


def fork_random_state() -> AbstractContextManager[None]:
    gpus = [torch.cuda.current_device()] if torch.cuda.is_initialized() else []
    return cast(AbstractContextManager[None], torch.random.fork_rng(gpus))


class Snapshot:
    """The contents of containers and the attributes of objects, by reference."""

    def __init__(self, *, training: bool | None = False) -> None:
        self._training = training  # the mode that modules are put in; None leaves each in its own
        self._saved: dict[int, tuple[Any, list[Any]]] = {}
        self._lent: dict[int, Callable[[Any], bool]] = {}

    def watch(self, value: Any, depth: int = _MAX_DEPTH) -> None:
        if not isinstance(value, dict | list | set | deque | tuple):
            value = _attributes(value)
        if value is None or id(value) in self._saved or len(value) > _MAX_ITEMS:
            return
        if not isinstance(value, tuple):
            self._saved[id(value)] = value, self._contents(value)
        for item in list(value.values() if isinstance(value, dict) else value) if depth else ():
            self.watch(item, depth - 1)

    def watch_module(self, module: nn.Module) -> None:
        """Also sets its mode, but not with eval(), in which some merge weights."""
        self.watch(vars(module), _MAX_MODULE_DEPTH)
        if "training" in vars(module) and self._training is not None:
            vars(module)["training"] = self._training

    def watch_running_module(self, module: nn.Module, is_new: Callable[[Any], bool]) -> None:
        """functional_call() may have lent it the weights that it has now, and will take them back.
        So these are put back only in place of a tensor that the call has made."""
        self.watch_module(module)
        for name in "_parameters", "_buffers":
            self._lent[id(vars(module).get(name))] = is_new

    @staticmethod
    def _contents(container: Any) -> list[Any]:
        if isinstance(container, dict):
            return [part for pair in container.items() for part in pair]
        return list(container)

    def holds(self, kind: type) -> bool:
        """Whether one of the watched containers now has such an object, at any depth."""
        now = Snapshot()
        for container, _ in self._saved.values():
            now.watch(container)
        items = (item for _, contents in now._saved.values() for item in contents)
        return any(isinstance(item, kind) for item in items)

    def restore(self) -> None:
        for container, before in self._saved.values():
            if list(map(id, self._contents(container))) == list(map(id, before)):
                continue
            if (is_new := self._lent.get(id(container))) and not any(
                map(is_new, container.values())
            ):
                continue
            container.clear()
            if isinstance(container, dict):
                for key, item in zip(before[::2], before[1::2], strict=True):
                    container[key] = item
            else:
                (container.update if isinstance(container, set) else container.extend)(before)


def _surroundings(function: Any) -> list[Any]:
    """What a function can reach without being given it."""
    if isinstance(function, functools.partial):
        return [*function.args, *function.keywords.values(), *_surroundings(function.func)]
    if inspect.ismethod(function):
        return [function.__self__]
    if not inspect.isfunction(function):
        return [function]
    with contextlib.suppress(ValueError):  # a variable that has no value yet
        found = inspect.getclosurevars(function)
        return [*found.nonlocals.values(), *found.globals.values()]
    return []


@contextlib.contextmanager
def caches_restored(function: Any, debris: type) -> Iterator[None]:
    """Puts back the objects around a function that hold tensors, such as a key-value cache, and
    those in which it leaves `debris`. The rest may be in use elsewhere, and are left alone."""
    watched = []
    for each in _surroundings(function):
        snapshot = Snapshot()
        snapshot.watch(each)
        watched.append((snapshot, snapshot.holds(torch.Tensor)))
    try:
        yield
    finally:
        for snapshot, had_tensors in watched:
            if had_tensors or snapshot.holds(debris):
                snapshot.restore()
