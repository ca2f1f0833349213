"""PyTorch's profiler, and its events as operators and kernels."""

import os
from collections import Counter
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from typing import Any

import torch
import torch.autograd.profiler as autograd_profiler
import torch.autograd.profiler_legacy as legacy_profiler
from torch._C._autograd import DeviceType, _profiler_enabled
from torch._C._profiler import RecordScope, _EventType
from torch._library.custom_ops import OPDEFS

from . import cupti, pytorch_work
from .log import warn_once
from .meters import CudaMeter, gpus_in_use
from .trace import UNKNOWN, Tensor, Trace, Work

# Regions of compiled code, and of Python, that hold operators and are none themselves.
_REGIONS = (
    *("autograd::engine::", "Torch-Compiled Region", "TorchDynamo ", "## Call Compiled"),
    *("Pregraph bytecode", "AOTDispatcher "),
)
_LOG_LEVEL = "KINETO_LOG_LEVEL"
_SILENT = "6"  # above every level of Kineto's, the highest being USDT


@contextmanager
def _custom_operators_recorded() -> Iterator[None]:
    """In PyTorch 2.16 they bypass the C++ dispatcher, and so the profiler ("PyObject Dispatcher" in
    torch/_ops.py). This suspends that shortcut, for operators that are defined meanwhile too."""
    overload: Any = torch._ops.OpOverload
    enable = getattr(overload, "_enable_pyobj_dispatch", None)
    if enable is None:
        yield
        return
    operators: list[Any] = [definition._opoverload for definition in list(OPDEFS.values())]
    wanted = {operator: True for operator in operators if operator._is_pyobj_dispatcher_enabled()}

    def enable_later(operator: Any, enabled: bool = True) -> None:
        wanted[operator] = enabled

    overload._enable_pyobj_dispatch = enable_later
    try:
        for operator in list(wanted):
            enable(operator, False)
        yield
    finally:
        overload._enable_pyobj_dispatch = enable
        for operator, enabled in list(wanted.items()):
            enable(operator, enabled)


class Tracer:
    def entry_points(self) -> list[tuple[object, str]]:
        return [
            (autograd_profiler, "_prepare_profiler"),
            (autograd_profiler, "_enable_profiler"),
            (legacy_profiler, "_enable_profiler_legacy"),
        ]

    def is_taken(self) -> bool:
        # A torch.profiler.profile with a schedule is off between its windows, but counts steps.
        return bool(
            _profiler_enabled()
            or autograd_profiler._is_profiler_enabled
            or "ProfilerStep" in autograd_profiler.KinetoStepTracker._step_dict
        )

    def can_start(self, forced: bool) -> bool:
        if not gpus_in_use():
            return True
        if torch.cuda.is_current_stream_capturing():  # stopping a profiler would break the capture
            return False
        if cupti.arrange_teardown() or forced:
            return True
        warn_once(
            "cupti",
            "spans are only timed, unless ensure_profile=True: TEARDOWN_CUPTI is off, as it must "
            "be for CUDA graphs before CUDA 12.6, so a profile would slow the job for good",
        )
        return False

    def _on_used_gpu(self) -> AbstractContextManager[object]:
        """The profiler waits for the current GPU, which would create a context on an unused one."""
        if self._gpus and torch.cuda.current_device() not in self._gpus:
            return torch.cuda.device(self._gpus[0])
        return nullcontext()

    def start(self) -> None:
        self._gpus = gpus_in_use()
        self.synchronize()
        self._profile = autograd_profiler.profile(
            use_device="cuda" if self._gpus else None, use_kineto=True, record_shapes=True
        )
        hush = _LOG_LEVEL not in os.environ  # it is read only once
        if hush:
            os.environ[_LOG_LEVEL] = _SILENT
        try:
            with ExitStack() as undo, self._on_used_gpu():
                undo.enter_context(_custom_operators_recorded())
                self._profile.__enter__()
                self._undo = undo.pop_all()
        finally:
            if hush:
                del os.environ[_LOG_LEVEL]

    def synchronize(self) -> None:
        for index in gpus_in_use():
            CudaMeter(index).synchronize()

    def stop(self, for_another: bool) -> None:
        with self._undo, self._on_used_gpu():
            try:
                if self._gpus and for_another:
                    cupti.pause_teardown()
                elif self._gpus:
                    cupti.arrange_teardown()  # the span may have captured the job's first graph
            finally:
                self._profile.__exit__(None, None, None)

    def read(self) -> Trace | None:
        reader = _Reader(self._profile.kineto_results)
        del self._profile
        trace = reader.read()
        if reader.gpus:
            _name_gpus(trace, reader.gpus)
        elif reader.saw_gpu_tensors:  # their operators' times would pass for a CPU's
            if self._gpus:
                warn_once("kernels", "a profile is left out, as it saw none of the GPU's kernels")
            return None
        return trace


def _name_gpus(trace: Trace, indices: set[int]) -> None:
    """Work on GPUs of several kinds has no one device to be predicted for."""
    from .._local import known_gpu

    gpus = {gpu.name: gpu for gpu in map(torch.cuda.get_device_properties, sorted(indices))}
    trace.gpu = " with ".join(gpus)
    if gpu := gpus.get(trace.gpu):
        trace.gpu_id = known_gpu(gpu.name, gpu.multi_processor_count, gpu.total_memory)


def _operators_in(event: Any) -> list[Any]:
    return [child for child in event.children if child.tag == _EventType.TorchOp]


def _argument(recorded: Any, concrete: Any) -> object:
    """The tree has the tensors and numbers, and the flat list has the lists of numbers."""
    if isinstance(recorded, list):
        return tuple(_argument(item, None) for item in recorded)
    if hasattr(recorded, "sizes"):
        dense = recorded.layout == torch.strided
        dtype = str(recorded.dtype).removeprefix("torch.") if dense else pytorch_work.NOT_DENSE
        return Tensor(dtype, tuple(recorded.sizes))
    if isinstance(concrete, list):
        return tuple(concrete)
    # No cost depends on a rate or an epsilon, and some change with every step.
    return 0.5 if isinstance(recorded, float) and not recorded.is_integer() else recorded


class _Reader:
    def __init__(self, result: Any) -> None:
        self.result = result
        self.trace = Trace(threads=torch.get_num_threads())
        self.device_ns: Counter[int] = Counter()  # by the operator that launched the kernels
        self.gpus: set[int] = set()  # that ran any
        self.saw_gpu_tensors = False
        self.flat: dict[int, Any] = {}
        for event in result.events():
            if event.device_type() == DeviceType.CPU:
                if not event.linked_correlation_id():
                    self.flat.setdefault(event.correlation_id(), event)
            elif not event.is_user_annotation():
                self.device_ns[event.linked_correlation_id()] += event.duration_ns()
                self.gpus.add(event.device_index())
                device = f"cuda:{event.device_index()}"
                self.trace.add_kernel(event.name(), device, event.duration_ns())

    def read(self) -> Trace:
        events = list(self.result.experimental_event_tree())
        while events:
            event = events.pop()
            if event.tag != _EventType.TorchOp:
                continue
            if self._is_operator(event):
                arguments = self._arguments(event)
                device_ns = self._count_kernels(event)
                tensors = [argument for argument in arguments if isinstance(argument, Tensor)]
                work = self._work(event, arguments)
                operator = self.trace.operator(event.name, tensors, work, device_ns > 0)
                operator.add(event.duration_time_ns, device_ns)
            else:
                self._note_compiled_code(event)
                events += event.children
        claimed_ns = sum(operator.device_ns for operator in self.trace.operators.values())
        if rest_ns := max(self.device_ns.total() - claimed_ns, 0):  # CUDA graphs and extensions
            self.trace.operator("(other kernels)", [], UNKNOWN, True).add(0, rest_ns)
        return self.trace

    @staticmethod
    def _is_operator(event: Any) -> bool:
        name = event.name
        return (
            event.extra_fields.scope == RecordScope.FUNCTION
            and not name.startswith(_REGIONS)
            and ("::" in name or not _operators_in(event))
        )

    def _note_compiled_code(self, event: Any) -> None:
        """Generated CPU kernels have no events, so they show as their graph's own time."""
        if event.name.startswith("## Call Compiled"):
            own_ns = event.duration_time_ns - sum(
                op.duration_time_ns for op in _operators_in(event)
            )
            self.trace.operator("(compiled graph)", [], UNKNOWN, False).add(own_ns, 0)

    def _arguments(self, event: Any) -> tuple[object, ...]:
        recorded = event.extra_fields.inputs
        if not (self.gpus or self.saw_gpu_tensors):
            self.saw_gpu_tensors = any(
                hasattr(x, "sizes") and x.device.type == "cuda" for x in recorded
            )
        flat = self.flat.get(event.correlation_id)
        concrete = flat.concrete_inputs() if flat and None in recorded else ()
        if len(concrete) != len(recorded):
            concrete = [None] * len(recorded)
        return tuple(map(_argument, recorded, concrete))

    def _work(self, event: Any, arguments: tuple[object, ...]) -> Work:
        name, inner = event.name, _operators_in(event)
        # Under autocast an operator holds its casts, and itself at the lower precision.
        if pytorch_work.is_composite(name) or any(child.name == name for child in inner):
            parts = tuple(self._work(child, self._arguments(child)) for child in inner)
            return Work(pytorch_work.call_of(name, arguments), parts) if parts else Work()
        return pytorch_work.work_of(name, arguments)

    def _count_kernels(self, event: Any) -> int:
        """The device's time under an operator. On a CPU, the kernels are operators' own times."""
        inner = _operators_in(event)
        if not self.device_ns:
            own_ns = event.duration_time_ns - sum(child.duration_time_ns for child in inner)
            self.trace.add_kernel(event.name, "cpu", own_ns)
        return self.device_ns[event.correlation_id] + sum(map(self._count_kernels, inner))
