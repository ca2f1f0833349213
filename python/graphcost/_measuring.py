"""measure() and calibrate(), which run models in a back end's process."""

import contextlib
import os
import sys
from collections.abc import Mapping
from typing import Any

from . import _library
from ._files import as_paths, path_of
from ._models import Opened, is_a, is_live
from ._options import settings_of
from ._questions import answer, open_for
from ._results import Calibration, Measurement

_RECORDED_NOTE = (
    "What was timed is the model's operators, as one call ran them. The Python between them is not "
    "in the time."
)


def _defaults(model: Any, inputs: tuple[Any, ...], options: Mapping[str, Any]) -> dict[str, Any]:
    """This interpreter's frameworks; and a module's own device and runtime."""
    weights = model.parameters() if is_a(model, "torch.nn", "Module") else ()
    tensors = *inputs, *options.values(), *weights
    on_gpu = any(is_a(each, "torch", "Tensor") and each.is_cuda for each in tensors)
    return {
        "python": sys.executable or None,
        "device": "cuda" if on_gpu else None,
        "runtime": "torch-compile" if hasattr(model, "_orig_mod") else None,
    }


def measure_opened(opened: Opened) -> Measurement:
    with path_of(opened) as path:
        model = _library.open_path(path) if path else opened.handle
        return Measurement(answer("measure", Opened(model, opened.options)), opened.notes)


def measure(
    model: Any, /, *inputs: Any, kwargs: Mapping[str, Any] | None = None, **options: Any
) -> Measurement:
    """Times a model, and predicts its time beside that.

    The arguments are those of analyze(), with the options of `graphcost measure`, such as
    `runtime="torch-compile"`, `device="cuda"`, `threads=1` or `by="op"`. A module is recorded, and
    its operators run in another process on synthetic weights.
    """
    opened = open_for("measure", model, inputs, kwargs, options)
    opened.options = {**_defaults(model, inputs, options), **opened.options}
    if is_live(model) and not is_a(model, "torch.jit", "ScriptModule"):
        opened.notes.append(_RECORDED_NOTE)
    return measure_opened(opened)


def calibrate(
    model: Any = None,
    /,
    *inputs: Any,
    out: str | os.PathLike[str] | None = None,
    kwargs: Mapping[str, Any] | None = None,
    **options: Any,
) -> Calibration:
    """Times a generated suite on this machine, and fits a device file to it.

    The keywords are the options of `graphcost calibrate`; `--from` is `from_=`. Your own models are
    timed too, and weigh most: several paths, or one model of any kind with its examples. `out`
    names the device file to make or add to.
    """
    with contextlib.ExitStack() as files:
        paths, given, notes = as_paths("calibrate", model, inputs, kwargs, options, files)
        if not given.get("from_"):
            given = {**_defaults(model, inputs, options), **given}
        device_file = None if out is None else _library.encode(out)
        handle = _library.ask("calibrate_models", *paths, device_file, settings=settings_of(given))
    result = Calibration(handle, notes)
    if out is not None:
        try:
            result.save(out)
        except _library.Error as error:
            text = result.render("yaml")  # minutes of timing are not to be lost
            raise _library.Error(
                f"{error}\nThe device file was not saved. It is:\n{text}"
            ) from None
    return result
