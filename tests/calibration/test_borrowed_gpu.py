"""The script for a borrowed GPU, rehearsed on the CPU from its own archive."""

import csv
import json
import os
import subprocess
import sys
from argparse import Namespace
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT))
from calibration.borrowed import gather, plan, results  # noqa: E402


def rows_of(path):
    with path.open(newline="") as file:
        return list(csv.DictReader(file))


@pytest.fixture(scope="module")
def unpacked(graphcost, tmp_path_factory):
    pytest.importorskip("timm")
    build, folder = Path(graphcost).parent, tmp_path_factory.mktemp("borrowed")
    if not (build / "graphcost-cuda").exists():
        pytest.skip("the CUDA back end was not built")
    archive = folder / "pack.tar.gz"
    subprocess.run([ROOT / "scripts/gpu-pack", archive, "--build", build], check=True)
    assert archive.stat().st_size < 60e6
    subprocess.run(["tar", "-xf", archive, "-C", folder], check=True)
    return folder / "graphcost-gpu"


def run(unpacked, *arguments):
    env = {"PATH": os.environ["PATH"], "PYTHON": sys.executable, "OMP_NUM_THREADS": "1"}
    command = [unpacked / "scripts/gpu-run", *arguments, "--device", "cpu", "--small"]
    return subprocess.run(command, env=env, capture_output=True, text=True, check=False)


def test_the_programs_need_no_library_of_debians(unpacked):
    theirs = ("libc.", "libm.", "libdl.", "librt.", "libpthread.", "libresolv.", "libgcc_s.")
    theirs += ("libstdc++.", "libcud", "libcublas")
    for program in (unpacked / "build").glob("*graphcost*"):
        found = subprocess.run(["ldd", program], capture_output=True, text=True, check=True).stdout
        for name, _, path in (line.strip().partition(" => ") for line in found.splitlines()):
            assert not path or name.startswith(theirs) or path.startswith(str(unpacked)), program
    # Without site-packages.
    alone = [sys.executable, "-S", "-m", "pytest", "--version"]
    subprocess.run(alone, env={"PYTHONPATH": str(unpacked / "vendor")}, check=True)


def test_every_part_runs_and_the_fit_reads_its_tables(graphcost, unpacked, tmp_path):
    there, archive, here = tmp_path / "there", tmp_path / "back.tar.gz", tmp_path / "here"
    assert run(unpacked, there, "--seconds", "0").returncode == gather.UNFINISHED
    done = run(unpacked, there, "--archive", archive)
    assert done.returncode == 0, done.stdout + done.stderr
    assert " s): " not in run(unpacked, there).stdout  # nothing is left to run
    assert plan.small_parts().keys() == plan.parts_for_a_gpu().keys()

    here.mkdir()
    subprocess.run(["tar", "-xf", archive, "-C", here], check=True)
    for part in "eager", "compiled", "decoding", "training", "replay", "suite/timings":
        table = f"{part}.csv"
        sheet = (here / table).with_name("device.yaml")
        flags = ["--from", here / table, "--on", sheet, "--out", tmp_path / "fitted.yaml"]
        assert graphcost.json("calibrate", *flags)["measurements"] == len(rows_of(here / table))
        (tmp_path / "fitted.yaml").unlink()

    # For each of 2 new tokens: 4 projections, the MLP, attention to 9 keys, and the head.
    (step,) = [row for row in rows_of(here / "decoding.csv") if row["past"]]
    macs = 2 * (2 * 64 * 64 + 2 * 64 * 16 + 3 * 64 * 96 + 2 * 9 * 64 + 64 * 99)
    found = graphcost.json("analyze", here / step["graph"])["totals"]["macs"]
    assert found == pytest.approx(macs, abs=8)  # the rotary angles may be a product
    assert [row["optimizer"] for row in rows_of(here / "training.csv")] == ["adamw", "adamw"]
    (spans,) = rows_of(here / "overhead.csv")
    assert all(float(spans[f"{name}_ms"]) > 0 for name in ("plain", "profiled", "afterwards"))


def test_a_crash_or_a_hang_costs_only_its_case(tmp_path, monkeypatch):
    program = tmp_path / "graphcost_gpu_tests"
    program.write_text(
        f"#!/bin/sh\necho >>{tmp_path}/calls\n"
        f"case $(wc -l <{tmp_path}/calls) in 1) kill -9 $PPID;; 2) sleep 600;; 3) exit 1;; esac\n"
    )
    program.chmod(0o755)
    monkeypatch.setattr(gather, "LONGEST_CASE_S", 5)
    parts = {"tests": [plan.Case("kernel_tests", mode=str(i)) for i in range(4)]}
    setting = results.Setting(tmp_path, tmp_path, "cpu", True)
    gather.gather(parts, setting, Namespace(seconds=100, retry=False, archive=None))
    entries = map(json.loads, (tmp_path / "tests.jsonl").read_text().splitlines())
    errors = [entry.get("error", "") for entry in entries]
    for error, cause in zip(errors, ("status -9", "within 5 s", "exited with 1"), strict=False):
        assert cause in error
    assert (errors[3], gather.report(parts, tmp_path)) == ("", gather.FAILED)

    gather.gather(parts, setting, Namespace(seconds=100, retry=True, archive=None))
    assert gather.report(parts, tmp_path) == 0
    assert len((tmp_path / "calls").read_text()) == 4 + 3
