"""Has the CPU's ONNX Runtime pass for a GPU build, in which Relu has no GPU kernel.

MOCK_LOG gets what it is asked. With MOCK_BROKEN, its GPU providers cannot start.
"""

import json
import os
from pathlib import Path

import onnxruntime as ort

CPU, CUDA = "CPUExecutionProvider", "CUDAExecutionProvider"


def log(*entry):
    with open(os.environ["MOCK_LOG"], "a") as file:
        print(json.dumps(entry), file=file)


class Binding(ort.IOBinding):
    def bind_input(self, name, device, *rest):
        log("input", device)
        super().bind_input(name, "cpu", *rest)

    def bind_output(self, name, device, *rest):
        log("output", device)
        super().bind_output(name, "cpu", *rest)

    def synchronize_outputs(self):
        log("wait")


class Session(ort.InferenceSession):
    def __init__(self, path, options, providers):
        log("providers", providers)
        self.names = [CPU] if "MOCK_BROKEN" in os.environ else [name for name, _ in providers]
        options.graph_optimization_level = ort.GraphOptimizationLevel.ORT_DISABLE_ALL
        super().__init__(path, options, [CPU])

    def get_providers(self):
        return self.names

    def io_binding(self):
        return Binding(self)

    def run(self, *arguments):
        raise AssertionError("this copies the inputs at each call")

    def end_profiling(self):
        """Each convolution launches two kernels of 500 us, and each other node one of 1 us."""
        path, events = Path(super().end_profiling()), []
        for event in json.loads(path.read_text()):
            events.append(event)
            op = event["args"].get("op_name")
            if event["name"].endswith("_kernel_time") and op != "Relu":
                event["args"]["provider"] = self.names[0]
                kernel = {"cat": "Kernel", "name": "k", "args": {"parent_name": event["name"]}}
                events += [kernel | {"dur": 500}] * 2 if op == "Conv" else [kernel | {"dur": 1}]
        path.write_text(json.dumps(events))
        return str(path)


def from_numpy(array, device, index, real=ort.OrtValue.ortvalue_from_numpy):
    log("copy", device)
    return real(array)


ort.InferenceSession = Session
ort.OrtValue.ortvalue_from_numpy = from_numpy
ort.get_available_providers = lambda: ["TensorrtExecutionProvider", CUDA, CPU]
ort.preload_dlls = lambda: None
