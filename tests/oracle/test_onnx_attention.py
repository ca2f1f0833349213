"""Key-value caches, and the operators that ONNX Runtime cannot run on a CPU. Shapes and counts are
worked out from their schemas."""

import json

import numpy as np
import pytest
from onnx import helper
from onnx_support import model_of, parsed, saved


def decoder(folder, attributes="", cache="batch, 2, past, 16", more=""):
    text = f"""g (int64[batch, n] input_ids, int64[batch, total] attention_mask,
                  float[{cache}] past_key, float[{cache}] past_value {more}) => (y, k, v)
        <float[1, 128] table = {{{", ".join(["1"] * 128)}}}, int64 one = {{1}}> {{
        packed = Gather(table, input_ids)
        sizes = Shape(attention_mask)
        length = Gather(sizes, one)
        total = Cast<to = 6>(length)
        y, k, v = com.microsoft.GroupQueryAttention<num_heads = 4, kv_num_heads = 2 {attributes}>
            (packed, "", "", past_key, past_value, total, total)
    }}"""
    return saved(parsed(text), folder)


def cache_bytes(graphcost, path, prompt, *flags):
    request = ("--prompt-tokens", prompt, "--new-tokens", 10, "--on", "l4", *flags)
    return graphcost.json("predict", path, *request)["predictions"][0]["kv_cache_bytes"]


TOKEN_BYTES = 2 * 2 * 16 * 4
SLIDING = ", local_window_size = 32, sliding_window_cache = 1"


@pytest.mark.parametrize(
    ("attributes", "prompt", "kept"),
    [(SLIDING, 90, 32), (SLIDING, 25, 32), (SLIDING, 5, 15), (", local_window_size = 32", 90, 100)],
)
def test_a_sliding_cache_keeps_its_window(graphcost, tmp_path, attributes, prompt, kept):
    assert cache_bytes(graphcost, decoder(tmp_path, attributes), prompt) == kept * TOKEN_BYTES


def attention_macs(graphcost, path):
    request = ("--prompt-tokens", 99, "--new-tokens", 2, "--on", "l4", "--runtime", "vllm")
    done = graphcost("predict", path, *request, "--by", "op", "--format", "json")
    rows = json.loads(done.stdout)["predictions"][0]["rows"]
    return sum(row["macs"] for row in rows), done.stderr


def test_an_engine_pages_grouped_query_attention(graphcost, tmp_path):
    macs, notes = attention_macs(graphcost, decoder(tmp_path))
    assert macs == 4 * 100 * (16 + 16)
    assert "not recognised" not in notes


def test_an_engine_tells_of_attention_that_it_cannot_page(graphcost, tmp_path):
    text = f"""g (int64[batch, n] input_ids, float[batch, past, 8] past_key) => (logits, k)
        <float[1, 8] table = {{{", ".join(["1"] * 8)}}}> {{
        x = Gather(table, input_ids)
        k = Concat<axis = 1>(past_key, x)
        turned = Transpose<perm = [0, 2, 1]>(k)
        scores = MatMul(x, turned)
        logits = MatMul(scores, k)
    }}"""
    macs, notes = attention_macs(graphcost, saved(parsed(text), tmp_path))
    assert macs == 100 * (8 + 8)
    assert "attention was not recognised" in notes


def test_a_sliding_cache_has_only_the_keys_that_it_holds(graphcost, tmp_path):
    sizes = ("--dim", "n=1", "--dim", "total=500", "--dim", "past=32")
    answer = graphcost.json("analyze", decoder(tmp_path, SLIDING), *sizes)
    assert answer["totals"]["macs"] == 4 * 32 * (16 + 16)


def test_the_cache_has_the_encoders_keys_but_not_its_states(graphcost, tmp_path):
    more = """, float[batch, 2, frames, 16] past_encoder_key, float[batch, 2, frames, 16]
        past_encoder_value, float[batch, frames, 64] encoder_hidden_states"""
    found = cache_bytes(graphcost, decoder(tmp_path, more=more), 5, "--dim", "frames=300")
    assert found == (15 + 300) * TOKEN_BYTES


@pytest.mark.parametrize("cache", ["batch, 2, past, 8", "batch, 4, past, 16"])
def test_a_cache_that_contradicts_the_projection_is_refused(graphcost, tmp_path, cache):
    sizes = ("--dim", "n=1", "--dim", "total=6", "--dim", "past=5")
    message = graphcost.refusal("analyze", decoder(tmp_path, cache=cache), *sizes)
    assert "the cache 'past_key'" in message
    assert "need 1x2x5x16" in message


def test_what_flex_attention_adds_to_its_scores_is_counted(graphcost, tmp_path):
    text = """g (float[1, 2, 6, 8] q, float[6, 4] a, float[4, 6] b) => (y) {
        bias = MatMul(a, b)
        y = ai.onnx.preview.FlexAttention<score_mod = mod (s) => (t) { t = Add(s, bias) }>(q, q, q)
    }"""
    answer = graphcost.json("analyze", saved(parsed(text), tmp_path))
    assert answer["totals"]["macs"] == 6 * 4 * 6 + 2 * 6 * 6 * (8 + 8)


def f(*shape):
    return np.ones(shape, np.float32)


def i(*shape):
    return np.ones(shape, np.int32)


def packed(n):
    return [np.ones((n, 1, 16), np.uint8), f(n, 1), None]


def case(operator, operands, shapes, macs, certainty="exact", **attributes):
    return pytest.param(operator, operands, shapes, (macs, certainty), attributes, id=operator)


BOUND = "upper-bound"
HEADS = {"num_heads": 4, "kv_num_heads": 2}
POOL = f(10, 16, 2, 8)
BYTE = np.ones((), np.uint8)
CASES = [
    case(
        "PackedAttention",
        [f(7, 16), f(16, 48), f(48), i(3, 4), i(4)],
        [[7, 16]],
        7 * 16 * 48 + 2 * 7 * 4 * 16,
        BOUND,
        num_heads=2,
    ),
    case(
        "PackedMultiHeadAttention",
        [f(12, 2, 3, 8), None, None, None, i(3, 4), i(4)],
        [[12, 16]],
        3 * 2 * 4 * 4 * 16,
        num_heads=2,
    ),
    case("RemovePadding", [f(3, 4, 8), i(3)], [[None, 8], [3, 4], [4], [1]], 0),
    case("RestorePadding", [f(7, 8), i(3, 4)], [[3, 4, 8]], 0),
    case(
        "PagedAttention",
        [f(5, 64), None, None, POOL, POOL, i(3), i(2), i(2, 3)],
        [[5, 32], [10, 16, 2, 8], [10, 16, 2, 8]],
        4 * 5 * (3 * 16) * 16,
        BOUND,
        **HEADS,
    ),
    case(
        "PagedAttention",
        [f(5, 32), f(5, 16), f(5, 16), POOL, POOL, [0, 4, 5], [0, 20], i(2, 3)],
        [[5, 32]],
        4 * (4 * 4 + 1 * 21) * 16,
        **HEADS,
    ),
    case(
        "SparseAttention",
        [f(1, 3, 64), None, None, f(1, 2, 64, 8), f(1, 2, 64, 8), i(1, 5), i(1, 9), 40, i(1)],
        [[1, 3, 32], [1, 2, 64, 8], [1, 2, 64, 8]],
        4 * 3 * 40 * 16,
        BOUND,
        sparse_block_size=16,
        **HEADS,
    ),
    case(
        "GatedDeltaNet",
        [f(7, 2, 8), f(7, 2, 8), f(7, 4, 6), i(3), f(7, 4), f(7, 4)],
        [[7, 4, 6], [2, 4, 6, 8]],
        3 * 7 * 4 * 8 * 6,  # the state is read with the key, updated, and read with the query
    ),
    case("GatedRMSNorm", [f(2, 5, 32), f(8), f(2, 5, 32)], [[2, 5, 32]], 0),
    case("MRotaryEmbedding", [f(2, 5, 32), i(3, 2, 5), f(9, 4), f(9, 4)], [[2, 5, 32]], 0),
    case("GemmaRotaryEmbedding", [f(2, 5, 8), *[f(2, 4, 5, 8)] * 4], [[2, 4, 5, 8]] * 2, 0),
    case(
        "MatMulNBitsMlp",
        [f(2, 5, 32), f(2, 5, 32), f(32), *packed(24), *packed(24)],
        [[2, 5, 24], [2, 5, 32]],
        2 * 10 * 32 * 24,
        K=32,
        N=24,
        activation="silu",
    ),
    case(
        "MatMulNBitsQkv",
        [f(2, 5, 32), None, f(32), *packed(24), *packed(8), *packed(8)],
        [[2, 5, 24], [2, 5, 8], [2, 5, 8]],
        10 * 32 * (24 + 8 + 8),
        K=32,
        Nq=24,
        Nkv=8,
    ),
    case(
        "QLinearReduceMean",
        [np.ones((2, 3, 4), np.uint8), f(), BYTE, f(), BYTE],
        [[2, 4]],
        0,
        axes=[1],
        keepdims=0,
    ),
    case("SparseToDenseMatMul", [f(6, 5), f(6, 3)], [[5, 3]], 90, BOUND, transA=1),
    case(
        "EfficientNMS_TRT",
        [f(2, 100, 4), f(2, 100, 7)],
        [[2, 1], [2, 20, 4], [2, 20], [2, 20]],
        0,
        domain="TRT",
        max_output_boxes=20,
    ),
    case(
        "FlexAttention",
        [f(2, 4, 6, 8), f(2, 2, 10, 8), f(2, 2, 10, 12)],
        [[2, 4, 6, 12]],
        2 * 4 * 6 * 10 * (8 + 12),
        domain="ai.onnx.preview",
    ),
]


@pytest.mark.parametrize(("operator", "operands", "shapes", "macs", "attributes"), CASES)
def test_shapes_and_macs(graphcost, tmp_path, operator, operands, shapes, macs, attributes):
    """An operand that is written as Python numbers is stored, so that its values are known."""
    named = {f"x{n}": operand for n, operand in enumerate(operands) if operand is not None}
    inputs = {name: x for name, x in named.items() if isinstance(x, np.ndarray)}
    stored = {name: np.array(x, np.int32) for name, x in named.items() if name not in inputs}
    call = helper.make_node(
        operator,
        [f"x{n}" if f"x{n}" in named else "" for n in range(len(operands))],
        [f"y{n}" for n in range(len(shapes))],
        **{"domain": "com.microsoft", **attributes},
    )
    path = saved(model_of([call], inputs, stored), tmp_path)
    answer = graphcost.json("predict", path, "--on", "l4")
    assert (answer["totals"]["macs"], answer["certainty"]["macs"]) == macs
    assert [output["shape"] for output in answer["outputs"]] == shapes
    assert answer["predictions"][0]["latency_ms"] > 0
