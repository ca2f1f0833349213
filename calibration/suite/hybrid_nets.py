"""Networks that mix convolutions with attention, as those for phones do.

Their products are narrow, so that much of their time goes to transposes and broadcasts.
"""

from collections.abc import Callable
from functools import partial

from .image_nets import POINTWISE, classify, conv_norm, conv_unit, image
from .net import Family, Net, Storage, Value, Window
from .sequence_nets import encoder_block

HEADS = 4


def stages(n: Net, block: Callable[[Net, Value], Value]) -> Value:
    """An inverted residual halves the size before each block."""
    width = n.draw.size(32, 64, 16)
    x = conv_unit(n, image(n, 160, 288), width // 2, Window(4, 4), "silu")
    for _ in range(2):
        wide = 4 * x.channels
        x = conv_unit(n, x, wide, POINTWISE, "silu")
        x = conv_norm(n, conv_unit(n, x, wide, Window(3, 2), "silu", wide), width, POINTWISE)
        x = block(n, block(n, x))
        width *= 2
    return classify(n, x)


def unfold(n: Net, x: Value) -> Value:
    """To [batch, channels, the 4 pixels of a patch, patches]."""
    batch, channels, side, _ = x.shape
    x = n.reshape(x, batch, channels, side // 2, 2, side // 2, 2)
    return n.reshape(n.permute(x, 0, 1, 3, 5, 2, 4), batch, channels, 4, side * side // 4)


def fold(n: Net, x: Value, like: Value) -> Value:
    batch, channels, side, _ = like.shape
    x = n.reshape(x, batch, channels, 2, 2, side // 2, side // 2)
    return n.reshape(n.permute(x, 0, 1, 4, 2, 5, 3), *like.shape)


def patch_attention(n: Net, x: Value) -> Value:
    """Each pixel of a patch attends to the same pixel of the others."""
    y = n.permute(unfold(n, conv_unit(n, x, x.channels, Window(3), "silu")), 0, 2, 3, 1)
    batch, pixels, patches, width = y.shape
    y = n.reshape(y, batch * pixels, patches, width)
    y = encoder_block(n, y, width // HEADS, masked=False, fused=False)
    y = fold(n, n.permute(n.reshape(y, batch, pixels, patches, width), 0, 3, 1, 2), x)
    return conv_unit(n, n.concat(x, y, 1), width, POINTWISE, "silu")


def separable_attention(n: Net, x: Value) -> Value:
    """One score for each patch, and no product of activations."""
    width = x.channels
    y = unfold(n, conv_unit(n, x, width, Window(3), "silu", groups=width))
    z = n.group_norm(y, 1)
    context = n.mean(n.mul(n.conv(z, width, POINTWISE), n.softmax(n.conv(z, 1, POINTWISE))))
    z = n.mul(n.activate(n.conv(z, width, POINTWISE), "relu"), context)
    y = n.add(n.conv(z, width, POINTWISE), y)
    z = n.activate(n.conv(n.group_norm(y, 1), 2 * width, POINTWISE), "silu")
    return fold(n, n.add(n.conv(z, width, POINTWISE), y), x)


def linear_attention(n: Net, x: Value) -> Value:
    """Multiplies keys by values first, with ReLU in place of softmax."""
    batch, width, side, _ = x.shape
    size = n.draw.choice(8, 16)
    y = n.conv(n.conv(x, 3 * width, POINTWISE), 3 * width, Window(5), groups=3 * width)
    y = n.conv(y, 3 * width, POINTWISE, groups=3 * width // size)
    y = n.permute(n.reshape(y, batch, width // size, 3 * size, side * side), 0, 1, 3, 2)
    q, k, v = (n.slice(y, i * size, (i + 1) * size) for i in range(3))
    q, k = n.activate(q, "relu"), n.permute(n.activate(k, "relu"), 0, 1, 3, 2)
    y = n.div(n.matmul(q, n.matmul(k, v)), n.add(n.matmul(q, n.mean(k)), 1e-5))
    y = n.reshape(n.permute(y, 0, 1, 3, 2), *x.shape)
    return n.add(conv_norm(n, y, width, POINTWISE), x)


def channel_attention(n: Net, x: Value) -> Value:
    """A wide depthwise filter, and then attention between channels rather than pixels."""
    batch, width, side, _ = x.shape
    y = n.conv(x, width, Window(n.draw.choice(7, 9, 11)), groups=width)
    y = n.layer_norm(n.permute(n.reshape(y, batch, width, side * side), 0, 2, 1))
    heads = (n.split_heads(n.linear(y, width), width // HEADS) for _ in range(3))
    q, k, v = (n.permute(each, 0, 1, 3, 2) for each in heads)
    z = n.plain_attention(n.rms_norm(q), n.rms_norm(k), v, None)
    y = n.add(n.linear(n.join_heads(n.permute(z, 0, 1, 3, 2)), width), y)
    y = n.linear(n.activate(n.linear(n.layer_norm(y), 4 * width), "gelu"), width)
    return n.add(n.reshape(n.permute(y, 0, 2, 1), *x.shape), x)


def hybrid(name: str, block: Callable[[Net, Value], Value], storage: Storage) -> Family:
    return Family(name, partial(stages, block=block), storage)


BLOCKS = {
    "patch-attention": patch_attention,
    "linear-attention": linear_attention,
    "channel-attention": channel_attention,
    "separable-attention": separable_attention,
}

FAMILIES = [
    *(hybrid(name, block, Storage.FLOAT32) for name, block in 2 * list(BLOCKS.items())),
    hybrid("patch-attention", patch_attention, Storage.DYNAMIC_SIGNED),
]
