"""Times a small CNN on this machine, and checks it against a budget."""

from torch import nn

from graphcost import profile_model

model = nn.Sequential(
    nn.Conv2d(3, 16, 3, padding=1),
    nn.ReLU(),
    nn.MaxPool2d(2),
    nn.Conv2d(16, 32, 3, padding=1),
    nn.ReLU(),
    nn.AdaptiveAvgPool2d(1),
    nn.Flatten(),
    nn.Linear(32, 10),
)

report = profile_model(model, input_shape=(1, 3, 64, 64))
report.summary()
print("Within budget:", report.check_budget(max_latency_ms=30, max_parameters=10_000)["passed"])
print("Score for an edge CPU:", report.deployment_score("edge_cpu")["score"])
