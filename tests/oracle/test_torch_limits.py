"""Small PyTorch archives that ask for a great deal. Each is answered or refused with its cause,
within 2 GiB and 10 seconds of processor time."""

import json
import zipfile

import pytest

MODULE = b"\x80\x02c__torch__\nNet\n)\x81}(X\x08\x00\x00\x00training\x89ub."


def script(body, functions="", **entries):
    code = (
        f"{functions}class Net(Module):\n  def forward(self: __torch__.Net, x: Tensor) -> Tensor:\n"
    )
    code += "".join(f"    {line}\n" for line in [*body, "return x"])
    return {
        "version": "3",
        "data.pkl": entries.get("data", MODULE),
        "constants.pkl": entries.get("constants", b")."),
        "code/__torch__.py": code,
    }


def nested(line, depth, innermost):
    return [f"{'  ' * i}{line}" for i in range(depth)] + ["  " * depth + innermost]


def doubling(depth, innermost):
    """Each function calls the one before it twice."""
    functions = f"def f0(x: Tensor) -> Tensor:\n  return {innermost}\n"
    for i in range(1, depth + 1):
        functions += f"def f{i}(x: Tensor) -> Tensor:\n"
        functions += f"  return __torch__.f{i - 1}(__torch__.f{i - 1}(x))\n"
    return script([f"x = __torch__.f{depth}(x)"], functions)


def tensor(name):
    return {"as_tensor": {"name": name}}


def node(target, *arguments, stack="L,,Net"):
    return {
        "target": f"torch.ops.{target}",
        "inputs": [{"name": "", "arg": argument, "kind": 1} for argument in arguments],
        "outputs": [tensor("y")],
        "metadata": {"nn_module_stack": stack},
    }


def graph(*nodes):
    return {"inputs": [tensor("x")], "outputs": [tensor("y" if nodes else "x")], "nodes": nodes}


def program(*nodes, rank=2):
    kind = {"dtype": 7, "sizes": [{"as_int": 2}] * rank}
    module = {
        "graph": graph(*nodes) | {"tensor_values": {"x": kind}},
        "signature": {"input_specs": [{"user_input": {}}], "output_specs": [{"user_output": {}}]},
    }
    text = json.dumps({"schema_version": {"major": 8}, "graph_module": module})
    return {"archive_format": "pt2", "models/model.json": text}


def subgraph(*nodes):
    return {"as_graph": {"name": "g", "graph": graph(*nodes)}}


def wrapped(depth):
    inner = node("aten.relu.default", tensor("x"))
    for _ in range(depth):
        inner = node("higher_order.wrap", subgraph(inner), tensor("x"))
    return program(inner)


def loops_in_conditions(depth):
    """A loop's condition is inlined twice."""
    inner = node("aten.relu.default", tensor("x"))
    for _ in range(depth):
        inner = node("higher_order.while_loop", subgraph(inner), subgraph(), tensor("x"))
    return program(inner)


RELU = "x = torch.relu(x)"
GROW = "x = torch.cat([x, torch.slice(x, 0, 0, 1)])"
SIZE = "torch.size(x, 0)"

REFUSED = {
    "nested expressions": (
        lambda: script([f"x = {'torch.relu(' * 100_000}x{')' * 100_000}"]),
        "limit of 512",
    ),
    "nested branches": (lambda: script(nested("if bool(x):", 100, RELU)), "limit of 64"),
    "nested loops": (lambda: script(nested(f"for i in range({SIZE}):", 40, GROW)), "limit of"),
    "recursion": (lambda: doubling(0, "__torch__.f0(x)"), "limit of 512"),
    "doubling calls": (lambda: doubling(60, "x"), "limit of 192 MiB"),
    "doubling nodes": (lambda: doubling(60, "torch.relu(x)"), "limit of"),
    "a million nodes from a few lines": (
        lambda: doubling(19, "torch.neg(torch.neg(x))"),
        "limit of",
    ),
    "doubling lists": (lambda: script(["y = [x]", *["y = torch.add(y, y)"] * 60]), "limit of"),
    "doubling tuples": (lambda: script(["x = (x, x)"] * 60), "limit of"),
    "doubling sizes": (
        lambda: script(["y = torch.size(x)", *["y = torch.add(y, y)"] * 60]),
        "the limit is 100000",
    ),
    "unrolling": (lambda: script(["for i in range(1000000000):", f"  {GROW}"]), "limit of 250000"),
    "many parts": (
        lambda: script(["x = torch.unbind(torch.rand([1000000000]))"]),
        "the limit is 100000",
    ),
    "many splits": (
        lambda: script(["y = torch.unbind(torch.rand([100000]))"] * 1000),
        "limit of 512 MiB",
    ),
    "rank": (lambda: script(["x = torch.unsqueeze(x, 0)"] * 20), "limit of 12"),
    "long code": (lambda: script(["#" * (33 << 20)]), "past the limit of 33554432"),
    "long pickle": (lambda: script([], data=b"N" * (33 << 20)), "past the limit of 33554432"),
    "dense pickle": (lambda: script([], data=b"]" * (31 << 20)), "limit of"),
    "nested pickle": (
        lambda: script([], constants=b"N" + b"\x85" * 100_000 + b"."),
        "limit of 512",
    ),
    "doubling pickle": (
        lambda: script([], constants=b"]" + b"q\x00h\x00\x86" * 60 + b"."),
        "limit of",
    ),
    "nested subgraphs": (lambda: wrapped(70), "limit of 64"),
    "doubling subgraphs": (lambda: loops_in_conditions(40), "limit of"),
    "long argument": (
        lambda: program(node("aten.view.default", tensor("x"), {"as_ints": [1] * 2_000_000})),
        "limit of 4194304",
    ),
    "recorded rank": (lambda: program(rank=13), "the limit is 12"),
}


def write(path, entries):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, data in entries.items():
            archive.writestr(f"m/{name}", data)
    return path


@pytest.mark.parametrize("name", REFUSED)
def test_refusal(graphcost, capped, tmp_path, name):
    build, cause = REFUSED[name]
    assert cause in graphcost.refusal(write(tmp_path / "m", build()), "--shape", "2x2", **capped)


def test_a_graph_that_inflates_past_the_limit(graphcost, capped, tmp_path):
    path = write(tmp_path / "m", {"archive_format": "pt2"})
    with (
        zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("m/models/model.json", "w") as entry,
    ):
        for _ in range(513):
            entry.write(b" " * (1 << 20))
    assert "past the limit of 536870912" in graphcost.refusal(path, **capped)


def test_a_loop_of_equal_trips_is_not_unrolled(graphcost, capped, tmp_path):
    path = write(tmp_path / "m", script(["for i in range(1000000000):", "  x = torch.mm(x, x)"]))
    assert graphcost.json(path, "--shape", "2x2", **capped)["totals"]["macs"] == 8 * 10**9


def test_a_deep_module_path(graphcost, capped, tmp_path):
    stack = f"L,{'a.' * 1_000_000}b,Net"
    path = write(
        tmp_path / "m", program(node("aten.mm.default", tensor("x"), tensor("x"), stack=stack))
    )
    assert graphcost.json(path, **capped)["totals"]["macs"] == 8


def test_a_long_model(graphcost, capped, tmp_path):
    path = write(tmp_path / "m", script(["x = torch.mm(x, x)"] * 50_000))
    done = graphcost(path, "--shape", "2x2", "--by", "op", "--format", "csv", **capped)
    assert ",400000," in done.stdout, done.stderr
