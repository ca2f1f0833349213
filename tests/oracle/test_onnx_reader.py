"""Reading ONNX files: the schema, the ways that tensors are stored, and bad input."""

import re
from pathlib import Path

import numpy as np
import onnx
import pytest
from onnx import TensorProto, helper, numpy_helper
from onnx_support import function, model_of, parsed, saved

SUBSET = Path(__file__).resolve().parents[2] / "parser/onnx/onnx_subset.proto"
RELU = "g (float[2,3] x) => (y) { y = Relu(x) }"


def subset_fields():
    """The descriptor that onnx has for each message of our schema, with each line of fields."""
    path = []
    for words in (re.findall(r"[\w}/]+", line) for line in SUBSET.read_text().splitlines()):
        if words[:1] == ["message"]:
            path.append(getattr(path[-1] if path else onnx, words[1]))
        elif words[:1] == ["}"]:
            path.pop()
        elif words[:1] in (["optional"], ["repeated"]):
            yield path[-1].DESCRIPTOR, *words


def test_our_schema_agrees_with_the_onnx_package():
    kinds = {"double": 1, "float": 2, "int64": 3, "uint64": 4, "int32": 5, "string": 9, "bytes": 12}
    fields = list(subset_fields())
    assert len(fields) > 60
    for message, label, kind, name, number in fields:
        if name in ("data_bytes", "data_offset"):
            assert int(number) not in message.fields_by_number
            continue
        theirs = message.fields_by_name[name]
        assert (theirs.number, theirs.is_repeated) == (int(number), label == "repeated"), name
        if theirs.message_type:
            assert theirs.message_type.name in (
                kind,
                {"Sequence": "Optional"}.get(kind),
                "SparseTensor",
            )
        else:
            assert kinds[kind] == (kinds["int32"] if theirs.enum_type else theirs.type), name


def linear():
    """Its output's shape needs the small tensor, and its size on disk the large one."""
    nodes = [
        helper.make_node("MatMul", ["x", "w"], ["m"]),
        helper.make_node("Reshape", ["m", "to"], ["y"]),
    ]
    stored = {"w": np.ones((64, 256), np.float32), "to": np.array([16, -1])}
    return model_of(nodes, {"x": np.ones((1, 64), np.float32)}, stored)


WEIGHT_BYTES = 64 * 256 * 4


def with_external_data(folder, location="weights.data"):
    path = folder / "model.onnx"
    onnx.save(linear(), path, save_as_external_data=True, location="weights.data", size_threshold=0)
    model = onnx.load(path, load_external_data=False)
    for tensor in model.graph.initializer:
        next(entry for entry in tensor.external_data if entry.key == "location").value = location
    return saved(model, folder)


def test_external_data_is_counted_and_its_indices_are_read(graphcost, tmp_path):
    answer = graphcost.json(with_external_data(tmp_path))
    assert answer["outputs"][1]["shape"] == [16, 16]
    assert answer["totals"]["file_bytes"] == sum(f.stat().st_size for f in tmp_path.iterdir())


@pytest.mark.parametrize(
    "content", [None, b"\0" * 100, b"version https://git-lfs.github.com/spec/v1\noid sha256:0\n"]
)
def test_absent_external_data_counts_at_its_declared_size(content, graphcost, tmp_path):
    path = with_external_data(tmp_path)
    (tmp_path / "weights.data").unlink()
    if content:
        (tmp_path / "weights.data").write_bytes(content)
    answer = graphcost.json(path)
    assert answer["totals"]["file_bytes"] == path.stat().st_size + WEIGHT_BYTES + 16
    assert (answer["totals"]["parameters"], answer["totals"]["macs"]) == (64 * 256, 64 * 256)
    assert answer["outputs"][1]["shape"] == [None, None]
    assert "weights.data" in answer["notes"][0]


@pytest.mark.parametrize("location", ["../weights.data", "a/../../weights.data", "..\\w", "{}/w"])
def test_a_location_outside_the_folder_is_refused(location, graphcost, tmp_path):
    (tmp_path / "model").mkdir()
    path = with_external_data(tmp_path / "model", location.format(tmp_path))
    assert "outside the model's folder" in graphcost.refusal(path)


@pytest.mark.parametrize("linked", ["file", "folder"])
def test_a_link_out_of_the_folder_is_not_followed(linked, graphcost, tmp_path):
    inside, outside = tmp_path / "model", tmp_path / "model-private"
    inside.mkdir()
    outside.mkdir()
    path = with_external_data(inside, "link" if linked == "file" else "link/weights.data")
    target = (inside / "weights.data").rename(outside / "weights.data")
    (inside / "link").symlink_to(target if linked == "file" else outside)
    answer = graphcost.json(path)
    assert answer["outputs"][1]["shape"] == [None, None]
    assert "leaves the model's folder" in answer["notes"][0]


def test_the_links_of_hugging_faces_cache_are_followed(graphcost, tmp_path):
    blobs, snapshot = tmp_path / "blobs", tmp_path / "snapshots/1f2e/onnx"
    blobs.mkdir()
    snapshot.mkdir(parents=True)
    path = with_external_data(snapshot)
    for name, blob in (("model.onnx", "aa"), ("weights.data", "bb")):
        (snapshot / name).rename(blobs / blob)
        (snapshot / name).symlink_to(f"../../../blobs/{blob}")
    assert graphcost.json(path)["outputs"][1]["shape"] == [16, 16]


def test_weights_are_found_wherever_they_are_kept(graphcost, tmp_path):
    listed, constants, unordered = linear(), linear(), linear()
    listed.graph.input.append(helper.make_tensor_value_info("w", TensorProto.FLOAT, [64, 256]))
    for tensor in constants.graph.initializer:
        constants.graph.node.insert(
            0, helper.make_node("Constant", [], [tensor.name], value=tensor)
        )
    constants.graph.ClearField("initializer")
    unordered.graph.node.reverse()
    for model in (listed, constants, unordered):
        answer = graphcost.json(saved(model, tmp_path))
        assert [found["name"] for found in answer["inputs"]] == ["x"]
        assert answer["outputs"][1]["shape"] == [16, 16]
        assert answer["totals"]["parameters"] == 64 * 256
        assert answer["totals"]["weight_bytes"] == WEIGHT_BYTES


@pytest.mark.parametrize(
    ("key", "value", "learned"),
    [
        ("pkg.torch.export.graph_signature.InputSpec.kind", "PARAMETER", True),
        ("pkg.torch.export.graph_signature.InputSpec.kind", "BUFFER", False),
        ("pkg.onnxscript.optimizer.folded_from", "['val_1', 'fc.weight']", True),
        ("pkg.onnxscript.optimizer.folded_from", "['val_1', 'mel.filters']", False),
    ],
)
def test_the_dynamo_exporters_word_on_buffers_is_taken(key, value, learned, graphcost, tmp_path):
    model = linear()
    model.graph.metadata_props.add(
        key="pkg.torch.export.ExportedProgram.graph_signature",
        value="p_w: PARAMETER target='fc.weight'\nb_f: BUFFER target='mel.filters'",
    )
    model.graph.value_info.add(name="w").metadata_props.add(key=key, value=value)
    totals = graphcost.json(saved(model, tmp_path))["totals"]
    assert (totals["parameters"], totals["weight_bytes"]) == (learned * 64 * 256, WEIGHT_BYTES)


def test_a_sparse_weight_has_its_dense_shape_and_its_stored_size(graphcost, tmp_path):
    model = linear()
    del model.graph.initializer[0]
    values = numpy_helper.from_array(np.ones(3, np.float32), "w")
    places = numpy_helper.from_array(np.array([0, 5, 99]))
    model.graph.sparse_initializer.append(helper.make_sparse_tensor(values, places, [64, 256]))
    totals = graphcost.json(saved(model, tmp_path))["totals"]
    assert (totals["macs"], totals["weight_bytes"]) == (64 * 256, 3 * 4 + 3 * 8)


@pytest.mark.parametrize("name", sorted(set(TensorProto.DataType.keys()) - {"UNDEFINED", "STRING"}))
def test_every_type_has_numpys_name_and_its_width(name, graphcost, tmp_path):
    code = TensorProto.DataType.Value(name)
    dtype = helper.tensor_dtype_to_np_dtype(code)
    model = parsed("g (float[101] x) => (y) { y = Identity(x) }")
    model.graph.input[0].type.tensor_type.elem_type = code
    answer = graphcost.json(saved(model, tmp_path))
    packed = numpy_helper.from_array(np.zeros(101, dtype)).raw_data
    assert answer["outputs"][0]["dtype"] == dtype.name
    assert answer["totals"]["largest_activation_bytes"] == len(packed)


def test_an_unknown_operator_is_named_and_the_rest_is_counted(graphcost, tmp_path):
    text = """g (float[n,4] x, float[4,4] w) => (y) <float[n,4] u>
              { m = MatMul(x, w) u = local.Mystery(m) y = MatMul(u, w) }"""
    answer = graphcost.json(saved(text, tmp_path), "--batch", 2)
    assert (answer["totals"]["macs"], answer["at_least"]["macs"]) == (None, 2 * 2 * 4 * 4)
    assert answer["certainty"]["file_bytes"] == "exact"
    assert answer["outputs"][0]["shape"] == [2, 4]
    assert [gap["op"] for gap in answer["gaps"]] == ["local.Mystery"]


def test_free_dimensions_are_asked_for_by_their_flags(graphcost, tmp_path):
    path = saved("g (float[batch,3,height,?] x) => (y) { y = Relu(x) }", tmp_path)
    assert graphcost.refusal(path).endswith("--dim height=N --dim x:3=N\n")
    assert "x[1, 3, height, ?]" in graphcost.refusal(path)
    answer = graphcost.json(path, "--dim", "height=5", "--dim", "x:3=7")
    assert answer["outputs"][0]["shape"] == [1, 3, 5, 7]
    assert "batch" in answer["notes"][0]
    assert "did you mean 'height'" in graphcost.refusal(path, "--dim", "hieght=5")


def test_names_that_are_expressions_need_only_their_terms(graphcost, tmp_path):
    model = parsed(
        "g (int64[b,new] ids, int64[b,1] mask, float[b,1] sound) => (y) { y = Neg(ids) }"
    )
    for value, name in zip(model.graph.input[1:], ["past_length + 1", "frames / 2"], strict=True):
        value.type.tensor_type.shape.dim[1].dim_param = name
    path = saved(model, tmp_path)
    assert graphcost.refusal(path).endswith("--dim new=N --dim past_length=N --dim frames=N\n")
    answer = graphcost.json(path, "--dim=new=4", "--dim=past_length=6", "--dim=frames=3000")
    assert [found["shape"] for found in answer["inputs"]] == [[1, 4], [1, 10], [1, 1500]]


def test_a_fixed_batch_is_changed_unless_a_constant_forbids_it(graphcost, tmp_path):
    assert graphcost.json(saved(RELU, tmp_path), "--batch", 5)["outputs"][0]["shape"] == [5, 3]
    text = "g (float[1,2,3] x) => (y) <int64[2] to = {1, -1}> { y = Reshape(x, to) }"
    assert "node 'y' (Reshape)" in graphcost.refusal(saved(text, tmp_path), "--batch", 5)


def test_a_misspelt_input_gets_a_suggestion(graphcost, tmp_path):
    path = saved("g (float[2,3] pixels) => (y) { y = Relu(pixels) }", tmp_path)
    assert "did you mean 'pixels'" in graphcost.refusal(path, "--shape", "pixel:2x3")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"version https://git-lfs.github.com/spec/v1\n", "git lfs pull"),
        (b"\x80\x02\x8a\x0a" + b"\0" * 30, "checkpoint(?s:.*)export"),
        (b"GGUF\3\0\0\0", "GGUF"),
        (b"<!DOCTYPE html>", "web page"),
        (b"some words", "not an ONNX"),
    ],
)
def test_what_is_no_model_is_named(content, cause, graphcost, tmp_path):
    (tmp_path / "file").write_bytes(content)
    assert re.search(cause, graphcost.refusal(tmp_path / "file"))


def test_a_file_cut_anywhere_is_called_truncated(graphcost, tmp_path):
    whole = model_of([helper.make_node("Relu", ["x"], ["y"])], {"x": np.ones(2)}, {})
    del whole.opset_import[1]
    content = whole.SerializeToString()
    for length in range(1, len(content)):
        (tmp_path / "file").write_bytes(content[:length])
        assert "truncated" in graphcost.refusal(tmp_path / "file"), length


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("a = Add(x, y) y = Relu(a)", "cycle: node"),
        ("y = Relu(y)", "cycle: node 'y'"),
        ("y = Relu(z)", "reads 'z', which nothing produces"),
        ("z = Relu(x)", "nothing produces the output 'y'"),
        ("y = Relu(x) y = Neg(x)", "'y' is defined twice"),
        ("y = MatMul(x, x)", "node 'y' (MatMul): inner sizes differ: 3 and 2"),
        ("y = local.ping(x)", "is recursive"),
        ("n = Constant<value_ints=[4000000000, 4000000000]>() y = Tile(x, n)", "overflows 64 bits"),
    ],
)
def test_a_contradictory_graph_is_refused(body, cause, graphcost, tmp_path):
    ping = function("ping (v) => (w) { w = local.pong(v) }")
    pong = function("pong (v) => (w) { w = local.ping(v) }")
    text = f"g (float[2,3] x) => (y) {{ {body} }} {ping} {pong}"
    assert cause in graphcost.refusal(saved(text, tmp_path))


def test_a_huge_constant_is_never_built(graphcost, tmp_path):
    text = """g (float[1] x) => (y) <int64[2] n = {1000000, 1000000}>
              { big = ConstantOfShape(n) y = Add(big, x) }"""
    assert graphcost.json(saved(text, tmp_path))["totals"]["largest_activation_bytes"] == 4 * 10**12


def test_the_light_resnet_has_torchvisions_counts(graphcost):
    path = Path(onnx.__file__).parent / "backend/test/data/light/light_resnet50.onnx"
    totals = graphcost.json(path)["totals"]
    assert (totals["macs"], totals["parameters"]) == (4_089_184_256, 25_557_032)


def test_a_type_that_overrides_the_file_is_noted(graphcost, tmp_path):
    path = saved("g (float[2] x) => (y) { y = Relu(x) }", tmp_path)
    assert "--precision" in graphcost(path, "--dtype", "float16").stderr
    assert not graphcost(path, "--dtype", "float32").stderr
