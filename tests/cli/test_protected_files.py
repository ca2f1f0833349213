"""A report replaces an earlier report, and nothing that a user made or measured."""

import sqlite3

import pytest

KEPT = {
    "weights": (bytes(64), "binary"),
    "archive": (b"PK\3\4 and so on", "binary"),
    "pointer": (b"version https://git-lfs.github.com/spec/v1\noid sha256:0\n", "pointer"),
    "table": (b"graph,latency_ms\na.onnx,1\n", "table of timings"),
    "saved table": (b'\xef\xbb\xbfZ\xfcrich\r\nGraph;Latency ms\r\n"a', "table of timings"),
    "UTF-16 table": ("graph\tlatency_ms\n".encode("utf-16"), "binary"),
    "budget": (b"# limits\nversion: 1\nmodels:\n  - path: a.onnx\n", "budget file"),
    "budget as JSON": (b'{"models": [{"path": "a.onnx"}]}', "budget file"),
    "budget in a merge": (b"<<<<<<< HEAD\nmodels:\n  - path: a\n=======\n", "budget file"),
    "device": (b"devices: {card: {like: l4}}\n", "device file"),
    "prices": (b"instances:\n  g4dn.xlarge: {price: 1}\n", "device file"),
}


@pytest.mark.parametrize("kind", KEPT)
def test_a_file_is_known_by_its_content(graphcost, model, tmp_path, kind):
    content, cause = KEPT[kind]
    (tmp_path / "file").write_bytes(content)
    (tmp_path / "report.csv").symlink_to("file")
    assert cause in graphcost.refusal(model(), "--out", tmp_path / "report.csv")
    assert (tmp_path / "file").read_bytes() == content


@pytest.mark.parametrize(
    "command",
    [
        "analyze --format csv {0} {0}",
        "predict {0}",
        "measure {0}",
        "diff {0} {0}",
        "check {0} --max-size 1GB",
        "devices",
        "ops",
        "calibrate",
        "runs --store {1}",
    ],
)
def test_no_command_replaces_a_model_that_it_did_not_read(graphcost, model, tmp_path, command):
    victim = model(name="a.onnx")
    before = victim.read_bytes()
    sqlite3.connect(tmp_path / "runs.db").close()
    words = [word.format(model(), tmp_path / "runs.db") for word in command.split()]
    message = graphcost.refusal(*words, "--out", victim)
    assert (f"{victim} is " in message, "%]" in message) == (True, False)
    assert victim.read_bytes() == before


@pytest.mark.parametrize("form", ["table", "json", "csv", "markdown", "html"])
def test_an_earlier_report_is_replaced(graphcost, model, tmp_path, form):
    path, out = model(), tmp_path / "report"
    commands = [("predict", path), ("predict", path, path), ("check", path, "--max-size", "1GB")]
    for words in [*commands, *([] if form == "html" else [("devices",)]), ("analyze", path)]:
        done = graphcost(*words, "--format", form, "--out", out)
        assert done.returncode == 0, done.stderr
    assert out.read_text() == graphcost(path, "--format", form).stdout
