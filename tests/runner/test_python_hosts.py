"""remote_profile(hosts=...), through a real sshd."""

import pytest

import graphcost as package

torch = pytest.importorskip("torch")
nn = torch.nn


def test_graphs_are_measured_on_each_host_that_answers(hosts, monkeypatch):
    monkeypatch.setenv("PATH", hosts.env["PATH"])
    table, layer = nn.Embedding(1000, 256), nn.TransformerEncoderLayer(256, 4).eval()
    head = nn.Sequential(nn.Conv1d(256, 64, 3), nn.BatchNorm1d(64).eval(), nn.ReLU())

    @package.accelerate
    def serve(ids):
        hidden = layer(table(ids))
        return head(hidden.permute(1, 2, 0)) if hidden.isfinite().all() else None

    options = {"num_repeats": 2, "print_results_to": None}
    with package.remote_profile(hosts="near,gone", backends="t4", **options) as handle:
        assert serve(torch.arange(16)[:, None]).shape == (1, 64, 14)
    predicted, near, gone = handle.report().profiles[0].results
    assert (near.instance, near.measured, near.error) == ("near", True, None)
    assert len(near.graph_ms) == 2
    assert min(near.graph_ms) > 0
    assert near.total_ms > near.backend_ms == sum(near.graph_ms)
    assert (predicted.measured, gone.total_ms) == (False, None)
    assert "Connection refused" in gone.error
    assert hosts.received.stat().st_size < head[0].weight.nbytes / 4
