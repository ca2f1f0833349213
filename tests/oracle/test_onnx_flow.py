"""Control flow, functions and sequences. Shapes are ONNX Runtime's; MACs are worked out here."""

import numpy as np
import pytest
from onnx_support import contradicts, function, is_exact, parsed, run, saved

SQUARE = 4 * 4 * 4  # the MACs of x times itself


def graph(body, functions=""):
    return f"""g (float[4,4] x) => (y)
        <int64 zero = {{0}}, int64 one = {{1}}, int64 three = {{3}}, bool yes = {{1}}>
        {{ {body} }} {functions}"""


def loop(limit, carried, body, results="y", condition="yes"):
    """The body reads i, c, and the carried a and b; it gives d, the next a2 and b2, and s."""
    names = "ab"[: len(carried.split(","))]
    scanned = ", s" * (len(results.split(",")) > len(names))
    return f"""{results} = Loop({limit}, {condition}, {carried}) <body = trip
        (int64 i, bool c, {", ".join(names)}) => (d, {", ".join(f"{n}2" for n in names)}{scanned})
        {{ {body} }}>"""


def choice(condition, heavy="t = MatMul(x, x)", light="e = Relu(x)"):
    return f"""y = If({condition}) <then_branch = heavy () => (t) {{ {heavy} }},
                                    else_branch = light () => (e) {{ {light} }}>"""


GO_ON = "d = Identity(c) "
POSITIVE = "top = ReduceMax<keepdims=0>(x) f = Cast<to=1>(zero) p = Greater(top, f) "
SQUARING = function("square (v) => (w) { w = MatMul(v, v) }")

EXACT = {
    "if on a shape": (graph("n = Size(x) p = Greater(n, one)" + choice("p")), SQUARE),
    "if not taken": (graph("n = Size(x) p = Less(n, one)" + choice("p")), 0),
    "counted loop": (graph(loop("three", "x", GO_ON + "a2 = MatMul(a, x)")), 3 * SQUARE),
    "no trips": (graph(loop("zero", "x", GO_ON + "a2 = MatMul(a, x)")), 0),
    "scan output": (
        graph(loop("three", "x", GO_ON + "a2 = MatMul(a, x) s = Relu(a2)", "last, y")),
        3 * SQUARE,
    ),
    "growing state": (
        graph(loop("three", "x", GO_ON + "m = MatMul(a, x) a2 = Concat<axis=0>(m, x)")),
        (1 + 2 + 3) * SQUARE,
    ),
    "while on a counter": (
        graph(
            loop('""', "x, zero", "a2 = MatMul(a, x) b2 = Add(b, one) d = Less(b2, three)", "y, n")
        ),
        3 * SQUARE,
    ),
    "a long loop with a counter": (
        graph(
            "many = Constant<value_int=100000>()"
            + loop("many", "x, zero", GO_ON + "a2 = MatMul(a, x) b2 = Add(b, one)", "y, n")
        ),
        100000 * SQUARE,
    ),
    "appending in a loop": (
        graph(
            "empty = SequenceEmpty()"
            + loop("three", "empty", GO_ON + "m = MatMul(x, x) a2 = SequenceInsert(a, m)", "all")
            + "y = ConcatFromSequence<axis=1, new_axis=1>(all)"
        ),
        3 * SQUARE,
    ),
    "scan": (
        graph("""last, y = Scan(x, x) <num_scan_inputs=1, body = step (a, row) => (a2, s)
                 { a2 = Identity(a) s = MatMul(a, row) }>"""),
        4 * 4 * 4,
    ),
    "unbind": (
        graph("""rows = SplitToSequence<keepdims=0>(x, one) row = SequenceAt(rows, three)
                 y = MatMul(row, x)"""),
        4 * 4,
    ),
    "sequence map": (
        graph("""all = SequenceConstruct(x, x, x) fewer = SequenceErase(all)
                 made = SequenceMap(fewer) <body = each (float[4,4] a) => (float[4,4] s)
                 { s = MatMul(a, a) }>
                 y = ConcatFromSequence<axis=0>(made)"""),
        2 * SQUARE,
    ),
    "optional": (graph("o = Optional(x) p = OptionalHasElement(o)" + choice("p")), SQUARE),
    "quantized arithmetic on sizes": (
        graph("""n = Size(x) f = Cast<to=1>(n) step = Constant<value_float=0.3>()
                 wide = Constant<value_float=1.5>() z = Constant<value=uint8{3}>()
                 q = QuantizeLinear(f, step, z)
                 q2 = com.microsoft.QLinearMul(q, step, z, q, step, z, wide, z)
                 f2 = DequantizeLinear(q2, wide, z) n2 = Cast<to=7>(f2)
                 y = Range(zero, n2, one)"""),
        0,
    ),
    "nested functions": (
        graph(
            "y = local.twice(x)",
            function("twice (v) => (w) { u = local.square(v) w = local.square(u) }") + SQUARING,
        ),
        2 * SQUARE,
    ),
    "attributes of the caller, and defaults": (
        graph(
            "tall = local.join(x) y = local.join<along=1>(tall)",
            function("join <along: int = 0> (v) => (w) { w = Concat<axis: int = @along>(v, v) }"),
        ),
        0,
    ),
}

BOUNDED = {
    "undecided if": (graph(POSITIVE + choice("p")), SQUARE),
    "loop that may stop": (
        graph(POSITIVE + loop("three", "x", "d = Identity(p) a2 = MatMul(a, x)")),
        3 * SQUARE,
    ),
    "sum of a mask": (
        graph("""m = Cast<to=9>(x) k = Cast<to=7>(m) n = ReduceSum<keepdims=0>(k)
                 r = Range(zero, n, one) v = Cast<to=1>(r) y = MatMul(v, v)"""),
        16,
    ),
}

WHILE = graph(POSITIVE + loop('""', "x", "d = Not(p) a2 = MatMul(a, x)"))


@pytest.mark.parametrize("name", [*EXACT, *BOUNDED])
def test_shapes_and_macs(name, graphcost, tmp_path):
    text, macs = {**EXACT, **BOUNDED}[name]
    truth = run(parsed(text), {"x": np.eye(4, dtype=np.float32)})["y"]
    answer = graphcost.json(saved(text, tmp_path))
    assert is_exact(answer["outputs"][0])
    assert not contradicts(answer["outputs"][0], truth)
    assert answer["totals"]["macs"] == sum(node["macs"] for node in answer["nodes"]) == macs
    assert answer["certainty"]["macs"] == ("exact" if name in EXACT else "upper-bound")


def test_an_open_loop_names_what_to_assume(graphcost, tmp_path):
    path = saved(WHILE, tmp_path)
    answer = graphcost.json(path)
    assert (answer["totals"]["macs"], answer["certainty"]["macs"]) == (None, "incomplete")
    assert "--assume y=N" in answer["gaps"][0]["message"]
    assert graphcost.json(path, "--assume", "y=7")["totals"]["macs"] == 7 * SQUARE


def test_of_two_branches_only_the_heavier_counts(graphcost, tmp_path):
    text = "g (float[1,32] x, float[32,64] a, float[32,32] b, bool p) => (y) {%s}"
    path = saved(text % choice("p", "t = MatMul(x, a)", "e = MatMul(x, b)"), tmp_path)
    answer = graphcost.json(path)
    assert (answer["totals"]["macs"], answer["certainty"]["macs"]) == (2048, "upper-bound")
    assert answer["outputs"][0]["max_shape"] == [1, 64]
    assert "--value p=1 or 0" in answer["gaps"][0]["message"]
    chosen = graphcost.json(path, "--value", "p=0")
    assert (chosen["totals"]["macs"], chosen["certainty"]["macs"]) == (1024, "exact")


def test_a_weight_in_a_function_counts_once(graphcost, tmp_path):
    ones = ",".join(["1"] * 16)
    layer = f"layer (v) => (w) {{ k = Constant<value=float[4,4]{{{ones}}}>() w = MatMul(v, k) }}"
    text = graph("u = local.layer(x) y = local.layer(u)", function(layer))
    totals = graphcost.json(saved(text, tmp_path))["totals"]
    assert (totals["macs"], totals["parameters"]) == (2 * SQUARE, 16)


def test_a_sequence_cannot_hold_another(graphcost, tmp_path):
    text = graph("inner = SequenceConstruct(x) y = SequenceConstruct(inner)")
    assert "cannot hold another" in graphcost.refusal(saved(text, tmp_path))


def test_the_flags_offered_for_a_branch_on_a_number_choose_it(graphcost, tmp_path):
    text = "g (float[4,4] x, int64 rate) => (y) <int64 high = {16000}> { p = Equal(rate, high) %s }"
    path = saved(text % choice("p"), tmp_path)
    done = graphcost(path)
    assert "--assume p=1 or 0" in done.stdout
    assert "--value rate=N" in done.stderr
    for flags, macs in [
        ("--assume=p=1", SQUARE),
        ("--value=rate=16000", SQUARE),
        ("--value=rate=1", 0),
    ]:
        answer = graphcost.json(path, flags, "--shape", "rate:scalar")
        assert (answer["totals"]["macs"], answer["certainty"]["macs"]) == (macs, "exact")
