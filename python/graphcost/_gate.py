"""check() and diff()."""

import contextlib
from collections.abc import Mapping
from typing import Any

from . import _library
from ._files import as_paths, is_path
from ._options import settings_of
from ._questions import open_for
from ._results import Check, Difference

_OPTIONS_OF_FILES = "config", "base", "init", "max_growth"


def _require_own_budget(options: Mapping[str, Any]) -> None:
    given = [name for name, value in options.items() if value is not None and value is not False]
    for name in _OPTIONS_OF_FILES:
        if name in given:
            raise _library.Error(
                f"{name}= is for model files. Save the model with graphcost.export(), or compare "
                "two models with diff()"
            )
    limits = {name.replace("-", "_") for name in _library.option_names("check")}
    if not any(name in limits and name.startswith(("max_", "target")) for name in given):
        raise _library.Error('there is no budget. Give one, such as max_parameters="25M"')


def check(
    model: Any = None, /, *inputs: Any, kwargs: Mapping[str, Any] | None = None, **options: Any
) -> Check:
    """Holds models to a budget. The result is true if they are within it: `assert check(...)`.

    Give paths, one model of any kind with its examples, or nothing to check graphcost.yaml. The
    keywords are the options of `graphcost check`, such as `max_macs="5G"` or `target="mobile"`.
    """
    if model is not None and not is_path(model) and not isinstance(model, list | tuple):
        _require_own_budget(options)
    # For predict() it searches for a batch, so it would have a module recorded at several.
    latency = {"max_latency": options.pop("max_latency", None)}
    with contextlib.ExitStack() as files:
        paths, given, notes = as_paths("check", model, inputs, kwargs, options, files)
        return Check(
            _library.ask("check", *paths, settings=settings_of({**given, **latency})), notes
        )


def diff(
    old: Any, new: Any, /, *inputs: Any, kwargs: Mapping[str, Any] | None = None, **options: Any
) -> Difference:
    """Shows what changed between two models, each of any kind that analyze() takes.

    Both get the example `inputs`. The keywords are the options of `graphcost diff`.
    """
    before, after = (open_for("diff", each, inputs, kwargs, options) for each in (old, new))
    settings = settings_of({**before.options, **after.options})
    handle = _library.ask("diff", before.handle, after.handle, settings=settings)
    return Difference(handle, before.notes + after.notes)
