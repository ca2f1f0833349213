"""Budget files: the project's own, and one with every key."""

from pathlib import Path

EVERY_KEY = """\
version: 1
models:
  - &first
    path: [models/**/*.onnx, "../m[0-9].pt2"]
    exclude: models/old/**
    dims: {batch: 1, "x:2": 1k}
    shapes: {image: [1, 3, 224, 224], mask: 1x8}
    dtypes: {image: float16}
    values: {use_cache: true}
    assume: {frames: [1, 500]}
    device: [t4, my/cpu.yaml]
    runtime: tensorrt
    precision: [fp16, int8]
    threads: 4
    channels_last: yes
    budget:
      parameters: 5_000_000
      size: 0.39 MiB
      macs: 1e6
      activation: 25MB
      memory: 1 GiB
      latency: 20ms
      price: $1.50 per million
      growth: {parameters: 5%, size: 2 MB, latency: 0}
  - <<: *first
    shapes: [1x3x8x8]
    batch: 8
  - {path: /m.pt, target: edge_cpu}
  - {path: "**", others: true, budget: {size: 1MB}}
exclude: [data/**]
"""


def seeds():
    own = Path(__file__).resolve().parents[2] / "graphcost.yaml"
    return [own.read_bytes(), EVERY_KEY.encode(), EVERY_KEY.replace("\n", "\r\n").encode("utf-16")]
