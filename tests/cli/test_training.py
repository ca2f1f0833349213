"""--train on small ONNX graphs, with figures from arithmetic."""

import csv
import io
import json
import re
import shlex

import numpy as np
import pytest

onnx = pytest.importorskip("onnx")
helper = onnx.helper

WIDTH, LAYERS = 256, 4
WEIGHTS = LAYERS * WIDTH * WIDTH


def save_mlp(path, layers=LAYERS, between="Relu"):
    nodes, weights, last = [], [], "x"
    for i in range(layers):
        weights.append(onnx.numpy_helper.from_array(np.full((WIDTH, WIDTH), i, "f"), f"w{i}"))
        nodes.append(helper.make_node("MatMul", [last, f"w{i}"], [f"y{i}"], f"product{i}"))
        nodes.append(helper.make_node(between, [f"y{i}"], [last := f"z{i}"], f"map{i}"))
    x = helper.make_tensor_value_info("x", onnx.TensorProto.FLOAT, ["batch", WIDTH])
    y = helper.make_tensor_value_info(last, onnx.TensorProto.FLOAT, None)
    onnx.save(helper.make_model(helper.make_graph(nodes, "mlp", [x], [y], weights)), path)
    return path


@pytest.fixture
def mlp(tmp_path):
    return save_mlp(tmp_path / "mlp.onnx")


def training(graphcost, *arguments):
    return graphcost.json("analyze", *arguments, "--train")["training"]


def test_the_input_gets_no_gradient(graphcost, mlp):
    answer = graphcost.json("analyze", mlp, "--train", "--batch", 8, "--by", "node")
    layer = 8 * WIDTH * WIDTH
    assert answer["totals"]["macs"] == (3 * LAYERS - 1) * layer
    products = [row["phases"] for row in answer["rows"] if row["type"] == "MatMul"]
    assert [row["backward"]["macs"] for row in products] == [layer] + [2 * layer] * (LAYERS - 1)
    assert all(row["optimizer"]["flops"] > 0 for row in products)
    assert sum(answer["training"]["peak_parts"].values()) == answer["training"]["peak_bytes"]
    table = graphcost("analyze", mlp, "--train", "--batch", 8, "--format", "csv").stdout
    rows = list(csv.DictReader(io.StringIO(table)))
    assert sum(int(row["forward_macs"]) for row in rows) == LAYERS * layer


@pytest.mark.parametrize(
    ("flags", "weights", "gradients", "state"),
    [
        (["--optimizer", "adamw-fused"], 4, 4, 8),
        (["--optimizer", "adamw", "--device", "cuda"], 4, 4, 12),  # and foreach's square roots
        (["--optimizer", "adamw-8bit"], 4, 4, 2 + 2 * 4 / 256),
        (["--optimizer", "none"], 4, 4, 0),
        (["--optimizer", "lion", "--precision", "bf16"], 2, 2, 2),
        (["--optimizer", "lion", "--precision", "amp-bf16"], 4, 4, 4),
        (["--optimizer", "lion", "--gpus", 4], 4, 8, 4),  # and the buckets
        (["--optimizer", "lion", "--gpus", 4, "--shard"], 1, None, 1),
    ],
)
def test_bytes_for_each_parameter(graphcost, mlp, flags, weights, gradients, state):
    parts = training(graphcost, mlp, *flags)["largest_parts"]
    assert (parts["weights"], parts["optimizer"]) == (weights * WEIGHTS, state * WEIGHTS)
    if gradients:  # autocast also holds one layer's gradient in half precision
        assert 0 <= parts["gradients"] - gradients * WEIGHTS <= 2 * WIDTH * WIDTH


def test_lora_on_4_bit_weights(graphcost, mlp):
    step = training(graphcost, mlp, "--lora", 8, "--precision", "int4")
    adapters = LAYERS * 2 * 8 * WIDTH
    assert step["trainable_parameters"] == adapters
    assert step["largest_parts"]["weights"] == WEIGHTS * 18 // 32 + 4 * adapters
    assert step["largest_parts"]["weight_copies"] == 2 * WIDTH * WIDTH  # one layer at a time


@pytest.mark.parametrize(("operator", "kind"), [("Mystery", "operator"), ("Det", "gradient")])
def test_a_missing_gradient_is_named(graphcost, tmp_path, operator, kind):
    path = save_mlp(tmp_path / "odd.onnx", 1, operator)
    answer = graphcost.json("analyze", path, "--train", "--batch", WIDTH)
    assert answer["totals"]["macs"] is None
    assert answer["training"]["peak_bytes"] is None
    assert [(gap["kind"], gap["op"]) for gap in answer["gaps"]] == [(kind, operator)]


def test_folded_batch_norms_are_noted(graphcost, samples, tmp_path):
    shapes = {"w": (4, 4, 1, 1), "b": (4,)}
    weights = [onnx.numpy_helper.from_array(np.ones(shapes[name], "f"), name) for name in shapes]
    nodes = [helper.make_node("Conv", [x, "w", "b"], [y]) for x, y in ("xy", "yz")]
    x, z = (
        helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, [1, 4, 8, 8]) for name in "xz"
    )
    onnx.save(
        helper.make_model(helper.make_graph(nodes, "", [x], [z], weights)), tmp_path / "a.onnx"
    )
    for path, folded in (tmp_path / "a.onnx", True), (samples / "resnet50.onnx", False):
        notes = graphcost.json("analyze", path, "--train")["notes"]
        assert any("folded batch norms" in note for note in notes) == folded


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--lora", 8], "--lora needs --train"),
        (["--precision", "bf16"], "--precision needs --train"),
        (["--train", "--shard"], "--shard needs --gpus"),
        (["--train", "--trainable", "head.*"], "matches no floating-point parameter"),
        (["--train", "--lora", 4, "--lora-on", "q_proj"], "matches no linear layer"),
        (["--train", "--recompute", "--blocks", "layer"], "matches no module"),
        (["--train", "--precision", "int4"], "Add --lora"),
        (["--train", "--loss", "own"], "returns no scalar"),
    ],
)
def test_refusals(graphcost, mlp, flags, message):
    assert message in graphcost.refusal("analyze", mlp, *flags)


def predicted(graphcost, *arguments):
    return graphcost.json("predict", *arguments, "--train", "--on", "t4")["predictions"]


def test_a_run_and_its_rows(graphcost, mlp):
    flags = ["--batch", 64, "--accumulate", 2, "--samples", "1M", "--by", "op"]
    (step,) = predicted(graphcost, mlp, *flags)
    assert step["runtime"] == "torch-eager"
    assert step["samples_per_second"] == pytest.approx(128e3 / step["latency_ms"])
    assert step["hours"] == pytest.approx(7813 * step["latency_ms"] / 3.6e6)
    assert step["usd"] == pytest.approx(step["hours"] * step["usd_per_hour"])
    flops = 2 * 128 * (3 * LAYERS - 1) * WIDTH * WIDTH
    assert step["mfu"] == pytest.approx(flops / (step["latency_ms"] / 1e3) / 8.1e12, rel=0.01)
    backward = sum(
        row["phases"]["backward"]["latency_ms"] for row in step["rows"] if "phases" in row
    )
    assert backward == pytest.approx(step["backward_ms"])
    assert "has no backward pass" in graphcost.refusal(
        "predict", mlp, "--train", "--on", "t4", "--runtime", "tensorrt"
    )


def test_several_gpus(graphcost, mlp):
    one, four = predicted(graphcost, mlp, "--gpus", "1,4")
    assert (one["communication_ms"], four["samples_per_step"]) == (0, 4)
    assert four["communication_ms"] > 0
    assert four["evidence"] == "uncalibrated"
    assert training(graphcost, mlp, "--gpus", 4)["sent_bytes"] == 2 * 3 / 4 * 4 * WEIGHTS


def test_several_gpus_are_priced_in_an_instance_that_has_them(graphcost, mlp):
    def rows(*flags):
        found = graphcost.json("predict", mlp, "--train", *flags)["predictions"]
        return {row["gpus"]: (row["instance"], row["usd_per_hour"]) for row in found}

    (_, four), (_, eight) = (
        rows("--on", name, "--gpus", gpus)[gpus]
        for name, gpus in (("g6e.12xlarge", 4), ("g6e.48xlarge", 8))
    )
    found = rows("--on", "l40s", "--gpus", "1,2,4,16")
    assert found[1][0] == "g6e.xlarge"
    assert found[2] == ("g6e.12xlarge", pytest.approx(four / 2))
    assert found[4] == ("g6e.12xlarge", four)
    assert found[16] == ("g6e.48xlarge", pytest.approx(2 * eight))
    both = "--on", "g6e.xlarge,g6e.12xlarge", "--gpus", 4
    assert len(graphcost.json("predict", mlp, "--train", *both)["predictions"]) == 1


def test_the_default_comparison_has_only_gpus(graphcost, mlp):
    def threads(*flags):
        found = graphcost.json("predict", mlp, "--train", *flags)["predictions"]
        return {row["threads"] for row in found}

    assert threads() == {None}
    assert threads("--on", "common") > {None}


def test_the_largest_batch_and_the_settings_that_fit(graphcost, samples):
    bert = [samples / "bert_base.onnx", "--dim", "sequence=512"]
    (step,) = predicted(graphcost, *bert, "--batch", 32)
    largest = step["largest_batch"]
    around = predicted(graphcost, *bert, "--batch", f"{largest},{largest + 1}")
    assert [each["fits_memory"] for each in around] == [True, False]
    assert "--recompute" in [remedy["flags"] for remedy in step["settings_that_fit"]]
    for remedy in step["settings_that_fit"]:
        flags = shlex.split(remedy["flags"])
        (again,) = predicted(graphcost, *bert, *["--batch", 32] * ("--batch" not in flags), *flags)
        assert (again["fits_memory"], again["memory_bytes"]) == (True, remedy["memory_bytes"])


def test_the_largest_batch_where_weights_are_the_peak(graphcost, tmp_path):
    config = {"model_type": "llama", "architectures": ["LlamaForCausalLM"], "dtype": "bfloat16"}
    sizes = {"hidden_size": 4096, "intermediate_size": 11008, "num_hidden_layers": 2}
    path = tmp_path / "config.json"
    path.write_text(json.dumps({**config, **sizes, "num_attention_heads": 32, "vocab_size": 32000}))
    (step,) = predicted(graphcost, path, "--dim", "sequence=1024", "--precision", "fp16")
    batches = f"{step['largest_batch']},{step['largest_batch'] + 1}"
    around = predicted(
        graphcost, path, "--dim", "sequence=1024", "--precision", "fp16", "--batch", batches
    )
    assert [each["fits_memory"] for each in around] == [True, False]


def test_diff_and_budgets(graphcost, mlp, tmp_path):
    deeper = save_mlp(tmp_path / "deeper.onnx", LAYERS + 1)
    diff = graphcost.json("diff", mlp, deeper, "--train", "--on", "t4", "--precision", "amp-fp16")
    assert diff["new"]["totals"]["macs"] - diff["old"]["totals"]["macs"] == 3 * WIDTH * WIDTH
    peak = training(graphcost, mlp, "--optimizer", "momentum")["peak_bytes"]
    for budget, code in (peak, 0), (peak - 1, 1):
        (tmp_path / "graphcost.yaml").write_text(
            "version: 1\nmodels:\n  - path: mlp.onnx\n    train: true\n    optimizer: momentum\n"
            f"    budget: {{memory: {budget}}}\n"
        )
        done = graphcost("check", "mlp.onnx", cwd=tmp_path)
        assert done.returncode == code
    assert re.search(
        rf"^optimizer +all layers +{4 * WEIGHTS / 1e6:.2f} MB", done.stdout, re.MULTILINE
    )


def test_a_step_of_one_sample_is_priced_by_the_sample(graphcost, mlp):
    text = graphcost("predict", mlp, "--train", "--batch", 1, "--on", "t4").stdout
    assert "$/M samples" in text
    assert "requests" not in text


def test_what_nothing_makes_fit_is_listed_before_the_footer(graphcost, samples):
    question = "predict", samples / "llama-8b", "--train", "--dim=sequence=8", "--on=rpi4"
    text = graphcost(*question).stdout
    assert text.index("No setting that was tried makes it fit\nrpi4") < text.index("database")


def test_the_default_comparison_has_every_gpu_that_aws_rents(graphcost, mlp):
    rented = graphcost.json("devices", "--on", "aws")["instances"]
    steps = graphcost.json("predict", mlp, "--train")["predictions"]
    assert sorted(step["device"] for step in steps) == sorted(
        {instance["device"] for instance in rented if instance["gpus"]}
    )


def test_one_small_tf32_convolution_leaves_the_mfu_at_the_fp32_peak(graphcost, model):
    path = model(
        """(float[64, 3, 1, 4096] x) => (float[64, 1, 1, 4096] y) {
        c = Conv(x, k)
        y = MatMul(c, w) }""",
        k=[1, 3, 1, 1],
        w=[4096, 4096],
    )
    result = graphcost.json("predict", path, "--train", "--on", "l4")
    (step,) = result["predictions"]
    flops = 2 * 3 * 64 * 4096 * 4096
    assert step["mfu"] == pytest.approx(flops / (step["latency_ms"] / 1e3) / 30.3e12, rel=0.01)
