"""The kernels that the planner expects of ONNX Runtime, against those that it reports."""

import pytest
from onnx_samples import node, residual_block, save, tensor, weight

pytestmark = pytest.mark.usefixtures("ort")


def gated_convolution(path):
    nodes = [
        node("Conv", "x w", "conv"),
        node("Sigmoid", "conv", "gate"),
        node("Mul", "conv gate", "silu"),
        node("Flatten", "silu", "flat"),
        node("Gemm", "flat v b", "gemm"),
        node("Relu", "gemm", "relu"),
    ]
    weights = [weight("w", 32, 16, 1, 1), weight("v", 32 * 8 * 8, 16), weight("b", 16)]
    return save(path, nodes, [tensor("x", [1, 16, 8, 8])], weights)


def joined(node_lists):
    groups = {frozenset(nodes) - {"FLAT", "RESHAPE"} for nodes in node_lists}
    return {group for group in groups if len(group) > 1}


@pytest.mark.parametrize("make", [residual_block, gated_convolution])
def test_the_plan_fuses_the_nodes_that_the_runtime_does(graphcost, measure, tmp_path, make):
    path = make(tmp_path / "m.onnx")
    flags = ["--on", "epyc-7763", "--threads", 1, "--explain"]
    (predicted,) = graphcost.json("predict", path, *flags)["predictions"]
    reported = joined(kernel["nodes"] for kernel in measure(path, "--by", "node")["kernels"])
    assert len(reported) == 2
    alike = predicted["explanation"]["kernels"]
    assert joined(nodes for kernels in alike for nodes in kernels["nodes"]) == reported
