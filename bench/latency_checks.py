#!/usr/bin/env python3
"""Compares predictions at batch 1 and on small CPUs with two sets that the fit does not use.

    latency_checks.py DATA

DATA holds OctoML's timings of sentence encoders on AWS (octoml/) and ncnn's of ResNets (ncnn/).
Neither was taken as graphcost's runtimes run, so they test rankings more than times.
"""

from __future__ import annotations

import argparse
import csv
import itertools
import json
import os
import statistics
import subprocess
import tempfile
from pathlib import Path

import torch
import torchvision
from torch import Tensor, nn

GRAPHCOST = os.environ.get("GRAPHCOST", "build/graphcost")
TOKENS = 10  # OctoML says only "short sentences"
ENCODERS = {  # layers and width
    "paraphrase-MiniLM-L3-v2": (3, 384),
    "all-MiniLM-L6-v2": (6, 384),
    "all-MiniLM-L12-v2": (12, 384),
    "all-distilroberta-v1": (6, 768),
    "paraphrase-albert-small-v2": (6, 768),
}
RUNTIMES = {
    "onnxrt-cpu": "onnxruntime",
    "onnxrt-cuda": "onnxruntime",
    "onnxrt-tensorrt": "tensorrt",
    "torch-eager-cpu": "torch-eager",
    "torch-eager-cuda": "torch-eager",
    "torch-inductor-cuda": "torch-compile",
}
Pair = tuple[float, float]  # predicted and measured


class Layer(nn.Module):
    """BERT's, with attention spelt out as it was in 2023."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.projections = nn.ModuleList(nn.Linear(width, width) for _ in range(3))
        self.out = nn.Linear(width, width)
        self.feed = nn.Sequential(
            nn.Linear(width, 4 * width), nn.GELU(), nn.Linear(4 * width, width)
        )
        self.norms = nn.ModuleList(nn.LayerNorm(width) for _ in range(2))

    def forward(self, x: Tensor) -> Tensor:
        q, k, v = (each(x).unflatten(2, (12, -1)).transpose(1, 2) for each in self.projections)
        mixed = ((q @ k.transpose(2, 3)) / 8).softmax(-1) @ v
        x = self.norms[0](x + self.out(mixed.transpose(1, 2).flatten(2)))
        result: Tensor = self.norms[1](x + self.feed(x))
        return result


def export(model: nn.Module, shape: tuple[int, ...], path: Path) -> Path:
    example = torch.empty(2, *shape, device="meta")
    free = ({0: torch.export.Dim.DYNAMIC},)
    torch.export.save(torch.export.export(model.eval(), (example,), dynamic_shapes=free), path)
    return path


def predict(model: Path, *flags: str) -> float:
    command = [GRAPHCOST, "predict", str(model), *flags, "--format", "json"]
    answer = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    return float(answer["predictions"][0]["latency_ms"])


def read(path: Path) -> list[dict[str, str]]:
    with path.open(newline="") as file:
        return list(csv.DictReader(file))


def ordered(groups: list[list[Pair]]) -> str:
    """Pairs that were measured within 10% of each other are ties, and do not count."""
    pairs = [
        (a[0] < b[0]) == (a[1] < b[1])
        for group in groups
        for a, b in itertools.combinations(group, 2)
        if max(a[1], b[1]) > 1.1 * min(a[1], b[1])
    ]
    return f"{sum(pairs)} of {len(pairs)} pairs in the measured order"


def ratio(pairs: list[Pair]) -> str:
    return f"{statistics.median(predicted / measured for predicted, measured in pairs):.2f}"


def check_octoml(data: Path, scratch: Path) -> None:
    graphs = {}
    for name, (layers, width) in ENCODERS.items():
        with torch.device("meta"):
            model = nn.Sequential(*(Layer(width) for _ in range(layers)))
        graphs[name] = export(model, (TOKENS, width), scratch / f"{name}.pt2")
    rows = read(data / "octoml/sentence_transformers.csv")
    for batch in ("1", "256"):
        by_model: dict[str, list[Pair]] = {}
        by_target: dict[str, list[Pair]] = {}
        for row in (row for row in rows if row["batch"] == batch):
            flags = (
                "--on",
                row["instance"],
                "--runtime",
                RUNTIMES[row["runtime"]],
                "--batch",
                batch,
            )
            pair = (predict(graphs[row["model"]], *flags), float(row["total_ms"]))
            by_model.setdefault(row["model"], []).append(pair)
            by_target.setdefault(f"{row['instance']} {row['runtime']}", []).append(pair)
        print(f"OctoML, batch {batch}: {ordered(list(by_model.values()))}")
        for target, pairs in by_target.items():
            print(f"  {target}: predicted over measured {ratio(pairs)}")
    for row in read(data / "octoml/readme_examples.csv"):
        if row["model"].startswith("distilbert"):  # the same encoder, and timed without Python
            flags = ("--on", row["instance"], "--runtime", RUNTIMES[row["runtime"]], "--batch", "1")
            found = predict(graphs["all-distilroberta-v1"], *flags)
            print(
                f"DistilBERT, {row['instance']} {row['runtime']}: {found:.2f} ms,",
                f"measured {row['backend_ms']}",
            )


def check_ncnn(data: Path, scratch: Path) -> None:
    listing = subprocess.run(
        [GRAPHCOST, "devices", "--format", "json"], capture_output=True, check=True
    )
    cores = {device["id"]: device["units"] for device in json.loads(listing.stdout)["devices"]}
    with torch.device("meta"):
        models = {name: torchvision.models.get_model(name) for name in ("resnet18", "resnet50")}
    graphs = {
        name: export(model, (3, 224, 224), scratch / f"{name}.pt2")
        for name, model in models.items()
    }
    by_model: dict[str, list[Pair]] = {}
    by_target: dict[str, list[Pair]] = {}
    for row in read(data / "ncnn/cpu_models.csv"):
        known = int(row["threads"]) <= cores.get(row["device"], 0)
        if known and row["model"] in graphs and row["weights"] == "float":
            flags = ("--on", row["device"], "--runtime", "onnxruntime", "--threads", row["threads"])
            pair = (predict(graphs[row["model"]], *flags, "--batch", "1"), float(row["avg_ms"]))
            by_model.setdefault(row["model"], []).append(pair)
            by_target.setdefault(f"{row['device']}, {row['threads']} threads", []).append(pair)
    print(f"ncnn: {ordered(list(by_model.values()))}")
    for target, pairs in by_target.items():
        print(f"  {target}: predicted over measured {ratio(pairs)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    with tempfile.TemporaryDirectory() as scratch:
        check_octoml(data, Path(scratch))
        check_ncnn(data, Path(scratch))


if __name__ == "__main__":
    main()
