"""What no runtime fuses."""

import onnx
import pytest

LOOP = """<ir_version: 8, opset_import: ["" : 17]>
g (float[1000] x) => (float[1000] y) {
    outer = Sin(x)
    n = Constant <value = int64 {3}> ()
    y = Loop(n, "", x) <body = g (int64 i, bool go, float[1000] h) => (bool on, float[1000] c) {
        a = Add(h, outer)
        b = Cos(a)
        c = Add(a, b)
        on = Identity(go)
    }>
}"""


@pytest.mark.parametrize("runtime", ["onnxruntime", "tensorrt"])
def test_no_kernel_crosses_into_a_loop(graphcost, tmp_path, runtime):
    onnx.save(onnx.parser.parse_model(LOOP), tmp_path / "m.onnx")
    flags = ["--on", "t4", "--runtime", runtime, "--explain"]
    (found,) = graphcost.json("predict", tmp_path / "m.onnx", *flags)["predictions"]
    runs = {op: k["runs"] for k in found["explanation"]["kernels"] for op in k["ops"]}
    assert runs == {"Sin": 1, "Add": 3, "Cos": 3}
