"""What a profiler saw during one span, in terms that no framework owns."""

from dataclasses import dataclass, field
from typing import NamedTuple


class Tensor(NamedTuple):
    dtype: str
    shape: tuple[int, ...]


class Call(NamedTuple):
    """A PyTorch operator at given arguments, which the C library can cost."""

    operator: str  # "aten::mm"
    arguments: tuple[object, ...]  # tensors, numbers, text, None and tuples of those
    keywords: tuple[tuple[str, object], ...] = ()
    results: int = 1
    gradients: tuple[int, ...] = ()  # if any, the work is these arguments' gradients


class Update(NamedTuple):
    """An optimizer's kernel for one parameter."""

    optimizer: str  # as --optimizer names it
    parameter: Tensor


class Work(NamedTuple):
    """What an operator did: a call, or parts. With neither, nothing; see also `UNKNOWN`."""

    call: Call | Update | None = None  # used if there are no parts, or one of them has no cost
    parts: tuple["Work", ...] = ()
    opaque: str | None = None  # the name of an operator that no call describes


UNKNOWN = Work(opaque="")
NO_MACS = Work(opaque="aten::clone")  # and an unknown time


@dataclass
class Operator:
    """All calls of one operator at the same arguments."""

    name: str
    inputs: str
    work: Work
    on_gpu: bool
    calls: int = 0
    host_ns: int = 0
    device_ns: int = 0
    measured_ns: int = 0

    def add(self, host_ns: int, device_ns: int) -> None:
        self.calls += 1
        self.host_ns += host_ns
        self.device_ns += device_ns
        self.measured_ns += max(host_ns, device_ns)  # launches overlap kernels


@dataclass
class Trace:
    threads: int
    gpu: str | None = None  # its name, if any kernel ran on one
    gpu_id: str | None = None  # in the hardware database
    operators: dict[tuple[str, str, Work, bool], Operator] = field(default_factory=dict)
    kernels: dict[tuple[str, str], list[int]] = field(default_factory=dict)  # calls, nanoseconds

    def operator(self, name: str, inputs: list[Tensor], work: Work, on_gpu: bool) -> Operator:
        text = ", ".join("x".join(map(str, tensor.shape)) for tensor in inputs[:4] if tensor.shape)
        key = (name, text, work, on_gpu)
        return self.operators.get(key) or self.operators.setdefault(key, Operator(*key))

    def add_kernel(self, name: str, device: str, duration_ns: int) -> None:
        kernel = self.kernels.setdefault((name, device), [0, 0])
        kernel[0] += 1
        kernel[1] += duration_ns
