"""`calibrate MODEL...`, what `measure` says of a disagreement, and what a replay earns."""

import csv
import json
import shlex
import sys
from pathlib import Path

import numpy as np
import pytest
import yaml

onnx = pytest.importorskip("onnx")
SCRIPTED = Path(__file__).with_name("scripted_back_end.py")


def write_model(path, shape=("batch", "tokens", 256)):
    """A product, a Softmax and a Relu."""
    make = onnx.helper
    nodes = [
        make.make_node("MatMul", ["x", "w"], ["a"]),
        make.make_node("Softmax", ["a"], ["b"]),
        make.make_node("Relu", ["b"], ["y"]),
    ]
    x, y = (make.make_tensor_value_info(name, onnx.TensorProto.FLOAT, shape) for name in "xy")
    weight = onnx.numpy_helper.from_array(np.ones((256, 256), np.float32), "w")
    graph = make.make_graph(nodes, "own", [x], [y], [weight])
    onnx.save(make.make_model(graph, opset_imports=[make.make_opsetid("", 17)], ir_version=8), path)
    return path


@pytest.fixture
def scripted(alone):
    """The command's JSON, with a back end in which the three nodes take these times."""

    def install(name, *seconds):
        kind = "replay" if name == "cuda" else "real"
        alone.install(
            name, f"exec {sys.executable} {SCRIPTED} {kind} {' '.join(map(str, seconds))}"
        )

    def ask(*arguments):
        done = alone(*arguments, "--format", "json")
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    ask.install = install
    return ask


def calibrate(ask, tmp_path, *flags):
    return ask("calibrate", *flags, "--seconds", 1, "--out", tmp_path / "mine.yaml")


def test_own_models_are_timed_at_several_sizes_and_the_kept_table_refits_them(
    graphcost, ort, tmp_path
):
    free = write_model(tmp_path / "a, b.onnx")
    fixed = write_model(tmp_path / "fixed.onnx", (2, 8, 256))
    kept, out, again = tmp_path / "kept", tmp_path / "mine.yaml", tmp_path / "again.yaml"
    flags = ["--dim", "tokens=64", "--threads", 1, "--on", "epyc-7763", "--seconds", 4]
    report = graphcost.json(
        "calibrate", free.name, fixed, *flags, "--keep", kept, "--out", out, cwd=tmp_path
    )
    sizes = [row["inputs"].split()[-1].removesuffix("x256") for row in report["models"]]
    assert sizes == ["1x64", "2x8", "4x32", "1x128", "1x16", "8x16"]
    with (kept / "timings.csv").open() as file:
        weights = [float(row["fit_weight"]) for row in csv.DictReader(file)]
    assert min(weights[:6]) > max(weights[6:])

    graphcost.json("calibrate", "--from", kept / "timings.csv", "--out", again)
    for path in out, again:
        asked = graphcost.json("predict", free, "--batch", 4, "--dim", "tokens=32", "--on", path)
        expected = pytest.approx(report["models"][2]["predicted_ms"], rel=0.02)
        assert asked["predictions"][0]["latency_ms"] == expected


def test_lists_of_sizes_are_timed_as_given(scripted, tmp_path):
    scripted.install("onnxruntime", 1e-3)
    model = write_model(tmp_path / "m.onnx")
    report = calibrate(scripted, tmp_path, model, "--batch", "2,3", "--on", "epyc-7763")
    assert [row["inputs"].split()[-1] for row in report["models"]] == ["2x128x256", "3x128x256"]


def test_a_decoder_keeps_its_one_new_token(scripted, samples, tmp_path):
    scripted.install("onnxruntime", 1e-3)
    flags = ["--on", "epyc-7763", "--seconds", 60, "--keep", tmp_path / "kept"]
    scripted("calibrate", samples / "distilgpt2.onnx", *flags, "--out", tmp_path / "mine.yaml")
    with (tmp_path / "kept/timings.csv").open() as file:
        dims = [row["input_flags"] for row in csv.DictReader(file) if row["input_flags"]]
    assert set(dims) == {
        f"dim sequence=1;dim total={past + 1};dim past={past}" for past in (32, 64, 128, 256)
    }


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["m.onnx", "--dim", "frames=3"], "no model has a dimension 'frames'"),
        (["m.onnx", "--from", "t.csv"], "--from times nothing"),
        (["m.onnx", "absent.onnx"], "absent.onnx"),
        (["m.onnx", "--runtime", "torch-eager"], "cannot run m.onnx"),
        (["m.onnx", "--batch", ",".join(map(str, range(1, 102)))], "limit of 100"),
        (["--batch", 2], "none is given"),
    ],
)
def test_a_mistake_is_refused_before_timing(graphcost, tmp_path, flags, cause):
    write_model(tmp_path / "m.onnx")
    said = graphcost.refusal("calibrate", *flags, "--out", "mine.yaml", cwd=tmp_path)
    assert (cause in said, "loading" in said) == (True, False)


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        ("on t4,1", "t.csv:2: input_flags: 'on t4' is not dim"),
        ("dim tokens=8; shape y:1x8x256,1", "'y'"),
        ("dim tokens=8,0", "t.csv:2: fit_weight: '0' is not above 0"),
    ],
)
def test_a_wrong_cell_of_a_table_is_named(graphcost, tmp_path, cells, cause):
    write_model(tmp_path / "m.onnx")
    table = tmp_path / "t.csv"
    table.write_text(f"graph,device,latency_ms,input_flags,fit_weight\nm.onnx,t4,1,{cells}\n")
    assert cause in graphcost.refusal("calibrate", "--from", table, "--out", "-")


def test_measure_names_the_kernels_at_fault_and_a_command_that_runs(scripted, alone, tmp_path):
    model = write_model(tmp_path / "it's mine.onnx")
    flags = [model, "--dim", "tokens=64", "--threads", 1, "--on", "epyc-7763", "--runs", 3]
    scripted.install("onnxruntime", 0.1, 0.9, 1e-6)
    (found,) = scripted("measure", *flags)["measurements"]
    (miss,) = found["disagreement"]
    assert (miss["op"], miss["worst_kernel"], "rows" in found) == ("Softmax", "kernel1", False)
    assert miss["share"] == pytest.approx(0.9, abs=0.01)
    page = alone("measure", *flags).stdout
    assert "kernel1" in page and found["calibrate_command"] in page

    # Ten times the prediction, for any model.
    scripted.install("onnxruntime", found["predicted_ms"] / 100)
    words = shlex.split(found["calibrate_command"])
    assert words[:3] == ["graphcost", "calibrate", str(model)]
    first = calibrate(scripted, tmp_path, *words[2:])["models"][0]
    assert first["inputs"] == "x float32 1x64x256"
    assert first["before_ms"] == pytest.approx(found["predicted_ms"])
    assert first["predicted_ms"] == pytest.approx(first["measured_ms"], rel=0.2)

    scripted.install("onnxruntime", 1.05e-3 * found["predicted_ms"])
    (found,) = scripted("measure", *flags)["measurements"]
    assert (found["disagreement"], found["calibrate_command"]) == ([], None)


def test_a_replay_says_so_and_is_predicted_without_the_host(scripted, alone, tmp_path):
    scripted.install("cuda", 1e-5, 1e-5, 1e-5)
    flags = [write_model(tmp_path / "m.onnx"), "--dim", "tokens=8", "--on", "t4"]
    (whole,) = scripted("predict", *flags)["predictions"]
    flags += ["--device", "cuda", "--runs", 3, "--warmup", 0]
    (found,) = scripted("measure", *flags)["measurements"]
    assert found["replay"] is True
    assert found["predicted_ms"] < whole["latency_ms"]
    assert "as a replay of the plan for onnxruntime" in alone("measure", *flags).stdout
    for rows in [], ["--by", "op"]:
        table = alone("measure", *flags, *rows, "--format", "csv").stdout
        assert {row["replay"] for row in csv.DictReader(table.splitlines())} == {"true"}


def test_a_replay_is_never_calibrated_and_spares_the_runtimes_own_timings(scripted, tmp_path):
    models = [write_model(tmp_path / f"{n}.onnx", (1, 64 * n, 256)) for n in range(1, 13)]
    out, table = tmp_path / "mine.yaml", tmp_path / "t.csv"

    def fit(includes):
        rows = [f"{path},t4,{0.05 + 0.01 * i},{includes}\n" for i, path in enumerate(models)]
        table.write_text("graph,device,latency_ms,includes\n" + "".join(rows))
        scripted("calibrate", "--from", table, "--out", out)

    def evidence():
        return scripted("predict", models[5], "--on", out)["predictions"][0]["evidence"]

    scripted.install("cuda", 1e-4)
    flags = ["--device", "cuda", "--on", "t4", "--keep", tmp_path / "kept"]
    assert calibrate(scripted, tmp_path, *models, *flags)["calibrations"][0]["replay"] is True
    assert evidence() == "transferred"
    assert (tmp_path / "kept/timings.csv").read_text().endswith(",replay\n")
    out.unlink()
    fit("replay")
    assert evidence() == "transferred"

    # As a file without the key has it.
    stored = yaml.safe_load(out.read_text())
    entry = stored["calibrations"]["t4"]["onnxruntime"]
    del entry["replay"]
    entry["runtime_version"] = "cuBLASLt 13.1.0, cuDNN 9.19.0"
    out.write_text(yaml.safe_dump(stored))
    assert evidence() == "transferred"

    fit("")
    assert evidence() == "calibrated"
    fit("replay")
    assert evidence() == "calibrated"
