"""The start of each built-in hardware file, the manual's examples, and each style of YAML."""

import re
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BLOCK = "# é\ncalibrations:\n  t4:  # a\n    tensorrt:\n      runtime_version: |\n        b\n"


def seeds():
    yield BLOCK.encode()
    yield ("\ufeff---\n" + BLOCK).replace("\n", "\r\n").encode()
    yield b'{"calibrations": {t4: {tensorrt: {rows: 1, # a\n timed_on: [{models: 1}]}, any: ~,}}}'
    yield b"calibrations:\n  <<: {t4: &a {any: {}}}\n  l4: *a\n"
    for path in sorted(ROOT.glob("hwdb/*/*.yaml")):
        yield b"".join(path.read_bytes().splitlines(keepends=True)[:40])
    for page in ROOT.glob("docs/hardware.md"):
        yield from re.findall(rb"```yaml\n(.*?)```", page.read_bytes(), re.DOTALL)
