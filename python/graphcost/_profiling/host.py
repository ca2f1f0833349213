"""A device file for the CPU that runs the job. Measuring it takes a second, so the file is kept."""

import json
import os
import platform
import re
import zlib
from pathlib import Path

from .costs import ask
from .files import write_whole


def device_file(folder: Path) -> Path:
    """Machines of different kinds may share a home folder, so each kind has its own."""
    with open("/proc/cpuinfo", "rb") as cpuinfo:
        model = re.findall(rb"^(?:model|flags|CPU part|Features).*", cpuinfo.read(4096), re.M)[:3]
    kind = f"{platform.machine()} {model} {len(os.sched_getaffinity(0))}"
    return folder / f"cpu-{zlib.crc32(kind.encode()):08x}.yaml"


def measure(path: Path) -> None:
    cpu = ask("devices", settings=(("on", "here"),))["devices"][0]
    sheet = {
        "name": cpu["name"],
        "kind": "cpu",
        "vendor": cpu["vendor"],
        "units": cpu["units"],
        "peak": {math: f"{peak:.0f} FLOPS" for math, peak in cpu["peak_flops"].items() if peak},
        "bandwidth": f"{cpu['bandwidth_bytes_per_second']:.0f} B/s",
        "cache": cpu["cache_bytes"] and f"{cpu['cache_bytes']} B",
        "notes": cpu["notes"],
    }
    devices = {cpu["id"]: {key: value for key, value in sheet.items() if value}}
    path.parent.mkdir(parents=True, exist_ok=True)
    write_whole(path, json.dumps({"version": 1, "devices": devices}, indent=1) + "\n")
