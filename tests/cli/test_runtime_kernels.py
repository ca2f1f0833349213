"""Kernels whose cost depends on how a runtime runs them, and not only on their class."""

import json

import pytest

IMAGE = "float[1, 64, 128, 128]"
ONE_CORE = "--on", "c7a.xlarge", "--threads", 1
BERT = {"model_type": "bert", "architectures": ["BertModel"], "num_hidden_layers": 2}


@pytest.fixture
def latency_ms(graphcost):
    return lambda *asked: graphcost.json("predict", *asked)["predictions"][0]["latency_ms"]


@pytest.fixture
def config(tmp_path):
    def write(**keys):
        (tmp_path / "config.json").write_text(json.dumps(keys))
        return tmp_path

    return write


def test_a_gather_of_a_slice_costs_a_gpu_little_more_than_the_slice(latency_ms, model):
    flags = "--on", "a100-sxm-40", "--runtime", "onnxruntime"
    gathered = model("""(float[3, 4096, 4096] x) => (float[4096, 4096] y) <int64 i = {1}> {
        y = Gather(x, i) }""")
    gather_ms = latency_ms(gathered, *flags)
    sliced = model("""(float[4096, 3, 4096] x) => (float[4096, 1, 4096] y)
        <int64[1] a = {1}, int64[1] b = {2}> { y = Slice(x, a, b, a) }""")
    assert gather_ms < 2 * latency_ms(sliced, *flags)


def test_a_runtimes_file_adds_cycles_to_an_operator_from_an_opset_on(latency_ms, model, tmp_path):
    path, mine = model(f"({IMAGE} x) => ({IMAGE} y) {{ y = Relu(x) }}"), tmp_path / "mine.yaml"

    def with_listed(operators):
        mine.write_text(f"runtimes: {{onnxruntime: {{cpu: {{scalar_operators: {operators}}}}}}}\n")
        return latency_ms(path, "--on", f"c7a.xlarge,{mine}", "--threads", 1)

    plain = with_listed("{}")
    assert with_listed("{Relu-99: 100, Rel: 100}") == plain
    at_clock_ms = 100 * 64 * 128 * 128 / 3.7e6
    assert with_listed("{Relu-1: 100}") - plain == pytest.approx(at_clock_ms, rel=0.25)


def test_onnx_runtime_is_slow_at_a_softmax_over_channels(latency_ms, model):
    """Measured with release 1.24, it takes over ten times as long."""

    def along(axis):
        path = model(f"({IMAGE} x) => ({IMAGE} y) {{ y = Softmax<axis = {axis}>(x) }}")
        return latency_ms(path, *ONE_CORE)

    assert along(1) > 5 * along(-1)


def test_a_runtime_without_bf16_gets_the_model_in_fp32(graphcost, latency_ms, config):
    asked = config(**BERT, dtype="bfloat16"), "--on", "c7i.xlarge", "--runtime", "onnxruntime"
    result = graphcost.json("predict", *asked)
    (stored,) = result["predictions"]
    assert stored["precision"] == "fp32"
    assert stored["latency_ms"] == latency_ms(*asked, "--precision", "fp32")
    assert any("has no bf16 on a CPU" in note for note in result["notes"])


def test_tensorrt_leaves_a_text_encoders_masked_attention_unfused(graphcost, config):
    flags = "--on", "t4", "--runtime", "tensorrt", "--precision", "fp16", "--explain", "--top", 0
    assert (
        "does not follow fuse-masked-attention"
        in graphcost("predict", config(**BERT), *flags).stdout
    )
