"""Paths for models that are in memory. A back end, and the gate, read a model from a file."""

import contextlib
import os
from collections.abc import Iterator, Mapping
from ctypes import c_char_p
from typing import Any

from . import _library
from ._models import Opened
from ._questions import open_for, options_for

_LONGEST_NAME = 200  # bytes; memfd_create() takes 249


def is_path(model: object) -> bool:
    return isinstance(model, str | os.PathLike)


@contextlib.contextmanager
def path_of(opened: Opened) -> Iterator[str | None]:
    """None if the model came from a file. This one is in no folder, so nothing leaves it behind."""
    if opened.handle.source is None:
        yield None
        return
    data, name = opened.handle.source
    label = _library.encode(name)[:_LONGEST_NAME].decode(errors="ignore")
    with open(os.memfd_create(label), "wb") as file:
        file.write(data)
        file.flush()
        yield f"/proc/{os.getpid()}/fd/{file.fileno()}"


def as_paths(
    command: str,
    model: Any,
    inputs: tuple[Any, ...],
    kwargs: Mapping[str, Any] | None,
    keywords: Mapping[str, Any],
    files: contextlib.ExitStack,
) -> tuple[tuple[Any, int], Mapping[str, Any], list[str]]:
    """For a command that takes any number of paths: their array and count, options and notes."""
    given = [*model, *inputs] if isinstance(model, list | tuple) else [model, *inputs]
    notes: list[str] = []
    if (model is None and not inputs) or all(map(is_path, given)):
        paths, options = [] if model is None else given, options_for(command, keywords)
    else:
        opened = open_for(command, model, inputs, kwargs, keywords)
        paths = [files.enter_context(path_of(opened)) or model]
        options, notes = opened.options, opened.notes
    return ((c_char_p * len(paths))(*map(_library.encode, paths)), len(paths)), options, notes
