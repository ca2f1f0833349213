"""predict(rate=...) on a live module."""

import pytest

import graphcost

torch = pytest.importorskip("torch")


class Flattens(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.layer = torch.nn.Linear(1024, 1024)

    def forward(self, x):
        return self.layer(x.view(x.shape[0], 1024))


def test_a_module_recorded_at_one_sample_is_served_in_batches():
    (fleet,) = graphcost.predict(
        Flattens(), torch.zeros(1, 32, 32), rate=100_000, on="g4dn.xlarge"
    ).predictions
    assert (fleet["instance_count"], fleet["meets_latency"]) == (1, True)
    assert fleet["batch"] >= 100_000 * fleet["latency_ms"] / 1e3 > 1
