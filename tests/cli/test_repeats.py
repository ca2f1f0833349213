"""On a screen, repeated layers fold into one row."""

import json

import pytest


def rows_of(markdown, first_heading="module"):
    lines = [line.strip("|").split("|") for line in markdown.splitlines() if line.startswith("|")]
    cells = [[cell.strip().replace("\\", "") for cell in line] for line in lines]
    start = next(i for i, line in enumerate(cells) if line[0] == first_heading)
    heads = cells[start]
    return {
        line[0]: dict(zip(heads, line, strict=True))
        for line in cells[start + 2 :]
        if len(line) == len(heads)
    }


@pytest.mark.parametrize("command", [("analyze",), ("predict", "--on", "t4", "--by", "module")])
def test_berts_layers_are_one_row_and_the_rows_sum(graphcost, samples, command):
    question = *command, samples / "bert_base.onnx", "--dim", "sequence=128"
    rows = rows_of(graphcost(*question, "--format", "markdown").stdout)
    # 12 layers of 128 tokens: 12 * 768 * 768 for each, and 2 * 128 * 768 in attention.
    assert rows["bert.encoder.layer.0-11 \u00d712"]["MACs"] == "11.2 G"
    shares = [float(row["share"].strip("%")) for row in rows.values() if row["share"] != "-"]
    assert sum(shares) == pytest.approx(100, abs=0.05 * len(shares))
    for flags in ("--top", "0"), ("--format", "json"), ("--by", "module", "--format", "csv"):
        text = graphcost(*question, *flags).stdout
        assert "encoder.layer.7" in text
        assert "0-11" not in text


def test_only_layers_that_are_alike_and_adjacent_fold(graphcost, model):
    layers = dict(zip("012345679", "aabcdaaaa", strict=True))
    shapes = {"a": [4, 4], "b": [4, 8], "c": [8, 3], "d": [3, 4]}
    nodes = [f"[n{n}] t{i + 1} = MatMul(t{i}, w{n})" for i, n in enumerate(layers)]
    path = model(
        f"(float[1, 4] t0) => (float[1, 4] t{len(layers)}) {{ {' '.join(nodes)} }}",
        rename={f"n{n}": f"/h.{n}/fc/MatMul" for n in layers},
        **{f"w{n}": shapes[kind] for n, kind in layers.items()},
    )
    rows = rows_of(graphcost("analyze", path, "--depth", "0", "--format", "markdown").stdout)
    assert {name.replace("\u00d7", "x"): row["MACs"] for name, row in rows.items()} == {
        "h.0-1.fc x2": "32",
        "h.2.fc": "32",
        "h.3.fc": "24",
        "h.4.fc": "12",
        "h.5-7.fc x3": "48",
        "h.9.fc": "16",
    }


@pytest.fixture
def widened(samples, tmp_path):
    config = json.loads((samples / "llama-8b" / "config.json").read_text())
    (tmp_path / "config.json").write_text(json.dumps(config | {"intermediate_size": 15336}))
    return tmp_path


def test_layers_that_changed_alike_are_one_row_of_a_diff(graphcost, samples, widened):
    question = "diff", samples / "llama-8b", widened, "--dim", "sequence=10"
    rows = rows_of(graphcost(*question, "--format", "markdown").stdout)
    row = rows["model.layers.0-31.mlp.up_proj \u00d732"]
    assert (row["params"], row["MACs"]) == ("+131 M", "+1.31 G")  # 32 x 4096 x 1000
    for flags in ("--top", "0"), ("--format", "json"), ("--format", "csv"):
        assert "0-31" not in graphcost(*question, *flags).stdout


def test_a_check_blames_repeated_layers_together(graphcost, widened):
    question = "check", widened, "--dim", "sequence=10", "--max-parameters", "8G"
    rows = rows_of(graphcost(*question, "--format", "markdown").stdout, "largest")
    assert rows["model.layers.0-31.mlp.up_proj \u00d732"]["parameters"] == "2.01 G"
    assert "0-31" not in graphcost(*question, "--format", "json").stdout


def test_copies_of_different_sizes_do_not_fold(graphcost, model):
    nodes = [f"[n{i}] t{i + 1} = Concat<axis=0>(t{i}, t{i})" for i in range(3)]
    path = model(
        f"(float[1, 4] t0) => (float[8, 4] t3) {{ {' '.join(nodes)} }}",
        rename={f"n{i}": f"/h.{i}/Concat" for i in range(3)},
    )
    question = "predict", path, "--on", "t4", "--by", "module", "--depth", "0", "--format=markdown"
    assert set(rows_of(graphcost(*question).stdout)) >= {"h.0", "h.1", "h.2"}
