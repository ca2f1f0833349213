"""Refits the built-in coefficients of GPUs, CPUs, engines or training, and prints held-out error.

FOLDER holds the published tables that calibration/data/sources.csv lists, and the graphs that they
name. Our own timings, in calibration/data/, are always used; cpu-engines needs no others.
"""

from __future__ import annotations

import argparse
import csv
import hashlib
import io
import math
import re
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

from calibration.builtin import accuracy, serving_accuracy

ROOT = Path(__file__).resolve().parents[2]
DATA, FITTED = ROOT / "calibration/data", ROOT / "hwdb/fitted"
CPU_SUITES = ("onnx-quantized.zip", "torchscript.zip")
BORROWED_PARTS = ("eager", "compiled", "decoding")
NUMBER = re.compile(r"(?<![\w.-])\d+(?:\.\d+)?(?:e[+-]?\d+)?")
TOLERANCE = 0.005  # another C library may round exp() and log() differently


def read_table(path: Path) -> list[dict[str, str]]:
    with path.open(newline="", encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


def published_tables(kind: str, folder: Path) -> list[Path]:
    sources = read_table(DATA / "sources.csv")
    listed = dict.fromkeys(folder / row["table"] for row in sources if kind in row["kinds"].split())
    for path in listed:
        if not path.exists():
            print(f"{path} is missing, so the fit goes without it.", file=sys.stderr)
    return [path for path in listed if path.exists()]


def own_tables(scratch: Path) -> list[Path]:
    """Our timings of CPUs, copied beside the suite's graphs, which they name."""
    with zipfile.ZipFile(ROOT / "calibration/suite/suite.zip") as suite:
        for style in CPU_SUITES:
            zipfile.ZipFile(io.BytesIO(suite.read(style))).extractall(scratch)
    tables = sorted(set(DATA.glob("*.csv")) - {DATA / "sources.csv"})
    return [Path(shutil.copy(table, scratch)) for table in tables]


def borrowed_tables() -> list[Path]:
    """Our timings of GPUs, in a folder for each machine, as scripts/gpu-run writes them."""
    return sorted(path for path in DATA.glob("*/*.csv") if path.stem in BORROWED_PARTS)


def graphs_of(table: Path) -> list[Path]:
    return sorted({table.parent / row["graph"] for row in read_table(table) if "graph" in row})


def with_second_runtimes(table: Path, scratch: Path) -> Path:
    """A copy in which a source also counts for the runtime that sources.csv gives it, if any."""
    runtimes = {row["source"]: row["runtime"] for row in read_table(DATA / "sources.csv")}
    rows = read_table(table)
    if not any(runtimes.get(row.get("source", "")) for row in rows):
        return table
    for row in rows:
        row["graph"] = str(table.resolve().parent / row["graph"])
    rows += [{**row, "runtime": also} for row in rows if (also := runtimes.get(row["source"]))]
    with tempfile.NamedTemporaryFile("w", suffix=table.name, dir=scratch, delete=False) as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)
    return Path(file.name)


def digest(files: list[Path]) -> str:
    total = hashlib.sha256()
    for path in files:
        total.update(hashlib.sha256(path.read_bytes()).digest())
    return total.hexdigest()


def build_fitter() -> Path:
    build = ROOT / "build"
    subprocess.run(["cmake", "-S", ROOT, "-B", build], check=True, stdout=subprocess.DEVNULL)
    command = ["cmake", "--build", str(build), "--target", "graphcost-fit", "--parallel"]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return build / "graphcost-fit"


def stamp_of(kind: str) -> str:
    return f"# Written by `scripts/fit {kind}`"


def engine_flags(arguments: argparse.Namespace, _: Path) -> tuple[list[str], list[Path]]:
    """The fitter's flags, and the files that it reads."""
    tables = [*published_tables("engines", arguments.folder), *arguments.table]
    if not tables:
        sys.exit(f"{arguments.folder} has no table of engines' times. See docs/fitting.md.")
    flags = ["-k", "gpu", "-e", "-b", "graph,device", "-K", str(arguments.folder)]
    flags += [word for device in arguments.on for word in ("-d", str(device))]
    flags += [word for table in tables for word in ("-s", str(table))]
    return flags, [*arguments.on, *tables]


def cpu_engine_flags(arguments: argparse.Namespace, _: Path) -> tuple[list[str], list[Path]]:
    """The same for engines on CPUs, which rest on our own timings alone."""
    tables = [*sorted(DATA.glob("engines/*.csv")), *arguments.table]
    devices = [*sorted(DATA.glob("*.yaml")), *arguments.on]
    flags = ["-k", "cpu", "-e", "-b", "graph"]
    flags += [word for device in devices for word in ("-d", str(device))]
    flags += [word for table in tables for word in ("-s", str(table))]
    return flags, [*devices, *tables]


def training_flags(arguments: argparse.Namespace, _: Path) -> tuple[list[str], list[Path]]:
    """The same for training steps."""
    tables = [
        *sorted(DATA.glob("*/training.csv")),
        *published_tables("training", arguments.folder),
        *arguments.table,
    ]
    if not tables:
        sys.exit(f"{arguments.folder} has no table of training steps. See docs/fitting.md.")
    flags = ["-k", "gpu", "-T", "-b", "family,device"]
    flags += [word for device in arguments.on for word in ("-d", str(device))]
    flags += [word for table in tables for word in ("-t", str(table))]
    return flags, [
        *arguments.on,
        *(path for table in tables for path in (table, *graphs_of(table))),
    ]


def device_flags(arguments: argparse.Namespace, scratch: Path) -> tuple[list[str], list[Path]]:
    """The same for a kind of device."""
    kind = arguments.kind
    own = own_tables(scratch) if kind == "cpu" else []
    borrowed = borrowed_tables() if kind == "gpu" else []
    tables = [*own, *borrowed, *published_tables(kind, arguments.folder), *arguments.table]
    devices = [*(sorted(DATA.glob("*.yaml")) if own else []), *arguments.on]
    graphs = {table: graphs_of(table) for table in tables}
    if not any(graphs.values()):
        sys.exit(f"{arguments.folder} has no table of whole models. See docs/fitting.md.")
    command = ["-k", kind]
    command += [word for device in devices for word in ("-d", str(device))]
    models = [with_second_runtimes(table, scratch) for table in tables if graphs[table]]
    command += [word for table in models for word in ("-t", str(table))]
    command += ["-K", str(arguments.folder)] * (kind == "gpu")
    return command, [*devices, *(path for table in tables for path in (table, *graphs[table]))]


def fit(arguments: argparse.Namespace, scratch: Path) -> tuple[dict[str, str], str]:
    """The fitted files by name, and the predictions for held-out rows as CSV."""
    kind, out = arguments.kind, scratch / "fitted"
    out.mkdir()
    flags_of = {
        "engines": engine_flags,
        "cpu-engines": cpu_engine_flags,
        "training": training_flags,
    }.get(kind, device_flags)
    flags, files = flags_of(arguments, scratch)
    command = [str(build_fitter()), *flags, "-w", str(out)]
    done = subprocess.run(command, check=False, stdout=subprocess.PIPE, text=True)
    if done.returncode:
        sys.exit(2)
    heading = f"{stamp_of(kind)}, from data with this SHA-256:\n# {digest(files)}\n"
    return {path.name: heading + path.read_text() for path in out.iterdir()}, done.stdout


def agree(old: str, new: str) -> bool:
    """The same heading and words, and nearly the same numbers."""
    (old_heading, _, old), (new_heading, _, new) = (t.partition("\nversion") for t in (old, new))
    pairs = zip(NUMBER.findall(old), NUMBER.findall(new), strict=False)
    return (old_heading, NUMBER.sub("", old)) == (new_heading, NUMBER.sub("", new)) and all(
        math.isclose(float(a), float(b), rel_tol=TOLERANCE) for a, b in pairs
    )


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="scripts/fit", description=__doc__)
    parser.add_argument("kind", choices=("gpu", "cpu", "engines", "cpu-engines", "training"))
    parser.add_argument("folder", type=Path, metavar="FOLDER", nargs="?")
    repeated = "; may be repeated"
    parser.add_argument(
        "--table", type=Path, action="append", default=[], help="one more" + repeated
    )
    parser.add_argument(
        "--on",
        type=Path,
        action="append",
        default=[],
        help="a device file that a table needs" + repeated,
    )
    parser.add_argument("--held-out", type=Path, help="save the held-out predictions as CSV")
    parser.add_argument(
        "--check",
        action="store_true",
        help="write nothing; fail unless hwdb/fitted/ is what the fit gives, within its limits",
    )
    arguments = parser.parse_args()
    if not arguments.folder and arguments.kind != "cpu-engines":
        parser.error(f"{arguments.kind} needs FOLDER")
    return arguments


def main() -> int:
    arguments = parse_arguments()
    with tempfile.TemporaryDirectory() as scratch:
        new, held_out = fit(arguments, Path(scratch))
    if arguments.held_out:
        arguments.held_out.write_text(held_out)
    rows, engines = accuracy.held_out_rows(io.StringIO(held_out)), "engines" in arguments.kind
    faults = (serving_accuracy if engines else accuracy).report(rows, arguments.kind)
    folder = FITTED / ("engines" if engines else "training" if arguments.kind == "training" else "")
    texts = {path.name: path.read_text() for path in folder.glob("*.yaml")}
    old = {name: text for name, text in texts.items() if text.startswith(stamp_of(arguments.kind))}
    if arguments.check:
        faults += [
            f"{name} is not what the fit gives. Run scripts/fit {arguments.kind}."
            for name in sorted(old | new)
            if not agree(old.get(name, ""), new.get(name, ""))
        ]
    else:
        for name, text in new.items():
            (folder / name).write_text(text)
        for name in old.keys() - new.keys():
            (folder / name).unlink()
    print(*faults, sep="\n", file=sys.stderr)
    return int(arguments.check and bool(faults))


if __name__ == "__main__":
    sys.exit(main())
