"""ONNX's own operator cases, and the models of our tests of control flow and of ONNX Runtime."""

import sys
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "oracle"))

import test_onnx_cases as standard
import test_onnx_contrib as contrib
import test_onnx_flow as flow
from onnx_support import parsed

LARGEST_BYTES = 8192


def models():
    yield from map(standard.as_exported, standard.tensor_cases())
    yield from (contrib.model_and_inputs(*case.values)[0] for case in contrib.CASES)
    texts = [flow.WHILE, *(text for text, _ in [*flow.EXACT.values(), *flow.BOUNDED.values()])]
    yield from map(parsed, texts)
    yield from (parsed(text.replace("float[4,4] x", "float[n,4] x")) for text in texts)


def seeds():
    files = (model.SerializeToString() for model in models())
    return [file for file in files if len(file) <= LARGEST_BYTES]
