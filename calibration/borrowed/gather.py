"""Tests graphcost on this machine's GPU, and times models there. Run it again to go on.

Exits with 0 if every case has ended well, 1 if some failed, and 3 if some are still to run.
"""

from __future__ import annotations

import argparse
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

from . import plan, results
from .results import ROOT, Row, Setting
from .worker import Worker

LONGEST_CASE_S = 300
FAILED, UNFINISHED = 1, 3


def parse_arguments() -> argparse.Namespace:
    names = list(plan.parts_for_a_gpu())
    parser = argparse.ArgumentParser(prog="scripts/gpu-run", description=__doc__)
    parser.add_argument("folder", type=Path, metavar="FOLDER", help="for the results")
    parser.add_argument("--part", action="append", choices=names, help="all unless given; repeats")
    parser.add_argument("--seconds", type=float, default=540, help="stop after this long (540)")
    parser.add_argument("--archive", type=Path, help="keep FOLDER in this .tar.gz too")
    parser.add_argument("--retry", action="store_true", help="run the cases that failed again")
    parser.add_argument("--device", choices=("cuda", "cpu"), default="cuda")
    parser.add_argument("--small", action="store_true", help="a rehearsal, on tiny models")
    return parser.parse_args()


def prepare_environment(programs: Path) -> None:
    paths = [str(ROOT / "python"), str(ROOT / "vendor")]
    sys.path[:0] = paths
    os.environ["PYTHONPATH"] = ":".join(filter(None, [*paths, os.environ.get("PYTHONPATH")]))
    os.environ["GRAPHCOST_LIBRARY"] = str(programs / "libgraphcost.so")
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = os.environ["HF_HUB_OFFLINE"] = "1"


def claim(setting: Setting) -> None:
    """A folder is of one machine and one size, or its cases would be taken as done."""
    machine = f"{setting.device}{', small' * setting.small}\n"
    if setting.device == "cuda":
        query = ["nvidia-smi", "--query-gpu=name,memory.total,power.limit", "--format=csv,noheader"]
        try:
            machine += subprocess.run(query, capture_output=True, text=True, check=True).stdout
        except (OSError, subprocess.CalledProcessError) as error:
            sys.exit(f"nvidia-smi finds no GPU ({error}). To rehearse, give --device cpu --small.")
    path = setting.folder / "machine.txt"
    if path.exists() and path.read_text() != machine:
        sys.exit(f"{setting.folder} has the results of another machine or size. Give a new folder.")
    setting.folder.mkdir(parents=True, exist_ok=True)
    path.write_text(machine)


def summary_of(entry: Row) -> str:
    if "error" in entry:
        return f"FAILED\n{entry['error'][-1500:]}"
    figures = entry.get("row", {}).items()
    times = [f"{name} {value:.3f}" for name, value in figures if name.endswith("_ms")]
    return str(entry.get("skipped") or ", ".join(times) or "done")


def gather(
    parts: dict[str, list[plan.Case]], setting: Setting, arguments: argparse.Namespace
) -> None:
    deadline = time.monotonic() + arguments.seconds
    worker = Worker(setting)
    try:
        for part, cases in parts.items():
            ended = results.entries_of(setting.folder, part)
            for case in cases:
                if case.name in ended and not (arguments.retry and "error" in ended[case.name]):
                    continue
                start = time.monotonic()
                entry = worker.run(case, max(min(deadline - start, LONGEST_CASE_S), 0))
                if entry is None and time.monotonic() >= deadline:
                    return
                entry = entry or {"error": f"it did not end within {LONGEST_CASE_S} s"}
                entry |= {"case": case.name, "seconds": round(time.monotonic() - start, 1)}
                results.record(setting.folder, part, entry)
                if arguments.archive:
                    results.save_archive(setting.folder, arguments.archive)
                print(f"{case.name} ({entry['seconds']} s): {summary_of(entry)}", flush=True)
    finally:
        worker.stop()


def report(parts: dict[str, list[plan.Case]], folder: Path) -> int:
    status = 0
    for part, cases in parts.items():
        ended = results.entries_of(folder, part)
        left = sum(case.name not in ended for case in cases)
        failed = sum("error" in entry for entry in ended.values())
        print(f"{part}: {len(cases) - left - failed} done, {failed} failed, {left} to run")
        status = max(status, UNFINISHED if left else FAILED if failed else 0)
    return status


def main() -> int:
    arguments = parse_arguments()
    programs = Path(os.environ.get("GRAPHCOST", ROOT / "build/graphcost")).resolve().parent
    setting = Setting(arguments.folder.resolve(), programs, arguments.device, arguments.small)
    if arguments.archive and not arguments.archive.parent.is_dir():
        sys.exit(f"--archive: {arguments.archive.parent} is not a folder")
    if arguments.archive and setting.folder in arguments.archive.resolve().parents:
        sys.exit("--archive: give a file outside FOLDER")
    claim(setting)
    prepare_environment(programs)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    parts = plan.small_parts() if arguments.small else plan.parts_for_a_gpu()
    parts = {name: parts[name] for name in arguments.part or parts}
    gather(parts, setting, arguments)
    return report(parts, setting.folder)
