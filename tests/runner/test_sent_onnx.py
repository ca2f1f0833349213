"""What `measure --host` sends of an ONNX file. Each model must also run at the far end."""

import json

import numpy as np
import onnx
import pytest
from onnx import TensorProto, helper, numpy_helper
from onnx_samples import constant, node, save, tensor, weight

pytestmark = pytest.mark.usefixtures("ort")
SECRET = "SECRET"
LEARNED = (1234.5 + np.arange(512)).astype(np.float32)


@pytest.fixture
def send(measure, hosts):
    """Gives the model that arrived, after checking it for the secret and the learned values."""

    def run(path, *flags):
        assert measure(path, "--host", "near", *flags, env=hosts.env)["measured_ms"] > 0
        request, _, rest = hosts.received.read_bytes().partition(b"\n")
        assert SECRET.encode() not in request + rest
        assert not any(value.tobytes() in rest for value in LEARNED[:8])
        return onnx.load_from_string(rest[: json.loads(request)["bytes"]])

    return run


def edited(path, *, opsets=(), functions=()):
    model = onnx.load(path)
    model.opset_import.extend(helper.make_opsetid(*each) for each in opsets)
    model.functions.extend(functions)
    onnx.save(model, path)
    return path


def annotate(message):
    """Puts the secret in every field that only describes, and in one that ONNX does not have."""
    for field, value in message.ListFields():
        if field.message_type:
            for item in [value] if hasattr(value, "DESCRIPTOR") else value:
                annotate(item)
    for name in "doc_string", "denotation", "producer_name", "producer_version":
        if name in message.DESCRIPTOR.fields_by_name:
            setattr(message, name, SECRET)
    if "metadata_props" in message.DESCRIPTOR.fields_by_name:
        message.metadata_props.add(key="pkg.torch.onnx.stack_trace", value=SECRET)
    message.MergeFromString(b"\xfa\x07\x06" + SECRET.encode())  # field 127


def branch(name, value):
    nodes = [node("Constant", "", f"{name}_w", **value), node("Add", f"x {name}_w", name)]
    return helper.make_graph(nodes, SECRET, [], [tensor(name, [512])])


def test_nothing_that_describes_and_no_constant_in_any_graph_or_function(send, tmp_path):
    sparse = helper.make_sparse_tensor(
        constant("v", LEARNED[:8], np.float32), constant("i", range(300, 308)), [512]
    )
    given = node("Constant", "", "w")
    given.attribute.add(name="value_floats", ref_attr_name="bias", type=onnx.AttributeProto.FLOATS)
    body = [
        given,
        node("Constant", "", "counts", value_ints=range(70000, 70512)),
        node("Cast", "counts", "cast", to=TensorProto.FLOAT),
        node("Sum", "a w cast", "b"),
    ]
    opsets = [helper.make_opsetid("", 17)]
    function = helper.make_function("local", "Shift", ["a"], ["b"], body, opsets, ["bias"])
    branches = {
        "then_branch": branch("yes", {"value_floats": LEARNED.tolist()}),
        "else_branch": branch("no", {"sparse_value": sparse}),
    }
    nodes = [
        node("If", "flag", "chosen", **branches),
        node("Shift", "chosen", "y", domain="local", bias=LEARNED.tolist()),
    ]
    inputs = [tensor("x", [512]), tensor("flag", [], TensorProto.BOOL)]
    path = save(tmp_path / "m.onnx", nodes, inputs)
    model = onnx.load(edited(path, opsets=[("local", 1)], functions=[function]))
    model.domain = SECRET
    model.training_info.add().algorithm.name = SECRET
    model.graph.quantization_annotation.add(tensor_name=SECRET)
    annotate(model)
    onnx.save(model, path)
    arrived = send(path)
    assert "70001" not in str(arrived)
    assert np.int64(301).tobytes() not in arrived.SerializeToString()


def test_small_weights_stay_and_what_sets_a_shape_goes(send, tmp_path):
    """`factors` and `bias` are both four floats that are added or multiplied."""
    nodes = [
        node("Conv", "x w bias", "conv"),
        node("Shape", "conv", "shape"),
        node("Cast", "shape", "real", to=TensorProto.FLOAT),
        node("Mul", "real factors", "scaled"),
        node("Cast", "scaled", "sizes", to=TensorProto.INT64),
        helper.make_node("Resize", ["conv", "", "", "sizes"], ["wide"], mode="linear"),
        node("Add", "wide shift", "y"),
    ]
    stored = [
        weight("w", 4, 3, 1, 1),
        constant("bias", LEARNED[:4], np.float32),
        constant("shift", LEARNED[4:8].reshape(4, 1, 1), np.float32),
        constant("factors", [1, 1, 2, 3], np.float32),
    ]
    arrived = send(save(tmp_path / "m.onnx", nodes, [tensor("x", [1, 3, 4, 4])], stored))
    (factors,) = [each for each in arrived.graph.initializer if each.raw_data]
    assert numpy_helper.to_array(factors).tolist() == [1, 1, 2, 3]
    assert arrived.graph.node[5].attribute[0].s == b"linear"


def test_classical_models_run_on_stand_ins(send, tmp_path):
    ml, learned = {"domain": "ai.onnx.ml"}, LEARNED.tolist()
    tree = {
        "nodes_treeids": [0, 0, 0],
        "nodes_nodeids": [0, 1, 2],
        "nodes_featureids": [1, 0, 0],
        "nodes_modes": ["BRANCH_LEQ", "LEAF", "LEAF"],
        "nodes_values_as_tensor": constant("t", LEARNED[:3], np.float32),
        "nodes_truenodeids": [1, 0, 0],
        "nodes_falsenodeids": [2, 0, 0],
        "target_treeids": [0, 0],
        "target_nodeids": [1, 2],
        "target_ids": [0, 0],
        "target_weights": learned[:2],
        "n_targets": 1,
    }
    linear = {"coefficients": learned[:8], "intercepts": learned[:2]}
    labels = [f"{SECRET} a", f"{SECRET} b"]
    nodes = [
        node("Scaler", "x", "scaled", offset=learned[:4], scale=learned[4:8], **ml),
        node("TreeEnsembleRegressor", "scaled", "value", **tree, **ml),
        node("LinearClassifier", "x", "label scores", classlabels_strings=labels, **linear, **ml),
        node("LabelEncoder", "label", "code", keys_strings=labels, values_floats=learned[:2], **ml),
        node("Identity", "words", "copy"),
    ]
    outputs = [tensor("value"), tensor("code"), tensor("copy", kind=TensorProto.STRING)]
    words = helper.make_tensor("words", TensorProto.STRING, [2], labels)
    path = save(tmp_path / "m.onnx", nodes, [tensor("x", [1, 4])], [words], outputs)
    arrived = send(edited(path, opsets=[("ai.onnx.ml", 3)]))
    found = {each.name: each for each in arrived.graph.node[1].attribute}
    assert list(found["nodes_truenodeids"].ints) == [1, 0, 0]
    assert len(found["target_weights"].floats) == 2


def test_a_quantized_convolution_with_a_grid_for_each_channel(send, tmp_path):
    nodes = [node("QLinearConv", "x scale zero w scales zeros scale zero", "y")]
    stored = [
        constant("scale", 0.5, np.float32),
        constant("zero", 0, np.uint8),
        constant("w", np.ones((80, 8, 3, 3)), np.uint8),
        constant("scales", LEARNED[:80], np.float32),
        constant("zeros", [7] * 80, np.uint8),
    ]
    x, y = tensor("x", [1, 8, 8, 8], TensorProto.UINT8), tensor("y", kind=TensorProto.UINT8)
    send(save(tmp_path / "m.onnx", nodes, [x], stored, [y]))
