"""What a neural network computes, and what it costs to run.

>>> import graphcost
>>> print(graphcost.analyze("resnet50.onnx"))
>>> print(graphcost.predict(module, example, on="t4"))

Each name is loaded on first use, so importing the package imports no framework.
"""

import sys
from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ._export import export as export
    from ._gate import check as check
    from ._gate import diff as diff
    from ._library import Error as Error
    from ._macs import profile_macs as profile_macs
    from ._measuring import calibrate as calibrate
    from ._measuring import measure as measure
    from ._profile import profile_model as profile_model
    from ._profile_report import LayerProfile as LayerProfile
    from ._profile_report import ProfileReport as ProfileReport
    from ._profiling.memory import GPUMemoryProfiler as GPUMemoryProfiler
    from ._profiling.memory import MemoryProfiler as MemoryProfiler
    from ._profiling.memory import MemoryResult as MemoryResult
    from ._profiling.memory import clear_results as clear_results
    from ._profiling.memory import get_global_profiler as get_global_profiler
    from ._profiling.memory import get_profile_results as get_profile_results
    from ._profiling.memory import get_summary as get_summary
    from ._profiling.memory import profile_context as profile_context
    from ._profiling.memory import profile_function as profile_function
    from ._profiling.memory import set_global_profiler as set_global_profiler
    from ._profiling.memory import start_monitoring as start_monitoring
    from ._profiling.memory import stop_monitoring as stop_monitoring
    from ._profiling.modules import ProfiledModule as ProfiledModule
    from ._profiling.modules import profile_model_training as profile_model_training
    from ._profiling.spans import Span as Span
    from ._profiling.spans import configure as configure
    from ._profiling.spans import flush as flush
    from ._profiling.spans import profile_span as profile_span
    from ._questions import analyze as analyze
    from ._questions import predict as predict
    from ._remote import accelerate as accelerate
    from ._remote import remote_profile as remote_profile
    from ._results import Analysis as Analysis
    from ._results import Calibration as Calibration
    from ._results import Check as Check
    from ._results import Difference as Difference
    from ._results import Measurement as Measurement
    from ._results import Prediction as Prediction
    from ._show import show as show

    __version__: str

_EXPORTS: dict[str, tuple[str, ...]] = {
    "._gate": ("check", "diff"),
    "._export": ("export",),
    "._library": ("Error",),
    "._macs": ("profile_macs",),
    "._measuring": ("calibrate", "measure"),
    "._profile": ("profile_model",),
    "._profile_report": ("LayerProfile", "ProfileReport"),
    "._profiling.memory": (
        "GPUMemoryProfiler",
        "MemoryProfiler",
        "MemoryResult",
        "clear_results",
        "get_global_profiler",
        "get_profile_results",
        "get_summary",
        "profile_context",
        "profile_function",
        "set_global_profiler",
        "start_monitoring",
        "stop_monitoring",
    ),
    "._profiling.modules": ("ProfiledModule", "profile_model_training"),
    "._profiling.spans": ("Span", "configure", "flush", "profile_span"),
    "._questions": ("analyze", "predict"),
    "._remote": ("accelerate", "remote_profile"),
    "._results": ("Analysis", "Calibration", "Check", "Difference", "Measurement", "Prediction"),
    "._show": ("show",),
}
_HOMES = {name: module for module, names in _EXPORTS.items() for name in names}

if not TYPE_CHECKING:
    # `import *` and help() load every name, and that module cannot be loaded without PyTorch.
    _has_torch = sys.modules["torch"] if "torch" in sys.modules else find_spec("torch")
    __all__ = sorted(name for name in _HOMES if _has_torch or _HOMES[name] != "._profiling.modules")

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]

    def __getattr__(name: str) -> Any:
        if name == "__version__":
            return import_module("._library", __name__).version()
        if name not in _HOMES:
            raise AttributeError(f"module 'graphcost' has no attribute '{name}'")
        value = globals()[name] = getattr(import_module(_HOMES[name], __name__), name)
        return value
