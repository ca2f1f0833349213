"""Binds the back end's C half, runner/python/bridge.h."""

import ctypes
import functools
import itertools
import json
import re
from collections.abc import Sequence
from ctypes import POINTER, c_char_p, c_int, c_int64, c_size_t, c_uint32, c_void_p
from typing import Any

from .. import _library
from .engine import BAD_MODEL, NO_MEMORY, Json, Refusal

_HALF = ctypes.CFUNCTYPE(c_void_p, c_char_p)
_LONGEST_MESSAGE = 1500  # a gcost_error holds 2048 bytes, and the core adds to it
_seeds = itertools.count(1)


@functools.cache
def _bridge() -> Any:
    try:
        library = ctypes.CDLL(str(_library.program("libgraphcost-python.so")))
    except OSError as error:
        raise _library.Error(f"the Python back end cannot load its library: {error}") from None
    library.gcost_python_serve.argtypes = _HALF, c_int
    sizes = POINTER(c_int64)
    library.gcost_python_fill.argtypes = c_void_p, c_size_t, c_char_p, sizes, c_int, c_uint32
    return library


def _failure(error: BaseException) -> Json:
    text = str(error).strip()
    if isinstance(error, Refusal):
        status = error.status
    else:
        is_full = isinstance(error, MemoryError) or type(error).__name__ == "OutOfMemoryError"
        status = NO_MEMORY if is_full else BAD_MODEL
        # TorchScript's message is pages of traceback, and then the cause.
        cause = re.split(r"\n(?=(?:builtins\.)?\w+Error: )", text)[-1]
        text = f"{type(error).__name__}: {text}" if cause == text else cause
    readable = text[:_LONGEST_MESSAGE].replace("\0", " ").encode(errors="replace").decode()
    return {"error": readable, "status": status}


def serve(service: object, on_gpu: bool) -> int:
    """Each request calls the method of `service` that it names."""
    reply = ctypes.create_string_buffer(0)

    def answer(text: bytes) -> int:
        nonlocal reply
        try:
            request = json.loads(text)
            found = getattr(service, request.pop("do"))(**request)
        except BaseException as error:  # ctypes would only print it
            found = _failure(error)
        reply = ctypes.create_string_buffer(json.dumps(found).encode())
        return ctypes.addressof(reply)

    return int(_bridge().gcost_python_serve(_HALF(answer), on_gpu))


def fill_weight(address: int, size: int, dtype: str, shape: Sequence[int]) -> None:
    """Fills `size` bytes as every back end does. No two weights come out alike."""
    sizes = (c_int64 * len(shape))(*shape)
    if not _bridge().gcost_python_fill(
        address, size, dtype.encode(), sizes, len(shape), next(_seeds)
    ):
        raise Refusal(f"no synthetic weight can be made of {dtype} with {len(shape)} axes")
