"""How the core treats a back end that is missing, broken or noisy; the probes; the installer."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from onnx_samples import residual_block

GREETING = """echo '{"graphcost": 1, "version": "Mock 1", "device": "mock", "cores": 1}'"""


@pytest.fixture
def block(tmp_path):
    return residual_block(tmp_path / "block.onnx")


@pytest.mark.parametrize(
    ("flags", "advice"),
    [
        ([], "pip install onnxruntime"),
        (["--device", "cuda"], "cuDNN 9"),
        (["--device", "cuda", "--runtime", "tensorrt"], "pip install onnxruntime-gpu tensorrt"),
    ],
)
def test_a_missing_one_says_how_to_install_it(alone, block, flags, advice):
    for arguments in ["measure", block], ["calibrate", "--out", block.with_suffix(".yaml")]:
        done = alone(*arguments, *flags)
        assert (done.returncode, advice in done.stderr) == (2, True), done.stderr
    assert not block.with_suffix(".yaml").exists()


@pytest.mark.parametrize(
    ("script", "message"),
    [
        (f"{GREETING}; read x; echo last words >&2; kill -SEGV $$", "fault): last words"),
        (f"{GREETING}; read x; kill -KILL $$", "lack of memory"),
        ("echo no such library >&2; exit 127", "status 127: no such library"),
        ("""echo '{"graphcost": 2}'""", "another release"),
        (f"{GREETING}; while read x; do echo {{}}; done", "left out some timings"),
    ],
)
def test_the_core_survives_a_broken_one(alone, block, script, message):
    alone.install("onnxruntime", script)
    done = alone("measure", block)
    assert (done.returncode, message in done.stderr) == (2, True), done.stderr


# Every graph takes 0.1 s. It is timed once as it is loaded, and then once in each round.
CRASHES_LATE = """
import json, os, sys
loads = timings = 0
for line in sys.stdin.buffer:
    request = json.loads(line)
    sys.stdin.buffer.read(request.get("bytes", 0))
    loads, timings = loads + (request["do"] == "load"), timings + (request["do"] == "time")
    if timings > loads * (1 + int(sys.argv[1])):
        os.kill(os.getpid(), 9)
    print(json.dumps({"id": loads, "seconds": [0.1] * request.get("runs", 0)}), flush=True)
"""


@pytest.mark.parametrize("rounds", [1, 2])
def test_a_crash_keeps_the_rounds_that_were_timed(graphcost, alone, tmp_path, rounds):
    script, out = tmp_path / "back_end.py", tmp_path / "mine.yaml"
    script.write_text(CRASHES_LATE)
    alone.install("onnxruntime", f"{GREETING}; exec {sys.executable} {script} {rounds}")
    flags = "--on", "epyc-7763", "--threads", 1, "--seconds", 10, "--keep", tmp_path / "kept"
    done = alone("calibrate", *flags, "--out", out)
    assert done.returncode == 0, done.stderr
    assert f"in round {rounds + 1}" in done.stderr
    assert "crashed" in done.stderr
    rows = (tmp_path / "kept/timings.csv").read_text().splitlines()[1:]
    assert len(rows) >= 12
    assert all(",100.000000," in row for row in rows)
    # One round shows no noise, and so earns none of the suite's share.
    assert ("suite_share: 0.3%" in out.read_text()) == (rounds == 1)


def replay(alone, block, milliseconds, waited_s=0):
    """Measures on a back end that reports these times: the first alone, and then the rest."""
    seconds = [each / 1e3 for each in milliseconds]
    answers = [{"id": 0}, {"seconds": seconds[:1]}, {"seconds": seconds[1:], "waited_s": waited_s}]
    lines = "".join(f"; read x; echo '{json.dumps(answer)}'" for answer in answers)
    alone.install("onnxruntime", GREETING + lines)
    done = alone("measure", block, "--warmup", 0, "--runs", len(seconds), "--format", "json")
    return json.loads(done.stdout)["measurements"][0], done.stderr


def test_statistics_are_numpys(alone, block):
    times = np.random.default_rng(0).uniform(1, 1.05, 37)
    found, messages = replay(alone, block, times)
    least, low, median, high, p95 = np.quantile(times, [0, 0.25, 0.5, 0.75, 0.95])
    assert [found[key] for key in ("min_ms", "measured_ms", "p95_ms", "spread")] == pytest.approx(
        [least, median, p95, (high - low) / median], rel=1e-4
    )
    assert (found["noisy"], found["peak_memory_bytes"], found["predicted_ms"]) == (
        False,
        None,
        None,
    )
    assert "There is no prediction: the back end graphcost-cpu was not found" in messages


@pytest.mark.parametrize(
    ("times", "waited_s", "reason"),
    [([1, 1.5] * 10, 0, "spreads over 40%"), ([1] * 20, 0.01, "waited for a core 50%")],
)
def test_noise_is_reported(alone, block, times, waited_s, reason):
    found, messages = replay(alone, block, times, waited_s)
    assert (found["noisy"], reason in messages) == (True, True), messages


def test_the_probes_give_a_data_sheet_that_hangs_together(graphcost):
    program = Path(graphcost).with_name("graphcost-cpu")
    done = subprocess.run([program], input='{"do": "sheet"}\n', capture_output=True, text=True)
    sheet = json.loads(done.stdout.splitlines()[1])["sheet"]
    assert 1 <= sheet["units"] <= len(os.sched_getaffinity(0))
    # From one slow SSE2 pipe to two of AVX-512, with room for a busy machine.
    assert 1 < sheet["peaks"][0] / sheet["units"] / sheet["clock_hz"] < 200
    assert sheet["bandwidth_bytes_s"] > 1e8
    assert "from memory" in sheet["notes"]


def test_here_names_this_cpu(graphcost, block):
    (found,) = graphcost.json("predict", block, "--on", "here")["predictions"]
    assert found["evidence"] in ("transferred", "uncalibrated")
    assert found["latency_ms"] > 0


@pytest.mark.parametrize("installer", [None, "exit 1"])
def test_setup_goes_on_without_the_libraries(samples, tmp_path, installer):
    (tmp_path / "scripts").mkdir()
    script = shutil.copy(samples.parent / "scripts/setup-runners", tmp_path / "scripts")
    for tool in "dirname", "cat":
        (tmp_path / tool).symlink_to(shutil.which(tool))
    if installer:
        (tmp_path / "conda").write_text(f"#!/bin/sh\n{installer}\n")
        (tmp_path / "conda").chmod(0o755)
    done = subprocess.run([script], env={"PATH": str(tmp_path)}, capture_output=True, text=True)
    assert (done.returncode, "-DONNXRUNTIME_ROOT" in done.stderr) == (0, True)
