"""Packs what scripts/gpu-run needs on a machine that has only CUDA, PyTorch, timm and transformers.

The archive is laid out as the repository is. Run this with the Python of .venv, after a build.
"""

from __future__ import annotations

import argparse
import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
from importlib.metadata import distribution
from pathlib import Path

from .commands import files_of_gpu_tests
from .results import ROOT

MOST_BYTES = 60_000_000
PROGRAMS = {  # by their CMake targets
    "graphcost_library": "libgraphcost.so",
    **{name: name for name in ("graphcost", "graphcost-cpu", "graphcost-cuda", "graphcost-runs")},
    "graphcost-python": "libgraphcost-python.so",
    "graphcost_gpu_tests": "graphcost_gpu_tests",
}
SOURCES = (
    *("python/graphcost", "calibration/__init__.py", "calibration/borrowed", "models"),
    *("scripts/gpu-run", "pyproject.toml", "docs/cuda.md"),
)
PYTEST = ("pytest", "pluggy", "iniconfig", "packaging", "pygments")
# The C and C++ libraries and NVIDIA's, which a machine with PyTorch has.
THEIRS = re.compile(r"lib(c|m|dl|rt|pthread|resolv|gcc_s|stdc\+\+|cuda\w*|cublas\w*|cudnn\w*)\.so")


def output_of(*command: object) -> str:
    words = [str(word) for word in command]
    return subprocess.run(words, stdout=subprocess.PIPE, text=True, check=True).stdout


def copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    if source.is_dir():
        shutil.copytree(source, target, ignore=shutil.ignore_patterns("__pycache__"))
    else:
        shutil.copy(source, target)


def add_programs(build: Path, top: Path) -> None:
    """Debian's libraries go in build/lib, where only these programs look."""
    patchelf = Path(sys.executable).with_name("patchelf")
    for name in PROGRAMS.values():
        program = top / "build" / name
        copy(build / name, program)
        output_of("strip", program)
        output_of(patchelf, "--force-rpath", "--set-rpath", "$ORIGIN/lib", program)
        for library, path in re.findall(r"(\S+) => (/\S+)", output_of("ldd", build / name)):
            if not THEIRS.match(library):
                copy(Path(path), top / "build/lib" / library)


def add_tests(top: Path) -> None:
    """With pytest, which is pure Python."""
    folders = {ROOT / "tests", *(f for test in files_of_gpu_tests() for f in test.parents)}
    helpers = [
        path
        for folder in folders
        if folder.is_relative_to(ROOT / "tests")
        for path in folder.glob("*.py")
        if not path.name.startswith("test_")
    ]
    for path in [*files_of_gpu_tests(), *helpers]:
        copy(path, top / path.relative_to(ROOT))
    for name in PYTEST:
        for file in distribution(name).files or []:
            if ".." not in file.parts and file.suffix != ".pyc":
                copy(Path(file.locate()), top / "vendor" / file)


def main() -> int:
    parser = argparse.ArgumentParser(prog="scripts/gpu-pack", description=__doc__)
    parser.add_argument("archive", type=Path, metavar="FILE.tar.gz")
    parser.add_argument("--build", type=Path, default=ROOT / "build", help="CMake's folder")
    arguments = parser.parse_args()
    build = ["cmake", "--build", arguments.build, "--target", *PROGRAMS]
    if subprocess.run(build, stdout=sys.stderr, check=False).returncode:
        sys.exit("The programs did not build. docs/cuda.md says what graphcost-cuda needs.")
    with tempfile.TemporaryDirectory() as scratch:
        top = Path(scratch, "graphcost-gpu")
        add_programs(arguments.build, top)
        add_tests(top)
        for name in SOURCES:
            copy(ROOT / name, top / name)
        arguments.archive.parent.mkdir(parents=True, exist_ok=True)
        with tarfile.open(arguments.archive, "w:gz", compresslevel=4) as tar:
            tar.add(top, top.name)
    size = arguments.archive.stat().st_size
    print(f"{arguments.archive}: {size / 1e6:.1f} MB")
    if size > MOST_BYTES:
        sys.exit(f"That is over the limit of {MOST_BYTES / 1e6:.0f} MB.")
    return 0


if __name__ == "__main__":
    sys.exit(main())
