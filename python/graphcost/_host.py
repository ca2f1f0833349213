"""This machine's CPU as a device file, so that the second that probing takes is spent once."""

import functools
import os
import platform
import re
import tempfile
import zlib

from . import _library


def kind() -> str:
    """Differs between machines, and between the sets of cores that a process may be given."""
    with open("/proc/cpuinfo", "rb") as cpuinfo:
        model = re.findall(rb"^(?:model|flags|CPU part|Features).*", cpuinfo.read(4096), re.M)[:3]
    description = f"{platform.machine()} {model} {len(os.sched_getaffinity(0))}"
    return f"cpu-{zlib.crc32(description.encode()):08x}"


@functools.cache
def device_text(kind: str) -> str:
    """Probes the CPU, the first time that the process is on this `kind`."""
    return _library.render(_library.ask("devices", settings=[("on", "here")]), "yaml")


@functools.cache
def _nameless_file(text: str) -> str:
    """Its path. It lasts as long as the process, and its forks."""
    with tempfile.TemporaryFile("w") as file:
        file.write(text)
        return f"/proc/self/fd/{os.dup(file.fileno())}"


def probed(target: str) -> str:
    """A device file in place of "here", which the library would probe for each question."""
    try:
        return _nameless_file(device_text(kind())) if target == "here" else target
    except OSError:
        return target
