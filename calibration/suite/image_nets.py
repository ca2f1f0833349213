"""Networks on images."""

import math

from .net import Activation, Family, Net, Storage, Value, Window
from .sequence_nets import encoder_block

POINTWISE = Window(1)


def image(n: Net, least: int, most: int) -> Value:
    size = n.draw.size(least, most if n.batch == 1 else (least + most) // 2, 32)
    return n.requantize(n.input(3, size, size))


def conv_norm(n: Net, x: Value, channels: int, window: Window, groups: int = 1) -> Value:
    return n.requantize(n.conv(x, channels, window, groups, batch_norm=True))


def activate(n: Net, x: Value, activation: Activation) -> Value:
    """Quantizing to a grid that starts at zero is itself a ReLU."""
    return x if n.static_int8 else n.activate(x, activation)


def conv_unit(
    n: Net, x: Value, channels: int, window: Window, activation: Activation, groups: int = 1
) -> Value:
    return activate(n, conv_norm(n, x, channels, window, groups), activation)


def classify(n: Net, x: Value) -> Value:
    return n.linear(n.reshape(n.global_pool(x), *x.shape[:2]), n.draw.size(10, 2000))


def residual(n: Net) -> Value:
    x = image(n, 96, 256)
    bottleneck = n.draw.coin()
    groups = n.draw.choice(1, 4) if bottleneck and n.storage is Storage.FLOAT32 else 1
    width = n.draw.size(32, 80, 16)
    x = conv_unit(n, x, width, Window(n.draw.choice(3, 5, 7), 2), "relu")
    x = n.requantize(n.pool(x, Window(3, 2), maximum=True))
    for stage in range(4):
        for block in range(n.draw.choice(1, 2)):
            stride, out = 2 if stage and not block else 1, 3 * width if bottleneck else width
            y = conv_unit(n, x, width, POINTWISE, "relu") if bottleneck else x
            y = conv_unit(n, y, width, Window(3, stride), "relu", groups)
            y = conv_norm(n, y, out, POINTWISE if bottleneck else Window(3))
            if stride > 1 or x.channels != out:
                x = conv_norm(n, x, out, Window(1, stride))
            x = activate(n, n.requantize(n.add(y, x)), "relu")
        width *= 2
    return classify(n, x)


def squeeze_and_excite(n: Net, x: Value) -> Value:
    gate = n.conv(n.global_pool(x), math.ceil(x.channels / 32) * 8, POINTWISE)
    gate = n.conv(n.activate(gate, "relu"), x.channels, POINTWISE)
    return n.mul(x, n.activate(gate, "sigmoid"))


def separable(n: Net) -> Value:
    """Inverted residuals round depthwise convolutions."""
    x = image(n, 128, 384)
    activation: Activation = n.draw.choice("relu", "relu6", "hardswish", "silu")
    excites = n.draw.coin() and not n.static_int8
    width = n.draw.size(16, 32, 8)
    x = conv_unit(n, x, width, Window(3, 2), activation)
    for _ in range(4):
        width = n.draw.size(width * 3 // 2, width * 2, 8)
        kernel = n.draw.choice(3, 5)
        for block in range(n.draw.choice(2, 3, 4)):
            wide = x.channels * n.draw.choice(3, 4, 5, 6)
            y = conv_unit(n, x, wide, POINTWISE, activation)
            y = conv_unit(n, y, wide, Window(kernel, 1 if block else 2), activation, groups=wide)
            y = conv_norm(n, squeeze_and_excite(n, y) if excites else y, width, POINTWISE)
            x = n.requantize(n.add(y, x)) if block else y
    return classify(n, conv_unit(n, x, 4 * width, POINTWISE, activation))


def two_convs(n: Net, x: Value, width: int, group_norm: bool) -> Value:
    for _ in range(2):
        x = n.conv(x, width, Window(3), batch_norm=not group_norm)
        x = n.activate(n.group_norm(x, 8), "silu") if group_norm else n.activate(x, "relu")
    return x


def hourglass(n: Net) -> Value:
    """Down and up again, with a skip at each size, as a U-Net has."""
    x = image(n, 64, 160)
    group_norm = n.draw.coin()
    upsampling = n.draw.choice("transposed", "nearest", "bilinear")
    width = n.draw.size(16, 40, 8)
    skips = []
    for level in range(3):
        skips.append(two_convs(n, x, width << level, group_norm))
        x = n.pool(skips[-1], Window(2, 2), maximum=True)
    for skip in reversed(skips):
        if upsampling == "transposed":
            x = n.deconv(x, skip.channels)
        else:
            x = n.upsample(x, upsampling == "bilinear")
        x = two_convs(n, n.concat(x, skip, 1), skip.channels, group_norm)
    return n.conv(x, n.draw.size(1, 24), POINTWISE)


def mixer(n: Net) -> Value:
    """Wide depthwise filters between linear layers that work channels-last."""
    x = image(n, 128, 256)
    kernel, width = n.draw.choice(5, 7), n.draw.size(48, 112, 16)
    for patch in 4, 2, 2:
        x = n.conv(x, width, Window(patch, patch))
        for _ in range(n.draw.choice(1, 2)):
            y = n.conv(x, width, Window(kernel), groups=width)
            y = n.linear(n.layer_norm(n.permute(y, 0, 2, 3, 1)), 3 * width)
            y = n.linear(n.activate(y, "gelu"), width)
            x = n.add(n.permute(y, 0, 3, 1, 2), x)
        width *= 2
    return classify(n, x)


def branching(n: Net) -> Value:
    """Blocks that split into branches and join them again, as detectors have."""
    x = image(n, 160, 448)
    activation: Activation = n.draw.choice("relu", "silu")
    width = n.draw.size(12, 32, 4)
    x = conv_unit(n, x, width, Window(3, 2), activation)
    for stage in range(4):
        x = conv_unit(n, x, 2 * width, Window(3, 2), activation)
        left, right = (conv_unit(n, x, width, POINTWISE, activation) for _ in range(2))
        if stage == 3:
            right = n.pool(right, Window(3), maximum=n.draw.coin())
        else:
            right = conv_unit(n, right, width, Window(3), activation)
        x = conv_unit(n, n.concat(left, right, 1), 2 * width, POINTWISE, activation)
        width *= 2
    return x


def windowed(n: Net) -> Value:
    """Attention within square windows of patches."""
    side, across = n.draw.choice(4, 5, 6, 7, 8), n.draw.choice(4, 6)
    x = n.input(3, 4 * side * across, 4 * side * across)
    width = n.draw.size(64, 160, 32)
    for patch in 4, 2:
        x = n.permute(n.conv(x, width, Window(patch, patch)), 0, 2, 3, 1)
        grid = x.shape
        for _ in range(2):
            x = n.reshape(x, n.batch, across, side, across, side, width)
            x = n.reshape(n.permute(x, 0, 1, 3, 2, 4, 5), n.batch * across**2, side**2, width)
            x = encoder_block(n, x, head_size=32, masked=True, fused=False)
            x = n.reshape(x, n.batch, across, across, side, side, width)
            x = n.reshape(n.permute(x, 0, 1, 3, 2, 4, 5), *grid)
        x = n.permute(x, 0, 3, 1, 2)
        width, across = width * 2, across // 2
    return classify(n, x)


def preactivated(n: Net) -> Value:
    """Each layer normalizes all the earlier ones' results, as a DenseNet's does."""
    growth = n.draw.size(16, 32, 8)
    x = conv_unit(n, image(n, 96, 192), 2 * growth, Window(4, 4), "relu")
    for _ in range(3):
        for _ in range(3):
            y = conv_unit(n, n.activate(n.batch_norm(x), "relu"), 3 * growth, POINTWISE, "relu")
            x = n.concat(x, n.conv(y, growth, Window(3)), 1)
        x = n.pool(x, Window(2, 2), maximum=False)
    return classify(n, x)


FAMILIES = [
    Family("residual", residual),
    Family("separable", separable),
    Family("hourglass", hourglass),
    Family("residual", residual, Storage.STATIC_INT8),
    Family("mixer", mixer),
    Family("separable", separable, Storage.FLOAT16),
    Family("branching", branching),
    Family("windowed", windowed),
    Family("separable", separable),
    Family("residual", residual),
    Family("separable", separable, Storage.STATIC_INT8),
    Family("residual", residual, Storage.SIGNED_INT8),
    Family("separable", separable),
]

MORE_FAMILIES = [
    Family("residual", residual, Storage.QOPERATOR_UNSIGNED),
    Family("separable", separable, Storage.DYNAMIC_SIGNED),
    Family("separable", separable, Storage.QDQ_SIGNED),
    Family("residual", residual, Storage.DYNAMIC_UNSIGNED),
    Family("preactivated", preactivated),
    Family("branching", branching, Storage.QDQ_UNSIGNED),
    Family("separable", separable, Storage.DYNAMIC_UNSIGNED),
    Family("residual", residual, Storage.DYNAMIC_SIGNED),
    Family("separable", separable, Storage.QOPERATOR_SIGNED),
    Family("hourglass", hourglass, Storage.FLOAT16),
]
