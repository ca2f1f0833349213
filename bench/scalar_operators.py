#!/usr/bin/env python3
"""Times the operators that ONNX Runtime does not vectorize on a CPU, in cycles for each element.

    scalar_operators.py GHZ

GHZ is this CPU's clock. The figures are those of `scalar_operators` in
hwdb/runtimes/onnxruntime.yaml, and of two priors in hwdb/coefficients/cpu.def. Each is on one
thread, less the time of a like operator that is vectorized.
"""

import sys
import time
from typing import Any

import numpy as np
import onnxruntime
from onnx import TensorProto, helper, numpy_helper

RANDOM = np.random.default_rng(0)
IMAGE = RANDOM.normal(size=(1, 64, 128, 128)).astype(np.float32)
NO_REGION, DOUBLING = np.zeros(0, np.float32), np.array([1, 1, 2, 2], np.float32)
MAPS = ("Softplus", "Mish", "Sin", "Cos", "Log", "Atan", "Elu", "Selu")


def seconds(op: str, x: Any, *constants: Any, opset: int = 20, **attributes: Any) -> float:
    weights = [numpy_helper.from_array(each, f"c{i}") for i, each in enumerate(constants)]
    node = helper.make_node(op, ["x", *(each.name for each in weights)], ["y"], **attributes)
    dtype = TensorProto.UINT8 if x.dtype == np.uint8 else TensorProto.FLOAT
    inputs = [helper.make_tensor_value_info("x", dtype, x.shape)]
    graph = helper.make_graph(
        [node], op, inputs, [helper.make_empty_tensor_value_info("y")], weights
    )
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", opset)], ir_version=9)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(model.SerializeToString(), options)
    times = []
    for _ in range(15):
        start = time.thread_time()
        session.run(None, {"x": x})
        times.append(time.thread_time() - start)
    return min(times)


def main() -> None:
    hertz = float(sys.argv[1]) * 1e9

    def show(name: str, slow: float, fast: float, elements: int) -> None:
        print(f"{name}: {(slow - fast) * hertz / elements:.1f}")

    plain = seconds("Relu", IMAGE)
    for op in MAPS:
        show(op, seconds(op, abs(IMAGE) if op == "Log" else IMAGE), plain, IMAGE.size)
    show("LRN", seconds("LRN", IMAGE, size=5), plain, IMAGE.size)
    grid = RANDOM.uniform(-1, 1, (1, 128, 128, 2)).astype(np.float32)
    resized = seconds("Resize", IMAGE[..., :64, :64], NO_REGION, DOUBLING, mode="linear")
    show("GridSample", seconds("GridSample", IMAGE, grid), resized, IMAGE.size)
    pool: dict[str, Any] = {"kernel_shape": [3, 3], "pads": [1] * 4}
    new, old = (seconds("AveragePool", IMAGE, opset=opset, **pool) for opset in (19, 17))
    show("AveragePool-19, for each tap", new, old, 9 * IMAGE.size)

    for shape in (1, 21, 256, 256), (1, 16, 4, 8400):
        scores = RANDOM.normal(size=shape).astype(np.float32)
        last = seconds("Softmax", np.moveaxis(scores, 1, -1).copy())
        show(f"cross_softmax, {shape}", seconds("Softmax", scores, axis=1), last, scores.size)

    signal = RANDOM.integers(0, 255, (1, 128, 3000), np.uint8)
    taps = RANDOM.integers(0, 255, (128, 128, 11), np.uint8)
    line = seconds("ConvInteger", signal, taps, pads=[5, 5])
    plane = seconds("ConvInteger", signal[:, :, None], taps[:, :, None], pads=[0, 5, 0, 5])
    show("any_rank_unfold", line, plane, 11 * signal.size)


if __name__ == "__main__":
    main()
