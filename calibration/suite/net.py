"""The layers that the suite is built from, whatever the file's format.

Each format writes a layer as PyTorch's exporter or tracer would, so that a runtime fuses it as it
would a user's. Images are NCHW. Linear layers, norms, softmax and sorts work on the last axis.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from typing import Literal

from .draws import Draws

Shape = tuple[int, ...]
Activation = Literal["relu", "relu6", "hardswish", "silu", "gelu", "sigmoid"]
Cell = Literal["gru", "lstm"]
GATES: dict[Cell, int] = {"gru": 3, "lstm": 4}


class Storage(Enum):
    """How an ONNX file stores its weights."""

    FLOAT32 = auto()
    FLOAT16 = auto()
    STATIC_INT8 = auto()  # convolutions, between QuantizeLinear and DequantizeLinear
    SIGNED_INT8 = auto()  # the same with signed activations, which few CPUs have kernels for
    DYNAMIC_INT8 = auto()  # int8 weights in linear layers, and uint8 ones in convolutions
    DYNAMIC_SIGNED = auto()  # all that quantize_dynamic() converts, by default to int8 weights
    DYNAMIC_UNSIGNED = auto()  # the same with uint8 weights
    QDQ_SIGNED = auto()  # all that quantize_static() converts, by default in this form
    QDQ_UNSIGNED = auto()  # the same with uint8 activations
    QOPERATOR_SIGNED = auto()  # QLinearConv and its like
    QOPERATOR_UNSIGNED = auto()
    INT4 = auto()  # linear layers, as MatMulNBits
    INT4_IN_INT8 = auto()  # the same at accuracy_level 4, which multiplies in int8


@dataclass(frozen=True)
class Value:
    name: str
    shape: Shape  # the first axis is the batch, or a multiple of it

    @property
    def channels(self) -> int:
        return self.shape[1]

    def resized(self, axis: int, size: int) -> Shape:
        shape = list(self.shape)
        shape[axis] = size
        return tuple(shape)

    def doubled(self, channels: int) -> Shape:
        return self.shape[0], channels, 2 * self.shape[2], 2 * self.shape[3]


@dataclass(frozen=True)
class Window:
    """Square. It is padded to keep the size, unless it cuts the image into patches."""

    kernel: int
    stride: int = 1
    dilation: int = 1

    @property
    def reach(self) -> int:
        return self.dilation * (self.kernel - 1) + 1

    @property
    def pad(self) -> int:
        return 0 if self.kernel == self.stride else self.reach // 2

    def output(self, x: Value, channels: int) -> Shape:
        sides = ((side + 2 * self.pad - self.reach) // self.stride + 1 for side in x.shape[2:])
        return x.shape[0], channels, *sides


class Net(ABC):
    """A model without weights, written layer by layer."""

    def __init__(self, draw: Draws, batch: int, storage: Storage = Storage.FLOAT32) -> None:
        self.draw, self.batch, self.storage = draw, batch, storage
        self.static_int8 = storage in (Storage.STATIC_INT8, Storage.SIGNED_INT8)
        self.names = 0

    def new_name(self, prefix: str) -> str:
        self.names += 1
        return f"{prefix}{self.names - 1}"

    @abstractmethod
    def finish(self, output: Value) -> bytes:
        """The model's file."""

    @abstractmethod
    def input(self, *shape: int) -> Value:
        """The shape leaves out the batch."""

    @abstractmethod
    def weight(self, *shape: int) -> Value: ...

    @abstractmethod
    def apply(
        self, onnx: str, aten: str, x: Value, *rest: Value | float, shape: Shape = ()
    ) -> Value:
        """An operator that has the same operands in ONNX and in ATen. The result has the shape of
        `x` unless one is given."""

    def add(self, x: Value, y: Value | float) -> Value:
        return self.apply("Add", "add", x, y)

    def mul(self, x: Value, y: Value | float) -> Value:
        return self.apply("Mul", "mul", x, y)

    def div(self, x: Value, y: Value) -> Value:
        return self.apply("Div", "div", x, y)

    def matmul(self, x: Value, y: Value) -> Value:
        return self.apply("MatMul", "matmul", x, y, shape=x.resized(-1, y.shape[-1]))

    @abstractmethod
    def activate(self, x: Value, activation: Activation) -> Value: ...

    def requantize(self, x: Value) -> Value:
        """In a static int8 model, quantizes and dequantizes."""
        return x

    # Moving data

    @abstractmethod
    def token_ids(self, count: int) -> Value: ...

    def embedding(self, tokens: int, width: int, vocabulary: int = 2000) -> Value:
        ids = self.token_ids(tokens)
        table = self.weight(vocabulary, width)
        return self.apply("Gather", "embedding", table, ids, shape=(*ids.shape, width))

    @abstractmethod
    def reshape(self, x: Value, *shape: int) -> Value:
        """The file leaves the first axis free."""

    @abstractmethod
    def permute(self, x: Value, *axes: int) -> Value: ...

    @abstractmethod
    def concat(self, x: Value, y: Value, axis: int) -> Value: ...

    @abstractmethod
    def slice(self, x: Value, start: int, end: int) -> Value:
        """Of the last axis."""

    # Images

    @abstractmethod
    def conv(
        self, x: Value, channels: int, window: Window, groups: int = 1, batch_norm: bool = False
    ) -> Value: ...

    @abstractmethod
    def deconv(self, x: Value, channels: int, kernel: int = 2) -> Value:
        """Doubles the size. The kernel is even."""

    @abstractmethod
    def batch_norm(self, x: Value) -> Value:
        """One that follows no convolution, and so cannot be folded."""

    @abstractmethod
    def upsample(self, x: Value, bilinear: bool) -> Value:
        """Doubles the size."""

    @abstractmethod
    def pool(self, x: Value, window: Window, maximum: bool) -> Value: ...

    @abstractmethod
    def global_pool(self, x: Value) -> Value: ...

    @abstractmethod
    def group_norm(self, x: Value, groups: int) -> Value: ...

    # Sequences

    @abstractmethod
    def linear(self, x: Value, width: int, bias: bool = True) -> Value: ...

    @abstractmethod
    def conv1d(self, x: Value, window: Window, groups: int = 1) -> Value:
        """Keeps the shape."""

    @abstractmethod
    def deconv1d(self, x: Value, channels: int, stride: int) -> Value:
        """Multiplies the length by the stride, which is even. The kernel is twice the stride."""

    @abstractmethod
    def top_k(self, x: Value, count: int) -> Value:
        """The largest values, in order. Asking for all of them is a sort."""

    @abstractmethod
    def cumulative_sum(self, x: Value) -> Value: ...

    @abstractmethod
    def softmax(self, x: Value) -> Value: ...

    @abstractmethod
    def layer_norm(self, x: Value) -> Value: ...

    @abstractmethod
    def mean(self, x: Value) -> Value: ...

    @abstractmethod
    def rsqrt(self, x: Value) -> Value: ...

    def rms_norm(self, x: Value) -> Value:
        """Written out, as language models have it."""
        scale = self.rsqrt(self.add(self.mean(self.apply("Pow", "pow", x, 2)), 1e-5))
        return self.mul(self.mul(x, scale), self.weight(x.shape[-1]))

    def attention(self, q: Value, k: Value, v: Value, masked: bool, fused: bool = True) -> Value:
        """Of [batch, heads, tokens, size]. `fused` asks for one operator, if the format has it."""
        mask = self.weight(1, 1, q.shape[2], k.shape[2]) if masked else None
        return (self.fused_attention if fused else self.plain_attention)(q, k, v, mask)

    def plain_attention(self, q: Value, k: Value, v: Value, mask: Value | None) -> Value:
        scores = self.mul(self.matmul(q, self.permute(k, 0, 1, 3, 2)), 0.125)
        return self.matmul(self.softmax(self.add(scores, mask) if mask else scores), v)

    def fused_attention(self, q: Value, k: Value, v: Value, mask: Value | None) -> Value:
        return self.plain_attention(q, k, v, mask)

    def split_heads(self, x: Value, size: int) -> Value:
        batch, tokens, width = x.shape
        return self.permute(self.reshape(x, batch, tokens, width // size, size), 0, 2, 1, 3)

    def join_heads(self, x: Value) -> Value:
        batch, heads, tokens, size = x.shape
        return self.reshape(self.permute(x, 0, 2, 1, 3), batch, tokens, heads * size)

    def multi_head_attention(self, q: Value, k: Value, v: Value, head_size: int) -> Value:
        """Of [batch, tokens, width], as one operator in every format."""
        q, k, v = (self.split_heads(x, head_size) for x in (q, k, v))
        return self.join_heads(self.fused_attention(q, k, v, None))

    @abstractmethod
    def recurrent(self, x: Value, hidden: int, cell: Cell, directions: int) -> Value:
        """Of [batch, steps, width]."""


@dataclass(frozen=True)
class Family:
    name: str
    build: Callable[[Net], Value]
    storage: Storage = Storage.FLOAT32  # in the styles that are quantized
    lone_kernel: bool = False  # a chain of one kernel, rather than a whole network
