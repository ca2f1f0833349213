"""A smaller input never passes for a smaller model."""

import numpy as np
import pytest
from gate_support import lines, mlp, model_of
from onnx import helper, numpy_helper

GROWTH = "path: m.*, budget: {growth: {macs: 5%}}"


def export(project, name, times, shape):
    """One 4 x 4 layer that runs `times` times: 16 MACs for each of them and each row."""
    torch = pytest.importorskip("torch")
    net = torch.nn.Sequential(*[torch.nn.Linear(4, 4)] * times)
    example = (torch.ones(shape),)
    if name.endswith(".pt"):
        torch.jit.trace(net, example).save(project.place(name))
    else:
        free = [{1: torch.export.Dim.DYNAMIC}]
        program = torch.export.export(net, example, dynamic_shapes=free)
        torch.export.save(program, project.place(name))


@pytest.mark.parametrize(("name", "flag"), [("m.pt", "--shape"), ("m.pt2", "--dim")])
def test_a_budget_does_not_rest_on_an_example(project, graphcost, name, flag):
    export(project, name, 1, (1, 32, 4))
    advice = project.refusal(name, "--max-macs", "1G").splitlines()[-1].split()
    assert advice[0] == flag
    assert lines(project.check(name, "--max-macs", "1G", *advice))["macs"]["value"] == 32 * 16
    assert project.check(name, "--max-parameters", 20)["passed"]
    project.check("--init")
    project.commit()
    project.place(name).rename(project.place(f"old.{name}"))
    export(project, name, 8, (1, 4, 4))
    diff = graphcost.json("diff", f"old.{name}", name, cwd=project.path)
    assert (diff["change"]["macs"], diff["same_inputs"]) == (7 * 4 * 16, True)
    project.place(f"old.{name}").unlink()
    assert lines(project.check())["macs"]["value"] == 8 * 32 * 16

    project.budget(f"path: {name}, budget: {{macs: 600, growth: {{macs: 5%}}}}")
    assert "the next export can shrink" in project.refusal()
    result = project.check("--base", "HEAD")
    assert lines(result)["macs"]["value"] == 8 * 32 * 16
    assert lines(result)["growth.macs"]["value_percent"] == 700
    assert "the export's example" in [change["key"] for change in result["loosened"]]


@pytest.mark.parametrize(("old", "new"), [((8, 4), (1, 4)), ((1, 4), (8, 4)), ((1, 32), (1, 4))])
def test_fixed_sizes_that_both_can_take(project, old, new):
    project.save("m.onnx", mlp(4, 4, lead=old))
    project.budget(GROWTH)
    project.commit()
    project.save("m.onnx", mlp(4, 4, 4, lead=new))
    assert lines(project.check("--base", "HEAD"))["growth.macs"]["value_percent"] == 100


def test_a_larger_fixed_input_is_growth(project):
    project.save("m.onnx", mlp(4, 4, lead=(1, 4)))
    project.budget(GROWTH)
    project.commit()
    project.save("m.onnx", mlp(4, 4, lead=(1, 8)))
    assert lines(project.check("--base", "HEAD"))["growth.macs"]["value_percent"] == 100


def rigid(*lead):
    """A constant shape keeps it from running at any other size."""
    weights = [
        numpy_helper.from_array(np.array([*lead, 4]), "shape"),
        numpy_helper.from_array(np.ones((4, 4), np.float32), "w"),
    ]
    nodes = [
        helper.make_node("Reshape", ["x", "shape"], ["r"]),
        helper.make_node("MatMul", ["r", "w"], ["y"]),
    ]
    return model_of(nodes, [*lead, 4], "y", weights)


def test_sizes_that_cannot_be_matched(project, graphcost):
    project.save("m.onnx", rigid(1, 32))
    project.save("old.onnx", rigid(1, 32))
    project.budget(GROWTH)
    project.commit()
    project.save("m.onnx", rigid(1, 4))
    assert "macs cannot be compared" in project.refusal("--base", "HEAD")
    assert not graphcost.json("diff", "old.onnx", "m.onnx", cwd=project.path)["same_inputs"]
    project.save("m.onnx", mlp(4, 4, 4, lead=(1, 4)))
    assert lines(project.check("--base", "HEAD"))["growth.macs"]["new"] == 2 * 32 * 16


def test_an_entrys_sizes_hold_for_a_model_that_stops_naming_them(project):
    for name in ("a.onnx", "m.onnx"):
        project.save(name, mlp(4, 4, lead=("batch", "sequence")))
    project.budget("path: '*.onnx', dims: {batch: 8, sequence: 32}, budget: {macs: 1G}")
    project.commit()
    project.save("m.onnx", mlp(4, 4, lead=(1, "sequence")))
    assert [check["value"] for check in project.check()["checks"]] == [8 * 32 * 16] * 2
    project.save("m.onnx", mlp(4, 4, lead=("batch", 2)))
    checks = project.check("--base", "HEAD")["checks"]
    assert [check["value"] for check in checks] == [8 * 32 * 16] * 2
