"""Writes Python values as the text of command-line options. The library checks them."""

import os
from collections.abc import Iterable, Iterator, Mapping
from numbers import Integral
from typing import Any

from ._host import probed
from ._library import Setting

_REPEATED = {"dim", "shape", "dtype", "value", "assume"}
_PRECISIONS = {"torch.float32": "fp32", "torch.float16": "fp16", "torch.bfloat16": "bf16"}


def _is_list(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | Mapping)


def is_one_shape(value: object) -> bool:
    return isinstance(value, list | tuple) and all(isinstance(size, Integral) for size in value)


def _text(option: str, value: Any) -> str:
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    if _is_list(value):
        return ("x" if option == "shape" else ",").join(_text(option, item) for item in value)
    text = str(value)
    if option == "on":
        return ",".join(map(probed, text.split(",")))
    if option == "precision":
        text = _PRECISIONS.get(text, text)
    return text.removeprefix("torch.") if option in ("dtype", "precision") else text


def _texts(option: str, value: Any) -> Iterator[str | None]:
    if value is True:
        yield None
    elif isinstance(value, Mapping):
        sign = ":" if option == "shape" else "="
        yield from (f"{key}{sign}{_text(option, item)}" for key, item in value.items())
    elif option in _REPEATED and _is_list(value):
        items = list(value)
        is_one = option == "shape" and is_one_shape(items)
        yield from (_text(option, item) for item in ([items] if is_one else items))
    else:
        yield _text(option, value)


def flag_of(keyword: str) -> str:
    return keyword.removesuffix("_").replace("_", "-")  # `from_` is --from


def settings_of(options: Mapping[str, Any]) -> list[Setting]:
    """`dim={"batch": [1, 8]}, channels_last=True` is `--dim batch=1,8 --channels-last`."""
    return [
        (flag_of(keyword), text)
        for keyword, value in options.items()
        if value is not None and value is not False
        for text in _texts(keyword, value)
    ]
