"""Describes TensorFlow's operators by the PyTorch calls that do the same work."""

import re
from typing import Any, NamedTuple

from tensorflow.python.eager import context

from .trace import NO_MACS, UNKNOWN, Call, Tensor, Work


class Node(NamedTuple):
    name: str  # "" in eager execution
    kind: str
    inputs: list[Tensor]
    attributes: dict[str, Any] | None  # None if they must be looked up in a graph
    result: Tensor | None = None


_CONTRACTION = re.compile("MatMul|Conv[23]D|DepthwiseConv2dNative|Einsum")

# The operator that costs the same, and how many of the inputs it takes.
_POINTWISE = {
    kind: (f"aten::{operator}", operands)
    for operator, operands, kinds in (
        ("add", 2, "Add AddV2 Sub Maximum Minimum SquaredDifference"),
        ("mul", 2, "Mul MulNoNan ReluGrad Relu6Grad SigmoidGrad TanhGrad"),
        ("div", 2, "Div RealDiv DivNoNan"),
        ("pow", 2, "Pow"),
        ("relu", 1, "Relu Relu6 LeakyRelu Neg Abs Square"),
        ("exp", 1, "Exp Log Elu Selu Softplus"),
        ("sigmoid", 1, "Sigmoid"),
        ("tanh", 1, "Tanh"),
        ("erf", 1, "Erf Erfc"),
        ("sqrt", 1, "Sqrt Rsqrt"),
    )
    for kind in kinds.split()
}

# These, and their gradients, hold no contraction. Their time is not predicted.
_WITHOUT_MACS = re.compile(
    r"_?(Mkl(Native)?)?("
    r"(Read|Assign(Add|Sub)?)VariableOp|VarHandleOp|Resource(Apply\w+|Gather|Scatter\w+)|Arg|Retval|"
    r"Send|Recv|HostSend|HostRecv|Const|NoOp|IdentityN?|StopGradient|Switch|Merge|Enter|Exit|"
    r"NextIteration|LoopCond|Iterator\w*|Optional\w+|MakeIterator|\w+Dataset|TensorList\w+|Assert|"
    r"ShapeN?|Size|Rank|Reshape|Squeeze|ExpandDims|Transpose|Cast|Fill|Range|Tile|Pad|Pack|Unpack|"
    r"Concat(Offset)?|SplitV?|(Strided)?Slice|Gather(Nd)?|Reverse|OneHot|(Zeros|Ones)Like|Select|"
    r"Broadcast(To|GradientArgs)|DynamicStitch|InvertPermutation|Unique|UnsortedSegmentSum|Where|"
    r"AddN|BiasAdd|Sum|Mean|Max|Min|Prod|All|Any|Arg(Max|Min)|Cumsum|Floor(Div|Mod)?|Sign|Round|"
    r"(Not)?Equal|(Greater|Less)(Equal)?|Logical(And|Or|Not)|Is(Finite|Nan)|Reciprocal|Sin|Cos|"
    r"Log1p|Sqrt|Rsqrt|Elu|Selu|LeakyRelu|Softplus|ClipByValue|L2Loss|UnaryOpsComposition|"
    r"(Log)?Softmax|(Sparse)?SoftmaxCrossEntropyWithLogits|(Max|Avg)Pool(3D)?|FusedBatchNorm(Ex)?|"
    r"Resize(Bilinear|NearestNeighbor)|(Stateless)?Random\w+|TopK|InTopK"
    r")(Grad)?(V\d)?"
)


def _attribute(value: Any) -> Any:
    """From an AttrValue."""
    kind = value.WhichOneof("value")
    return list(value.list.i) if kind == "list" else getattr(value, kind) if kind else None


def _text(value: str | bytes) -> str:
    return value.decode() if isinstance(value, bytes) else value


def _product(node: Node, attributes: dict[str, Any]) -> Call:
    def factor(tensor: Tensor, *flags: str) -> Tensor:
        *batch, rows, columns = tensor.shape
        turned = any(attributes.get(flag) for flag in flags)
        return tensor._replace(shape=(*batch, columns, rows)) if turned else tensor

    a, b = node.inputs[:2]
    return Call(
        "aten::matmul", (factor(a, "transpose_a", "adj_x"), factor(b, "transpose_b", "adj_y"))
    )


def _convolution(
    image: Tensor | None, kernel: Tensor, result: Tensor | None, kind: str, given: dict[str, Any]
) -> Call:
    """Knowing the image or the result, gives an unpadded convolution with the same result."""
    *window, inputs, outputs = kernel.shape
    channels_last = _text(given.get("data_format") or "NHWC").endswith("C")
    axes = slice(1, -1) if channels_last else slice(2, None)
    strides = tuple(given["strides"][axes])
    dilations = tuple((given.get("dilations") or [1] * len(kernel.shape))[axes])
    reaches = [(size - 1) * dilation + 1 for size, dilation in zip(window, dilations, strict=True)]
    known = result or image
    assert known
    sizes = list(known.shape[axes])
    if not result:
        pads = given.get("explicit_paddings") or [0, 0] * len(kernel.shape)
        padding = [before + after for before, after in zip(pads[::2], pads[1::2], strict=True)][
            axes
        ]
        if _text(given["padding"]) == "SAME":
            padding = [reach - 1 for reach in reaches]
        sizes = [
            (size + pad - reach) // stride + 1
            for size, pad, reach, stride in zip(sizes, padding, reaches, strides, strict=True)
        ]
    extents = [(n - 1) * s + reach for n, s, reach in zip(sizes, strides, reaches, strict=True)]
    channels = image.shape[-1 if channels_last else 1] if image else inputs
    if "Depthwise" in kind:
        inputs, outputs = 1, inputs * outputs
    return Call(
        "aten::convolution",
        (
            Tensor(kernel.dtype, (known.shape[0], channels, *extents)),
            Tensor(kernel.dtype, (outputs, inputs, *window)),
            *(None, strides, (0,) * len(window), dilations, False, (0,) * len(window)),
            channels // inputs,
        ),
    )


class Translator:
    def __init__(self) -> None:
        self._compiled: dict[str, bool] = {}
        self._definitions: dict[str, list[tuple[str, Any]]] = {}
        self._kernels: dict[str, Tensor] = {}  # of convolutions, by their layers' scopes

    def add_function(self, name: str) -> bool:
        """Learns the nodes of a tf.function, and of those that it calls. True if XLA runs any."""
        if name not in self._compiled and context.context().has_function(name):
            function = context.context().get_function_def(name)
            self._compiled[name] = (
                "_XlaMustCompile" in function.attr and function.attr["_XlaMustCompile"].b
            )
            for definition in function.node_def:
                self._definitions.setdefault(definition.name, []).append((name, definition))
                for value in definition.attr.values():
                    for called in (value.func, *value.list.func):
                        if called.name and self.add_function(called.name):
                            self._compiled[name] = True
        return self._compiled.get(name, False)

    def _attributes(self, name: str) -> dict[str, Any] | None:
        """Those of the contraction that a kernel holds; None unless all of that name agree.

        Inlining puts the caller's name before a node's, and a fused kernel has its last node's.
        """
        while name and name not in self._definitions:
            name = name.partition("/")[2]
        found = []
        for function, definition in self._definitions.get(name, ()):
            while definition and not _CONTRACTION.search(definition.op):
                source = definition.input[0].partition(":")[0] if definition.input else ""
                definition = dict(self._definitions.get(source, ())).get(function)
            if definition:
                found.append({key: _attribute(value) for key, value in definition.attr.items()})
        return found[0] if found and all(other == found[0] for other in found) else None

    def _contraction(self, node: Node) -> Call | None:
        attributes = node.attributes if node.attributes is not None else self._attributes(node.name)
        if attributes is None or len(node.inputs) < 2:
            return None
        if "MatMul" in node.kind:
            return _product(node, attributes)
        if "Einsum" in node.kind:
            return Call("aten::einsum", (_text(attributes["equation"]), tuple(node.inputs)))
        scope = node.name.rpartition("gradient_tape/")[2].removesuffix(
            "/" + node.name.split("/")[-1]
        )
        image: Tensor | None = node.inputs[0]
        kernel: Tensor | None = node.inputs[1]
        result = node.inputs[2] if "Backprop" in node.kind else None
        if "BackpropFilter" in node.kind:
            while scope and scope not in self._kernels:
                scope = scope.rpartition("/")[0]
            kernel = node.result or self._kernels.get(scope)
        elif "BackpropInput" in node.kind:
            image = node.result
        if kernel and scope and "BackpropFilter" not in node.kind:
            self._kernels[scope] = kernel
        call = _convolution(image, kernel, result, node.kind, attributes) if kernel else None
        wanted = (1,) if "BackpropFilter" in node.kind else (0,) * ("BackpropInput" in node.kind)
        return call and call._replace(gradients=wanted)

    def work_of(self, node: Node) -> Work:
        if _CONTRACTION.search(node.kind):
            try:
                call = self._contraction(node)
            except (LookupError, ValueError, ZeroDivisionError):  # a variant with other operands
                call = None
            return Work(call) if call else UNKNOWN
        operator, operands = _POINTWISE.get(node.kind, ("", 0))
        if operator and len(node.inputs) >= operands:
            return Work(Call(operator, tuple(node.inputs[:operands])))
        return NO_MACS if operator or _WITHOUT_MACS.fullmatch(node.kind) else UNKNOWN
