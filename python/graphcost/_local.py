"""Names the device that PyTorch is using, as a target to predict on."""

import ctypes
import functools
from typing import Any

import torch

from . import _library


@functools.cache
def known_gpu(name: str, multiprocessors: int, memory_bytes: int) -> str | None:
    """The id of the built-in device that a GPU is, if there is one."""
    found = ctypes.create_string_buffer(64)
    _library.call(
        "identify_gpu", _library.encode(name), multiprocessors, memory_bytes, found, len(found)
    )
    return found.value.decode() or None


def local_target(device: torch.device) -> dict[str, Any]:
    """predict()'s options for this machine's CPU, or for one of its GPUs."""
    if device.type == "cpu":
        return {"on": "here", "threads": torch.get_num_threads()}
    gpu = torch.cuda.get_device_properties(device)
    return {"on": known_gpu(gpu.name, gpu.multi_processor_count, gpu.total_memory) or "here-cuda"}
