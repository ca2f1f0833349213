"""Compares the MACs of two vision transformers, built without their weights."""

from collections import Counter

import torch
from transformers import AutoModel, Dinov2Config, ViTConfig

from graphcost import profile_macs

image = torch.randn(1, 3, 224, 224)

for name, config in ("ViT-B/16", ViTConfig()), ("DINOv2-B/14", Dinov2Config(patch_size=14)):
    with torch.device("meta"):
        model = AutoModel.from_config(config)
    by_operator: Counter[str] = Counter()
    for node, macs in profile_macs(model, image, reduction=None).items():
        by_operator[node.operator] += macs
    print(f"{name}: {by_operator.total() / 1e9:.2f} GMACs")
    for operator, macs in by_operator.most_common(3):
        print(f"  {operator:36} {macs / 1e9:6.2f}")
