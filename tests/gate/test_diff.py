"""What `diff` reports, and what it takes for no change."""

import csv
import io
import random

import numpy as np
import pytest
from gate_support import mlp, model_of
from onnx import helper, numpy_helper


@pytest.fixture
def diff(project, graphcost):
    def compare(old, new, *flags):
        project.save("old.onnx", old)
        project.save("new.onnx", new)
        return graphcost.json("diff", "old.onnx", "new.onnx", *flags, cwd=project.path)

    return compare


def changes(result, key="parameters"):
    return [(row["name"], row["status"], row["change"][key]) for row in result["rows"]]


def test_changed_added_and_removed(diff):
    result = diff(mlp(8, 16, 4), mlp(8, 16, 6, 2), "--batch", 3)
    assert changes(result) == [("fc2", "changed", 32), ("fc3", "added", 12)]
    assert (result["change"]["parameters"], result["change"]["macs"]) == (44, 3 * 44)
    assert changes(diff(mlp(8, 16, 6, 2), mlp(8, 16, 6))) == [("fc3", "removed", -12)]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("/fc{layer}/{op}_{index}", "/fc{layer}/{op}_{later}"),
        ("{op}_{index}", "{op}_{later}"),
        ("n{index}", "n{later}"),
        ("{index}", ""),
        ("model/dense_{index}/{op}", "model/dense_{later}/{op}"),
    ],
)
@pytest.mark.parametrize("by", ["module", "node", "op"])
def test_renumbering_is_no_change(diff, old, new, by):
    widths = (8, 16, 16, 16, 4)
    result = diff(mlp(*widths, name=old), mlp(*widths, name=new, seed=1), "--by", by, "--on", "t4")
    assert (result["changed"], result["rows"]) == (False, [])
    assert result["predictions"][0]["change"]["latency_ms"] == 0


def test_reordered_and_renumbered_branches_are_no_change(diff):
    def branches(*widths):
        weights = [numpy_helper.from_array(np.ones((8, n), np.float32), f"w{n}") for n in widths]
        nodes = [
            helper.make_node("MatMul", ["x", f"w{n}"], [f"y{n}"], f"MatMul_{i}")
            for i, n in enumerate(widths)
        ]
        nodes.append(helper.make_node("Concat", ["y2", "y4"], ["y"], axis=1))
        return model_of(nodes, [1, 8], "y", weights)

    assert not diff(branches(2, 4), branches(4, 2))["changed"]


def test_renumbered_and_widened(diff):
    result = diff(mlp(8, 8, 8, 8, name="{op}_{index}"), mlp(8, 8, 8, 9, name="{op}_{later}"))
    assert changes(result) == [("MatMul_6", "changed", 8), ("Relu_7", "changed", 0)]
    assert result["rows"][0]["old_name"] == "MatMul_4"


def test_cost_that_moves_between_layers_is_a_change(diff):
    result = diff(mlp(8, 16, 8, 4, 8), mlp(8, 4, 8, 16, 8))
    assert result["change"]["parameters"] == 0
    assert sorted(changes(result)) == [
        (f"fc{n}", "changed", 96 if n > 2 else -96) for n in (1, 2, 3, 4)
    ]


def test_another_operator_or_name(diff):
    assert changes(diff(mlp(8, 8), mlp(8, 8, activation="Neg"))) == [("fc1", "changed", 0)]
    assert changes(diff(mlp(8, 8), mlp(8, 8, name="/head/{op}"))) == [("head", "renamed", 0)]


def test_rows_and_the_rest_sum_to_the_totals(diff):
    rng = random.Random(0)
    names = ["/fc{layer}/{op}", "{op}_{index}", "{op}_{later}", "/net/block_{layer}/{op}"]
    for _ in range(20):
        old, new = (
            mlp(8, *rng.choices((4, 8, 16), k=rng.randint(1, 6)), name=rng.choice(names))
            for _ in "ab"
        )
        result = diff(old, new, "--top", rng.randint(0, 3), "--on", "t4")
        rows = [*result["rows"], result["rest"]]
        for key in ("macs", "flops", "parameters", "weight_bytes", "activation_bytes"):
            assert sum(row["change"][key] for row in rows) == result["change"][key]
        whole = diff(old, new)
        assert whole["rest"]["old"] == whole["rest"]["new"]


def test_unknown_is_not_zero(diff):
    result = diff(mlp(8, 8), mlp(8, 8, activation="custom.Mystery"))
    assert result["change"]["macs"] is None
    assert changes(result, "macs") == [("fc1", "changed", None)]


def test_a_dimension_that_neither_has(project, graphcost):
    project.save("m.onnx", mlp(8, 8))
    assert "dimension 'seq'" in graphcost.refusal(
        "diff", "m.onnx", "m.onnx", "--dim", "seq=8", cwd=project.path
    )


def test_table_and_csv(project, diff):
    diff(mlp(100, 100), mlp(100, 150))
    table = project.run("diff", "old.onnx", "new.onnx").stdout.splitlines()
    assert ["Parameters", "10.0", "k", "15.0", "k", "+5.00", "k", "+50.0%"] in [
        line.split() for line in table
    ]
    [row] = csv.DictReader(
        io.StringIO(project.run("diff", "new.onnx", "old.onnx", "--format", "csv").stdout)
    )
    assert (row["name"], row["old_macs"], row["change_macs"]) == ("fc1", "15000", "-5000")
    assert "No change." in project.run("diff", "old.onnx", "old.onnx").stdout


@pytest.mark.parametrize("ending", ["pt", "pt2"])
def test_across_formats(project, graphcost, ending):
    torch = pytest.importorskip("torch")

    class Net(torch.nn.Module):
        def __init__(self):
            super().__init__()
            self.fc1 = torch.nn.Linear(8, 16, bias=False)
            self.fc2 = torch.nn.Linear(16, 6, bias=False)

        def forward(self, rows):
            return self.fc2(self.fc1(rows).relu()).relu()

    example, path = (torch.ones(5, 8),), project.place(f"new.{ending}")
    if ending == "pt":
        torch.jit.trace(Net(), example).save(path)
    else:
        free = [{0: torch.export.Dim.DYNAMIC}]
        torch.export.save(torch.export.export(Net(), example, dynamic_shapes=free), path)
    project.save("old.onnx", mlp(8, 16, 4, lead=(2,)))
    result = graphcost.json("diff", project.place("old.onnx"), path)
    assert [row for row in changes(result, "macs") if row[2]] == [("fc2", "changed", 2 * 16 * 2)]
    assert "fc1" not in [row["name"] for row in result["rows"]]
