# The samples' budgets, which CI holds them to. docs/gate.md describes this file.
version: 1
models:
  - path: models/resnet50.onnx
    dims: {batch: 1}
    device: t4
    budget:
      parameters: 26M
      size: 105 MB
      macs: 4.2G
      activation: 4 MB
      latency: 10ms
      price: $1.50

  - path: models/bert_base.onnx
    dims: {batch: 1, sequence: 128}
    device: t4
    budget:
      parameters: 112M
      size: 450 MB
      macs: 11.5G
      latency: 15ms

  - path: models/distilgpt2.onnx
    dims: {batch: 1, sequence: 1, past: 128, total: 129}
    budget:
      size: 500 MB
      macs: 85M
      memory: 6 MB

  - path: models/mobilenet_v2.pt2
    batch: 1
    budget:
      parameters: 3.6M
      macs: 310M

  # Every sample, and any that is added.
  - path: [models/*.onnx, models/*.pt2]
    budget:
      size: 500 MB
      growth:
        size: 1%
