"""Builds small ONNX models, runs them in ONNX Runtime, and compares what graphcost says of them."""

import numpy as np
import onnx
import onnxruntime
from onnx import helper, numpy_helper

onnxruntime.set_default_logger_severity(4)


def saved(model, folder, name="model.onnx"):
    """`model` is a ModelProto or, in ONNX's textual syntax, a graph and its functions."""
    if isinstance(model, str):
        model = parsed(model)
    (folder / name).write_bytes(model.SerializeToString())
    return folder / name


def parsed(text, opset=21):
    header = f'<ir_version: 10, opset_import: ["": {opset}, "local": 1, "com.microsoft": 1]>'
    return onnx.parser.parse_model(header + text)


def function(text):
    return '<domain: "local", opset_import: ["": 21, "local": 1]>' + text


def described(name, array):
    return helper.make_tensor_value_info(
        name, helper.np_dtype_to_tensor_dtype(array.dtype), array.shape
    )


def model_of(nodes, inputs, stored, opset=21):
    """A model that returns every tensor that its nodes make, and declares none of their types."""
    graph = helper.make_graph(
        nodes,
        "graph",
        [described(name, array) for name, array in inputs.items()],
        [onnx.ValueInfoProto(name=name) for node in nodes for name in node.output if name],
        [numpy_helper.from_array(np.asarray(array), name) for name, array in stored.items()],
    )
    opsets = [helper.make_opsetid("", opset), helper.make_opsetid("com.microsoft", 1)]
    return helper.make_model(graph, opset_imports=opsets, ir_version=10)


def run(model, inputs):
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(
        model.SerializeToString(), options, providers=["CPUExecutionProvider"]
    )
    return dict(
        zip(
            [output.name for output in session.get_outputs()],
            session.run(None, inputs),
            strict=True,
        )
    )


def is_exact(found):
    return found["dtype"] is not None and found["shape"] is not None and None not in found["shape"]


def contradicts(found, truth):
    """Whether anything that graphcost claims of a tensor is false of the real one."""
    if truth.dtype.kind not in "OU" and found["dtype"] not in (None, truth.dtype.name):
        return True
    if found["shape"] is None:
        return False
    limits = found.get("max_shape") or found["shape"]
    return len(limits) != truth.ndim or any(
        size not in (None, real) or (limit is not None and real > limit)
        for size, limit, real in zip(found["shape"], limits, truth.shape, strict=True)
    )
