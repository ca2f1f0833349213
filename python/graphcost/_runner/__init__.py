"""The back end of `measure` and `calibrate` that runs the frameworks installed beside it.

It is a child process, started as `graphcost-python ENGINE cpu|cuda`. runner/python/bridge.h
describes its other half, which is in C.
"""

import json
import signal
import sys
from importlib import import_module
from typing import Any, NoReturn

from .. import _library
from . import bridge
from .engine import UNSUPPORTED, Engine, Job, Json, Refusal, Session
from .gpu import find_gpu

# The `engine` of a runtime's YAML: its framework, and the module and class that drive that.
_ENGINES = {
    "onnxruntime": ("onnxruntime", ".ort", "OnnxRuntime"),
    "tensorrt": ("onnxruntime", ".ort", "TensorRT"),
    "torch-eager": ("torch", ".pytorch", "Eager"),
    "torch-compile": ("torch", ".pytorch", "Compiled"),
}
_DRIVER = "driver"  # runs nothing, and names the GPU


class _Service:
    def __init__(self, name: str, on_gpu: bool) -> None:
        self._name, self._on_gpu = name, on_gpu
        self._sessions: list[Session] = []

    def greet(self) -> Json:
        # First, since that takes no time and a framework's import takes seconds.
        gpu = find_gpu().name if self._on_gpu else ""
        if self._name == _DRIVER:
            return {"device": gpu}
        if self._name not in _ENGINES:
            raise Refusal(f"the Python back end has no engine '{self._name}'")
        framework, module, name = _ENGINES[self._name]
        try:
            import_module(framework)
        except (ImportError, OSError) as error:
            raise Refusal(f"{sys.executable} cannot import {framework}: {error}") from error
        self._engine: Engine = getattr(import_module(module, __name__), name)(self._on_gpu)
        takes_onnx = self._engine.takes_onnx
        return {"version": self._engine.version, "device": gpu, "takes_onnx": takes_onnx}

    def sheet(self) -> Json:
        return {"sheet": find_gpu().sheet()}

    def load(self, job: Json, folder: str) -> Json:
        session = self._engine.load(Job.of({**job, "folder": folder}))
        self._sessions.append(session)
        id = len(self._sessions) - 1
        return {"id": id, "notes": session.notes, "is_synthetic": session.is_synthetic}

    def run(self, id: int) -> Json:
        return {"seconds": self._sessions[id].run()}

    def peak(self, id: int) -> Json:
        return {"bytes": self._sessions[id].peak_device_bytes()}

    def profile(self, id: int, **request: Any) -> Json:
        return self._sessions[id].profile(**request)


def main() -> NoReturn:
    if len(sys.argv) != 3:
        print(
            "This is one of graphcost's back ends. `graphcost measure` starts it.", file=sys.stderr
        )
        sys.exit(2)
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # an exception could not cross the C half
    on_gpu = sys.argv[2] == "cuda"
    try:
        status = bridge.serve(_Service(sys.argv[1], on_gpu), on_gpu)
    except _library.Error as error:
        print(json.dumps({"error": str(error), "status": UNSUPPORTED}), flush=True)
        status = 2
    sys.exit(status)
