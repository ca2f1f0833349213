"""The default domain, against the onnx package's schemas and its own test cases."""

import json
import warnings

import numpy as np
import onnx
from onnx import numpy_helper
from onnx.backend.test.case import node as node_cases
from onnx_support import contradicts, described, is_exact, saved

# Their results' shapes follow the values of their data.
FOLLOW_DATA = {
    *("Compress", "ImageDecoder", "NonMaxSuppression", "NonZero"),
    *("StringNormalizer", "StringSplit", "Unique"),
}


def test_every_operator_of_the_default_domain_is_listed(graphcost):
    listing = json.dumps(graphcost.json("ops"))
    names = {schema.name for schema in onnx.defs.get_all_schemas() if not schema.domain}
    assert len(names) > 190
    assert {name for name in names if f'"{name}"' not in listing} == set()


def array_of(value):
    return numpy_helper.to_array(value) if isinstance(value, onnx.TensorProto) else np.array(value)


def as_exported(case):
    """The case's model with its small operands stored, and no word on what it computes."""
    model = onnx.ModelProto()
    model.CopyFrom(case.model)
    operands = {
        info.name: array_of(value)
        for info, value in zip(model.graph.input, case.data_sets[0][0], strict=False)
    }
    for field in ("input", "value_info"):
        model.graph.ClearField(field)
    for name, array in operands.items():
        if array.ndim < 2:
            model.graph.initializer.append(numpy_helper.from_array(array, name))
        else:
            model.graph.input.append(described(name, array))
    for output in model.graph.output:
        output.ClearField("type")
    return model


def takes_and_gives_tensors(graph):
    return all(not node.domain for node in graph.node) and all(
        value.type.HasField("tensor_type") for value in (*graph.input, *graph.output)
    )


def tensor_cases():
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        cases = node_cases.collect_testcases(None)
    return [case for case in cases if takes_and_gives_tensors(case.model.graph)]


def test_node_cases_give_the_recorded_shapes_and_types(graphcost, tmp_path):
    cases = tensor_cases()
    wrong, vague = [], []
    for case in cases:
        outputs = graphcost.json(saved(as_exported(case), tmp_path))["outputs"]
        truths = [array_of(value) for value in case.data_sets[0][1]]
        operators = {node.op_type for node in case.model.graph.node}
        if len(outputs) != len(truths) or any(map(contradicts, outputs, truths)):
            wrong.append(case.name)
        elif not operators & FOLLOW_DATA and not all(map(is_exact, outputs)):
            vague.append(case.name)
    assert len(cases) > 1500
    assert wrong == []
    assert vague == []
