"""`measure` on ONNX Runtime. Nothing here depends on how fast the machine is."""

import csv
import io
import os

import numpy as np
import onnx
import pytest
from onnx import TensorProto, helper
from onnx_samples import constant, node, residual_block, save, tensor, weight, weight_free

pytestmark = pytest.mark.usefixtures("ort")


@pytest.fixture
def block(tmp_path):
    return residual_block(tmp_path / "block.onnx")


def test_a_measurement_stands_beside_its_prediction(graphcost, measure, block):
    found = measure(block, "--batch", 3, "--runs", 20)
    flags = ["--on", "epyc-7763", "--threads", 1, "--batch", 3]
    (predicted,) = graphcost.json("predict", block, *flags)["predictions"]
    assert found["predicted_ms"] == pytest.approx(predicted["latency_ms"], rel=1e-4)
    assert 0 < found["min_ms"] <= found["measured_ms"] <= found["p95_ms"]
    ratio = found["predicted_ms"] / found["measured_ms"]
    assert 1 + found["prediction_error"] == pytest.approx(ratio, rel=1e-3)
    assert (found["runs"], found["threads"], found["runtime"]) == (20, 1, "onnxruntime")
    assert "synthetic" not in found["notes"]


def test_with_no_flags_it_probes_the_cpu_and_shows_progress(graphcost, block):
    done = graphcost("measure", block)
    assert done.returncode == 0, done.stderr
    for text in (
        "Measured",
        "p95",
        "Predicted",
        "graphcost calibrate",
        "Peak memory",
        "ONNX Runtime 1.",
    ):
        assert text in done.stdout
    assert "%] timing" in done.stderr


def test_peak_memory_holds_the_activations_that_a_given_value_makes(measure, tmp_path):
    nodes = [node("Expand", "x shape", "wide"), node("ReduceSum", "wide", "y")]
    inputs = [tensor("x", [1, 1000]), tensor("shape", [2], TensorProto.INT64)]
    path = save(tmp_path / "m.onnx", nodes, inputs)
    assert 100e6 <= measure(path, "--value", "shape=25000,1000")["peak_memory_bytes"] < 400e6


@pytest.mark.parametrize("named", [True, False])
def test_fused_kernels_name_their_nodes(measure, block, named):
    model = onnx.load(block)
    for each in model.graph.node:
        each.name = each.name if named else ""
    onnx.save(model, block)
    found = measure(block, "--by", "node")
    fused = [[name.lower() for name in k["nodes"]] for k in found["kernels"] if k["nodes"]]
    assert fused[0] == ["conv1", "relu1"]
    assert fused[1][0] == "conv2"
    names = ["conv1", "relu1", "conv2", "add", "relu2", "reshape", "softmax"]
    assert [name for kernel in fused for name in kernel] == names


def test_an_idiom_is_one_kernel(measure, tmp_path):
    nodes = [
        node("Div", "x root", "div"),
        node("Erf", "div", "erf"),
        node("Add", "erf one", "add"),
        node("Mul", "x add", "mul"),
        node("Mul", "mul half", "gelu"),
        node("Neg", "gelu", "neg"),
    ]
    numbers = {"root": 2**0.5, "one": 1, "half": 0.5}
    constants = [constant(name, value, np.float32) for name, value in numbers.items()]
    path = save(tmp_path / "m.onnx", nodes, [tensor("x", [8, 64])], constants)
    kernels = measure(path, "--by", "node")["kernels"]
    assert [(k["op"], k["nodes"]) for k in kernels] == [
        ("Gelu", ["DIV", "ERF", "ADD", "MUL", "GELU"]),
        ("Neg", ["NEG"]),
    ]


@pytest.mark.parametrize("named", [True, False])
def test_a_linear_layer_is_timed_in_its_product_and_not_in_a_reshape(measure, tmp_path, named):
    nodes = [node("MatMul", "x w", "product"), node("Add", "product b", "sum")]
    for each in nodes:
        each.name = each.name if named else ""
    weights = [weight("w", 64, 32), weight("b", 32)]
    path = save(tmp_path / "m.onnx", nodes, [tensor("x", [1, 8, 64])], weights)
    working = [k for k in measure(path, "--by", "node")["kernels"] if k["macs"]]
    assert [k["macs"] for k in working] == [8 * 64 * 32]
    assert working[0]["op"] in ("Gemm", "MatMul")


def test_expanded_and_rebuilt_operators_keep_their_nodes(measure, tmp_path):
    nodes = [
        node("HardSwish", "x", "swish"),
        node("QuantizeLinear", "swish scale zero", "q"),
        node("QLinearConv", "q scale zero w scale zero scale zero", "conv"),
        node("DequantizeLinear", "conv scale zero", "dq"),
    ]
    grid = [constant("scale", 0.5, np.float32), constant("zero", 0, np.uint8)]
    weights = [*grid, constant("w", np.ones((8, 8, 3, 3)), np.uint8)]
    path = save(tmp_path / "m.onnx", nodes, [tensor("x", [1, 8, 8, 8])], weights)
    found = {k["op"]: k["nodes"] for k in measure(path, "--by", "node")["kernels"]}
    assert [found["HardSigmoid"], found["Mul"]] == [["SWISH"], ["SWISH"]]
    assert found["QLinearConv"][0] == "CONV"


@pytest.mark.parametrize("rows", [["--by", "node"], ["--by", "op"], ["--top", "1"]])
def test_rows_sum_to_the_totals(measure, block, rows):
    found = measure(block, *rows)
    for key in "measured_ms", "predicted_ms":
        assert sum(row[key] for row in found["rows"]) == pytest.approx(found[key], rel=1e-4)


def test_csv_has_the_rows(graphcost, block):
    done = graphcost("measure", block, "--runs", 2, "--by", "node", "--format", "csv")
    first = next(csv.DictReader(io.StringIO(done.stdout)))
    assert (first["name"], first["nodes"]) == ("CONV1", "CONV1 RELU1")


def test_a_weight_free_file_runs_and_leaves_nothing_behind(measure, tmp_path):
    scratch = tmp_path / "scratch"
    scratch.mkdir()
    path = weight_free(tmp_path / "m.onnx")
    found = measure(path, "--by", "op", env=os.environ | {"TMPDIR": str(scratch)})
    assert "synthetic weights" in found["notes"]
    assert not list(scratch.iterdir())


def looped(path, **options):
    body = helper.make_graph(
        [node("MatMul", "h w", "next"), node("Identity", "go", "more")],
        "body",
        [tensor("i", [], TensorProto.INT64), tensor("go", [], TensorProto.BOOL), tensor("h")],
        [tensor("more", [], TensorProto.BOOL), tensor("next")],
        [weight("w", 64, 64)],
    )
    nodes = [node("Relu", "x", "relu"), node("Loop", "trips yes relu", "loop", body=body)]
    constants = [constant("trips", 5), constant("yes", True, bool)]
    return save(path, nodes, [tensor("x", [4, 64])], constants, **options)


def test_a_loop_gets_synthetic_weights_and_is_one_kernel(measure, tmp_path):
    found = measure(weight_free(tmp_path / "m.onnx", looped), "--by", "node")
    assert [kernel["nodes"] for kernel in found["kernels"]] == [["RELU"], ["LOOP"]]
    assert found["kernels"][1]["predicted_ms"] > 0


def test_indices_are_valid_in_a_table_of_one_row(measure, tmp_path):
    nodes, ids = [node("Gather", "table ids", "rows")], tensor("ids", [4], TensorProto.INT64)
    path = save(tmp_path / "m.onnx", nodes, [ids], [weight("table", 1, 8)])
    assert measure(path)["measured_ms"] > 0


def test_tokens_differ_so_that_a_router_would_spread_them(measure, tmp_path):
    """Equal tokens have one distinct value, and a Gather of the tenth fails."""
    nodes = [
        node("Gather", "table ids", "rows"),
        node("Unique", "ids", "distinct"),
        node("Gather", "distinct tenth", "y"),
    ]
    outputs = [tensor("rows"), tensor("y", kind=TensorProto.INT64)]
    stored = [weight("table", 100, 32), constant("tenth", 9)]
    path = save(
        tmp_path / "m.onnx", nodes, [tensor("ids", [64], TensorProto.INT64)], stored, outputs
    )
    assert measure(path)["measured_ms"] > 0


def test_an_operator_that_only_the_runtime_knows_is_measured_and_not_predicted(measure, tmp_path):
    sample = node("SampleOp", "x", "y", domain="com.microsoft")
    path = save(tmp_path / "m.onnx", [sample], [tensor("x", [4])])
    model = onnx.load(path)
    model.opset_import.append(helper.make_opsetid("com.microsoft", 1))
    onnx.save(model, path)
    found = measure(path)
    assert (found["measured_ms"] > 0, found["predicted_ms"]) == (True, None)


def test_a_model_that_will_not_fit_is_refused(graphcost, block):
    assert "will not fit in memory" in graphcost.refusal("measure", block, "--batch", "1B")


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--runtime", "torch-eager"], "torch-eager cannot run"),
        (["--runtime", "tensorrt"], "no back end runs tensorrt on a CPU"),
        (["--runtime", "onnxruntime,torch-eager"], "takes one value"),
        (["--precision", "fp16"], "as it is stored"),
        (["--on", "t4"], "give --device cuda"),
        (["--on", "rpi4,rpi5"], "one for each of --host"),
        (["--runs", "0"], "less than 1"),
    ],
)
def test_refusals(graphcost, block, flags, message):
    assert message in graphcost.refusal("measure", block, *flags)


def test_files_that_no_back_end_can_be_given(graphcost, block, samples):
    exported = samples / "mobilenet_v2.pt2"
    assert "libtorch cannot run" in graphcost.refusal("measure", exported, "--backend", "libtorch")
    assert "by onnxruntime or python" in graphcost.refusal("measure", block, "--backend", "tvm")
    with block.open("rb") as file:
        assert "save it to one" in graphcost.refusal("measure", "-", stdin=file)
