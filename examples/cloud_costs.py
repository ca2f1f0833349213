"""Costs a request that has Python between two models."""

import torch
from torch import nn

from graphcost import accelerate, remote_profile

router = nn.Linear(512, 2)
experts = [nn.Sequential(nn.Linear(512, 4096), nn.GELU(), nn.Linear(4096, 512)) for _ in range(2)]


@accelerate
def answer(text: str) -> float:
    features = torch.tensor([[float(byte)] * 512 for byte in text.encode()])
    choice = int(router(features.mean(0)).argmax())
    return float(experts[choice](features).mean())


with remote_profile():
    for _ in range(3):
        answer("What does this cost?")
