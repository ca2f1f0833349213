"""What a change does to its own budgets, and to its weights' type, heads the report."""

import csv
import io
from xml.etree import ElementTree

import numpy as np
import pytest
from gate_support import mlp, model_of
from onnx import TensorProto, helper, numpy_helper

ENTRY = (
    "path: '*.onnx', dims: {batch: 1, sequence: 128}, device: [t4, l4], "
    "budget: {parameters: 1k, macs: 1M, latency: 1s, growth: {size: 5%}}"
)


@pytest.fixture
def project(project):
    for name in ("a.onnx", "b.onnx"):
        project.save(name, mlp(8, 8, lead=("batch", "sequence")))
    project.budget(ENTRY)
    project.commit()
    return project


def loosened(project, *flags, **options):
    changes = project.check("--base", "HEAD", *flags, **options)["loosened"]
    return [(change["key"], change["old"], change["new"]) for change in changes]


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("1k", "1001", [("parameters", "1k", "1001")]),
        ("macs: 1M, ", "", [("macs", "1M", None)]),
        ("5%", "6%", [("growth.size", "5%", "6%")]),
        ("5%", "1 MB", [("growth.size", "5%", "1 MB")]),
        ("128", "16", [("dims.sequence", "128", "16")]),
        ("[t4, l4]", "[l4, a10g]", [("device", "t4, l4", "l4, a10g")]),
        ("device:", "precision: fp16, device:", [("precision", None, "fp16")]),
        ("1k", "999", []),
        ("1k", "1_000", []),
        ("5%", "0", []),
        ("128", "256", []),
        ("[t4, l4]", "[l4, a10g, t4]", []),
    ],
)
def test_each_change_with_its_values(project, old, new, expected):
    project.budget(ENTRY.replace(old, new))
    assert loosened(project) == expected


def test_entries_are_compared_model_by_model(project):
    first, second = (ENTRY.replace("*", name) for name in "ab")
    project.budget(second, first)
    assert loosened(project) == []
    project.budget(first, second.replace("1k", "2k"))
    [change] = project.check("--base", "HEAD")["loosened"]
    assert (change["subject"], change["models"]) == ("*.onnx", ["b.onnx"])
    project.place("sub").mkdir()
    assert loosened(project, inside="sub") == [("parameters", "1k", "2k")]
    project.budget(first)
    assert loosened(project) == [
        ("parameters", "1k", None),
        ("macs", "1M", None),
        ("latency", "1s", None),
        ("growth.size", "5%", None),
    ]


def test_a_model_that_moves_to_a_looser_entry(project):
    project.save("big/c.onnx", mlp(2, 2, 2, 2, 2))
    project.budget("path: '*.onnx', budget: {size: 1kB}", "path: big/*, budget: {size: 1GB}")
    project.commit()
    project.place("a.onnx").rename(project.place("big/a.onnx"))
    assert loosened(project) == [("size", "1kB", "1GB")]


def test_a_new_exclusion_a_preset_and_a_renamed_budget_file(project):
    project.budget("path: '*.onnx', target: edge_cpu, dims: {sequence: 1}")
    project.commit()
    project.budget("path: '*.onnx', exclude: big/**, target: mobile, dims: {sequence: 1}")
    project.place("graphcost.yaml").rename(project.place("graphcost.yml"))
    changes = loosened(project)
    assert ("exclude", None, "big/**") in changes
    assert ("parameters", "5.00 M", "10.0 M") in changes
    assert ("device", "rpi5", "snapdragon-8gen2") in changes


def test_a_device_file(project):
    device = "devices:\n  box: {like: t4, bandwidth: 100 GB/s}\n"
    project.place("box.yaml").write_text(device, encoding="utf-16")
    project.budget(ENTRY.replace("[t4, l4]", "box.yaml"))
    project.commit()
    project.place("box.yaml").write_text("# a comment\n" + device)
    assert loosened(project) == []
    project.place("box.yaml").write_text(device.replace("100", "900"))
    assert loosened(project) == [("devices.box.bandwidth", "100 GB/s", "900 GB/s")]


def test_it_comes_first_in_every_format(project):
    project.budget(ENTRY.replace("1k", "90k"))
    shown = {
        form: project.run("check", "--base", "HEAD", "--format", form).stdout
        for form in ("table", "markdown", "junit", "csv", "html")
    }
    said = "parameters from 1k to 90k"
    for form in ("table", "markdown"):
        _, verdict, first = [line for line in shown[form].splitlines() if line][:3]
        assert "loosens its own budgets" in verdict
        assert f"LOOSENED a.onnx, b.onnx: {said}" in first
    assert said in shown["html"]
    assert said in ElementTree.fromstring(shown["junit"]).find("*/testcase").get("name")
    row = next(csv.DictReader(io.StringIO(shown["csv"])))
    assert [row[key] for key in ("metric", "base", "budget", "result")] == [
        "parameters",
        "1k",
        "90k",
        "loosened",
    ]


def quantized():
    """As mlp(100, 100), with the weight in int8."""
    weights = [
        numpy_helper.from_array(np.ones((100, 100), np.int8), "q"),
        numpy_helper.from_array(np.array(0.1, np.float32), "scale"),
    ]
    nodes = [
        helper.make_node("DequantizeLinear", ["q", "scale"], ["w"], "/fc1/DequantizeLinear"),
        helper.make_node("MatMul", ["x", "w"], ["t"], "/fc1/MatMul"),
        helper.make_node("Relu", ["t"], ["y"], "/fc1/Relu"),
    ]
    return model_of(nodes, ["batch", 100], "y", weights)


def test_a_change_of_type_is_named_as_one(project, graphcost):
    project.save("a.onnx", quantized())
    project.save("b.onnx", quantized())
    project.budget("path: a.onnx, budget: {size: 12kB}")
    project.commit()
    project.save("a.onnx", mlp(100, 100))
    change = {"old": "int8", "new": "float32"}
    assert project.check("--base", "HEAD")["models"][0]["type_change"] == change
    assert graphcost.json("diff", "b.onnx", "a.onnx", cwd=project.path)["type_change"] == change
    assert "from int8 to float32" in project.run("diff", "b.onnx", "a.onnx").stdout
    for form in ("table", "markdown", "junit"):
        report = project.run("check", "--base", "HEAD", "--format", form).stdout
        assert "from int8 to float32" in report
        assert "grew" not in report.lower()


def test_a_type_of_the_same_width_is_a_change(project, graphcost):
    for name, dtype in (("a.onnx", TensorProto.FLOAT16), ("b.onnx", TensorProto.BFLOAT16)):
        model = mlp(8, 8)
        model.graph.input[0].type.tensor_type.elem_type = dtype
        model.graph.initializer[0].CopyFrom(helper.make_tensor("w1", dtype, [8, 8], [0] * 64))
        project.save(name, model)
    assert graphcost.json("diff", "a.onnx", "b.onnx", cwd=project.path)["changed"]


def test_one_layer_that_breaks_every_budget_is_named_in_one_table(project):
    project.place("graphcost.yaml").unlink()
    project.check("--init")
    project.commit()
    project.save("a.onnx", mlp(8, 800, lead=("batch", "sequence")))
    report = project.run("check", "--base", "HEAD").stdout
    assert (report.count("OVER"), report.count("grew most")) == (7, 1)
