"""Has Kineto detach CUPTI after a profile. While it is attached, every launch is slower.

Kineto does that only if TEARDOWN_CUPTI is 1. It reads the variable again on a thread of its own and
at the next profile, so the variable stays set.
"""

import os
import sys

import torch
import torch._utils_internal
from torch.torch_version import TorchVersion

_TEARDOWN = "TEARDOWN_CUPTI"
_GUARD = "DISABLE_CUPTI_LAZY_REINIT"  # PyTorch sets it wherever it turns teardown off
_DEFAULT_POOL = (0, 0)

_paused = False


def _has_cuda_graphs() -> bool:
    inductor = sys.modules.get("torch._inductor.config")
    if inductor and inductor.triton.cudagraphs:
        return True
    if torch.cuda.get_allocator_backend() != "native":
        return True  # there is no telling
    # A graph, however it was captured, keeps its tensors in a pool of its own.
    segments = torch.cuda.memory_snapshot()
    return any(tuple(segment["segment_pool_id"]) != _DEFAULT_POOL for segment in segments)


def _graphs_survive_teardown() -> bool:
    """By the rule of torch.profiler's start_trace(), which the autograd profiler skips."""
    allows = getattr(
        torch._utils_internal, "profiler_allow_cudagraph_cupti_lazy_reinit_cuda12", lambda: False
    )
    return TorchVersion(torch.version.cuda) >= "12.6" and allows()


def arrange_teardown() -> bool:
    """Whether the job will be as fast after a profile as before."""
    global _paused
    if not torch.version.cuda:  # ROCm
        return True
    if not _graphs_survive_teardown() and _has_cuda_graphs():
        os.environ.update({_GUARD: "1", _TEARDOWN: "0"})
    elif _paused and _GUARD not in os.environ:
        os.environ[_TEARDOWN], _paused = "1", False
    return os.environ.setdefault(_TEARDOWN, "1") == "1"


def pause_teardown() -> None:
    """Teardown is asynchronous, and would take the kernels from a profile that begins next."""
    global _paused
    if os.environ.get(_TEARDOWN) == "1":
        os.environ[_TEARDOWN], _paused = "0", True
