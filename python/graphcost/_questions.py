"""analyze() and predict()."""

import dataclasses
import difflib
import inspect
from collections.abc import Mapping
from typing import Any

from . import _library
from ._models import INFERENCE_NOTE, Example, Opened, is_a, is_live, open_model
from ._options import flag_of, settings_of
from ._results import Analysis, Prediction

_LEAST_LIKENESS = 0.8
_OPTIONS_OF_SERVING = "rate", "prompt_tokens", "new_tokens"
_STEP_NOTE = (
    "The model is in training mode and computes a loss, so these figures are for a training step. "
    "For inference, give train=False or call eval()."
)


def _holds_tensor(value: object) -> bool:
    if isinstance(value, Mapping):
        value = list(value.values())
    if isinstance(value, list | tuple):
        return any(map(_holds_tensor, value))
    return is_a(value, "torch", "Tensor")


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


def _is_input(model: Any, name: str, value: object) -> bool:
    return hasattr(value, "shape") or _holds_tensor(value) or name in _parameter_names(model)


def _is_option(command: str, model: Any, name: str, value: object) -> bool:
    known = _library.option_names(command)
    if flag_of(name) in known:
        return not _holds_tensor(value)
    if _is_input(model, name, value):
        return False
    # A model that takes any keyword would swallow a misspelt option.
    close = difflib.get_close_matches(flag_of(name), known, 1, _LEAST_LIKENESS)
    # A further word is no slip: `max_new_tokens` is not `new_tokens`.
    is_misspelt = close and not set(close[0].split("-")) < set(name.split("_"))
    if is_live(model) and not is_misspelt and flag_of(name) not in _library.option_names("predict"):
        return False
    hint = f"; did you mean '{close[0].replace('-', '_')}'?" if close else ""
    raise _library.Error(f"{command}() has no option '{name}'{hint}")


def options_for(command: str, keywords: Mapping[str, Any]) -> Mapping[str, Any]:
    """Where there is no model to pass a keyword to."""
    for name, value in keywords.items():
        if not _is_option(command, None, name, value):
            raise _library.Error(f"{command}() takes example inputs only with one model")
    return {name: value for name, value in keywords.items() if value is not None}


def _may_mean_step(command: str, model: Any, options: Mapping[str, Any]) -> bool:
    """Whether it is a module in training mode, and nothing that was asked rules a step out."""
    if not is_live(model) or "train" in options or "train" not in _library.option_names(command):
        return False
    from ._capture.live import is_training

    is_served = any(name in options for name in _OPTIONS_OF_SERVING)
    return is_training(model) and not is_served and "torch" in str(options.get("runtime", "torch"))


def open_for(
    command: str,
    model: Any,
    inputs: tuple[Any, ...],
    kwargs: Mapping[str, Any] | None,
    keywords: Mapping[str, Any],
) -> Opened:
    options, passed = {}, dict(kwargs or {})
    for name, value in keywords.items():
        if not _is_option(command, model, name, value):
            passed[name] = value
        elif value is not None:
            options[name] = value
    if "train" in options and "train" in _parameter_names(model):
        passed.setdefault("train", options["train"])
    example = example_of(model, inputs, passed)
    step = dataclasses.replace(example, trains=True)
    opened = open_model(model, step if options.get("train") else example, options)
    has_loss = opened.has_loss or example.kwargs.get("labels") is not None
    if has_loss and _may_mean_step(command, model, options):
        opened = open_model(model, step, {**options, "train": True})
        opened.notes.append(_STEP_NOTE)
    if loose := [k for k, v in keywords.items() if k in passed and not _is_input(model, k, v)]:
        opened.notes += [
            f"`{name}` is not an option of {command}(), so it was passed to the model."
            for name in loose
        ]
    is_training = any(passed.get(name) is True for name in ("train", "training"))
    if (is_training or has_loss) and not opened.has_loss and not opened.options.get("train"):
        opened.notes.append(INFERENCE_NOTE)
    return opened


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
    opened = open_for("analyze", model, inputs, kwargs, options)
    return Analysis(answer("analyze", opened), opened.notes)


def predict(
    model: Any, /, *inputs: Any, kwargs: Mapping[str, Any] | None = None, **options: Any
) -> Prediction:
    """Predicts a model's latency and price.

    The arguments are those of analyze(), with the options of `graphcost predict`, such as
    `on=["t4", "g5.xlarge"]`, `runtime="tensorrt"` or `precision="fp16"`.
    """
    opened = open_for("predict", model, inputs, kwargs, options)
    return Prediction(answer("predict", opened), opened.notes)
