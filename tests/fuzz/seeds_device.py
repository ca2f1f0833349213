"""The start of each built-in hardware file, and the examples in the manual."""

import re
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def seeds():
    for path in sorted(ROOT.glob("hwdb/*/*.yaml")):
        yield b"".join(path.read_bytes().splitlines(keepends=True)[:40])
    for page in ROOT.glob("docs/hardware.md"):
        yield from re.findall(rb"```yaml\n(.*?)```", page.read_bytes(), re.DOTALL)
