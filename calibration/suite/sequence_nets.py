"""Networks on sequences: [batch, tokens, width]."""

from .net import Cell, Family, Net, Storage, Value, Window

HEAD_SIZE = 64


def project_heads(n: Net, x: Value, head_size: int, bias: bool) -> Value:
    return n.split_heads(n.linear(x, x.shape[2], bias), head_size)


def encoder_block(n: Net, x: Value, head_size: int, masked: bool, fused: bool) -> Value:
    """Pre-norm self-attention, and then a feed-forward layer."""
    width, y = x.shape[2], n.layer_norm(x)
    q, k, v = (project_heads(n, y, head_size, bias=True) for _ in range(3))
    x = n.add(n.linear(n.join_heads(n.attention(q, k, v, masked, fused)), width), x)
    y = n.activate(n.linear(n.layer_norm(x), 4 * width), "gelu")
    return n.add(n.linear(y, width), x)


def encode(n: Net, x: Value, blocks: int) -> Value:
    masked, fused = n.draw.coin(), n.draw.choice(False, True, True, True)
    for _ in range(blocks):
        x = encoder_block(n, x, HEAD_SIZE, masked, fused)
    return n.layer_norm(x)


def encoder(n: Net) -> Value:
    width = n.draw.size(192, 1024, HEAD_SIZE)
    x = n.embedding(n.draw.size(16, 320 if n.batch == 1 else 96), width)
    return encode(n, x, blocks=1 if width > 800 else 2 if width > 500 else 4)


def long_encoder(n: Net) -> Value:
    """Few channels and many tokens, so that attention dominates."""
    width = n.draw.size(128, 320, HEAD_SIZE)
    tokens = n.draw.size(400, 1400 if n.batch == 1 else 600)
    return encode(n, n.input(tokens, width), blocks=1)


def rotate(n: Net, x: Value, cosines: Value, sines: Value) -> Value:
    first, second = n.slice(x, 0, HEAD_SIZE // 2), n.slice(x, HEAD_SIZE // 2, HEAD_SIZE)
    turned = n.mul(n.concat(n.apply("Neg", "neg", second), first, 3), sines)
    return n.add(n.mul(x, cosines), turned)


def after_cache(n: Net, x: Value, past: int) -> Value:
    return n.concat(n.input(x.shape[1], past, HEAD_SIZE), x, 2) if past else x


def decode(n: Net, tokens: int, past: int, widths: tuple[int, int] = (256, 896)) -> Value:
    """With rotary positions and a gated feed-forward layer. `past` tokens are in the KV cache."""
    width = n.draw.size(*widths, HEAD_SIZE)
    inner = n.draw.size(2 * width, 3 * width, 64)
    x = n.embedding(tokens, width)
    angles = n.weight(tokens, HEAD_SIZE), n.weight(tokens, HEAD_SIZE)
    for _ in range(2 if width > 600 else 4):
        y = n.rms_norm(x)
        q = rotate(n, project_heads(n, y, HEAD_SIZE, bias=False), *angles)
        k = after_cache(n, rotate(n, project_heads(n, y, HEAD_SIZE, bias=False), *angles), past)
        v = after_cache(n, project_heads(n, y, HEAD_SIZE, bias=False), past)
        y = n.join_heads(n.attention(q, k, v, masked=True))
        x = n.add(n.linear(y, width, bias=False), x)
        y = n.rms_norm(x)
        gate = n.activate(n.linear(y, inner, bias=False), "silu")
        y = n.mul(n.linear(y, inner, bias=False), gate)
        x = n.add(n.linear(y, width, bias=False), x)
    return n.linear(n.rms_norm(x), n.draw.size(4000, 16000), bias=False)


def prefill(n: Net) -> Value:
    return decode(n, tokens=n.draw.size(8, 192 if n.batch == 1 else 48), past=0)


def next_token(n: Net) -> Value:
    return decode(n, tokens=1, past=n.draw.size(16, 512))


def large_next_token(n: Net) -> Value:
    """Its 50 million or so weights outgrow a CPU's cache, so each step reads them from memory."""
    return decode(n, tokens=1, past=n.draw.size(256, 1024), widths=(1152, 1600))


def conformer(n: Net) -> Value:
    """Attention and a depthwise convolution in turn, as speech encoders have."""
    width, kernel = n.draw.size(128, 384, HEAD_SIZE), n.draw.choice(9, 15, 31)
    x = n.input(n.draw.size(64, 400 if n.batch == 1 else 128), width)
    for _ in range(2):
        y = n.layer_norm(x)
        q, k, v = (n.linear(y, width) for _ in range(3))
        x = n.add(n.linear(n.multi_head_attention(q, k, v, HEAD_SIZE), width), x)
        y = n.conv1d(n.permute(n.layer_norm(x), 0, 2, 1), Window(kernel), groups=width)
        y = n.conv1d(n.activate(y, "silu"), Window(1))
        x = n.add(n.permute(y, 0, 2, 1), x)
        x = n.add(n.linear(n.activate(n.linear(x, 4 * width), "silu"), width), x)
    return x


def vocoder(n: Net) -> Value:
    """Lengthens a signal by transposed convolutions, with dilated ones after each."""
    x = n.input(n.draw.size(128, 256, 64), n.draw.size(16, 64))
    for stride in 8, 4, 2:
        x = n.deconv1d(x, x.channels // 2, stride)
        for dilation in 1, 3:
            window = Window(n.draw.choice(3, 7, 11), dilation=dilation)
            x = n.add(n.activate(n.conv1d(x, window), "relu"), x)
    return x


def lstm(n: Net) -> Value:
    x = n.embedding(n.draw.size(20, 200), n.draw.size(64, 320, 16))
    for _ in range(2):
        x = n.recurrent(x, n.draw.size(96, 512, 16), "lstm", n.draw.choice(1, 2))
    return n.linear(x, n.draw.size(2, 200))


def recurrent(n: Net) -> Value:
    kinds: list[tuple[Cell, int]] = [("gru", 1), ("gru", 2), ("lstm", 1), ("lstm", 2)]
    x = n.embedding(n.draw.size(20, 200), n.draw.size(32, 320, 16))
    for _ in range(2):
        hidden = n.draw.size(64, 448, 16)
        cell, directions = n.draw.choice(*kinds)
        x = n.recurrent(x, hidden, cell, directions)
    return n.linear(x, n.draw.size(2, 200))


def perceptron(n: Net) -> Value:
    x = n.input(n.draw.size(16, 1024))
    for _ in range(n.draw.choice(2, 3, 4, 5)):
        x = n.activate(n.linear(x, n.draw.size(64, 3072, 32)), "relu")
    return n.softmax(x)


FAMILIES = [
    Family("encoder", encoder),
    Family("prefill", prefill),
    Family("next-token", next_token),
    Family("encoder", encoder, Storage.DYNAMIC_INT8),
    Family("recurrent", recurrent),
    Family("long-encoder", long_encoder),
    Family("prefill", prefill, Storage.INT4),
    Family("encoder", encoder),
    Family("perceptron", perceptron),
    Family("next-token", next_token, Storage.INT4),
]

MORE_FAMILIES = [
    Family("encoder", encoder, Storage.DYNAMIC_SIGNED),
    Family("large-next-token", large_next_token),
    Family("lstm", lstm, Storage.DYNAMIC_SIGNED),
    Family("encoder", encoder, Storage.QDQ_SIGNED),
    Family("conformer", conformer),
    Family("large-next-token", large_next_token, Storage.INT4_IN_INT8),
    Family("encoder", encoder, Storage.FLOAT16),
    Family("vocoder", vocoder),
    Family("conformer", conformer, Storage.DYNAMIC_UNSIGNED),
    Family("large-next-token", large_next_token, Storage.DYNAMIC_SIGNED),
    Family("encoder", encoder, Storage.QOPERATOR_UNSIGNED),
    Family("prefill", prefill, Storage.INT4_IN_INT8),
    Family("lstm", lstm, Storage.FLOAT16),
    Family("large-next-token", large_next_token),
]
