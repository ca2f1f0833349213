"""Memory in use and its high-water mark, as the kernel and PyTorch's CUDA allocator keep them."""

import ctypes
import sys
from collections.abc import Callable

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
        self.index = index
        self._cuda = sys.modules["torch"].cuda

    def read(self) -> tuple[int, int]:
        if not _has_context(self.index):
            return 0, 0
        allocated = self._cuda.memory_stats_as_nested_dict(self.index)["allocated_bytes"]["all"]
        return allocated["current"], allocated["peak"]

    def reset(self) -> None:
        if _has_context(self.index):
            self._cuda.reset_peak_memory_stats(self.index)

    def synchronize(self) -> None:
        if _has_context(self.index) and not self._cuda.is_current_stream_capturing():
            self._cuda.synchronize(self.index)


def before_each_cuda_reset(notice: Callable[[CudaMeter], object]) -> None:
    """Tells `notice` whenever PyTorch is about to forget a GPU's peak, at anyone's request."""
    native = sys.modules["torch"]._C
    original = native._cuda_resetPeakMemoryStats
    if getattr(original, "__module__", None) == __name__:
        return

    def reset(index: int) -> None:
        notice(CudaMeter(index))
        original(index)

    native._cuda_resetPeakMemoryStats = reset


class TensorFlowMeter:
    """The bytes that TensorFlow's allocator holds on one GPU."""

    def __init__(self, index: int) -> None:
        self.name = f"GPU:{index}"

    def read(self) -> tuple[int, int]:
        info = sys.modules["tensorflow"].config.experimental.get_memory_info(self.name)
        return info["current"], info["peak"]


Meter = CpuMeter | CudaMeter


def _cuda_is_active() -> bool:
    is_initialized = getattr(sys.modules.get("torch.cuda"), "is_initialized", None)
    return bool(is_initialized and is_initialized())


def _has_context(index: int) -> bool:
    return _cuda_is_active() and sys.modules["torch"]._C._cuda_hasPrimaryContext(index)


def gpus_in_use() -> list[int]:
    """Those on which the process has a CUDA context, whichever PyTorch takes as the current one."""
    count = sys.modules["torch"].cuda.device_count() if _cuda_is_active() else 0
    return list(filter(_has_context, range(count)))


def meters_in_use() -> list[Meter | TensorFlowMeter]:
    meters: list[Meter | TensorFlowMeter] = [CpuMeter(), *map(CudaMeter, gpus_in_use())]
    context = getattr(sys.modules.get("tensorflow.python.eager.context"), "_context", None)
    if context and context._initialized:
        meters += map(TensorFlowMeter, range(context.num_gpus()))
    return meters


def meters_for(device: object) -> list[Meter]:
    """All that `device` may turn out to mean, since a block may be the first to use a GPU.

    "cuda" is the GPUs that the job uses. So is None, or else the CPU if it uses none.
    """
    if device is None:
        cuda = sys.modules.get("torch.cuda")
        gpus = meters_for("cuda") if cuda and cuda.is_available() else []
        return gpus if gpus and gpus_in_use() else [CpuMeter(), *gpus]
    kind, _, index = (f"cuda:{device}" if isinstance(device, int) else str(device)).partition(":")
    if kind == "cpu":
        return [CpuMeter()]
    if kind != "cuda" or not (index.isdecimal() or not index):
        raise ValueError(f"memory is measured on 'cpu' or 'cuda', not on {device!r}")
    import torch

    count = torch.cuda.device_count()
    if int(index or 0) >= count:
        raise ValueError(
            f"cannot measure memory on {device!r}: PyTorch finds {count} CUDA devices. "
            "Pass device='cpu', or no device"
        )
    return list(map(CudaMeter, [int(index)] if index else range(count)))


def used_among(meters: list[Meter]) -> list[Meter]:
    """The GPUs that the job has used by now, or else the first meter."""
    used: list[Meter] = [m for m in meters if isinstance(m, CudaMeter) and _has_context(m.index)]
    return used or meters[:1]
