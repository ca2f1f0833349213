"""Seeded random graphs, against ONNX Runtime.

A graph grows by one node at a time, and keeps a node only if the runtime accepts it.
"""

import os
import random

import numpy as np
import pytest
from onnx import TensorProto, helper
from onnx_support import contradicts, is_exact, model_of, run, saved
from onnxruntime.capi import onnxruntime_pybind11_state as errors

REFUSALS = (errors.Fail, errors.InvalidArgument, errors.NotImplemented, errors.RuntimeException)
LARGEST = 2**63 - 1
SEEDS = range(int(os.environ.get("GRAPHCOST_SEEDS", "25")))


def ints(*values):
    return np.array(values, np.int64)


def some_axis(rng, x):
    return rng.randrange(-x.ndim, x.ndim)


def some_axes(rng, x):
    axes = rng.sample(range(x.ndim), rng.randint(1, x.ndim))
    return [axis - x.ndim * rng.randrange(2) for axis in axes]


def filled(rng, shape, dtype, low=1, high=9):
    values = [rng.randint(low, high) for _ in range(int(np.prod(shape)))]
    return np.array(values, dtype).reshape(shape)


def window(rng, x):
    axes = range(x.ndim - 2)
    attributes = {
        "kernel_shape": [rng.randint(1, min(3, x.shape[2 + axis])) for axis in axes],
        "strides": [rng.randint(1, 3) for _ in axes],
    }
    if rng.random() < 0.3:
        attributes["strides"] = list(map(min, attributes["strides"], attributes["kernel_shape"]))
        return {**attributes, "auto_pad": rng.choice(["SAME_UPPER", "SAME_LOWER", "VALID"])}
    return {**attributes, "pads": [rng.randrange(k) for k in attributes["kernel_shape"] * 2]}


# Each move gives an operator, its operands after the first, its attributes and perhaps its number
# of outputs.


def move_slice(rng, x):
    axes = some_axes(rng, x)
    starts = [rng.choice([0, 0, 1, 2, -1, -2, -9, 9]) for _ in axes]
    ends = [rng.choice([0, 2, 3, -1, -2, LARGEST, LARGEST, -LARGEST]) for _ in axes]
    steps = [rng.choice([1, 1, 2, 3, -1, -2]) for _ in axes]
    return "Slice", [ints(*starts), ints(*ends), ints(*axes), ints(*steps)], {}


def move_pad(rng, x):
    pads = [rng.randint(0, 2) - (size > 2) for size in x.shape * 2]
    return "Pad", [ints(*pads), np.array(7, x.dtype)], {}


def move_reshape(rng, x):
    return "Reshape", [ints(*rng.choice([(0, -1), (-1,), (1, -1, x.shape[-1]), (0, 1, -1, 1)]))], {}


def move_flatten(rng, x):
    return "Flatten", [], {"axis": rng.randint(-x.ndim, x.ndim)}


def move_unsqueeze(rng, x):
    return "Unsqueeze", [ints(rng.randint(-x.ndim - 1, x.ndim))], {}


def move_squeeze(rng, x):
    return "Squeeze", rng.choice([[], [ints(some_axis(rng, x))]]), {}


def move_transpose(rng, x):
    return "Transpose", [], {"perm": rng.sample(range(x.ndim), x.ndim)}


def move_tile(rng, x):
    return "Tile", [filled(rng, [x.ndim], np.int64, 1, 2)], {}


def move_expand(rng, x):
    return "Expand", [ints(2, *(3 if size == 1 else 1 for size in x.shape))], {}


def move_concat(rng, x):
    return "Concat", [filled(rng, x.shape, x.dtype)], {"axis": some_axis(rng, x)}


def move_split(rng, x):
    axis = some_axis(rng, x)
    if rng.randrange(2):
        return "Split", [], {"axis": axis, "num_outputs": 2}, 2
    return "Split", [ints(1, x.shape[axis] - 1)], {"axis": axis}, 2


def indices_for(rng, x, axis, shape):
    return filled(rng, shape, np.int64, -x.shape[axis], x.shape[axis] - 1)


def move_gather(rng, x):
    axis = some_axis(rng, x)
    return "Gather", [indices_for(rng, x, axis, rng.choice([(), (3,), (2, 2)]))], {"axis": axis}


def move_gather_elements(rng, x):
    axis = some_axis(rng, x)
    return "GatherElements", [indices_for(rng, x, axis, x.shape)], {"axis": axis}


def move_gather_nd(rng, x):
    batch = rng.randrange(min(2, x.ndim))
    return "GatherND", [indices_for(rng, x, batch, (*x.shape[:batch], 2, 1))], {"batch_dims": batch}


def move_scatter_nd(rng, x):
    updates = filled(rng, (1, *x.shape[1:]), x.dtype)
    return "ScatterND", [indices_for(rng, x, 0, (1, 1)), updates], {}


def move_scatter_elements(rng, x):
    shape = (1, *x.shape[1:])
    return "ScatterElements", [indices_for(rng, x, 0, shape), filled(rng, shape, x.dtype)], {}


def move_arithmetic(rng, x):
    shape = [rng.choice([1, size]) for size in x.shape[rng.randint(0, x.ndim) :]]
    operator = rng.choice(["Add", "Sub", "Mul", "Div", "Mod", "Min", "Max"])
    return operator, [filled(rng, shape, x.dtype) * x.dtype.type(rng.choice([1, -1]))], {}


def move_clip(_, x):
    return "Clip", [np.array(2, x.dtype), np.array(6, x.dtype)], {}


def move_reduce(rng, x):
    operator = rng.choice(["ReduceSum", "ReduceMax", "ReduceMin"])
    return operator, [ints(*some_axes(rng, x))], {"keepdims": rng.randrange(2)}


def move_cumsum(rng, x):
    return "CumSum", [np.array(some_axis(rng, x))], {}


def move_trilu(rng, _):
    return "Trilu", [np.array(rng.randint(-2, 2))], {"upper": rng.randrange(2)}


def move_conv(rng, x):
    attributes, groups = window(rng, x), rng.choice([1, x.shape[1]])
    weight = np.ones((2 * groups, x.shape[1] // groups, *attributes["kernel_shape"]), x.dtype)
    if "pads" in attributes:
        attributes["dilations"] = [rng.randint(1, 2) for _ in x.shape[2:]]
    return "Conv", [weight], {**attributes, "group": groups}


def move_conv_transpose(rng, x):
    attributes = window(rng, x)
    if "pads" in attributes:
        attributes["output_padding"] = [rng.randrange(stride) for stride in attributes["strides"]]
    weight = np.ones((x.shape[1], 2, *attributes["kernel_shape"]), x.dtype)
    return "ConvTranspose", [weight], attributes


def move_pool(rng, x):
    operator = rng.choice(["MaxPool", "AveragePool", "LpPool"])
    return operator, [], {**window(rng, x), "ceil_mode": rng.randrange(2)}


def move_resize(rng, x):
    if rng.randrange(2):
        scales = [rng.choice([0.5, 0.6, 0.7, 1, 1.1, 1.5, 2]) for _ in x.shape]
        return "Resize", [None, np.array(scales, np.float32)], {}
    policy = rng.choice(["stretch", "not_larger", "not_smaller"])
    sizes = filled(rng, [x.ndim], np.int64, 2, 6)
    return "Resize", [None, None, sizes], {"keep_aspect_ratio_policy": policy}


def move_matmul(rng, x):
    return "MatMul", [np.ones(rng.choice([(x.shape[-1],), (2, 1, x.shape[-1], 3)]), x.dtype)], {}


def move_top_k(rng, x):
    axis = some_axis(rng, x)
    return "TopK", [ints(rng.randint(1, x.shape[axis]))], {"axis": axis}, 2


EVALUATED = [
    *(move_slice, move_slice, move_pad, move_reshape, move_flatten, move_unsqueeze, move_squeeze),
    *(move_transpose, move_tile, move_expand, move_concat, move_split, move_gather),
    *(move_gather_elements, move_gather_nd, move_scatter_nd, move_scatter_elements),
    *(move_arithmetic, move_arithmetic, move_clip, move_reduce, move_cumsum, move_trilu),
]
SPATIAL = [move_conv, move_conv_transpose, move_pool, move_pool]
SHAPED = [*EVALUATED, *SPATIAL, *SPATIAL, move_resize, move_resize, move_matmul, move_top_k]


class Graph:
    def __init__(self, inputs, stored):
        self.inputs, self.stored, self.nodes = inputs, stored, []
        self.values = {**inputs, **stored}

    def add(self, source, operator, operands, attributes, outputs=1):
        """Returns the name of the first output, or None if the runtime refuses the node."""
        name = f"n{len(self.nodes)}"
        names = ["" if value is None else f"{name}_in{i}" for i, value in enumerate(operands)]
        stored = {key: value for key, value in zip(names, operands, strict=True) if key}
        results = [f"{name}_{i}" for i in range(outputs)]
        node = helper.make_node(operator, [source, *names], results, **attributes)
        inputs = {source: self.values[source]}
        try:
            self.values.update(run(model_of([node], inputs, stored), inputs))
        except REFUSALS:
            return None
        self.nodes.append(node)
        self.stored.update(stored)
        return results[0]

    def grow(self, rng, source, moves):
        """Returns the tensors that later nodes could read."""
        usable = [source]
        for _ in range(30):
            source = rng.choice(usable[-3:])
            x, move = self.values[source], rng.choice(moves)
            name = None if move in SPATIAL and x.ndim < 3 else self.add(source, *move(rng, x))
            if name and 1 <= self.values[name].ndim <= 5 and 1 < self.values[name].size <= 1000:
                usable.append(name)
        return usable

    def reveal(self, source):
        """Turns a checksum of a tensor's values into a shape."""
        weights = np.arange(1, self.values[source].size + 1) ** 2
        for step in [
            ("Reshape", [ints(-1)], {}),
            ("Mul", [weights], {}),
            ("ReduceSum", [], {}),
            ("Mod", [ints(1009)], {}),
            ("ConstantOfShape", [], {}),
        ]:
            source = self.add(source, *step)

    def check(self, graphcost, folder):
        answer = graphcost.json(saved(model_of(self.nodes, self.inputs, self.stored), folder))
        outputs = answer["outputs"]
        for figure in ("macs", "flops", "parameters"):
            parts = [row[figure] for row in answer["rows"]]
            assert None in parts or sum(parts) == answer["totals"][figure]
        assert len(self.nodes) > 10
        assert [found for found in outputs if contradicts(found, self.values[found["name"]])] == []
        return outputs


def image(rng):
    return filled(rng, (2, rng.randint(1, 4), rng.randint(3, 10), rng.randint(3, 10)), np.float32)


@pytest.mark.parametrize("seed", SEEDS)
def test_shapes_are_exact(seed, graphcost, tmp_path):
    rng = random.Random(seed)
    graph = Graph({"x": image(rng)}, {})
    graph.grow(rng, "x", SHAPED)
    assert all(map(is_exact, graph.check(graphcost, tmp_path)))


@pytest.mark.parametrize("seed", SEEDS)
def test_small_values_are_exact(seed, graphcost, tmp_path):
    rng = random.Random(seed)
    graph = Graph({}, {"x": filled(rng, (2, 3, rng.randint(2, 4)), np.int64, -9, 9)})
    for name in graph.grow(rng, "x", EVALUATED)[::2]:
        graph.reveal(name)
    assert all(map(is_exact, graph.check(graphcost, tmp_path)))


@pytest.mark.parametrize("seed", SEEDS)
def test_bounds_hold_after_a_selection(seed, graphcost, tmp_path):
    rng = random.Random(seed)
    x, axis = image(rng), rng.choice([0, 2, 3])
    keep = np.arange(x.shape[axis]) < rng.randint(2, x.shape[axis])
    graph = Graph({"x": x, "flags": keep.astype(np.float32)}, {})
    graph.nodes.append(helper.make_node("Cast", ["flags"], ["keep"], to=TensorProto.BOOL))
    graph.nodes.append(helper.make_node("Compress", ["x", "keep"], ["kept"], axis=axis))
    graph.values.update(keep=keep, kept=np.compress(keep, x, axis))
    graph.grow(rng, "kept", SHAPED)
    assert graph.check(graphcost, tmp_path)[1]["max_shape"] == list(x.shape)
