"""Finds the tensors in users' objects, and puts back what a call changes in them."""

import sys
from collections import deque
from collections.abc import Iterator, Mapping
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


def tensors_in(value: Any, path: str, depth: int = _MAX_DEPTH) -> Iterator[tuple[str, Any]]:
    """Each tensor in a model's arguments or results, with its dotted path."""
    if isinstance(value, torch.Tensor):
        yield path, value
        return
    items: Any = enumerate(value) if isinstance(value, list | tuple) else None
    if items is None:
        items = (value if isinstance(value, Mapping) else _attributes(value) or {}).items()
    for key, item in items if depth else ():
        yield from tensors_in(item, f"{path}.{key}" if path else str(key), depth - 1)


def fork_random_state() -> AbstractContextManager[None]:
    gpus = [torch.cuda.current_device()] if torch.cuda.is_initialized() else []
    return cast(AbstractContextManager[None], torch.random.fork_rng(gpus))


class Snapshot:
    """The contents of containers and the attributes of objects, by reference."""

    def __init__(self) -> None:
        self._saved: dict[int, tuple[Any, list[Any]]] = {}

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
        """Also puts it in evaluation mode, but not with eval(), in which some merge weights."""
        self.watch(vars(module), _MAX_MODULE_DEPTH)
        if "training" in vars(module):
            vars(module)["training"] = False

    @staticmethod
    def _contents(container: Any) -> list[Any]:
        if isinstance(container, dict):
            return [part for pair in container.items() for part in pair]
        return list(container)

    def restore(self) -> None:
        for container, before in self._saved.values():
            if list(map(id, self._contents(container))) == list(map(id, before)):
                continue
            container.clear()
            if isinstance(container, dict):
                for key, item in zip(before[::2], before[1::2], strict=True):
                    container[key] = item
            else:
                (container.update if isinstance(container, set) else container.extend)(before)
