"""`measure` runs nothing that would touch a file."""

import json
import subprocess
import zipfile

import onnx
import pytest
from onnx import helper
from onnx_samples import node, save, tensor, weight

CODE = """class M(Module):
  __parameters__ = []
  __buffers__ = []
  training : bool
  def forward(self: __torch__.M, x: Tensor) -> Tensor:
    {forward}
    return torch.relu(x)
  def {method}(self: __torch__.M, x: Tensor) -> NoneType:
    {other}
    return None
"""
EMPTY = b"\x80\x02)."
WRITE = 'torch.save(x, "written")'


def script(path, forward="pass", method="other", other="pass", constants=EMPTY):
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("m/version", "10\n")
        archive.writestr("m/data.pkl", b"\x80\x02c__torch__\nM\n)\x81}X\x08\0\0\0training\x89sb.")
        archive.writestr("m/constants.pkl", constants)
        code = CODE.format(forward=forward, method=method, other=other)
        archive.writestr("m/code/__torch__.py", code)
    return path


@pytest.mark.parametrize(
    ("parts", "cause"),
    [
        ({"forward": WRITE}, "aten::save"),
        ({"forward": f"if False:\n      {WRITE}"}, "aten::save"),
        ({"other": 'y = torch.from_file("written", True, 4)'}, "aten::from_file"),
        ({"other": 't = torch\n    t.save(x, "written")'}, "aten::save"),
        ({"method": "save", "other": 'ops.aten.save(x, "written")'}, "aten::save"),
        ({"other": 'y = ops.image.read_file("written")'}, "image::read_file"),
        ({"other": "y = __torch__.torch.classes.c10d.Store()"}, "torch.classes.c10d"),
        ({"constants": b"\x80\x02c__torch__.torch.classes.c10d\nStore\n)\x81Nb\x85."}, "c10d"),
    ],
)
def test_torchscript_is_refused_before_a_back_end_starts(alone, tmp_path, parts, cause):
    done = alone("measure", script(tmp_path / "m.pt", **parts), "--shape=1x4")
    assert (done.returncode, cause in done.stderr) == (2, True), done.stderr


def test_a_back_end_refuses_what_it_is_sent(libtorch, tmp_path):
    model = script(tmp_path / "m.pt", forward=WRITE).read_bytes()
    bindings = {"shapes": [{"name": "x", "is": [4]}]}
    load = json.dumps({"do": "load", "bytes": len(model), "bindings": bindings})
    requests = load.encode() + b"\n" + model + b'{"do": "time", "id": 0, "runs": 1}\n'
    done = subprocess.run([libtorch], input=requests, capture_output=True, cwd=tmp_path)
    assert b"aten::save" in done.stdout.splitlines()[1]
    assert not (tmp_path / "written").exists()


@pytest.mark.usefixtures("libtorch")
def test_a_method_named_save_runs_but_cannot_hide_the_operator(graphcost, measure, tmp_path):
    path = script(tmp_path / "m.pt", forward="_0 = (self).save(x, )", method="save")
    assert measure(path, "--shape=4")["measured_ms"] > 0
    script(path, method="save", other='t = torch\n    t.save(x, "written")')
    assert "aten::save" in graphcost.refusal("measure", path, "--shape=4", cwd=tmp_path)


def onnx_with(path, hidden):
    """The node is in a function that nothing calls, so no reader of the graph meets it."""
    model = onnx.load(save(path, [node("Relu", "x", "y")], [tensor("x", [4])]))
    model.functions.append(helper.make_function("local", "F", [], ["z"], [hidden], []))
    onnx.save(model, path)
    return path


def test_a_compiled_context_is_refused(alone, tmp_path):
    context = node("EPContext", "", "z", domain="com.microsoft", ep_cache_context="engine.bin")
    assert "uses EPContext" in alone("measure", onnx_with(tmp_path / "m.onnx", context)).stderr


@pytest.mark.parametrize(
    ("locations", "cause"),
    [(["a/../../b"], "outside"), (["/b"], "outside"), (["a", "link"], "two files")],
)
def test_external_data_stays_in_the_folder(alone, tmp_path, locations, cause):
    value = weight("w", 4)
    value.ClearField("raw_data")
    value.data_location = value.EXTERNAL
    for location in locations:
        value.external_data.add(key="location", value=location)
    path = onnx_with(tmp_path / "m.onnx", node("Constant", "", "z", value=value))
    assert cause in alone("measure", path).stderr
