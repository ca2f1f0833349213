"""The C library, bound with ctypes, which releases the GIL around every call."""

import ctypes
import functools
import json
import os
import weakref
from collections.abc import Iterable
from ctypes import POINTER, byref, c_char_p, c_int, c_int64, c_size_t, c_void_p
from pathlib import Path
from typing import Any

# The library reads no larger tensor, so none can steer shapes: GCOST_MAX_VALUES.
MAX_STEERING_ELEMENTS = 1024

_PACKAGE = Path(__file__).resolve().parent
_ERROR_BYTES = 2048  # sizeof(gcost_error)
_OUT = POINTER(c_void_p)
_QUESTION = (c_int, c_void_p, c_void_p, _OUT, c_char_p)

# The result, then the arguments, as in graphcost.h.
_SIGNATURES: dict[str, tuple[Any, ...]] = {
    "version": (c_char_p,),
    "model_open": (c_int, c_char_p, _OUT, c_char_p),
    "model_open_memory": (c_int, c_char_p, c_size_t, c_char_p, _OUT, c_char_p),
    "model_close": (None, c_void_p),
    "options_new": (c_void_p,),
    "options_set": (c_int, c_void_p, c_char_p, c_char_p, c_char_p),
    "option_at": (POINTER(c_char_p), c_char_p, c_size_t),  # its first field is the name
    "options_free": (None, c_void_p),
    "analyze": _QUESTION,
    "predict": _QUESTION,
    "measure": _QUESTION,
    "check": (c_int, c_void_p, c_size_t, c_void_p, _OUT, c_char_p),
    "diff": (c_int, c_void_p, c_void_p, c_void_p, _OUT, c_char_p),
    "calibrate_models": (c_int, c_void_p, c_size_t, c_char_p, c_void_p, _OUT, c_char_p),
    "devices": (c_int, c_void_p, _OUT, c_char_p),
    "ops": (c_int, c_void_p, _OUT, c_char_p),
    "identify_gpu": (c_int, c_char_p, c_int, c_int64, c_char_p, c_size_t, c_char_p),
    "result_text": (c_int, c_void_p, c_char_p, POINTER(c_char_p), c_char_p),
    "result_save": (c_int, c_void_p, c_char_p, c_char_p, c_char_p),
    "may_replace": (c_int, c_char_p, c_char_p),
    "result_note": (c_char_p, c_void_p, c_size_t),
    "result_free": (None, c_void_p),
}

# An option's name and text, as on the command line. A switch has no text.
Setting = tuple[str, str | None]


class Error(Exception):
    """graphcost cannot answer. The message says why."""

    __module__ = "graphcost"


class ArgumentError(Error, ValueError):
    """For the calls of other libraries, whose users catch ValueError."""


@functools.cache
def _library_path() -> Path:
    if override := os.environ.get("GRAPHCOST_LIBRARY"):
        return Path(override).resolve()
    shipped = _PACKAGE / "bin/libgraphcost.so"
    built = _PACKAGE.parents[1] / "build/libgraphcost.so"
    return built if built.exists() and not shipped.exists() else shipped


def program(name: str) -> Path:
    """The path of one of the programs that lie beside the library."""
    return _library_path().with_name(name)


@functools.cache
def function(name: str) -> Any:
    """The function gcost_NAME."""
    try:
        bound = ctypes.CDLL(str(_library_path()))[f"gcost_{name}"]
    except OSError as error:
        raise Error(
            f"cannot load the C library: {error}. Install the package with pip, or build the "
            "checkout and set GRAPHCOST_LIBRARY to its libgraphcost.so"
        ) from None
    bound.restype, *bound.argtypes = _SIGNATURES[name]
    return bound


def encode(text: str | os.PathLike[str]) -> bytes:
    encoded = os.fsencode(text)
    if b"\0" in encoded:
        raise Error(f"{text!r} holds a null character")
    return encoded


def call(name: str, *arguments: object) -> None:
    """Calls a function whose last parameter is a gcost_error, and raises what it puts there."""
    message = ctypes.create_string_buffer(_ERROR_BYTES)
    if function(name)(*arguments, message):
        raise Error(message.value.decode(errors="replace"))


class Handle:
    """Owns an object of the library, and stands for it in calls."""

    source: tuple[bytes, str] | None = None  # of a model from memory: its bytes and its name

    def __init__(self, pointer: c_void_p, free: str) -> None:
        self._as_parameter_ = pointer
        # At exit, another thread may still be using it.
        weakref.finalize(self, function(free), pointer).atexit = False

    @classmethod
    def made_by(cls, name: str, *arguments: object, free: str) -> "Handle":
        pointer = c_void_p()
        call(name, *arguments, byref(pointer))
        return cls(pointer, free)


def check_replaceable(path: str | os.PathLike[str]) -> None:
    """Raises if a report would replace a model, a table of timings, a budget or a device file."""
    call("may_replace", encode(path))


def version() -> str:
    return str(function("version")().decode())


def open_path(path: str | os.PathLike[str]) -> Handle:
    return Handle.made_by("model_open", encode(path), free="model_close")


def open_bytes(data: bytes, name: str) -> Handle:
    model = Handle.made_by("model_open_memory", data, len(data), encode(name), free="model_close")
    model.source = data, name
    return model


@functools.cache
def option_names(command: str) -> frozenset[str]:
    names: list[str] = []
    while info := function("option_at")(command.encode(), len(names)):
        names.append(info[0].decode())
    return frozenset(names)


def ask(command: str, *subject: object, settings: Iterable[Setting] = ()) -> Handle:
    """Runs a command and gives its result. `subject` is what the function takes first."""
    pointer = function("options_new")()
    if not pointer:
        raise MemoryError
    options = Handle(c_void_p(pointer), "options_free")
    for name, text in settings:
        call("options_set", options, encode(name), None if text is None else encode(text))
    return Handle.made_by(command, *subject, options, free="result_free")


def render(result: Handle, format: str) -> str:
    text = c_char_p()
    call("result_text", result, encode(format), byref(text))
    return (text.value or b"").decode(errors="replace")


def ask_json(command: str, *subject: object, settings: Iterable[Setting] = ()) -> Any:
    return json.loads(render(ask(command, *subject, settings=settings), "json"))


def notes(result: Handle) -> list[str]:
    found: list[str] = []
    while (note := function("result_note")(result, len(found))) is not None:
        found.append(note.decode(errors="replace"))
    return found
