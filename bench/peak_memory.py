"""Prints the peak memory, CPU time and output size of the jobs that grow with their input.

    python bench/peak_memory.py FOLDER --graphcost build/graphcost --graphcost OTHER_BUILD

FOLDER keeps the inputs between runs. To add a job, add a row to JOBS, and one to INPUTS for each
file that it needs.
"""

import argparse
import random
import shlex
import subprocess
from collections.abc import Callable
from pathlib import Path

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

NODES = 200_000
TIMINGS = 30_000
SAMPLES = Path(__file__).resolve().parent.parent / "models"


def save_chain(path: Path, width: int, layer: str = "layer") -> None:
    """Residual layers of three nodes each, in modules of a hundred layers."""
    nodes = []
    for i in range(NODES):
        op, inputs = [("MatMul", ["w"]), ("Relu", []), ("Add", [f"t{i - 2}"])][i % 3]
        name = f"/block.{i // 300}/{layer}.{i // 3 % 100}/{op}"
        nodes.append(helper.make_node(op, [f"t{i}", *inputs], [f"t{i + 1}"], name))
    weight = helper.make_tensor("w", TensorProto.FLOAT, [width, width], [0.0] * width**2)
    save(path, nodes, [weight], width)


def save_layers(path: Path) -> None:
    """Layers of two nodes, each with a weight of its own."""
    random = np.random.default_rng(0)
    nodes, weights = [], []
    for i in range(NODES):
        op, inputs = [("MatMul", [f"w{i}"]), ("Relu", [])][i % 2]
        name = f"/block.{i // 200}/layer.{i // 2 % 100}/{op}"
        nodes.append(helper.make_node(op, [f"t{i}", *inputs], [f"t{i + 1}"], name))
        weights += [numpy_helper.from_array(random.random((16, 16), np.float32), w) for w in inputs]
    save(path, nodes, weights, 16)


def save(path: Path, nodes: list[onnx.NodeProto], weights: list[TensorProto], width: int) -> None:
    first, last = (
        helper.make_tensor_value_info(name, TensorProto.FLOAT, [1, width])
        for name in ("t0", f"t{NODES}")
    )
    graph = helper.make_graph(nodes, "chain", [first], [last], weights)
    onnx.save(helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)]), path)


def save_timings(path: Path) -> None:
    """Made-up times of the samples, with few rows alike."""
    draw = random.Random(1)
    lines = ["graph,device,runtime,batch,dims,latency_ms"]
    for _ in range(TIMINGS):
        graph = draw.choice(["resnet50.onnx", "bert_base.onnx", "mobilenet_v2.pt2"])
        device = draw.choice(["t4", "l4", "a10g", "h100-sxm", "c7i.xlarge"])
        runtime, batch = draw.choice(["onnxruntime", "torch-eager"]), draw.randint(1, 512)
        dims = f"sequence={draw.randint(8, 512)}" if graph == "bert_base.onnx" else ""
        latency_ms = 1 + batch * draw.uniform(1, 2)
        lines.append(f"{SAMPLES / graph},{device},{runtime},{batch},{dims},{latency_ms:.3f}")
    path.write_text("\n".join(lines))


INPUTS: dict[str, Callable[[Path], None]] = {
    "chain.onnx": lambda path: save_chain(path, 8),
    "layers.onnx": save_layers,
    "wider.onnx": lambda path: save_chain(path, 16),  # every node differs from chain.onnx's
    "other.onnx": lambda path: save_chain(path, 16, "unit"),  # and here none has a partner
    "timings.csv": save_timings,
}
# Each runs in FOLDER.
JOBS = [
    "analyze chain.onnx",
    "analyze layers.onnx",
    "analyze chain.onnx --format json",
    "analyze chain.onnx --format html",
    "predict chain.onnx --format html",
    "predict chain.onnx --on l4 --format trace",
    "diff chain.onnx wider.onnx --by node --format json",
    "diff chain.onnx wider.onnx --by node --format html",
    "diff chain.onnx other.onnx --by node --format html",
    "calibrate --from timings.csv --out -",
]


def measure(graphcost: Path, job: str, folder: Path) -> str:
    """GNU time starts the job, since a child of Python would inherit Python's peak."""
    output, figures = folder / "output", folder / "figures"
    command = ["time", "-f", "%M %U %S", "-o", str(figures), str(graphcost), *shlex.split(job)]
    with output.open("wb") as out:
        done = subprocess.run(command, cwd=folder, stdout=out, stderr=subprocess.PIPE, check=False)
    if done.returncode:
        raise SystemExit(f"{graphcost} {job}: {done.stderr.decode()}")
    kib, user_s, system_s = map(float, figures.read_text().split())
    written_mb = output.stat().st_size / 1e6
    output.unlink()
    return f"{kib * 1024 / 1e6:,.0f} MB, {user_s + system_s:.1f} s, {written_mb:,.0f} MB written"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--graphcost", type=Path, action="append", help="a column for each")
    parser.add_argument("--only", default="", help="run the jobs that contain this text")
    arguments = parser.parse_args()
    folder = arguments.folder.resolve()
    builds = arguments.graphcost or [Path("build/graphcost")]
    jobs = [job for job in JOBS if arguments.only in job]
    folder.mkdir(parents=True, exist_ok=True)
    for name, make in INPUTS.items():
        if any(name in shlex.split(job) for job in jobs) and not (folder / name).exists():
            make(folder / name)
    print("| Job |", " | ".join(map(str, builds)), "|")
    print("|---|" + "--:|" * len(builds))
    for job in jobs:
        cells = [measure(build.resolve(), job, folder) for build in builds]
        print(f"| `{job}` |", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
