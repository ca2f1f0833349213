"""Headers of a known architecture and of an unknown one, in both byte orders."""

import sys
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "weights"))

from weight_files import gguf_header, small_llama


def seeds() -> list[bytes]:
    metadata, shapes = small_llama()
    tensors, end = [], 0
    for name, shape in shapes.items():
        tensors.append((name, shape, 2 if len(shape) == 2 else 0, end))
        end += 48 << 10
    novel = {"general.alignment": 32, "split.count": 1, "list": ["a", "b"], "flags": [True]}
    return [
        gguf_header(metadata, tensors),
        *(gguf_header(novel, tensors[:2], order) for order in "<>"),
    ]
