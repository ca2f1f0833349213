#!/usr/bin/env python3
"""Checks graphcost against PyTorch on one model of each family in the common libraries.

    torch_survey.py make FOLDER LIBRARY [--forms traced,exported] [--only REGEX] [--sample N]
    torch_survey.py score FOLDER [--only REGEX]

`make` saves each model with PyTorch's figures for it, and passes over those that PyTorch itself
cannot save. `score` prints what is not exact, and exits 1 if anything is wrong or refused.
GRAPHCOST names the program.
"""

import argparse
import json
import multiprocessing
import os
import random
import re
import subprocess
import sys
import warnings
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT / "tests/oracle"))

from torch_records import faults, input_flags, is_exact  # noqa: E402

GRAPHCOST = os.environ.get("GRAPHCOST", ROOT / "build/graphcost")
SECONDS_FOR_A_FAMILY = 600


def make_family(build: Callable[[], Any], paths: dict[str, Path]) -> None:
    import torch_reference

    example = None
    for form, path in paths.items():
        try:
            if not example:
                model, inputs = build()
                model.eval().requires_grad_(False)(*inputs)
                example = model, inputs
            reference = torch_reference.save(*example, form, path)
            Path(f"{path}.json").write_text(json.dumps(reference))
        except Exception as error:
            path.unlink(missing_ok=True)
            print(f"{path.name}: not saved: {error!r:.150}", flush=True)
            if not example:
                return


def make(options: argparse.Namespace) -> int:
    import torch
    from torch_zoo import LIBRARIES

    warnings.simplefilter("ignore")
    families = [f for f in LIBRARIES[options.library]() if re.search(options.only, f[0])]
    random.Random(0).shuffle(families)
    options.folder.mkdir(parents=True, exist_ok=True)
    for form in options.forms:  # so that each worker finds what that needs imported
        scratch = options.folder / "scratch"
        make_family(lambda: (torch.nn.Linear(2, 2), (torch.rand(2, 2),)), {form: scratch})
        for path in options.folder.glob("scratch*"):
            path.unlink()
    for name, build in families[: options.sample]:
        paths = {f: options.folder / f"{options.library}.{name}.{f}" for f in options.forms}
        paths = {form: path for form, path in paths.items() if not path.exists()}
        if not paths:
            continue
        worker = multiprocessing.get_context("fork").Process(None, make_family, args=(build, paths))
        worker.start()
        worker.join(SECONDS_FOR_A_FAMILY)
        worker.kill()
    return 0


def judge(path: Path) -> tuple[str, str]:
    reference = json.loads(Path(f"{path}.json").read_text())
    command = [GRAPHCOST, "analyze", path, "--format", "json", *input_flags(reference)]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode:
        return "refused", done.stderr.strip()
    answer = json.loads(done.stdout)
    if fault := next(faults(path, answer, reference), None):
        return "wrong", fault
    if is_exact(answer):
        return "exact", ""
    verdict = "incomplete" if "incomplete" in answer["certainty"].values() else "bounded"
    return verdict, f"macs {answer['certainty']['macs']}: {answer['gaps'][:2]}"


def score(options: argparse.Namespace) -> int:
    paths = [p.with_suffix("") for p in sorted(options.folder.glob("*.json"))]
    paths = [path for path in paths if re.search(options.only, path.name)]
    verdicts: Counter[str] = Counter()
    inexact = set()
    for path in paths:
        verdict, reason = judge(path)
        verdicts[verdict] += 1
        if verdict != "exact":
            inexact.add(path.stem)
            print(f"{path.name}: {verdict}: {reason:.300}")
    families = len({path.stem for path in paths})
    print(f"{len(paths)} files: {dict(verdicts)}")
    print(f"{families - len(inexact)} of {families} families are exact in every form")
    return int(verdicts["wrong"] + verdicts["refused"] > 0)


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("command", choices=("make", "score"))
    parser.add_argument("folder", type=Path)
    parser.add_argument("library", nargs="?", default="torchvision")
    parser.add_argument("--forms", type=lambda text: text.split(","), default="traced,exported")
    parser.add_argument("--only", default="")
    parser.add_argument("--sample", type=int)
    options = parser.parse_args()
    return make(options) if options.command == "make" else score(options)


if __name__ == "__main__":
    sys.exit(main())
