"""Calibrates llama.cpp on the suite alone, then measures other models in other types.

    python bench/llama_accuracy.py SmolLM2-135M-Instruct-f16.gguf gpt2-f16.gguf

Each file is one that llama.cpp's convert_hf_to_gguf.py wrote. llama-bench and llama-quantize must
be on the PATH. It prints a Markdown table, and fails if the mean error is over 15%.
"""

from __future__ import annotations

import argparse
import json
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[1]
MOST_MEAN_ERROR = 0.15
TIMES = ("time_to_first_token", "time_per_token")


def run(*command: object) -> str:
    done = subprocess.run(list(map(str, command)), check=False, capture_output=True, text=True)
    if done.returncode:
        sys.exit(done.stderr)
    return done.stdout


def quantized(model: Path, kind: str, folder: Path) -> Path:
    """A file that an earlier run left in the folder is used again."""
    path = model if kind == "f16" else folder / f"{model.stem}.{kind}.gguf"
    if not path.exists():
        run("llama-quantize", model, path, kind)
    return path


def measure(arguments: argparse.Namespace, model: Path, device: Path) -> dict[str, Any]:
    lengths = "--prompt-tokens", arguments.prompt_tokens, "--new-tokens", arguments.new_tokens
    printed = run(arguments.graphcost, "measure", model, *lengths, "--on", device, "--format=json")
    return dict(json.loads(printed)["measurements"][0])


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", type=Path, nargs="+", metavar="F16.gguf")
    parser.add_argument("--types", default="f16,q8_0,q6_k,q4_k_m,q4_0")
    parser.add_argument("--prompt-tokens", type=int, default=96)
    parser.add_argument("--new-tokens", type=int, default=9)
    parser.add_argument("--on", type=Path, help="a device file to use, and not to calibrate")
    parser.add_argument("--folder", type=Path, help="keep the quantized files here")
    parser.add_argument("--graphcost", default=ROOT / "build/graphcost")
    return parser.parse_args()


def main() -> int:
    arguments, errors = parse_arguments(), []
    with tempfile.TemporaryDirectory() as scratch:
        device = arguments.on or Path(scratch, "here.yaml")
        if not arguments.on:
            print(run(arguments.graphcost, "calibrate", "--runtime", "llama.cpp", "--out", device))
        print("| Model | Type | First token, ms | Error | Per token, ms | Error |")
        print("|---|---|--:|--:|--:|--:|")
        for model in arguments.models:
            for kind in arguments.types.split(","):
                file = quantized(model, kind, arguments.folder or Path(scratch))
                timed = measure(arguments, file, device)
                times = [timed[key] for key in TIMES]
                errors += [abs(time["prediction_error"]) for time in times]
                cells = [f"{t['measured_ms']:.1f} | {t['prediction_error']:+.0%}" for t in times]
                print(f"| {model.stem} | {kind} | {' | '.join(cells)} |", flush=True)
    mean = statistics.mean(errors)
    print(
        f"\nMean error {mean:.1%}, median {statistics.median(errors):.1%}, worst {max(errors):.0%}"
    )
    return int(mean > MOST_MEAN_ERROR)


if __name__ == "__main__":
    sys.exit(main())
