"""ONNX Runtime with its default options, on its CPU, CUDA or TensorRT execution provider."""

import json
import math
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any, ClassVar

import numpy as np
import onnxruntime

from .engine import Input, Job, Json, Refusal

CPU, CUDA, TENSORRT = (f"{name}ExecutionProvider" for name in ("CPU", "CUDA", "Tensorrt"))
Providers = list[tuple[str, dict[str, str]]]

_NODE_SUFFIX = "_kernel_time"  # of a node's event in a profile
_OPTIMIZED_GRAPH = "optimized.onnx"  # ORT_OPTIMIZED_GRAPH
_ERRORS_ONLY = 3
_MOST_SHAPE_BYTES = 64  # eight int64 sizes
# What NumPy has no type for: bfloat16, and floats and integers of 8 bits or fewer.
_FOREIGN_TYPES = ("bfloat16", "float8", "float4", "int4", "int2")


def _is_foreign(type_name: str) -> bool:
    return any(name in type_name for name in _FOREIGN_TYPES)


def _array_of(given: Input) -> Any:
    """A type that NumPy lacks is held as unsigned integers of its width."""
    if given.dtype == "string":
        return np.full(given.shape, "", dtype=object)
    width = math.ceil(given.size / max(math.prod(given.shape), 1)) or 1
    array = np.zeros(given.shape, f"u{width}" if _is_foreign(given.dtype) else given.dtype)
    given.copy_to(array.ctypes.data)
    return array


def _bound_call(session: Any, feeds: list[tuple[Input, Any]], device: str) -> Callable[[], None]:
    """The inputs are copied to the device now, and the outputs stay there."""
    binding, values = session.io_binding(), []
    for given, array in feeds:
        value = onnxruntime.OrtValue.ortvalue_from_numpy(array, device, 0)
        values.append(value)
        element = given.onnx_type if _is_foreign(given.dtype) else array.dtype.type
        binding.bind_input(given.name, device, 0, element, given.shape, value.data_ptr())
    for output in session.get_outputs():
        binding.bind_output(output.name, device, 0)
    binding.synchronize_inputs()

    def call(held: object = values) -> None:  # the binding has only their addresses
        session.run_with_iobinding(binding)
        binding.synchronize_outputs()

    return call


def _events_of(session: Any) -> list[Json]:
    """Ends the profiling. The session then runs as any other."""
    return list(json.loads(Path(session.end_profiling()).read_bytes()))


def fallback_notes(events: list[Json], wanted: str) -> list[str]:
    """Names the operators of one run that another provider than `wanted` ran."""
    places = {CPU: "the host's CPU, with copies to and from the GPU", CUDA: "the CUDA provider"}
    fallen: dict[str, Counter[str]] = {}
    for event in events:
        about = event.get("args", {})
        if not event["name"].endswith(_NODE_SUFFIX) or about["provider"] == wanted:
            continue
        # It keeps arithmetic on shapes on the host by choice, and that copies no tensor.
        sizes = about.get("activation_size", 0), about.get("output_size", 0)
        is_shape = about["provider"] == CPU and max(map(int, sizes)) <= _MOST_SHAPE_BYTES
        if not is_shape and not about["op_name"].startswith("Memcpy"):
            fallen.setdefault(about["provider"], Counter())[about["op_name"]] += 1
    return [
        f"{counts.total()} operator{'s' * (counts.total() > 1)} fell back to "
        f"{places.get(provider, provider)}: "
        f"{', '.join(f'{op} ({count})' for op, count in counts.most_common())}."
        for provider, counts in fallen.items()
    ]


def with_device_times(events: list[Json]) -> list[Json]:
    """A GPU node's own event times only its launch. Its kernels' events follow it."""
    if not any(event.get("cat") == "Kernel" for event in events):
        raise Refusal("this build of ONNX Runtime does not record the GPU's kernels")
    node: Json = {}
    for event in events:
        if event.get("cat") == "Kernel":
            if node.get("name") == event["args"].get("parent_name", ""):
                node["dur"] += event["dur"]
        elif event["name"].endswith(_NODE_SUFFIX) and event["args"]["provider"] != CPU:
            node = event
            node["dur"] = 0
    return [event for event in events if event.get("cat") != "Kernel"]


class _Session:
    is_synthetic = False  # the C half supplies the weights

    def __init__(self, engine: "OnnxRuntime", job: Job) -> None:
        self._engine, self._threads = engine, job.threads
        self._providers = engine.providers(job)
        self._feeds = [(given, _array_of(given)) for given in job.inputs]
        self.notes: list[str] = []
        options = engine.options(job.threads)
        if not engine.on_gpu:
            _, self._call = self._open(job.path, options)
            return
        options.enable_profiling, options.profile_file_prefix = True, f"{job.folder}/profile"
        session, self._call = self._open(job.path, options)
        self._call()
        self.notes += fallback_notes(_events_of(session), self._providers[0][0])

    def _open(self, path: str | None, options: Any) -> tuple[Any, Callable[[], object]]:
        session = onnxruntime.InferenceSession(path, options, self._providers)
        session.disable_fallback()
        # It only warns of a provider that cannot start, and goes on with the next.
        if (wanted := self._providers[0][0]) not in session.get_providers():
            raise Refusal(
                f"ONNX Runtime cannot start its {wanted}, and would run on "
                f"{session.get_providers()[0]}. Install the NVIDIA libraries that this release "
                "needs; a session that you make in Python prints which one is missing"
            )
        types = [each.type for each in (*session.get_inputs(), *session.get_outputs())]
        is_bindable = all(each.startswith("tensor(") and "string" not in each for each in types)
        if is_bindable and (self._engine.on_gpu or any(map(_is_foreign, types))):
            device = "cuda" if self._engine.on_gpu else "cpu"
            return session, _bound_call(session, self._feeds, device)
        if self._engine.on_gpu:
            self.notes.append(
                "The time includes copying the inputs and outputs, since ONNX Runtime binds only "
                "tensors of numbers to a GPU."
            )
        feeds = {given.name: array for given, array in self._feeds}
        return session, lambda: session.run(None, feeds)

    def run(self) -> float:
        start_s = time.perf_counter()
        self._call()
        return time.perf_counter() - start_s

    def peak_device_bytes(self) -> int:
        return 0  # it does not tell Python

    def profile(self, runs: int, nodes: list[Json], path: str | None, folder: str) -> Json:
        """In a session of its own, since the profiler slows small kernels."""
        if self._providers[0][0] == TENSORRT:
            raise Refusal("ONNX Runtime sees a TensorRT engine as one kernel")
        options = self._engine.options(self._threads)
        options.enable_profiling, options.profile_file_prefix = True, f"{folder}/profile"
        options.optimized_model_filepath = f"{folder}/{_OPTIMIZED_GRAPH}"
        options.add_session_config_entry(  # a protobuf holds 2 GiB at most
            "session.optimized_model_external_initializers_file_name", "optimized.weights"
        )
        session, call = self._open(path, options)
        for _ in range(1 + runs):
            call()
        events = _events_of(session)
        return {"events": with_device_times(events) if self._engine.on_gpu else events}


class OnnxRuntime:
    takes_onnx = True
    _GPU_PROVIDER = CUDA
    # The provider's options for each precision that it can give a float32 file.
    _GPU_PRECISIONS: ClassVar[dict[str, dict[str, str]]] = {"fp32": {}, "tf32": {}}

    def __init__(self, on_gpu: bool) -> None:
        self.on_gpu = on_gpu
        self.version = f"ONNX Runtime {onnxruntime.__version__}"
        self._pool_threads = 0
        if on_gpu and self._GPU_PROVIDER not in onnxruntime.get_available_providers():
            raise Refusal(f"the {self.version} in Python has no {self._GPU_PROVIDER}")
        if on_gpu and hasattr(onnxruntime, "preload_dlls"):  # from 1.21: NVIDIA's pip packages
            onnxruntime.preload_dlls()

    def providers(self, job: Job) -> Providers:
        precisions = self._GPU_PRECISIONS if self.on_gpu and not job.has_halves else {}
        if job.channels_last or job.precision not in ("stored", *precisions):
            raise Refusal(
                "ONNX Runtime runs this file as it is stored. In place of --precision or "
                "--channels-last, convert the model and measure that"
            )
        chosen = {self._GPU_PROVIDER: precisions.get(job.precision, {})}
        return [*(chosen | {CUDA: {}}).items(), (CPU, {})] if self.on_gpu else [(CPU, {})]

    def options(self, threads: int) -> Any:
        """Sessions share one pool of threads where the release allows it. With a pool each, those
        of an idle session would spin on the cores that the next one is being timed on."""
        options = onnxruntime.SessionOptions()
        options.log_severity_level = _ERRORS_ONLY
        if not hasattr(onnxruntime, "set_global_thread_pool_sizes"):
            options.intra_op_num_threads = threads
            options.add_session_config_entry("session.force_spinning_stop", "1")
            return options
        if threads != self._pool_threads:  # it refuses a second count
            onnxruntime.set_global_thread_pool_sizes(threads, 1)
            self._pool_threads = threads
        options.use_per_session_threads = False
        return options

    def load(self, job: Job) -> _Session:
        return _Session(self, job)


class TensorRT(OnnxRuntime):
    _GPU_PROVIDER = TENSORRT
    _GPU_PRECISIONS: ClassVar[dict[str, dict[str, str]]] = {
        "fp32": {},
        "tf32": {},
        "fp16": {"trt_fp16_enable": "True"},
        "bf16": {"trt_bf16_enable": "True"},
    }

    def __init__(self, on_gpu: bool) -> None:
        super().__init__(on_gpu)
        self.version = f"TensorRT in {self.version}"
