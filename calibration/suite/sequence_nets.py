"""Networks on sequences: [batch, tokens, width]."""

from .net import Cell, Family, Net, Storage, Value

HEAD_SIZE = 64


def project_heads(n: Net, x: Value, head_size: int, bias: bool) -> Value:
    batch, tokens, width = x.shape
    y = n.reshape(n.linear(x, width, bias), batch, tokens, width // head_size, head_size)
    return n.permute(y, 0, 2, 1, 3)


def join_heads(n: Net, x: Value) -> Value:
    batch, heads, tokens, size = x.shape
    return n.reshape(n.permute(x, 0, 2, 1, 3), batch, tokens, heads * size)


def encoder_block(n: Net, x: Value, head_size: int, masked: bool, fused: bool) -> Value:
    """Pre-norm self-attention, and then a feed-forward layer."""
    width, y = x.shape[2], n.layer_norm(x)
    q, k, v = (project_heads(n, y, head_size, bias=True) for _ in range(3))
    x = n.add(n.linear(join_heads(n, n.attention(q, k, v, masked, fused)), width), x)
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


def decode(n: Net, tokens: int, past: int) -> Value:
    """With rotary positions and a gated feed-forward layer. `past` tokens are in the KV cache."""
    width = n.draw.size(256, 896, HEAD_SIZE)
    inner = n.draw.size(2 * width, 3 * width, 64)
    x = n.embedding(tokens, width)
    angles = n.weight(tokens, HEAD_SIZE), n.weight(tokens, HEAD_SIZE)
    for _ in range(2 if width > 600 else 4):
        y = n.rms_norm(x)
        q = rotate(n, project_heads(n, y, HEAD_SIZE, bias=False), *angles)
        k = after_cache(n, rotate(n, project_heads(n, y, HEAD_SIZE, bias=False), *angles), past)
        v = after_cache(n, project_heads(n, y, HEAD_SIZE, bias=False), past)
        y = join_heads(n, n.attention(q, k, v, masked=True))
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
