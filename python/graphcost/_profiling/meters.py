"""Memory in use and its high-water mark, as the kernel and PyTorch's CUDA allocator keep them."""

import ctypes
import sys
from typing import Any

_libc = ctypes.CDLL(None)


class CpuMeter:
    """The process's resident memory, which the kernel follows at every fault and unmapping."""

    name = "cpu"

    def read(self) -> tuple[int, int]:
        """Bytes in use, and the most since the last reset."""
        with open("/proc/self/status", "rb", buffering=0) as file:
            status = file.readall()
        used, peak = (
            int(status[status.index(key) + len(key) :].split(None, 1)[0]) * 1024
            for key in (b"\nVmRSS:", b"\nVmHWM:")
        )
        return used, max(used, peak)

    def reset(self) -> None:
        # A block could otherwise reuse freed heap that is still resident, and seem to need nothing.
        if hasattr(_libc, "malloc_trim"):
            _libc.malloc_trim(ctypes.c_size_t(0))
        with open("/proc/self/clear_refs", "wb", buffering=0) as file:
            file.write(b"5")

    def synchronize(self) -> None:
        pass


class CudaMeter:
    """The bytes that tensors hold on one device. It never creates a CUDA context."""

    def __init__(self, index: int) -> None:
        self.name = f"cuda:{index}"
        self._index = index
        self._cuda = sys.modules["torch"].cuda

    def read(self) -> tuple[int, int]:
        if not self._cuda.is_initialized():
            return 0, 0
        allocated = self._cuda.memory_stats_as_nested_dict(self._index)["allocated_bytes"]["all"]
        return allocated["current"], allocated["peak"]

    def reset(self) -> None:
        if self._cuda.is_initialized():
            self._cuda.reset_peak_memory_stats(self._index)

    def synchronize(self) -> None:
        if self._cuda.is_initialized() and not self._cuda.is_current_stream_capturing():
            self._cuda.synchronize(self._index)


class TensorFlowMeter:
    """The bytes that TensorFlow's allocator holds on its first GPU."""

    name = "GPU:0"

    def read(self) -> tuple[int, int]:
        info = sys.modules["tensorflow"].config.experimental.get_memory_info(self.name)
        return info["current"], info["peak"]


Meter = CpuMeter | CudaMeter


def active_cuda() -> Any:
    """torch.cuda if the job has begun to use it, or else None."""
    cuda = sys.modules.get("torch.cuda")
    return cuda if hasattr(cuda, "is_initialized") and cuda.is_initialized() else None  # type: ignore[union-attr]


def meters_in_use() -> list[Meter | TensorFlowMeter]:
    meters: list[Meter | TensorFlowMeter] = [CpuMeter()]
    if cuda := active_cuda():
        meters.append(CudaMeter(cuda.current_device()))
    context = getattr(sys.modules.get("tensorflow.python.eager.context"), "_context", None)
    if context and context._initialized and context.num_gpus():
        meters.append(TensorFlowMeter())
    return meters


def meter_for(device: object) -> Meter:
    """None is the current CUDA device if PyTorch is imported and has one, and otherwise the CPU."""
    if device is None:
        cuda = sys.modules.get("torch.cuda")
        device = "cuda" if cuda and cuda.is_available() else "cpu"
    kind, _, index = (f"cuda:{device}" if isinstance(device, int) else str(device)).partition(":")
    if kind == "cpu":
        return CpuMeter()
    if kind != "cuda" or not (index.isdecimal() or not index):
        raise ValueError(f"memory is measured on 'cpu' or 'cuda', not on {device!r}")
    import torch

    count = torch.cuda.device_count()
    if int(index or 0) >= count:
        raise ValueError(
            f"cannot measure memory on {device!r}: PyTorch finds {count} CUDA devices. "
            "Pass device='cpu', or no device"
        )
    return CudaMeter(int(index) if index else torch.cuda.current_device() if active_cuda() else 0)
