import onnx
import onnx.parser
import pytest
from onnx import TensorProto

# Two layers, 4 -> 8 -> 2, on rows of float32.
PERCEPTRON = """(float[batch, 4] x) => (float[batch, 2] y) {
    [first] h = MatMul(x, w1)
    [relu] r = Relu(h)
    [second] y = MatMul(r, w2)
}"""


@pytest.fixture
def model(tmp_path):
    """Saves a graph given in ONNX's text form. Its weights are declared, and absent."""

    def save(text=PERCEPTRON, name="model.onnx", rename=None, **weights):
        head = '<ir_version: 10, opset_import: ["" : 21, "custom" : 1]> main '
        made = onnx.parser.parse_model(head + text)
        for key, dims in (
            weights or ({"w1": [4, 8], "w2": [8, 2]} if "w1" in text else {})
        ).items():
            weight = made.graph.initializer.add(name=key, dims=dims, data_type=TensorProto.FLOAT)
            weight.data_location = TensorProto.EXTERNAL
            weight.external_data.add(key="location", value="absent.data")
        for node in made.graph.node:
            node.name = (rename or {}).get(node.name, node.name)
        (tmp_path / name).write_bytes(made.SerializeToString())
        return tmp_path / name

    return save
