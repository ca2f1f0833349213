"""Writes a net as ONNX, at opset 17."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from onnx import NodeProto, TensorProto, ValueInfoProto, helper, numpy_helper

from .draws import Draws
from .net import GATES, Activation, Cell, Net, Shape, Storage, Value, Window

OPSETS = {"": 17, "com.microsoft": 1}
IR_VERSION = 8
ABSENT = Value("", ())
INT4_BLOCK = 32
# The types of the weights of convolutions, and of other layers.
DYNAMIC_WEIGHTS = {
    Storage.DYNAMIC_INT8: (TensorProto.UINT8, TensorProto.INT8),
    Storage.DYNAMIC_SIGNED: (TensorProto.INT8, TensorProto.INT8),
    Storage.DYNAMIC_UNSIGNED: (TensorProto.UINT8, TensorProto.UINT8),
}


def window_attributes(window: Window) -> dict[str, Any]:
    return {
        "kernel_shape": [window.kernel] * 2,
        "strides": [window.stride] * 2,
        "pads": [window.pad] * 4,
    }


class OnnxNet(Net):
    def __init__(self, draw: Draws, batch: int, storage: Storage) -> None:
        super().__init__(draw, batch, storage)
        self.float_type = TensorProto.FLOAT16 if storage is Storage.FLOAT16 else TensorProto.FLOAT
        self.nodes: list[NodeProto] = []
        self.inputs: list[ValueInfoProto] = []
        self.initializers: list[TensorProto] = []

    def finish(self, output: Value) -> bytes:
        result = helper.make_tensor_value_info(output.name, self.float_type, None)
        graph = helper.make_graph(self.nodes, "suite", self.inputs, [result], self.initializers)
        opsets = [helper.make_opsetid(domain, version) for domain, version in OPSETS.items()]
        model = helper.make_model(graph, ir_version=IR_VERSION, opset_imports=opsets)
        return bytes(model.SerializeToString())

    def node(self, op: str, *operands: Value, shape: Shape = (), **attributes: Any) -> Value:
        """The result has the first operand's shape unless one is given."""
        name = self.new_name("t")
        inputs = [operand.name for operand in operands]
        self.nodes.append(helper.make_node(op, inputs, [name], f"{op}_{name}", **attributes))
        return Value(name, shape or operands[0].shape)

    def typed_input(self, dtype: int, shape: Shape) -> Value:
        name = self.new_name("x")
        self.inputs.append(helper.make_tensor_value_info(name, dtype, ["batch", *shape]))
        return Value(name, (self.batch, *shape))

    def typed_weight(self, dtype: int, *shape: int) -> Value:
        """It has no data: the back end supplies some."""
        name = self.new_name("w")
        self.initializers.append(TensorProto(name=name, data_type=dtype, dims=shape))
        return Value(name, shape)

    def constant(self, value: float | Sequence[float], dtype: int | None = None) -> Value:
        array = np.array(value, helper.tensor_dtype_to_np_dtype(dtype or self.float_type))
        name = self.new_name("w")
        self.initializers.append(numpy_helper.from_array(array, name))
        return Value(name, array.shape)

    def input(self, *shape: int) -> Value:
        return self.typed_input(self.float_type, shape)

    def token_ids(self, count: int) -> Value:
        return self.typed_input(TensorProto.INT64, (count,))

    def weight(self, *shape: int) -> Value:
        return self.typed_weight(self.float_type, *shape)

    def apply(
        self, onnx: str, aten: str, x: Value, *rest: Value | float, shape: Shape = ()
    ) -> Value:
        operands = [y if isinstance(y, Value) else self.constant(y) for y in rest]
        return self.node(onnx, x, *operands, shape=shape)

    def activate(self, x: Value, activation: Activation) -> Value:
        if activation == "relu6":
            return self.node("Clip", x, self.constant(0), self.constant(6))
        if activation == "gelu":
            erf = self.node("Erf", self.node("Div", x, self.constant(math.sqrt(2))))
            return self.mul(self.mul(x, self.add(erf, 1)), 0.5)
        if activation == "silu":
            return self.mul(x, self.node("Sigmoid", x))
        ops = {"relu": "Relu", "hardswish": "HardSwish", "sigmoid": "Sigmoid"}
        return self.node(ops[activation], x)

    # Quantization

    def grid(self, scale: float, dtype: int, zero: int = 0) -> tuple[Value, Value]:
        return self.constant(scale), self.constant(zero, dtype)

    def requantize(self, x: Value) -> Value:
        if not self.static_int8:
            return x
        if self.storage is Storage.SIGNED_INT8:
            grid = self.grid(1 / 16, TensorProto.INT8, -128)
        else:
            grid = self.grid(1 / 16, TensorProto.UINT8)
        return self.node("DequantizeLinear", self.node("QuantizeLinear", x, *grid), *grid)

    def conv_weight(self, shape: Shape, quantized: int, scale: float) -> Value:
        if not self.static_int8:
            return self.weight(*shape)
        values = self.typed_weight(quantized, *shape)
        return self.node("DequantizeLinear", values, *self.grid(scale, quantized))

    def dynamic_int8(
        self, op: str, x: Value, dtype: int, weights: Shape, shape: Shape, **attributes: Any
    ) -> Value:
        """MatMulInteger or ConvInteger, as onnxruntime.quantization.quantize_dynamic() has it."""
        x = self.node("DynamicQuantizeLinear", x)
        scale, zero = Value(f"{x.name}_scale", ()), Value(f"{x.name}_zero", ())
        self.nodes[-1].output.extend([scale.name, zero.name])
        weight = self.typed_weight(dtype, *weights)
        scale = self.mul(scale, 0.0005)
        sums = self.node(op, x, weight, zero, self.constant(0, dtype), shape=shape, **attributes)
        return self.mul(self.node("Cast", sums, to=TensorProto.FLOAT), scale)

    def int4_product(self, x: Value, width: int) -> Value:
        depth = x.shape[-1]
        blocks = math.ceil(depth / INT4_BLOCK)
        return self.node(
            "MatMulNBits",
            x,
            self.typed_weight(TensorProto.UINT8, width, blocks, INT4_BLOCK // 2),
            self.weight(width, blocks),
            shape=x.resized(-1, width),
            domain="com.microsoft",
            K=depth,
            N=width,
            bits=4,
            block_size=INT4_BLOCK,
            accuracy_level=4 if self.storage is Storage.INT4_IN_INT8 else None,
        )

    def dynamic_lstm(self, x: Value, hidden: int, directions: int, **attributes: Any) -> Value:
        dtype, rows = DYNAMIC_WEIGHTS[self.storage][1], GATES["lstm"] * hidden
        weights = [
            self.typed_weight(dtype, directions, size, rows) for size in (x.shape[2], hidden)
        ]
        grid = self.constant([0.0005] * directions), self.constant([0] * directions, dtype)
        operands = *weights, self.weight(directions, 2 * rows), *[ABSENT] * 4, *grid, *grid
        return self.node("DynamicQuantizeLSTM", x, *operands, domain="com.microsoft", **attributes)

    def qlinear_convs(self, x: Value, count: int) -> Value:
        """3x3, on signed int8 throughout."""
        grid = self.grid(1 / 16, TensorProto.INT8)
        x = self.node("QuantizeLinear", x, *grid)
        for _ in range(count):
            weight = self.typed_weight(TensorProto.INT8, x.channels, x.channels, 3, 3)
            x = self.node("QLinearConv", x, *grid, weight, *grid, *grid, pads=[1] * 4)
        return self.node("DequantizeLinear", x, *grid)

    # Moving data

    def embedding(self, tokens: int, width: int, vocabulary: int = 2000) -> Value:
        if self.storage not in (Storage.DYNAMIC_SIGNED, Storage.DYNAMIC_UNSIGNED):
            return super().embedding(tokens, width, vocabulary)
        ids = self.token_ids(tokens)
        table = self.typed_weight(TensorProto.UINT8, vocabulary, width)
        rows = self.node("Gather", table, ids, shape=(*ids.shape, width))
        return self.node("DequantizeLinear", rows, *self.grid(2**-7, TensorProto.UINT8, 128))

    def reshape(self, x: Value, *shape: int) -> Value:
        sizes = self.constant([-1, *shape[1:]], TensorProto.INT64)
        return self.node("Reshape", x, sizes, shape=shape)

    def permute(self, x: Value, *axes: int) -> Value:
        return self.node("Transpose", x, shape=tuple(x.shape[axis] for axis in axes), perm=axes)

    def concat(self, x: Value, y: Value, axis: int) -> Value:
        shape = x.resized(axis, x.shape[axis] + y.shape[axis])
        return self.node("Concat", x, y, shape=shape, axis=axis)

    def slice(self, x: Value, start: int, end: int) -> Value:
        operands = [self.constant([i], TensorProto.INT64) for i in (start, end, len(x.shape) - 1)]
        return self.node("Slice", x, *operands, shape=x.resized(-1, end - start))

    # Images

    def conv(
        self, x: Value, channels: int, window: Window, groups: int = 1, batch_norm: bool = False
    ) -> Value:
        """An exporter folds a batch norm into the weight and the bias."""
        filters = channels, x.channels // groups, window.kernel, window.kernel
        shape = window.output(x, channels)
        attributes = window_attributes(window)
        attributes.update(group=groups, dilations=[window.dilation] * 2)
        if self.storage in DYNAMIC_WEIGHTS:
            dtype = DYNAMIC_WEIGHTS[self.storage][0]
            y = self.dynamic_int8("ConvInteger", x, dtype, filters, shape, **attributes)
            return self.add(y, self.weight(channels, 1, 1))
        weight = self.conv_weight(filters, TensorProto.INT8, 2**-10)
        bias = self.conv_weight((channels,), TensorProto.INT32, 2**-14)
        return self.node("Conv", x, weight, bias, shape=shape, **attributes)

    def deconv(self, x: Value, channels: int, kernel: int = 2) -> Value:
        weights = self.weight(x.channels, channels, kernel, kernel), self.weight(channels)
        attributes = window_attributes(Window(kernel, 2)) | {"pads": [kernel // 2 - 1] * 4}
        return self.node("ConvTranspose", x, *weights, shape=x.doubled(channels), **attributes)

    def batch_norm(self, x: Value) -> Value:
        return self.node("BatchNormalization", x, *(self.weight(x.channels) for _ in range(4)))

    def upsample(self, x: Value, bilinear: bool) -> Value:
        nearest = {"nearest_mode": "floor", "coordinate_transformation_mode": "asymmetric"}
        attributes = {"mode": "linear"} if bilinear else {"mode": "nearest", **nearest}
        scales = self.constant([1, 1, 2, 2], TensorProto.FLOAT)
        return self.node("Resize", x, ABSENT, scales, shape=x.doubled(x.channels), **attributes)

    def pool(self, x: Value, window: Window, maximum: bool) -> Value:
        op = "MaxPool" if maximum else "AveragePool"
        return self.node(op, x, shape=window.output(x, x.channels), **window_attributes(window))

    def global_pool(self, x: Value) -> Value:
        return self.node("GlobalAveragePool", x, shape=(*x.shape[:2], 1, 1))

    def group_norm(self, x: Value, groups: int) -> Value:
        scale, shift = self.weight(x.channels, 1, 1), self.weight(x.channels, 1, 1)
        y = self.reshape(x, x.shape[0], groups, math.prod(x.shape[1:]) // groups)
        ones = self.weight(groups)
        y = self.reshape(self.node("InstanceNormalization", y, ones, ones), *x.shape)
        return self.add(self.mul(y, scale), shift)

    # Sequences

    def linear(self, x: Value, width: int, bias: bool = True) -> Value:
        weights = x.shape[-1], width
        if self.storage in DYNAMIC_WEIGHTS:
            dtype = DYNAMIC_WEIGHTS[self.storage][1]
            y = self.dynamic_int8("MatMulInteger", x, dtype, weights, x.resized(-1, width))
        elif self.storage in (Storage.INT4, Storage.INT4_IN_INT8):
            y = self.int4_product(x, width)
        else:
            y = self.matmul(x, self.weight(*weights))
        return self.add(y, self.weight(width)) if bias else y

    def conv1d(self, x: Value, window: Window, groups: int = 1) -> Value:
        filters = x.channels, x.channels // groups, window.kernel
        attributes: dict[str, Any] = {"pads": [window.pad] * 2, "dilations": [window.dilation]}
        attributes["group"] = groups if groups > 1 else None
        if self.storage in DYNAMIC_WEIGHTS:
            dtype = DYNAMIC_WEIGHTS[self.storage][0]
            return self.dynamic_int8("ConvInteger", x, dtype, filters, x.shape, **attributes)
        return self.node("Conv", x, self.weight(*filters), **attributes)

    def deconv1d(self, x: Value, channels: int, stride: int) -> Value:
        weights = self.weight(x.channels, channels, 2 * stride), self.weight(channels)
        shape, pads = (x.shape[0], channels, stride * x.shape[2]), [stride // 2] * 2
        return self.node("ConvTranspose", x, *weights, shape=shape, strides=[stride], pads=pads)

    def top_k(self, x: Value, count: int) -> Value:
        wanted = self.constant([count], TensorProto.INT64)
        y = self.node("TopK", x, wanted, shape=x.resized(-1, count))
        self.nodes[-1].output.append(f"{y.name}_indices")
        return y

    def cumulative_sum(self, x: Value) -> Value:
        return self.node("CumSum", x, self.constant(-1, TensorProto.INT64))

    def multi_head_attention(self, q: Value, k: Value, v: Value, head_size: int) -> Value:
        heads = q.shape[2] // head_size
        return self.node("MultiHeadAttention", q, k, v, domain="com.microsoft", num_heads=heads)

    def softmax(self, x: Value) -> Value:
        return self.node("Softmax", x)

    def layer_norm(self, x: Value) -> Value:
        width = x.shape[-1]
        return self.node("LayerNormalization", x, self.weight(width), self.weight(width))

    def mean(self, x: Value) -> Value:
        return self.node("ReduceMean", x, shape=x.resized(-1, 1), axes=[-1])

    def rsqrt(self, x: Value) -> Value:
        root = self.node("Sqrt", x)
        return self.node("Div", self.constant(1), root, shape=x.shape)

    def recurrent(self, x: Value, hidden: int, cell: Cell, directions: int) -> Value:
        (batch, steps, width), rows = x.shape, GATES[cell] * hidden
        x = self.permute(x, 1, 0, 2)
        attributes: dict[str, Any] = {
            "shape": (steps, directions, batch, hidden),
            "direction": "bidirectional" if directions == 2 else "forward",
            "hidden_size": hidden,
            "linear_before_reset": 1 if cell == "gru" else None,
        }
        if cell == "lstm" and self.storage in DYNAMIC_WEIGHTS:
            y = self.dynamic_lstm(x, hidden, directions, **attributes)
        else:
            weights = [self.weight(directions, rows, size) for size in (width, hidden)]
            y = self.node(
                cell.upper(), x, *weights, self.weight(directions, 2 * rows), **attributes
            )
        return self.reshape(self.permute(y, 2, 0, 1, 3), batch, steps, directions * hidden)
