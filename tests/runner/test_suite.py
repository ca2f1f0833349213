"""`calibrate` on this machine, for a few seconds."""

import csv

import pytest
import yaml


@pytest.mark.parametrize(
    ("runtime", "back_end", "version"),
    [("onnxruntime", "ort", "ONNX Runtime 1."), ("torch-eager", "libtorch", "libtorch 2.")],
)
def test_a_device_file_that_predict_accepts_and_a_table_that_refits_it(
    graphcost, request, tmp_path, runtime, back_end, version
):
    request.getfixturevalue(back_end)
    out, kept = tmp_path / "mine.yaml", tmp_path / "kept"
    flags = ["--runtime", runtime, "--threads", 1, "--seconds", 8, "--keep", kept, "--out", out]
    done = graphcost("calibrate", *flags)
    assert done.returncode == 0, done.stderr
    assert "did not run" not in done.stderr
    assert "%] " in done.stderr
    ((device, layers),) = yaml.safe_load(out.read_text())["calibrations"].items()
    assert layers[runtime]["runtime_version"].startswith(version)
    assert layers[runtime]["threads"] == 1

    again = tmp_path / "again.yaml"
    table = kept / "timings.csv"
    graphcost.json("calibrate", "--from", table, "--on", kept / "device.yaml", "--out", again)
    with table.open() as file:
        row = next(csv.DictReader(file))
    flags = [kept / row["graph"], "--batch", row["batch"]]
    first, second = (
        graphcost.json("predict", *flags, "--on", path)["predictions"][0] for path in (out, again)
    )
    assert first["device"] == device
    assert (first["threads"], first["evidence"] == "calibrated") == (1, False)  # it was cut short
    refitted = yaml.safe_load(again.read_text())["calibrations"][device][runtime]
    for key in "timed_on", "timing_noise", "core_wait", "suite_share":
        assert refitted.get(key) == layers[runtime].get(key)
    assert float(refitted["suite_share"].rstrip("%")) < 50
    assert second["latency_ms"] == pytest.approx(first["latency_ms"], rel=0.02)


def test_a_failure_leaves_the_old_file(graphcost, ort, tmp_path):
    out = tmp_path / "mine.yaml"
    out.write_text("# old")
    flags = ["--precision", "int8", "--on", "epyc-7763", "--threads", 1, "--out", out]
    assert "as it is stored" in graphcost.refusal("calibrate", *flags, "--seconds", 4)
    assert out.read_text() == "# old"


@pytest.mark.parametrize(("out", "cause"), [("absent/x.yaml", "No such file"), (".", "directory")])
def test_a_file_that_cannot_be_written_is_refused_before_timing(graphcost, tmp_path, out, cause):
    message = graphcost.refusal("calibrate", "--out", tmp_path / out)
    assert (cause in message, "%]" in message) == (True, False)


def test_timing_again_keeps_the_file_its_sheet_and_the_earlier_timings(
    graphcost, ort, libtorch, tmp_path
):
    out, kept = tmp_path / "mine.yaml", tmp_path / "kept"
    kept.mkdir()
    own = "# ours\ninstances:\n  g4dn.xlarge: {price: 0.2}\n"
    for path in out, kept / "device.yaml":
        path.write_text(own)
    flags = ["--threads", 1, "--seconds", 2, "--keep", kept, "--out", out]
    graphcost.json("calibrate", *flags)
    first, timings = out.read_text(), (kept / "timings.csv").read_text()
    graphcost.json("calibrate", "--runtime", "torch-eager", *flags)
    assert first.startswith(own)
    assert out.read_text().startswith(first + "    torch-eager:\n")
    assert (kept / "device.yaml").read_text() == first[: first.index("calibrations:")]
    assert (kept / "timings-1.csv").read_text() == timings


def test_an_instance_is_timed_as_that_instance(graphcost, ort, samples, tmp_path):
    out, kept, again = tmp_path / "mine.yaml", tmp_path / "kept", tmp_path / "again.yaml"
    flags = ["--on", "c7i.xlarge", "--threads", 1, "--seconds", 2, "--keep", kept]
    graphcost.json("calibrate", *flags, "--out", out)
    graphcost.json("calibrate", "--from", kept / "timings.csv", "--out", again)
    for path in out, again:
        (line,) = graphcost.json("predict", samples / "resnet50.onnx", "--on", path)["predictions"]
        assert (line["instance"], line["threads"]) == ("c7i.xlarge", 1)
    graph = next(kept.glob("*.onnx"))
    measured = graphcost.json("measure", graph, "--runs", 1, "--warmup", 0, "--on", out)
    assert "too few graphs" in " ".join(measured["notes"])


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("out.yaml", "calibrations: {epyc-7763: &a {}, graviton3: *a}", "anchor"),
        ("timings.csv", "graph,latency_ms\na.onnx,1\n", "is not this suite's"),
        ("device.yaml", "models: []", "does not open as a device file"),
    ],
)
def test_what_would_be_lost_is_refused_before_timing(graphcost, ort, tmp_path, name, text, cause):
    (tmp_path / name).write_text(text)
    flags = ["--on", "epyc-7763", "--seconds", 2, "--keep", tmp_path]
    message = graphcost.refusal("calibrate", *flags, "--out", tmp_path / "out.yaml")
    assert (cause in message, "loading" in message) == (True, False)
    assert [path.read_text() for path in tmp_path.iterdir()] == [text]
