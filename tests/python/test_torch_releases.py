"""The package in a PyTorch that has no TorchScript, and in one that is too old."""

import pytest

import graphcost as package

torch = pytest.importorskip("torch")
nn = torch.nn

X = torch.ones(2, 8)


def test_without_torchscript(monkeypatch):
    for name in "trace", "script", "save", "load", "freeze", "optimized_execution":
        monkeypatch.delattr(torch.jit, name, raising=False)
    model = nn.Sequential(nn.Linear(8, 4), nn.ReLU())
    assert package.profile_macs(model, X) == 64
    assert package.predict(model, X, on="t4").latency_ms
    assert package.profile_model(model, (2, 8), runs=1, on="t4").macs == 64


@pytest.mark.parametrize(
    "use",
    [
        lambda model: package.analyze(model, X),
        lambda model: package.profile_model(model, (2, 8)),
        lambda model: package.accelerate(model),
        lambda model: package.remote_profile().__enter__(),
    ],
)
def test_an_older_pytorch_is_named_as_the_cause(use, monkeypatch):
    monkeypatch.setattr(torch, "__version__", "2.5.1+cu124")
    with pytest.raises(package.Error, match=r"PyTorch 2\.6 or later, and this is 2\.5\.1"):
        use(nn.Linear(8, 4))
