"""Counts ResNet-50's work, and predicts its latency and price on cloud instances."""

import torch
import torchvision

import graphcost

model = torchvision.models.resnet50()
image = torch.randn(1, 3, 224, 224)

print(graphcost.analyze(model, image), end="\n\n")
print(graphcost.predict(model, image), end="\n\n")
print(graphcost.predict(model, image, on="t4,l4", precision="fp16", batch=[1, 8, 64]))
