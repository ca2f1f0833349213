"""Times whole processes side by side, and prints the tables of docs/speed.md.

Needs hyperfine and GNU time, and beside the tests' packages: onnx-tool, onnxsim and torchprofile.
"""

import argparse
import json
import shlex
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from speed_files import make_files

ONNX_PEERS = {
    "onnx-tool": "import onnx_tool; onnx_tool.model_profile(path)",
    "onnxsim": "import onnx, onnxsim.model_info as info; info.ModelInfo(onnx.load(path))",
    "ONNX shape inference": "import onnx; onnx.shape_inference.infer_shapes(onnx.load(path))",
}
COUNT = """
from torch.utils.flop_counter import FlopCounterMode
with FlopCounterMode(display=False) as counter: model(example)
assert counter.get_total_flops()"""
TORCH_PEERS = {
    ".pt": {"flop_counter": "model = torch.jit.load(path)" + COUNT},  # torchprofile refuses these
    ".pt2": {
        "flop_counter": "model = torch.export.load(path).module()" + COUNT,
        "torchprofile": "import torchprofile\n"
        "assert torchprofile.profile_macs(torch.export.load(path).module(), example)",
    },
}
EXAMPLES = {
    "resnet50": "torch.zeros(1, 3, 224, 224)",
    "bert": "torch.ones(1, 128, dtype=torch.int64)",
}
LLAMA_70B = {
    "model_type": "llama",
    "architectures": ["LlamaForCausalLM"],
    "torch_dtype": "bfloat16",
    "hidden_size": 8192,
    "intermediate_size": 28672,
    "num_hidden_layers": 80,
    "num_attention_heads": 64,
    "num_key_value_heads": 8,
    "vocab_size": 128256,
    "max_position_embeddings": 131072,
}


class Cost(NamedTuple):
    ms: float
    mb: float


class Bench(NamedTuple):
    graphcost: str
    folder: Path

    def cost(self, *command: object, runs: int = 100) -> Cost | None:
        """The median time and the peak memory; None if the command fails."""
        words, figures = [str(word) for word in command], self.folder / "figures"
        timed = ["time", "-f", "%M", "-o", str(figures), *words]
        if subprocess.run(timed, capture_output=True, check=False).returncode:
            return None
        mb = int(figures.read_text()) * 1024 / 1e6
        flags = ["-N", "--runs", str(runs), "--export-json", str(figures)]
        subprocess.run(["hyperfine", *flags, shlex.join(words)], capture_output=True, check=True)
        return Cost(1000 * json.loads(figures.read_text())["results"][0]["median"], mb)

    def ours(self, *arguments: object, runs: int = 100) -> Cost:
        cost = self.cost(self.graphcost, *arguments, runs=runs)
        if cost is None:
            sys.exit(f"graphcost failed on {arguments}")
        return cost


def print_row(work: str, tool: str, cost: Cost | None, base: Cost | None = None) -> None:
    figures = f"{cost.ms:,.1f} | {cost.mb:,.1f}" if cost else "fails | "
    ratios = f"{cost.ms / base.ms:,.1f} | {cost.mb / base.mb:,.1f}" if cost and base else " | "
    print(f"| {work} | {tool} | {figures} | {ratios} |", flush=True)


def print_head(first: str, second: str) -> None:
    print(
        f"\n| {first} | {second} | ms | MB | Time ratio | Memory ratio |\n|---|---|--:|--:|--:|--:|"
    )


def beside_peers(bench: Bench) -> None:
    print_head("File", "Tool")
    print_row("none", "an empty process", bench.cost("true"))
    for model, example in EXAMPLES.items():
        for suffix, peers in {".onnx": ONNX_PEERS, **TORCH_PEERS}.items():
            path = bench.folder / f"{model}{suffix}"
            ours = bench.ours(path)
            print_row(path.name, "graphcost", ours)
            start = f"path = {str(path)!r}\n"
            if suffix != ".onnx":
                start += f"import torch; torch.set_grad_enabled(False); example = {example}\n"
            for peer, code in peers.items():
                print_row("", peer, bench.cost(sys.executable, "-c", start + code, runs=3), ours)


def scaling(bench: Bench) -> None:
    """Each line's ratios are to the line above it."""
    print_head("Work", "Case")
    at = bench.folder
    many = [at / "chain10000.onnx"] * 32
    groups: dict[str, dict[str, list[object]]] = {
        "ONNX": {"no weights": [at / "light.onnx"], "2.7 GB": [at / "heavy.onnx"]},
        ".pt2": {"no weights": [at / "light.pt2"], "2.7 GB": [at / "heavy.pt2"]},
        "Nodes": {f"{n:,}": [at / f"chain{n}.onnx"] for n in (10_000, 100_000, 1_000_000)},
        "predict": {on: ["predict", at / "bert.onnx", "--on", on] for on in ("t4", "all")},
        "Models": {"1": [many[0]], "32": [*many]},
    }
    for work, cases in groups.items():
        last = None
        for case, arguments in cases.items():
            cost = bench.ours(*arguments, runs=5 if work in ("Nodes", "Models") else 100)
            print_row("" if last else work, case, cost, last)
            last = cost


def language_models(bench: Bench) -> None:
    """Ratios are to an empty process."""
    print_head("Work", "Case")
    config = bench.folder / "llama-70b" / "config.json"
    config.parent.mkdir(exist_ok=True)
    config.write_text(json.dumps(LLAMA_70B))
    asked = [config, "--on", "aws,gcp,azure", "--prompt-tokens", 2000, "--new-tokens", 500]
    cases = {
        "10 concurrencies": ["--concurrency", ",".join(str(2**i) for i in range(10))],
        "a fleet": ["--rate", "20/s", "--max-ttft", "2s", "--max-tpot", "50ms"],
    }
    empty = bench.cost("true")
    print_row("none", "an empty process", empty)
    for case, flags in cases.items():
        print_row("70B on three clouds", case, bench.ours("predict", *asked, *flags, runs=5), empty)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where to make and keep the files: 7 GB")
    parser.add_argument("--graphcost", default="build/graphcost")
    arguments = parser.parse_args()
    arguments.folder.mkdir(exist_ok=True)
    make_files(arguments.folder)
    bench = Bench(arguments.graphcost, arguments.folder)
    beside_peers(bench)
    scaling(bench)
    language_models(bench)
