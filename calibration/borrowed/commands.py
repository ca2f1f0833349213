"""The cases that run our own programs. This imports no framework."""

from __future__ import annotations

import json
import os
import re
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from .plan import Case
from .results import ROOT, Row, Setting


def with_cuda_libraries() -> dict[str, str]:
    """The environment for our programs. PyTorch's wheels bring cuDNN and cuBLAS, in folders that
    only PyTorch knows."""
    spec = find_spec("nvidia")
    homes = (spec and spec.submodule_search_locations) or []
    folders = [str(path) for home in homes for path in sorted(Path(home).glob("*/lib"))]
    folders += [os.environ.get("LD_LIBRARY_PATH", ""), "/usr/local/cuda/lib64"]
    return os.environ | {"LD_LIBRARY_PATH": ":".join(filter(None, folders))}


def run(*command: object) -> subprocess.CompletedProcess[str]:
    done = subprocess.run(
        [str(word) for word in command],
        env=with_cuda_libraries(),
        cwd=ROOT,
        capture_output=True,
        text=True,
        errors="replace",
        check=False,
    )
    if done.returncode:
        said = (done.stdout + done.stderr)[-20_000:]
        raise RuntimeError(f"{Path(str(command[0])).name} exited with {done.returncode}:\n{said}")
    return done


def ask(setting: Setting, *arguments: object) -> Any:
    return json.loads(run(setting.programs / "graphcost", *arguments, "--format=json").stdout)


def tests_outcome(setting: Setting, said: str, skipped: bool) -> Row:
    if skipped and setting.device == "cuda":
        raise RuntimeError(f"some tests did not find the GPU:\n{said}")
    return {"said": said[-4000:]}


def kernel_tests(case: Case, setting: Setting) -> Row:
    said = run(setting.programs / "graphcost_gpu_tests", "--verbose", "--jobs=1").stderr
    return tests_outcome(setting, said, "needs a GPU" in said)


def files_of_gpu_tests() -> list[Path]:
    files = sorted((ROOT / "tests").rglob("test_*.py"))
    return [path for path in files if re.search(r"\bmark\.gpu\b", path.read_text())]


def python_tests(case: Case, setting: Setting) -> Row:
    flags = ["-q", "-m", "gpu", "-p", "no:cacheprovider"]
    said = run(sys.executable, "-m", "pytest", *flags, *files_of_gpu_tests()).stdout
    return tests_outcome(setting, said, " passed" not in said)


def python_back_end(setting: Setting) -> list[object]:
    return ["--device", setting.device, "--backend", "python", "--python", sys.executable]


def suite(case: Case, setting: Setting) -> Row:
    """`calibrate` in the real runtime. Its table and graphs are kept in suite/."""
    kept = setting.folder / "suite"
    flags = ["--runtime", case.mode, "--seconds", 1 if setting.small else 200]
    outputs = ["--keep", kept, "--out", setting.folder / "suite.yaml"]
    return {"report": ask(setting, "calibrate", *python_back_end(setting), *flags, *outputs)}
