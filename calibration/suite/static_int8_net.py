"""Writes a net as onnxruntime.quantization.quantize_static() would leave it, in either form."""

from typing import Any

from onnx import TensorProto

from .draws import Draws
from .net import Activation, Shape, Storage, Value
from .onnx_net import OPSETS, OnnxNet

# The activations' type, and whether operators stay in float between DequantizeLinear and
# QuantizeLinear (QDQ) rather than becoming QLinearConv and its like (QOperator).
FORMS = {
    Storage.QDQ_SIGNED: (TensorProto.INT8, True),
    Storage.QDQ_UNSIGNED: (TensorProto.UINT8, True),
    Storage.QOPERATOR_SIGNED: (TensorProto.INT8, False),
    Storage.QOPERATOR_UNSIGNED: (TensorProto.UINT8, False),
}

# How many of an operator's leading operands are quantized. The rest are a bias or sizes.
CONTRACTIONS = {"Conv": 2, "MatMul": 2}
MICROSOFT = {
    **{"Add": 2, "Mul": 2, "Concat": 2},
    **{"Sigmoid": 1, "Softmax": 1, "AveragePool": 1, "GlobalAveragePool": 1},
}
MOVES = {"MaxPool": 1, "Reshape": 1, "Transpose": 1, "Resize": 1, "Gather": 1}  # keep their grid
ONLY_IN_QDQ = {"ConvTranspose": 2, "LayerNormalization": 2, "InstanceNormalization": 2}
QUANTIZED_OPERANDS = CONTRACTIONS | MICROSOFT | MOVES | ONLY_IN_QDQ

WEIGHT_SCALE = 2**-10
SCALES = 1 / 16, 1 / 20, 1 / 24  # a runtime skips work where neighbours' scales are equal

Grid = tuple[float, int]  # a scale and a type


class StaticInt8Net(OnnxNet):
    """Every Value that a layer sees is a float. What no operator reads is dropped at the end."""

    def __init__(self, draw: Draws, batch: int, storage: Storage) -> None:
        super().__init__(draw, batch, storage)
        self.activation_type, self.qdq = FORMS[storage]
        self.integers: dict[str, tuple[Value, Grid]] = {}  # by the name of the float
        self.grids: dict[Grid, tuple[Value, Value]] = {}

    def finish(self, output: Value) -> bytes:
        read, kept = {output.name}, []
        for node in reversed(self.nodes):
            if read.intersection(node.output):
                read.update(node.input)
                kept.append(node)
        self.nodes = kept[::-1]
        self.initializers = [tensor for tensor in self.initializers if tensor.name in read]
        return super().finish(output)

    def activate(self, x: Value, activation: Activation) -> Value:
        """The quantizer leaves clipping to the grid."""
        return x if activation in ("relu", "relu6") else super().activate(x, activation)

    def operands_of(self, grid: Grid) -> tuple[Value, Value]:
        if grid not in self.grids:
            self.grids[grid] = self.grid(*grid, zero=128 if grid[1] == TensorProto.UINT8 else 0)
        return self.grids[grid]

    def next_grid(self) -> Grid:
        return SCALES[len(self.integers) % len(SCALES)], self.activation_type

    def quantized(self, x: Value, as_filter: bool = False) -> tuple[Value, Grid]:
        if x.name not in self.integers:
            if any(tensor.name == x.name for tensor in self.initializers):
                grid = WEIGHT_SCALE, TensorProto.INT8 if as_filter else self.activation_type
                self.integers[x.name] = self.typed_weight(grid[1], *x.shape), grid
            else:
                self.integers[x.name] = self.quantize(x, self.next_grid())
        return self.integers[x.name]

    def quantize(self, x: Value, grid: Grid) -> tuple[Value, Grid]:
        return super().node("QuantizeLinear", x, *self.operands_of(grid)), grid

    def dequantize(self, integers: Value, grid: Grid) -> Value:
        x = super().node("DequantizeLinear", integers, *self.operands_of(grid))
        self.integers[x.name] = integers, grid
        return x

    def node(self, op: str, *operands: Value, shape: Shape = (), **attributes: Any) -> Value:
        if op not in QUANTIZED_OPERANDS or (op in ONLY_IN_QDQ and not self.qdq):
            return super().node(op, *operands, shape=shape, **attributes)
        count, filters = QUANTIZED_OPERANDS[op], op in CONTRACTIONS or op in ONLY_IN_QDQ
        inputs = [self.quantized(x, filters) for x in operands[:count]]
        rest = list(operands[count:])
        grid = inputs[0][1] if op in MOVES else self.next_grid()
        if filters and rest:
            bias = self.typed_weight(TensorProto.INT32, *rest[0].shape)
            bias_grid = inputs[0][1][0] * WEIGHT_SCALE, TensorProto.INT32
            rest = [self.dequantize(bias, bias_grid) if self.qdq else bias]
        attributes["shape"] = shape or operands[0].shape
        if self.qdq:
            y = super().node(op, *(self.dequantize(*x) for x in inputs), *rest, **attributes)
            return self.dequantize(*self.quantize(y, grid))
        return self.dequantize(self.integer_node(op, inputs, rest, grid, **attributes), grid)

    def integer_node(
        self,
        op: str,
        inputs: list[tuple[Value, Grid]],
        rest: list[Value],
        grid: Grid,
        **attributes: Any,
    ) -> Value:
        if op in MOVES:
            return super().node(op, inputs[0][0], *rest, **attributes)
        triples = [operand for x, own in inputs for operand in (x, *self.operands_of(own))]
        result = list(self.operands_of(grid))
        operands = result + triples if op == "Concat" else triples + result + rest
        if op in MICROSOFT:
            attributes["domain"] = "com.microsoft"
        if op == "Softmax":
            attributes["opset"] = OPSETS[""]
        return super().node(f"QLinear{op}", *operands, **attributes)
