"""`analyze`: its totals, its rows and its formats."""

import csv
import io
import os
import pty
import subprocess

import pytest

SAMPLES = {
    "resnet50.onnx": [],
    "bert_base.onnx": ["--dim", "sequence=128"],
    "distilgpt2.onnx": ["--dim", "sequence=1", "--dim", "past=7", "--dim", "total=8"],
    "mobilenet_v2.pt2": [],
}
SUMMED = "macs", "flops", "parameters", "weight_bytes", "activation_bytes"


def test_resnet50_has_its_published_figures(graphcost, samples):
    totals = graphcost.json(samples / "resnet50.onnx")["totals"]
    assert (totals["macs"], totals["parameters"]) == (4_089_184_256, 25_557_032)
    assert totals["largest_activation_bytes"] == 64 * 112 * 112 * 4


def test_bert_follows_the_transformer_formula(graphcost, samples):
    batch, length, width = 3, 50, 768
    layer = 12 * length * width**2 + 2 * length**2 * width
    found = graphcost.json(samples / "bert_base.onnx", "--batch", batch, "--dim", "sequence=50")
    assert found["totals"]["macs"] == batch * (12 * layer + width**2)


@pytest.mark.parametrize("name", SAMPLES)
@pytest.mark.parametrize(
    "rows", ["--by node", "--by op", "--by module", "--depth 0", "--depth 2 --top 3 --sort name"]
)
def test_rows_sum_to_the_totals(graphcost, samples, name, rows):
    found = graphcost.json(samples / name, *SAMPLES[name], *rows.split())
    for key in SUMMED:
        assert sum(row[key] for row in found["rows"]) == found["totals"][key]


@pytest.mark.parametrize("name", SAMPLES)
def test_the_default_fits_a_screen(graphcost, samples, name):
    lines = graphcost(samples / name, *SAMPLES[name]).stdout.splitlines()
    assert 10 < len(lines) <= 24
    assert max(map(len, lines)) <= 110


def test_peak_memory_frees_what_is_no_longer_read(graphcost, model):
    path = model("""(float[100] x) => (float[200] y) {
        a = Concat<axis = 0>(x, x)
        b = Relu(a)
        y = Add(a, b)
    }""")
    totals = graphcost.json(path)["totals"]
    assert totals["largest_activation_bytes"] == 800
    assert totals["peak_activation_bytes"] == 3 * 800  # a, b and y; x is gone


def test_a_view_shares_its_base_and_keeps_it_alive(graphcost, model):
    path = model("""(float[10, 10] x) => (float[1, 100] y) {
        flat = Flatten<axis = 0>(x)
        y = Relu(flat)
    }""")
    assert graphcost.json(path)["totals"]["peak_activation_bytes"] == 2 * 400


def test_unread_weights_have_a_row(graphcost, model):
    found = graphcost.json(model(w1=[4, 8], w2=[8, 2], spare=[50, 50]), "--by", "op")
    assert found["totals"]["parameters"] == 32 + 16 + 2500
    assert {row["name"]: row["parameters"] for row in found["rows"]}["(unused)"] == 2500


def test_an_unknown_operator_is_named_and_the_rest_counted(graphcost, model):
    path = model(
        "(float[1, 4] x) => (float[] y) { h = MatMul(x, w) y = custom.Mystery(h) }", w=[4, 8]
    )
    found = graphcost.json(path)
    assert (found["totals"]["macs"], found["at_least"]["macs"]) == (None, 32)
    assert (found["certainty"]["macs"], found["certainty"]["file_bytes"]) == ("incomplete", "exact")
    top = graphcost(path).stdout.splitlines()[1:3]
    assert "INCOMPLETE" in top[0]
    assert "custom.Mystery" in top[1]


def test_csv_has_every_node_in_exact_figures(graphcost, model):
    text = graphcost(model(), "--batch", 1000, "--format", "csv").stdout
    rows = [(row["name"], row["macs"]) for row in csv.DictReader(io.StringIO(text))]
    assert rows == [("first", "32000"), ("relu", "0"), ("second", "16000")]


def test_long_names_are_cut_but_stay_distinct(graphcost, model):
    names = {old: f"{'a' * 30}.{old}.{'z' * 200}" for old in ("first", "relu", "second")}
    rows = graphcost(model(rename=names), "--by", "node").stdout.splitlines()[-3:]
    assert len({row.split()[0] for row in rows}) == 3
    assert all("..." in row for row in rows)


def test_names_stay_text(graphcost, model):
    names = {"first": '=HYPERLINK("x"),1', "relu": "\x1b[2Jé", "second": "<b>a|b</b> [l](u)"}
    path = model(rename=names)

    def render(form):
        return graphcost(path, "--by", "node", "--format", form).stdout

    assert [node["name"] for node in graphcost.json(path)["nodes"]] == list(names.values())
    assert next(csv.DictReader(io.StringIO(render("csv"))))["name"] == "'" + names["first"]
    assert "\\x1b[2Jé" in render("table")
    markdown = pytest.importorskip("markdown_it").MarkdownIt().enable("table")
    assert ">&lt;b&gt;a|b&lt;/b&gt; [l](u)</td>" in markdown.render(render("markdown"))


@pytest.mark.parametrize(("no_color", "coloured"), [("", True), ("1", False)])
def test_colour_on_a_terminal(graphcost, model, no_color, coloured):
    ours, theirs = pty.openpty()
    environment = {**os.environ, "TERM": "xterm", "NO_COLOR": no_color}
    subprocess.run([graphcost, model()], stdout=theirs, env=environment, check=True)
    assert (b"\x1b[" in os.read(ours, 4096)) == coloured
    assert "\x1b" not in graphcost(model(), env=environment).stdout


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--dim bacth=2", "did you mean 'batch'"),
        ("--shape z:1x4", "no input 'z'"),
        ("--shape x:1x5", "first"),
        ("--batch 0", "less than 1"),
        ("--batch 1,2", "`graphcost predict` sweeps"),
        ("--by nod", "did you mean 'node'"),
        ("--dpth 2", "did you mean 'depth'"),
        ("--sort latency", "needs `graphcost predict`"),
        ("--on t4", "but `predict` has"),
        ("--format junit", "has no format"),
        ("--top", "needs a value"),
    ],
)
def test_bad_flags_name_their_cause(graphcost, model, flags, message):
    assert message in graphcost.refusal(model(), *flags.split())


def test_a_free_dimension_prints_the_flag_to_add(graphcost, samples):
    assert "--dim sequence=N" in graphcost.refusal(samples / "bert_base.onnx")


def test_one_bad_file_does_not_stop_the_rest(graphcost, model, samples, tmp_path):
    paths = [model(), tmp_path / "missing.onnx", samples / "bert_base.onnx"] * 5
    done = graphcost(*paths, "--dim", "sequence=1", "--format", "csv")
    rows = list(csv.DictReader(io.StringIO(done.stdout)))
    assert done.returncode == 2
    assert [row["model"] for row in rows] == list(map(str, paths))
    assert [row["parameters"] for row in rows] == ["48", "", "109482240"] * 5
    assert "No such file" in rows[1]["error"]


def test_a_dimension_that_no_model_has_is_refused(graphcost, model):
    assert "none of the models" in graphcost.refusal(model(), model(), "--dim", "bacth=8")


def test_a_name_on_the_hub_without_its_prefix_gets_a_hint(graphcost, tmp_path):
    (tmp_path / "models").mkdir()
    assert "write hf:Org/Name-8B" in graphcost.refusal("analyze", "Org/Name-8B", cwd=tmp_path)
    for path in ("models/absent.onnx", "absent.onnx", "a/b/c", "/absent"):
        assert "hf:" not in graphcost.refusal("analyze", path, cwd=tmp_path)
