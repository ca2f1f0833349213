"""What a neural network computes, and what it costs to run.

>>> import graphcost
>>> print(graphcost.analyze("resnet50.onnx"))
>>> print(graphcost.predict(module, example, on="t4"))

Each name is loaded on first use, so importing the package imports no framework.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ._library import Error as Error
    from ._questions import analyze as analyze
    from ._questions import predict as predict
    from ._results import Analysis as Analysis
    from ._results import Prediction as Prediction

_EXPORTS: dict[str, tuple[str, ...]] = {
    "._library": ("Error",),
    "._questions": ("analyze", "predict"),
    "._results": ("Analysis", "Prediction"),
}
_HOMES = {name: module for module, names in _EXPORTS.items() for name in names}

__all__ = sorted(_HOMES)

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name not in _HOMES:
            raise AttributeError(f"module 'graphcost' has no attribute '{name}'")
        value = globals()[name] = getattr(import_module(_HOMES[name], __name__), name)
        return value


def __dir__() -> list[str]:
    return sorted({*globals(), *_HOMES})
