"""Names the device that PyTorch is using, as a target to predict on."""

import functools
import re
from typing import Any

import torch

from . import _library

# CUDA reports less memory than is fitted, by what ECC and the driver keep.
_LEAST_MEMORY_SHARE = 0.85


def _words(name: str) -> set[str]:
    return set(re.findall(r"[a-z0-9]+", name.lower()))


@functools.cache
def known_gpu(name: str, multiprocessors: int, memory_bytes: int) -> str | None:
    """The id of the GPU of that model and size. Vendors' names alone are ambiguous."""
    words = _words(name)
    matches = [
        (len(words & _words(f"{device['id']} {device['name']}")), device["id"])
        for device in _library.ask_json("devices")["devices"]
        if device["kind"] == "gpu"
        and device["units"] == multiprocessors
        and _LEAST_MEMORY_SHARE < memory_bytes / (device["memory_bytes"] or 1) < 1.1
        and next((w for w in device["id"].split("-") if re.search(r"\d", w)), "") in words
    ]
    return str(max(matches)[1]) if matches else None


def local_target(device: torch.device) -> dict[str, Any]:
    """predict()'s options for this machine's CPU, or for one of its GPUs."""
    if device.type == "cpu":
        return {"on": "here", "threads": torch.get_num_threads()}
    gpu = torch.cuda.get_device_properties(device)
    return {"on": known_gpu(gpu.name, gpu.multi_processor_count, gpu.total_memory) or "here-cuda"}
