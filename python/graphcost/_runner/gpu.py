"""The first NVIDIA GPU, as its driver describes it. That needs no framework and no toolkit."""

import ctypes
import functools
from ctypes import byref, c_int, c_size_t
from dataclasses import dataclass

from .engine import Json, Refusal

_MULTIPROCESSOR_COUNT = 16  # a CUdevice_attribute of cuda.h


@dataclass(frozen=True)
class Gpu:
    name: str
    multiprocessors: int
    memory_bytes: int

    def sheet(self) -> Json:
        """Enough to find it among the built-in devices."""
        sizes = {"units": self.multiprocessors, "memory_bytes": self.memory_bytes}
        return {"name": self.name, "vendor": "nvidia", **sizes}


@functools.cache
def find_gpu() -> Gpu:
    try:
        driver = ctypes.CDLL("libcuda.so.1")
    except OSError as error:
        raise Refusal(f"Python finds no NVIDIA driver ({error})") from None

    def call(function: str, *arguments: object) -> None:
        if code := driver[function](*arguments):
            raise Refusal(f"Python finds no usable GPU ({function} gives CUDA error {code})")

    device, count, memory = c_int(), c_int(), c_size_t()
    name = ctypes.create_string_buffer(256)
    call("cuInit", 0)
    call("cuDeviceGet", byref(device), 0)
    call("cuDeviceGetName", name, len(name), device)
    call("cuDeviceGetAttribute", byref(count), _MULTIPROCESSOR_COUNT, device)
    call("cuDeviceTotalMem_v2", byref(memory), device)
    return Gpu(name.value.decode(errors="replace"), count.value, memory.value)
