"""A header for each layout of quantized weights."""

import json
import sys
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "weights"))

from weight_files import LAYOUTS, safetensors_header


def seeds() -> list[bytes]:
    layers = [{f"a.fc.{name}": part for name, part in parts.items()} for parts in LAYOUTS.values()]
    return [json.dumps(safetensors_header(tensors)[0]).encode() for tensors in layers]
