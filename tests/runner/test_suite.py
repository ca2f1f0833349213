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
    flags = [kept / row["graph"], "--batch", row["batch"], "--threads", 1]
    first, second = (
        graphcost.json("predict", *flags, "--on", path)["predictions"][0] for path in (out, again)
    )
    assert first["device"] == device
    assert second["latency_ms"] == pytest.approx(first["latency_ms"], rel=0.02)


def test_a_failure_leaves_the_old_file(graphcost, ort, tmp_path):
    out = tmp_path / "mine.yaml"
    out.write_text("old")
    flags = ["--precision", "int8", "--on", "epyc-7763", "--threads", 1, "--out", out]
    assert "as it is stored" in graphcost.refusal("calibrate", *flags, "--seconds", 4)
    assert out.read_text() == "old"


@pytest.mark.parametrize(("out", "cause"), [("absent/x.yaml", "No such file"), (".", "directory")])
def test_a_file_that_cannot_be_written_is_refused_before_timing(graphcost, tmp_path, out, cause):
    message = graphcost.refusal("calibrate", "--out", tmp_path / out)
    assert (cause in message, "%]" in message) == (True, False)
