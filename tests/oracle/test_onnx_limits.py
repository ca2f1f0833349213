"""Files that pass a limit are refused quickly, and large ones below the limits are answered.

Each run has 2 GiB of memory and 10 seconds of processor time.
"""

import pytest
from onnx import TensorProto
from onnx_support import function, parsed, saved

RELU = "g (float[2] x) => (y) { y = Relu(x) }"
GRAPH, NODE, ATTRIBUTE, INITIALIZER, SUBGRAPH, RAW_DATA = 7, 1, 5, 5, 6, 9  # field numbers


def header(number, length):
    digits = bytearray([number << 3 | 2])
    while length >= 0x80:
        digits.append(length & 0x7F | 0x80)
        length >>= 7
    return bytes([*digits, length])


def field(number, content):
    return header(number, len(content)) + content


def in_graph(content):
    """A whole model, with more fields in its graph: protobuf merges the two."""
    return parsed(RELU).SerializeToString() + field(GRAPH, content)


def nested_ifs(depth):
    content = b""
    for _ in range(depth):
        content = field(NODE, field(ATTRIBUTE, field(SUBGRAPH, content)))
    return in_graph(content)


def doubling(levels, leaf="w = Relu(v)"):
    """Each function calls the one below it twice."""
    return (
        f"g (float[2] x) => (y) {{ y = local.f{levels}(x) }}"
        + function(f"f0 (v) => (w) {{ {leaf} }}")
        + "".join(
            function(f"f{i + 1} (v) => (w) {{ u = local.f{i}(v) w = local.f{i}(u) }}")
            for i in range(levels)
        )
    )


def chained(levels):
    return f"g (float[2] x) => (y) {{ y = local.f{levels}(x) }}" + "".join(
        function(f"f{i + 1} (v) => (w) {{ w = local.f{i}(v) }}") for i in range(levels)
    )


def passed_on(levels):
    """A function runs the graph that it is given twice, and that graph calls the function."""
    inner = "branch () => (r) { r = Relu(x) }"
    for i in range(levels):
        inner = f"branch () => (r{i}) {{ r{i} = local.both<body = {inner}>(p) }}"
    both = """both <body> (c) => (w)
              { w = If(c) <then_branch: graph = @body, else_branch: graph = @body> }"""
    return f"g (float[2] x, bool p) => (y) {{ y = local.both<body = {inner}>(p) }}" + function(both)


def growing_loop(trips, more=""):
    return f"""g (float[2] x) => (y) <int64 n = {{{trips}}}>
        {{ y = Loop(n, "", x) <body = trip (i, c, a) => (d, b)
           {{ d = Identity(c) b = Concat<axis=0>(a, x) {more} }}> }}"""


def on_a_list(lines, length=90000):
    return f"g (float[{length}] x, int64 i) => (y) {{ s = SplitToSequence(x) {lines} y = Relu(x) }}"


def each(line, count):
    return " ".join(line.format(i) for i in range(count))


def known(size):
    """Makes k, a tensor of the highest rank whose values are worth following."""
    shape = [1] * 11 + [size]
    return f"k = Constant<value=int64{shape}{{{each('{},', size)[:-1]}}}>() "


LONG_NAME = "n" * 100000
PAST_A_LIMIT = {
    "nodes": (lambda: in_graph(field(NODE, b"") * 2_000_001), "limit of 2000000 nodes"),
    "decoded size": (
        lambda: in_graph(field(NODE, field(ATTRIBUTE, b"") * 18_000_000)),
        "limit of 4096 MiB",
    ),
    "merged messages": (lambda: in_graph(b"") + field(GRAPH, field(NODE, b"")) * 10**5, "over and"),
    "nested subgraphs": (lambda: nested_ifs(3000), "deeper than the limit of 64"),
    "nested functions": (lambda: chained(3000), "deeper than the limit of 64"),
    "inlined nodes": (lambda: doubling(40), "limit of 2000000 nodes"),
    "inlined names": (
        lambda: doubling(16, f"{LONG_NAME} = Relu(v) w = Relu({LONG_NAME})"),
        "limit of 512 MiB",
    ),
    "names of calls": (
        lambda: doubling(16).replace("y = local", f"[{LONG_NAME}] y = local"),
        "limit of 512 MiB",
    ),
    "graphs passed on": (lambda: passed_on(22), "limit of 250000 nodes"),
    "rank of an input": (lambda: RELU.replace("[2]", str([1] * 13)), "limit of 12"),
    "rank of a result": (
        lambda: f"g (float{[1] * 7} x, int64{[1] * 7} i) => (y) {{ y = Gather(x, i) }}",
        "limit of 12",
    ),
    "spatial axes": (
        lambda: f"g (float{[1] * 7} x) => (y) {{ y = Conv(x, x) }}",
        "5 spatial axes; the limit is 4",
    ),
    "trips": (lambda: growing_loop(10**9), "limit of 250000 nodes"),
    "operands in a loop": (
        lambda: growing_loop(50000, f"wide = Sum({', '.join(['x'] * 20000)})"),
        "limit of 512 MiB",
    ),
    "names in a loop": (lambda: growing_loop(50000, f"{LONG_NAME} = Relu(x)"), "limit of 512 MiB"),
    "operands in a function": (
        lambda: doubling(9, f"w = Sum({', '.join(['v'] * 20000)})"),
        "limit of 512 MiB",
    ),
    "values read in a loop": (
        lambda: growing_loop(240, known(1024) + each("t{} = ReduceSum(k)", 1000)),
        "limit of 512 MiB",
    ),
    "values read in a function": (
        lambda: doubling(8, known(1024) + each("t{} = Unique(k)", 1000) + " w = Relu(v)"),
        "limit of 512 MiB",
    ),
    "values made from scalars": (
        lambda: growing_loop(100, known(24) + f"t = Sum(k, {', '.join(['i'] * 20000)})"),
        "limit of 512 MiB",
    ),
    "length of a list": (lambda: on_a_list("", 10**9), "the limit is 100000"),
    "many lists": (lambda: on_a_list(each("t{} = SplitToSequence(x)", 1000)), "limit of 512 MiB"),
    "copies of a list": (lambda: on_a_list(each("t{} = SequenceErase(s)", 9000)), "limit of 512"),
    "walks of a list": (lambda: on_a_list(each("t{} = SequenceAt(s, i)", 9000)), "limit of 512"),
}


@pytest.mark.parametrize("name", PAST_A_LIMIT)
def test_past_a_limit_the_refusal_names_it(name, graphcost, capped, tmp_path):
    make, cause = PAST_A_LIMIT[name]
    content, path = make(), tmp_path / "model.onnx"
    path.write_bytes(content if isinstance(content, bytes) else parsed(content).SerializeToString())
    assert cause in graphcost.refusal(path, **capped)


COUNT = 30000
LARGE = {
    "chain": lambda: (
        "t0 = Relu(x)"
        + "".join(f" t{i + 1} = Relu(t{i})" for i in range(COUNT - 2))
        + f" y = Relu(t{COUNT - 2})"
    ),
    "backwards chain": lambda: (
        "y = Relu(t0)"
        + "".join(f" t{i} = Relu(t{i + 1})" for i in range(COUNT - 2))
        + f" t{COUNT - 2} = Relu(x)"
    ),
    "fan": lambda: (
        each("t{} = Relu(x)", COUNT) + f" y = Concat<axis=0>({each('t{},', COUNT)[:-1]})"
    ),
    "list": lambda: (
        "s0 = SequenceEmpty() "
        + "".join(f"s{i + 1} = SequenceInsert(s{i}, x) " for i in range(COUNT))
        + each(f"i{{0}} = Constant<value_int={{0}}>() a{{0}} = SequenceAt(s{COUNT}, i{{0}})", COUNT)
        + each(" t{0} = Relu(a{0})", COUNT)
        + f" y = Concat<axis=0>({each('t{},', COUNT)[:-1]})"
    ),
}


@pytest.mark.parametrize("name", LARGE)
def test_a_large_graph_of_any_shape_is_answered(name, graphcost, capped, tmp_path):
    path = saved(f"g (float[2] x) => (y) {{ {LARGE[name]()} }}", tmp_path)
    done = graphcost(path, "--format", "csv", "--by", "op", **capped)
    assert done.returncode == 0, done.stderr
    assert f",{2 * COUNT}," in next(line for line in done.stdout.splitlines() if "Relu" in line)


def test_weights_take_no_memory(graphcost, capped, tmp_path):
    """The 3 GiB of this weight are a hole in the file, and more than the cap."""
    size = 3 << 30
    tensor = TensorProto(name="w", data_type=TensorProto.FLOAT, dims=[size // 4])
    start = tensor.SerializeToString() + header(RAW_DATA, size)
    start = header(INITIALIZER, len(start) + size) + start
    path = saved(RELU, tmp_path)
    with path.open("ab") as file:
        file.write(header(GRAPH, len(start) + size) + start)
        file.truncate(file.tell() + size)
    totals = graphcost.json(path, **capped)["totals"]
    assert (totals["parameters"], totals["file_bytes"]) == (size // 4, path.stat().st_size)
