"""Usage: seeds.py TARGET FOLDER. Writes a fuzzer's first inputs, made from the project's own files.

A target's seeds come from `seeds()` in seeds_TARGET.py or, where they are plain files, from FILES.
"""

import hashlib
import importlib
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
FILES = {
    "budget": ["graphcost.yaml"],
}


def seeds_of(target):
    for pattern in FILES.get(target, []):
        yield from (path.read_bytes() for path in ROOT.glob(pattern))
    if Path(__file__).with_name(f"seeds_{target}.py").exists():
        yield from importlib.import_module(f"seeds_{target}").seeds()


if __name__ == "__main__":
    target, folder = sys.argv[1:]
    for seed in seeds_of(target):
        Path(folder, hashlib.sha1(seed).hexdigest()).write_bytes(seed)
