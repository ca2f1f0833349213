"""Predicted memory against the real peak of ONNX Runtime."""

import pytest
from onnx import TensorProto
from onnx_samples import node, save, tensor, weight, weight_free

pytestmark = pytest.mark.usefixtures("ort")


def convolutions(path, **options):
    nodes, weights = [], []
    for i in range(3):
        nodes += [node("Conv", f"h{i} w{i}", f"c{i}"), node("Relu", f"c{i}", f"h{i + 1}")]
        weights.append(weight(f"w{i}", 16, 16, 1, 1))
    nodes.append(node("GlobalAveragePool", "h3", "y"))
    return save(path, nodes, [tensor("h0", [8, 16, 256, 256])], weights, **options)


def embedding(path, **options):
    inputs = [tensor("ids", [4], TensorProto.INT64)]
    return save(
        path, [node("Gather", "w ids", "y")], inputs, [weight("w", 100_000, 256)], **options
    )


def test_the_arena_is_predicted(measure, tmp_path):
    found = measure(convolutions(tmp_path / "m.onnx"))
    assert found["predicted_memory_bytes"] == pytest.approx(found["peak_memory_bytes"], rel=0.2)


def test_rows_of_a_mapped_embedding_count_though_no_call_reads_them(measure, tmp_path):
    found = measure(weight_free(tmp_path / "m.onnx", embedding))
    assert found["peak_memory_bytes"] >= 100_000 * 256 * 4
    assert found["predicted_memory_bytes"] == pytest.approx(found["peak_memory_bytes"], rel=0.2)
