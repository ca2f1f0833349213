"""A runtime that cannot run a model has no latency for it, however generous the budget."""

import json

import numpy as np
import pytest
from gate_support import convolution, lines, mlp, model_of
from onnx import TensorProto, helper, numpy_helper

TENSORRT = "--on", "t4", "--runtime", "tensorrt"
REASON = "tensorrt has no DynamicQuantizeLinear on a GPU"


def dynamically_quantized():
    """mlp(4, 8)'s product as ONNX Runtime's quantize_dynamic() writes it."""
    nodes = [
        helper.make_node("DynamicQuantizeLinear", ["x"], ["q", "scale", "zero"]),
        helper.make_node("MatMulInteger", ["q", "w", "zero"], ["sum"]),
        helper.make_node("Cast", ["sum"], ["y"], to=TensorProto.FLOAT),
    ]
    weight = numpy_helper.from_array(np.ones((4, 8), np.int8), "w")
    return model_of(nodes, ["batch", 4], "y", [weight])


@pytest.mark.parametrize("budget", ["--max-latency=10s", "--max-price=1e6", "--target=mobile"])
def test_no_budget_passes(project, budget):
    project.save("m.onnx", dynamically_quantized())
    assert f"m.onnx cannot run on t4: {REASON}" in project.refusal("m.onnx", *TENSORRT, budget)


def test_another_target_that_runs_does_not_excuse_it(project):
    project.save("m.onnx", convolution())
    project.budget(
        "path: m.onnx, device: t4, runtime: torch-eager, precision: [fp32, int8], "
        "budget: {latency: 10s}"
    )
    assert "no int8 convolution" in project.refusal()


def test_init_writes_no_budget_for_it(project):
    project.save("m.onnx", dynamically_quantized())
    assert REASON in project.refusal("--init", *TENSORRT)
    assert not project.place("graphcost.yaml").exists()


def test_a_measured_latency_stands_and_no_layer_is_blamed(project):
    project.save("m.onnx", dynamically_quantized())
    result = project.check("m.onnx", *TENSORRT, "--target=mobile", "--measured", "latency=1ms")
    assert (result["passed"], result["bottlenecks"]) == (True, [])
    assert any(REASON in note for note in result["notes"])


def test_the_change_that_cures_it_is_judged_by_the_fixed_budget(project):
    project.save("m.onnx", dynamically_quantized())
    project.commit()
    project.save("m.onnx", mlp(4, 8))
    flags = "m.onnx", *TENSORRT, "--base", "HEAD", "--max-growth", "latency=1000%"
    assert "Give it a fixed budget on latency" in project.refusal(*flags)
    result = project.check(*flags, "--max-latency", "10s")
    assert (result["passed"], result["models"][0]["skipped"]) == (True, ["growth.latency"])
    assert "old" not in lines(result)["latency"]
    assert not project.check(*flags, "--max-latency", "1ns")["passed"]


def test_a_diff_gives_no_time_for_the_side_that_cannot_run(project):
    project.save("old.onnx", mlp(4, 8))
    project.save("new.onnx", dynamically_quantized())
    result = json.loads(
        project.run("diff", "old.onnx", "new.onnx", *TENSORRT, "--format=json").stdout
    )
    (line,) = result["predictions"]
    assert line["old"]["latency_ms"] > 0
    assert line["new"]["latency_ms"] is line["change"]["latency_ms"] is None
    assert {row["new"]["latency_ms"] for row in result["rows"]} == {None}
    assert f"The new model cannot run on t4: {REASON}." in result["notes"]

    done = project.run("diff", "new.onnx", "new.onnx", *TENSORRT)
    assert (done.returncode, REASON in done.stderr) == (2, True)
