"""A runtime holds every synthetic weight, as it would real ones, and not one of each shape."""

import pytest
from onnx_samples import node, save, tensor, weight, weight_free

LAYERS, WIDTH = 48, 512
WEIGHT_BYTES = LAYERS * WIDTH * WIDTH * 4


def stack(path, **options):
    nodes = [node("MatMul", f"h{i} w{i}", f"h{i + 1}") for i in range(LAYERS)]
    weights = [weight(f"w{i}", WIDTH, WIDTH) for i in range(LAYERS)]
    return save(path, nodes, [tensor("h0", [1, WIDTH])], weights, **options)


@pytest.mark.usefixtures("ort")
def test_onnx_runtime_holds_every_layer_of_a_weight_free_file(measure, tmp_path):
    found = measure(weight_free(tmp_path / "m.onnx", stack))
    assert "synthetic weights" in found["notes"]
    assert found["peak_memory_bytes"] >= WEIGHT_BYTES


@pytest.mark.usefixtures("ort")
def test_another_host_holds_every_layer_of_a_file_that_was_sent_without_them(
    measure, hosts, tmp_path
):
    found = measure(stack(tmp_path / "m.onnx"), "--host", "near", env=hosts.env)
    assert found["peak_memory_bytes"] >= WEIGHT_BYTES
