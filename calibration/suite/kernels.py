"""One kernel, a few times over, so that the fit can tell the kernel classes apart.

A chain also makes little of what a runtime spends on changing the layout at either end.
"""

import math
from collections.abc import Callable
from functools import partial

from .draws import spread
from .net import Activation, Family, Net, Storage, Value, Window
from .onnx_net import OnnxNet

CHAIN = 4


def planes(n: Net, most_elements: int) -> Value:
    """An image, of a size from the L1 cache's to main memory's."""
    elements, channels = n.draw.size(2**14, most_elements), n.draw.size(16, 512, 16)
    size = 4
    while size * size * channels < elements:
        size += 2
    return n.input(channels, size, size)


def rows(n: Net) -> Value:
    elements, width = n.draw.size(2**14, 2**21), n.draw.size(48, 2048, 16)
    return n.input(elements // width, width)


def chain(x: Value, layer: Callable[[Value], Value]) -> Value:
    for _ in range(CHAIN):
        x = layer(x)
    return x


def alternate(
    x: Value, first: Callable[[Value], Value], second: Callable[[Value], Value], length: int = CHAIN
) -> Value:
    for i in range(length):
        x = second(x) if i % 2 else first(x)
    return x


def convolve(n: Net, x: Value, window: Window, groups: int = 1) -> Value:
    return chain(x, lambda y: n.conv(y, y.channels, window, groups))


def grouped_conv(n: Net) -> Value:
    x = planes(n, 2**18)
    return convolve(n, x, Window(3), x.channels // n.draw.choice(4, 8, 16))


def depthwise_conv(n: Net) -> Value:
    x = planes(n, 2**20)
    return convolve(n, x, Window(n.draw.choice(3, 5, 7)), x.channels)


def dilated_conv(n: Net) -> Value:
    x = planes(n, 2**17)
    return convolve(n, x, Window(3, dilation=n.draw.size(2, x.shape[2])))


def odd_conv(n: Net) -> Value:
    """Depthwise and pointwise in turn, on channels that fill no vector."""
    channels, size = n.draw.size(24, 256, 4) + 2, n.draw.size(10, 40)
    return alternate(
        n.input(channels, size, size),
        lambda x: n.conv(x, channels, Window(3), groups=channels),
        lambda x: n.conv(x, channels, Window(1)),
    )


def any_conv(n: Net) -> Value:
    """Dense, pointwise or depthwise."""
    x = planes(n, 2**17)
    kernel, groups = n.draw.choice((3, 1), (1, 1), (3, x.channels))
    return convolve(n, x, Window(kernel), groups)


def conv1d(n: Net) -> Value:
    channels, kernel = n.draw.size(32, 384, 16), n.draw.choice(3, 5, 7)
    return alternate(
        n.input(channels, n.draw.size(2**15, 2**18) // channels),
        lambda x: n.conv1d(x, Window(kernel)),
        lambda x: n.conv1d(x, Window(kernel, dilation=2)),
    )


def transposed_conv(n: Net) -> Value:
    x = planes(n, 2**17)
    for _ in range(2):
        x = n.deconv(x, x.channels // 2)
    return x


def signed_conv(n: Net) -> Value:
    """Quantized operators in the file itself, which a runtime cannot change to unsigned ones."""
    x = planes(n, 2**16)
    if isinstance(n, OnnxNet) and n.static_int8:
        return n.qlinear_convs(x, CHAIN)
    return convolve(n, x, Window(3))


def stem_conv(n: Net) -> Value:
    size, channels = n.draw.size(96, 384, 16), n.draw.size(16, 64, 16)
    x = n.input(3, size, size)
    return n.global_pool(n.conv(x, channels, Window(n.draw.choice(3, 5, 7), 2)))


def linear(n: Net) -> Value:
    x = n.input(n.draw.size(1, 512), n.draw.size(64, 2048, 16))
    return chain(x, lambda y: n.linear(y, n.draw.size(64, 2048, 16), bias=False))


def batched_matmul(n: Net) -> Value:
    heads, tokens, size = n.draw.size(2, 32), n.draw.size(24, 384), n.draw.choice(32, 64, 128)
    q, k = n.input(heads, tokens, size), n.input(heads, size, tokens)
    return n.matmul(n.matmul(q, k), q)


def attention(n: Net) -> Value:
    x = n.input(n.draw.size(2, 16), n.draw.size(32, 768), 64)
    return n.attention(x, x, x, masked=n.draw.coin())


def add_and_multiply(n: Net, x: Value, y: Value, length: int = CHAIN) -> Value:
    return alternate(x, lambda z: n.add(z, y), lambda z: n.mul(z, y), length)


def elementwise(n: Net) -> Value:
    x = planes(n, 2**22)
    return add_and_multiply(n, x, n.input(*x.shape[1:]))


def broadcast(n: Net) -> Value:
    x = planes(n, 2**21)
    return add_and_multiply(n, x, n.input(x.channels, 1, 1))


def calls(n: Net) -> Value:
    """Next to no work, so that the time is the runtime's own."""
    x = n.input(16)
    return add_and_multiply(n, x, x, n.draw.size(2, 300))


def activation(n: Net) -> Value:
    x = rows(n)
    kind: Activation = n.draw.choice("silu", "gelu", "sigmoid")
    return chain(x, lambda y: n.activate(y, kind))


def pool(n: Net) -> Value:
    return alternate(
        planes(n, 2**19),
        lambda x: n.pool(x, Window(3), maximum=False),
        lambda x: n.pool(x, Window(3), maximum=True),
    )


def transpose(n: Net) -> Value:
    x = planes(n, 2**21)
    y = n.permute(x, *n.draw.choice((0, 2, 1, 3), (0, 2, 3, 1)))
    return n.reshape(y, n.batch, math.prod(x.shape[1:]))


def concat(n: Net) -> Value:
    x = planes(n, 2**20)
    return n.concat(n.concat(x, x, 1), x, 1)


def dense_conv(n: Net) -> Value:
    return convolve(n, planes(n, 2**16), Window(3))


def pointwise_conv(n: Net) -> Value:
    return convolve(n, planes(n, 2**18), Window(1))


def small_depthwise_conv(n: Net) -> Value:
    """Of a size that stays quick without a direct kernel."""
    x = planes(n, 2**18)
    return convolve(n, x, Window(n.draw.choice(3, 3, 5)), x.channels)


def wide_depthwise_conv(n: Net) -> Value:
    x = planes(n, 2**17)
    return convolve(n, x, Window(n.draw.choice(9, 13, 21)), x.channels)


def depthwise_conv1d(n: Net) -> Value:
    channels, window = n.draw.size(64, 512, 16), Window(n.draw.choice(3, 15, 31))
    x = n.input(channels, n.draw.size(2**15, 2**17) // channels)
    return chain(x, lambda y: n.conv1d(y, window, groups=channels))


def overlapping_deconv(n: Net) -> Value:
    x = planes(n, 2**16)
    return n.deconv(x, x.channels // 2, kernel=4)


def fused_attention(n: Net) -> Value:
    x = n.input(n.draw.size(32, 512), n.draw.size(128, 768, 64))
    return n.multi_head_attention(x, x, x, n.draw.choice(32, 64))


def narrow_heads(n: Net) -> Value:
    """Products of a few channels by many tokens, as linear attention has."""
    heads, tokens, size = n.draw.size(4, 32), n.draw.size(128, 2048), n.draw.choice(8, 16, 24)
    q, k = n.input(heads, tokens, size), n.input(heads, size, tokens)
    return n.matmul(q, n.matmul(k, q))


def short_rows(n: Net) -> Value:
    """A loop over a broadcast operand starts again at each row."""
    width = n.draw.size(4, 64, 4)
    x = n.input(n.draw.size(2**15, 2**19) // width, width)
    return add_and_multiply(n, x, n.input(*n.draw.choice((1, width), (x.shape[1], 1))))


def patches(n: Net) -> Value:
    """A transpose whose innermost run is two elements long or less."""
    x = planes(n, 2**20)
    batch, channels, side, _ = x.shape
    y = n.reshape(x, batch, channels, side // 2, 2, side // 2, 2)
    y = n.permute(y, *n.draw.choice((0, 1, 2, 4, 3, 5), (0, 3, 5, 2, 4, 1), (0, 1, 3, 5, 2, 4)))
    return n.reshape(y, batch, math.prod(x.shape[1:]))


def sort(n: Net) -> Value:
    x = n.input(n.draw.size(1, 32), n.draw.size(256, 4096))
    return n.top_k(x, x.shape[-1])


def top_k(n: Net) -> Value:
    return n.top_k(n.input(n.draw.size(1, 16), n.draw.size(2000, 50000)), n.draw.size(2, 300))


def lstm(n: Net) -> Value:
    x = n.input(n.draw.size(16, 128), n.draw.size(64, 512, 16))
    return n.recurrent(x, n.draw.size(64, 512, 16), "lstm", 1)


def softmax(n: Net) -> Value:
    return chain(rows(n), n.softmax)


def layer_norm(n: Net) -> Value:
    return chain(rows(n), n.layer_norm)


def reduce(n: Net) -> Value:
    return n.global_pool(planes(n, 2**22))


def group_norm(n: Net) -> Value:
    return n.group_norm(n.group_norm(planes(n, 2**21), 8), 16)


def upsample(n: Net) -> Value:
    return n.upsample(planes(n, 2**19), n.draw.choice(False, True, True))


def gather(n: Net) -> Value:
    return n.embedding(n.draw.size(64, 2048), n.draw.size(64, 1024, 16))


def batch_norm(n: Net) -> Value:
    return chain(planes(n, 2**20), n.batch_norm)


def scan(n: Net) -> Value:
    return n.cumulative_sum(rows(n))


kernel = partial(Family, lone_kernel=True)

FAMILIES = [
    kernel("linear", linear),
    kernel("conv", lambda n: convolve(n, planes(n, 2**17), Window(3))),
    kernel("elementwise", elementwise),
    kernel("calls", calls),
    kernel("pointwise-conv", lambda n: convolve(n, planes(n, 2**19), Window(1))),
    kernel("depthwise-conv", depthwise_conv),
    kernel("layer-norm", layer_norm),
    kernel("softmax", softmax),
    kernel("transpose", transpose),
    kernel("activation", activation),
    kernel("batched-matmul", batched_matmul),
    kernel("pool", pool),
    kernel("concat", concat),
    kernel("broadcast", broadcast),
    kernel("attention", attention),
    kernel("stem-conv", stem_conv),
    kernel("grouped-conv", grouped_conv),
    kernel("reduce", reduce),
    kernel("group-norm", group_norm),
    kernel("upsample", upsample),
    kernel("gather", gather),
    kernel("rms-norm", lambda n: chain(rows(n), n.rms_norm)),
    kernel("linear", linear, Storage.DYNAMIC_INT8),
    kernel("linear", linear, Storage.INT4),
    kernel("conv", signed_conv, Storage.SIGNED_INT8),
    kernel("dilated-conv", dilated_conv),
    kernel("odd-conv", odd_conv),
    kernel("conv", any_conv, Storage.DYNAMIC_INT8),
    kernel("conv1d", conv1d),
    kernel("transposed-conv", transposed_conv),
]

DYNAMIC = Storage.DYNAMIC_SIGNED, Storage.DYNAMIC_UNSIGNED
QOPERATOR = Storage.QOPERATOR_UNSIGNED, Storage.QOPERATOR_SIGNED
STATIC = *QOPERATOR, Storage.QDQ_SIGNED
EITHER_FORM = Storage.QOPERATOR_UNSIGNED, Storage.QDQ_SIGNED
FP32, FP16 = Storage.FLOAT32, Storage.FLOAT16

# Each has a case for each storage. One is repeated where the fit needs several sizes.
IN_STORAGES: list[tuple[str, Callable[[Net], Value], tuple[Storage, ...]]] = [
    ("depthwise-conv", small_depthwise_conv, (*DYNAMIC, *STATIC, *DYNAMIC, Storage.QDQ_UNSIGNED)),
    ("pointwise-conv", pointwise_conv, (*STATIC, *DYNAMIC, Storage.QDQ_UNSIGNED, *DYNAMIC)),
    ("linear", linear, (Storage.INT4_IN_INT8, *DYNAMIC, *STATIC, FP16, Storage.INT4_IN_INT8)),
    ("conv", dense_conv, (*DYNAMIC, *STATIC, FP16)),
    ("sort", sort, (FP32, FP32)),
    ("grouped-conv", grouped_conv, (*EITHER_FORM, *DYNAMIC, Storage.QOPERATOR_SIGNED, FP16)),
    ("fused-attention", fused_attention, (FP32, FP16, FP32)),
    ("elementwise", elementwise, (*STATIC, FP16)),
    ("batch-norm", batch_norm, (FP32, FP16, FP32)),
    ("batched-matmul", batched_matmul, STATIC),
    ("wide-depthwise-conv", wide_depthwise_conv, (FP32, FP32, FP32)),
    ("softmax", softmax, (*EITHER_FORM, FP16)),
    ("patches", patches, (FP32, FP32, FP32)),
    ("pool", pool, EITHER_FORM),
    ("top-k", top_k, (FP32, FP16, FP32)),
    ("lstm", lstm, DYNAMIC),
    ("short-rows", short_rows, (FP32, FP32, FP32)),
    ("activation", activation, EITHER_FORM),
    ("depthwise-conv1d", depthwise_conv1d, (FP32, FP32)),
    ("concat", concat, EITHER_FORM),
    ("scan", scan, (FP32, FP32)),
    ("reduce", reduce, EITHER_FORM),
    ("narrow-heads", narrow_heads, (FP32, FP32)),
    ("transpose", transpose, (Storage.QDQ_SIGNED, FP16)),
    ("overlapping-deconv", overlapping_deconv, (FP32, Storage.QDQ_SIGNED)),
    ("upsample", upsample, EITHER_FORM),
    ("broadcast", broadcast, EITHER_FORM),
    ("gather", gather, (Storage.DYNAMIC_SIGNED,)),
    ("layer-norm", layer_norm, (Storage.QDQ_SIGNED, FP16)),
    ("group-norm", group_norm, (Storage.QDQ_SIGNED,)),
]

MORE_FAMILIES = spread(
    [[kernel(name, build, each) for each in storages] for name, build, storages in IN_STORAGES]
)
