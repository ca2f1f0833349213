"""Small ONNX files for the runner's tests."""

import numpy as np
import onnx
from onnx import helper, numpy_helper

RANDOM = np.random.default_rng(0)


def weight(name, *shape, dtype=np.float32):
    return numpy_helper.from_array(RANDOM.standard_normal(shape).astype(dtype), name)


def constant(name, values, dtype=np.int64):
    return numpy_helper.from_array(np.array(values, dtype), name)


def tensor(name, shape=None, kind=onnx.TensorProto.FLOAT):
    return helper.make_tensor_value_info(name, kind, shape)


def node(op, inputs, output, **attributes):
    """Named for its output, in capitals."""
    return helper.make_node(op, inputs.split(), output.split(), output.upper(), **attributes)


def save(path, nodes, inputs, initializers=(), outputs=None, **options):
    outputs = outputs or [tensor(nodes[-1].output[0])]
    graph = helper.make_graph(nodes, "test", inputs, outputs, initializers)
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)], ir_version=8)
    onnx.save(model, path, **options)
    return path


def residual_block(path, **options):
    nodes = [
        node("Conv", "x w1", "conv1", pads=[1] * 4),
        node("Relu", "conv1", "relu1"),
        node("Conv", "relu1 w2", "conv2", pads=[1] * 4),
        node("Add", "conv2 relu1", "add"),
        node("Relu", "add", "relu2"),
        node("Reshape", "relu2 flat", "reshape"),
        node("Softmax", "reshape", "softmax"),
    ]
    weights = [
        weight("w1", 32, 16, 3, 3),
        weight("w2", 32, 32, 3, 3),
        constant("flat", [0, 32, -1]),
    ]
    return save(path, nodes, [tensor("x", ["batch", 16, 16, 16])], weights, **options)


def weight_free(path, make=residual_block):
    make(path, save_as_external_data=True, location="absent", size_threshold=1024)
    (path.parent / "absent").unlink()
    return path
