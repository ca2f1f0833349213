"""Weights that an ONNX file holds in unusual ways, and how much of them a call reads."""

import numpy as np
import onnx
import pytest
from onnx import helper
from onnx_support import model_of, run, saved

RANDOM = np.random.default_rng(0)


def floats(*shape):
    return RANDOM.standard_normal(shape).astype(np.float32)


def node(operator, inputs, output, **attributes):
    return helper.make_node(operator, inputs.split(" "), output.split(), **attributes)


def analyzed(graphcost, folder, nodes, inputs, stored):
    return graphcost.json("analyze", saved(model_of(nodes, inputs, stored), folder))


def figure(answer, key):
    return answer["totals"][key], answer["certainty"][key]


@pytest.mark.parametrize("external", [False, True])
@pytest.mark.parametrize("tied", [False, True])
def test_a_head_that_is_its_embedding_transposed_counts_once(graphcost, tmp_path, external, tied):
    table, other = floats(50, 12), floats(50, 12)
    other[0, 0], other[-1, -1] = table[0, 0], table[-1, -1]
    nodes = [node("Gather", "table ids", "h"), node("MatMul", "h onnx::MatMul_7", "y")]
    stored = {"table": table, "onnx::MatMul_7": (table if tied else other).T}
    model = model_of(nodes, {"ids": np.zeros((1, 3), np.int64)}, stored)
    onnx.save(model, tmp_path / "model.onnx", save_as_external_data=external)
    answer = graphcost.json("analyze", tmp_path / "model.onnx")
    assert figure(answer, "parameters") == (600 if tied else 1200, "exact")
    assert answer["totals"]["weight_bytes"] == 1200 * 4


def test_a_head_whose_data_is_absent_may_be_tied(graphcost, tmp_path):
    nodes = [node("Gather", "table ids", "h"), node("MatMul", "h onnx::MatMul_7", "y")]
    stored = {"table": floats(50, 12), "onnx::MatMul_7": floats(12, 50)}
    model = model_of(nodes, {"ids": np.zeros((1, 3), np.int64)}, stored)
    onnx.save(model, tmp_path / "model.onnx", save_as_external_data=True, location="data")
    (tmp_path / "data").unlink()
    answer = graphcost.json("analyze", tmp_path / "model.onnx")
    assert figure(answer, "parameters") == (1200, "upper-bound")


def test_layers_that_only_start_alike_are_not_tied(graphcost, tmp_path):
    square = floats(12, 12)
    stored = {"a": square + square.T, "b": square + square.T}
    stored |= {"c": np.ones((12, 30), np.float32), "d": np.ones((30, 12), np.float32)}
    nodes = [node("MatMul", f"{x} {w}", y) for x, w, y in ("xap", "pbq", "qcr", "rdy")]
    answer = analyzed(graphcost, tmp_path, nodes, {"x": floats(2, 12)}, stored)
    assert figure(answer, "parameters") == (2 * 144 + 2 * 360, "exact")


@pytest.mark.parametrize("dtype", [np.uint8, np.int32])
def test_a_weight_that_the_graph_unpacks_counts_by_value(graphcost, tmp_path, dtype):
    each = 2 * np.dtype(dtype).itemsize
    nodes = [
        node("Div", "words powers", "shifted"),
        node("Mod", "shifted sixteen", "digits"),
        node("Reshape", "digits shape", "integers"),
        node("Cast", "integers", "values", to=onnx.TensorProto.FLOAT),
        node("Mul", "values scales", "weight"),
        node("MatMul", "x weight", "y"),
    ]
    stored = {
        "words": np.ones((64 // each, 1, 30), dtype),
        "powers": (16 ** np.arange(each)).astype(dtype)[:, None],
        "sixteen": dtype(16),
        "shape": np.array([64, 30]),
        "scales": floats(1, 30),
    }
    inputs = {"x": floats(2, 64)}
    weight = run(model_of(nodes, inputs, stored), inputs)["weight"]
    answer = analyzed(graphcost, tmp_path, nodes, inputs, stored)
    assert figure(answer, "parameters") == (weight.size, "exact")


@pytest.mark.parametrize(("sources", "parameters"), [("['rshift_1', 'w']", 96), ("['cos']", 0)])
def test_a_packed_buffer_that_the_exporter_unpacked(graphcost, tmp_path, sources, parameters):
    model = model_of([node("MatMul", "x w", "y")], {"x": floats(2, 8)}, {"w": floats(8, 12)})
    signature = "pkg.torch.export.ExportedProgram.graph_signature"
    model.graph.metadata_props.add(key=signature, value="p_b: PARAMETER target='b'")
    model.graph.value_info.add(name="w").metadata_props.add(
        key="pkg.onnxscript.optimizer.folded_from", value=sources
    )
    answer = graphcost.json("analyze", saved(model, tmp_path))
    assert figure(answer, "parameters") == (parameters, "exact")


def test_words_that_an_unknown_operator_reads_may_be_packed(graphcost, tmp_path):
    nodes = [node("QuantLinear", "x words", "y", domain="custom")]
    stored = {"words": np.ones((8, 32), np.int32)}
    answer = analyzed(graphcost, tmp_path, nodes, {"x": floats(2, 64)}, stored)
    assert figure(answer, "parameters") == (None, "incomplete")


def values(count):
    return floats(count).tolist()


@pytest.mark.parametrize(
    ("operator", "attributes", "parameters", "weight_bytes"),
    [
        ("LinearRegressor", {"coefficients": values(8), "intercepts": values(1)}, (9, "exact"), 36),
        (
            "SVMRegressor",
            {"support_vectors": values(40), "coefficients": values(5), "rho": values(1)},
            (46, "exact"),
            184,
        ),
        (
            "TreeEnsembleRegressor",
            {"nodes_values": values(31), "nodes_nodeids": range(31), "target_weights": values(16)},
            (47, "upper-bound"),
            47 * 4 + 31 * 8,
        ),
        ("Scaler", {"offset": values(30), "scale": values(30)}, (0, "exact"), 240),
    ],
)
def test_classical_models(graphcost, tmp_path, operator, attributes, parameters, weight_bytes):
    nodes = [node(operator, "x", "y", domain="ai.onnx.ml", **attributes)]
    answer = analyzed(graphcost, tmp_path, nodes, {"x": floats(2, 8)}, {})
    assert figure(answer, "parameters") == parameters
    assert figure(answer, "weight_bytes") == (weight_bytes, "exact")


def test_an_unknown_operator_may_keep_parameters_in_an_attribute(graphcost, tmp_path):
    nodes = [node("Plugin", "x", "y", domain="custom", kernel=values(100))]
    answer = analyzed(graphcost, tmp_path, nodes, {"x": floats(2, 8)}, {})
    assert figure(answer, "parameters") == (None, "incomplete")


def mixture(folder, experts, tokens, quantized):
    """A layer of width 1024 that sends each token to two experts. Its weights have no data."""
    kind, width = (onnx.TensorProto.UINT8, 512) if quantized else (onnx.TensorProto.FLOAT16, 1024)
    names = "x router up up_scales  down down_scales" if quantized else "x router up  down"
    layer = node("QMoE" if quantized else "MoE", names, "y", domain="com.microsoft", k=2)
    inputs = {"x": floats(tokens, 1024), "router": floats(tokens, experts)}
    model = model_of([layer], {name: x.astype(np.float16) for name, x in inputs.items()}, {})
    for name in names.split()[2:]:
        scales = name.endswith("scales")
        model.graph.initializer.add(
            name=name,
            data_type=onnx.TensorProto.FLOAT16 if scales else kind,
            dims=[experts, 1024] if scales else [experts, 1024, width],
        )
    return saved(model, folder, f"{experts}.onnx")


@pytest.mark.parametrize("quantized", [False, True])
def test_experts_that_no_token_reaches_are_not_read(graphcost, tmp_path, quantized):
    expert = 2 * (1024 * 512 + 1024 * 2 if quantized else 1024 * 1024 * 2)
    latencies = []
    for experts, tokens, used in [(64, 3, 6), (6, 3, 6), (64, 40, 64)]:
        path = mixture(tmp_path, experts, tokens, quantized)
        answer = graphcost.json("predict", path, "--on", "t4")
        assert answer["totals"]["moved_bytes"] == used * expert + tokens * (2048 + experts) * 2
        latencies.append(answer["predictions"][0]["latency_ms"])
    assert latencies[0] == pytest.approx(latencies[1], rel=0.25)
    assert latencies[2] > 3 * latencies[0]
