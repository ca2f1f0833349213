"""analyze() and predict()."""

import inspect
from collections.abc import Mapping
from typing import Any

from . import _library
from ._models import Example, Opened, is_live, open_model
from ._options import flag_of, settings_of
from ._results import Analysis, Prediction


def _holds_array(value: object) -> bool:
    if isinstance(value, Mapping):
        value = list(value.values())
    if isinstance(value, list | tuple):
        return any(map(_holds_array, value))
    return hasattr(value, "shape") and hasattr(value, "device") and hasattr(value, "dim")


def _parameter_names(model: Any) -> set[str]:
    try:
        return set(inspect.signature(getattr(model, "forward", model)).parameters)
    except (TypeError, ValueError):  # a built-in or compiled function
        return set()


def example_of(model: Any, inputs: tuple[Any, ...], keywords: Mapping[str, Any]) -> Example:
    """One tuple is the arguments. One mapping is keywords, if the model has such parameters."""
    if len(inputs) == 1 and type(inputs[0]) is tuple:
        inputs = inputs[0]
    elif len(inputs) == 1 and isinstance(inputs[0], Mapping) and is_live(model):
        names = _parameter_names(model)
        if not names.isdisjoint(inputs[0]) or names <= {"args", "kwargs"}:
            return Example((), {**inputs[0], **keywords})
    return Example(inputs, dict(keywords))


def _open(
    command: str,
    model: Any,
    inputs: tuple[Any, ...],
    kwargs: Mapping[str, Any] | None,
    keywords: Mapping[str, Any],
) -> Opened:
    options, passed = {}, dict(kwargs or {})
    for name, value in keywords.items():
        if is_live(model):
            is_option = flag_of(name) in _library.option_names(command) and not _holds_array(value)
        else:
            is_option = not hasattr(value, "shape") or flag_of(name) in ("batch", "shape")
        (options if is_option else passed)[name] = value
    options = {name: value for name, value in options.items() if value is not None}
    return open_model(model, example_of(model, inputs, passed), options)


def answer(command: str, opened: Opened) -> _library.Handle:
    return _library.ask(command, opened.handle, settings=settings_of(opened.options))


def analyze(
    model: Any, /, *inputs: Any, kwargs: Mapping[str, Any] | None = None, **options: Any
) -> Analysis:
    """Counts a model's MACs, parameters and memory.

    `model` is a path, an onnx.ModelProto, an ExportedProgram, a script module, or a PyTorch module
    or function with example `inputs`. A keyword is an option of `graphcost analyze`, such as
    `by="op"` or `dim={"batch": 8}`. Any other goes to the model, as do those in `kwargs`.
    """
    opened = _open("analyze", model, inputs, kwargs, options)
    return Analysis(answer("analyze", opened), opened.notes)


def predict(
    model: Any, /, *inputs: Any, kwargs: Mapping[str, Any] | None = None, **options: Any
) -> Prediction:
    """Predicts a model's latency and price.

    The arguments are those of analyze(), with the options of `graphcost predict`, such as
    `on=["t4", "g5.xlarge"]`, `runtime="tensorrt"` or `precision="fp16"`.
    """
    opened = _open("predict", model, inputs, kwargs, options)
    return Prediction(answer("predict", opened), opened.notes)
