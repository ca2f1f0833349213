"""Writes a net as TorchScript: one module, whose `forward` calls ATen's operators."""

import torch

from .draws import Draws
from .net import GATES, Activation, Cell, Net, Shape, Value, Window
from .script_archive import script_archive


def source_of(operand: object) -> str:
    if isinstance(operand, list):
        return f"[{', '.join(map(source_of, operand))}]"
    return operand.name if isinstance(operand, Value) else repr(operand)


class ScriptNet(Net):
    def __init__(self, draw: Draws, batch: int) -> None:
        super().__init__(draw, batch)
        self.lines: list[str] = []
        self.inputs: dict[str, torch.Tensor] = {}
        self.weights: dict[str, torch.Tensor] = {}

    def finish(self, output: Value) -> bytes:
        header = f"def forward(self, {', '.join(self.inputs)}):"
        source = "\n    ".join([header, *self.lines, f"return {output.name}\n"])
        return script_archive(source, self.weights, tuple(self.inputs.values()))

    def call(
        self, op: str, x: Value, *rest: object, shape: Shape = (), unused: tuple[str, ...] = ()
    ) -> Value:
        """The result has the shape of `x` unless one is given. `unused` names further results."""
        name = self.new_name("t")
        operands = ", ".join(map(source_of, (x, *rest)))
        self.lines.append(f"{', '.join((name, *unused))} = torch.ops.aten.{op}({operands})")
        return Value(name, shape or x.shape)

    def typed_input(self, dtype: torch.dtype, shape: Shape) -> Value:
        value = Value(self.new_name("x"), (self.batch, *shape))
        self.inputs[value.name] = torch.empty(value.shape, dtype=dtype, device="meta")
        return value

    def input(self, *shape: int) -> Value:
        return self.typed_input(torch.float32, shape)

    def token_ids(self, count: int) -> Value:
        return self.typed_input(torch.int64, (count,))

    def weight(self, *shape: int) -> Value:
        name = self.new_name("w")
        self.weights[name] = torch.empty(shape, device="meta")
        return Value(f"self.{name}", shape)

    def apply(
        self, onnx: str, aten: str, x: Value, *rest: Value | float, shape: Shape = ()
    ) -> Value:
        return self.call(aten, x, *rest, shape=shape)

    def activate(self, x: Value, activation: Activation) -> Value:
        """In place where vision models do so."""
        if activation == "relu6":
            return self.call("hardtanh_", x, 0.0, 6.0)
        return self.call(f"{activation}_" if activation in ("relu", "hardswish") else activation, x)

    # Moving data

    def reshape(self, x: Value, *shape: int) -> Value:
        return self.call("reshape", x, [-1, *shape[1:]], shape=shape)

    def permute(self, x: Value, *axes: int) -> Value:
        return self.call("permute", x, list(axes), shape=tuple(x.shape[axis] for axis in axes))

    def concat(self, x: Value, y: Value, axis: int) -> Value:
        both = Value(source_of([x, y]), x.resized(axis, x.shape[axis] + y.shape[axis]))
        return self.call("cat", both, axis)

    def slice(self, x: Value, start: int, end: int) -> Value:
        return self.call("slice", x, len(x.shape) - 1, start, end, shape=x.resized(-1, end - start))

    # Images

    def conv(
        self, x: Value, channels: int, window: Window, groups: int = 1, batch_norm: bool = False
    ) -> Value:
        weight = self.weight(channels, x.channels // groups, window.kernel, window.kernel)
        bias = None if batch_norm else self.weight(channels)
        geometry = [window.stride] * 2, [window.pad] * 2, [window.dilation] * 2, groups
        y = self.call("conv2d", x, weight, bias, *geometry, shape=window.output(x, channels))
        return self.batch_norm(y) if batch_norm else y

    def batch_norm(self, x: Value) -> Value:
        scale, shift, mean, variance = (self.weight(x.channels) for _ in range(4))
        return self.call("batch_norm", x, scale, shift, mean, variance, False, 0.1, 1e-5, True)

    def deconv(self, x: Value, channels: int, kernel: int = 2) -> Value:
        weights = self.weight(x.channels, channels, kernel, kernel), self.weight(channels)
        pads = [[kernel // 2 - 1] * 2] if kernel > 2 else []
        return self.call("conv_transpose2d", x, *weights, [2, 2], *pads, shape=x.doubled(channels))

    def upsample(self, x: Value, bilinear: bool) -> Value:
        shape = x.doubled(x.channels)
        if bilinear:
            return self.call("upsample_bilinear2d", x, None, False, [2.0, 2.0], shape=shape)
        return self.call("upsample_nearest2d", x, None, [2.0, 2.0], shape=shape)

    def pool(self, x: Value, window: Window, maximum: bool) -> Value:
        op = "max_pool2d" if maximum else "avg_pool2d"
        geometry = [window.kernel] * 2, [window.stride] * 2, [window.pad] * 2
        return self.call(op, x, *geometry, shape=window.output(x, x.channels))

    def global_pool(self, x: Value) -> Value:
        return self.call("adaptive_avg_pool2d", x, [1, 1], shape=(*x.shape[:2], 1, 1))

    def group_norm(self, x: Value, groups: int) -> Value:
        return self.call("group_norm", x, groups, self.weight(x.channels), self.weight(x.channels))

    # Sequences

    def linear(self, x: Value, width: int, bias: bool = True) -> Value:
        weights = self.weight(width, x.shape[-1]), self.weight(width) if bias else None
        return self.call("linear", x, *weights, shape=x.resized(-1, width))

    def conv1d(self, x: Value, window: Window, groups: int = 1) -> Value:
        weight = self.weight(x.channels, x.channels // groups, window.kernel)
        grouping = [groups] if groups > 1 else []
        return self.call("conv1d", x, weight, None, [1], [window.pad], [window.dilation], *grouping)

    def deconv1d(self, x: Value, channels: int, stride: int) -> Value:
        weights = self.weight(x.channels, channels, 2 * stride), self.weight(channels)
        shape = x.shape[0], channels, stride * x.shape[2]
        return self.call("conv_transpose1d", x, *weights, [stride], [stride // 2], shape=shape)

    def top_k(self, x: Value, count: int) -> Value:
        if count == x.shape[-1]:
            return self.call("sort", x, -1, True, unused=("_i",))
        return self.call("topk", x, count, shape=x.resized(-1, count), unused=("_i",))

    def cumulative_sum(self, x: Value) -> Value:
        return self.call("cumsum", x, -1)

    def softmax(self, x: Value) -> Value:
        return self.call("softmax", x, -1)

    def layer_norm(self, x: Value) -> Value:
        width = x.shape[-1]
        return self.call("layer_norm", x, [width], self.weight(width), self.weight(width))

    def mean(self, x: Value) -> Value:
        return self.call("mean", x, [-1], True, shape=x.resized(-1, 1))

    def rsqrt(self, x: Value) -> Value:
        return self.call("rsqrt", x)

    def fused_attention(self, q: Value, k: Value, v: Value, mask: Value | None) -> Value:
        """PyTorch's fast kernel refuses a mask that wants a gradient, as a parameter does."""
        bias = self.call("detach", mask) if mask else None
        return self.call("scaled_dot_product_attention", q, k, v, bias)

    def recurrent(self, x: Value, hidden: int, cell: Cell, directions: int) -> Value:
        (batch, steps, width), rows = x.shape, GATES[cell] * hidden
        shapes: list[Shape] = [(rows, width), (rows, hidden), (rows,), (rows,)]
        weights = [self.weight(*shape) for shape in shapes * directions]
        zeros = self.call("new_zeros", x, [directions, batch, hidden])
        state, unused = ([zeros, zeros], ("_h", "_c")) if cell == "lstm" else (zeros, ("_h",))
        # has_biases, num_layers, dropout, train, bidirectional and batch_first
        options = True, 1, 0.0, False, directions == 2, True
        shape = batch, steps, directions * hidden
        return self.call(cell, x, state, weights, *options, shape=shape, unused=unused)
