"""show(): the version, and what is installed beside it."""

import shutil
from importlib import metadata

from . import _library

_BACK_ENDS = {
    "cpu": "probes of this CPU",
    "onnxruntime": "measures ONNX files",
    "libtorch": "measures TorchScript files",
    "cuda": "replays kernel plans on NVIDIA GPUs",
}


def _installed(package: str) -> str:
    try:
        return metadata.version(package)
    except metadata.PackageNotFoundError:
        return "absent"


def show() -> None:
    """Prints the version, and which back ends and optional packages are present."""
    print(f"graphcost {_library.version()}\n\nBack ends")
    for name, purpose in _BACK_ENDS.items():
        beside = _library.program(f"graphcost-{name}")
        state = "present" if shutil.which(beside) or shutil.which(beside.name) else "absent"
        print(f"  {name:<12} {state:<8} {purpose}")
    state = "present" if _library.program("libgraphcost-python.so").exists() else "absent"
    print(f"  {'python':<12} {state:<8} measures with the torch and onnxruntime below")
    print("\nOptional packages")
    for package in "torch", "onnxruntime", "onnxruntime-gpu", "onnx", "pandas":
        print(f"  {package:<12} {_installed(package)}")
