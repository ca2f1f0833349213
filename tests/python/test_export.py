"""graphcost.export(): a live model's graph as a file."""

import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

import graphcost as package

torch = pytest.importorskip("torch")

SCRIPT = """
import torch, graphcost
from torch import nn

class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.embed, self.head = nn.Embedding(50, 16), nn.Linear(16, 50, bias=False)
        self.head.weight = self.embed.weight
        self.layer = nn.TransformerEncoderLayer(16, 2, 32, batch_first=True)
        self.register_buffer("noise", torch.randn(16))

    def forward(self, ids):
        return {"logits": self.head(self.layer(self.embed(ids) + self.noise))}

graphcost.export(Net(), torch.randint(50, (2, 5)), path="graphs/net.pt2")
"""


def mlp(width=32):
    return torch.nn.Sequential(torch.nn.Linear(16, width), torch.nn.Linear(width, 4))


def test_other_processes_folders_and_weights_give_the_same_bytes(tmp_path):
    source = Path(package.__file__).parent.parent
    for seed in "12":
        (tmp_path / seed).mkdir()
        (tmp_path / seed / f"make{seed}.py").write_text(SCRIPT)
        environment = os.environ | {"PYTHONHASHSEED": seed, "PYTHONPATH": str(source)}
        command = sys.executable, f"make{seed}.py"
        subprocess.run(command, cwd=tmp_path / seed, env=environment, check=True)
    first, second = (tmp_path / seed / "graphs/net.pt2" for seed in "12")
    assert first.read_bytes() == second.read_bytes()
    with zipfile.ZipFile(first) as archive:
        assert {entry.compress_type for entry in archive.infolist()} == {zipfile.ZIP_STORED}


def test_the_file_has_the_graph_and_the_weights_size_but_not_their_values(graphcost, tmp_path):
    path = package.export(mlp(4096), torch.zeros(3, 16), path=tmp_path / "m.pt2")
    parameters = 17 * 4096 + 4097 * 4
    totals = graphcost.json("analyze", path)["totals"]
    assert (totals["parameters"], totals["macs"]) == (parameters, 3 * 20 * 4096)
    assert path.stat().st_size < 10_000 and totals["file_bytes"] >= 4 * parameters


def test_a_free_batch_takes_any_and_a_fixed_one_is_never_miscounted(graphcost, tmp_path):
    def flat(x):
        return model(x.reshape(x.shape[0], 16))

    model, example = mlp(), torch.zeros(2, 4, 4)
    free = package.export(flat, example, path=tmp_path / "free.pt2", free_batch=True)
    assert graphcost.json("analyze", free, "--batch", 9)["totals"]["macs"] == 9 * 20 * 32
    fixed = package.export(flat, example, path=tmp_path / "fixed.pt2")
    assert "Export it again" in graphcost.refusal("analyze", fixed, "--batch", 9)
    plain = package.export(model, torch.zeros(2, 16), path=tmp_path / "plain.pt2")
    assert graphcost.json("analyze", plain, "--batch", 9)["totals"]["macs"] == 9 * 20 * 32


def test_a_repository_gates_the_file_and_names_the_layer_that_grew(graphcost, tmp_path):
    package.export(mlp(), torch.zeros(1, 16), path=tmp_path / "m.pt2")
    (tmp_path / "graphcost.yaml").write_text(
        "version: 1\nmodels:\n  - path: m.pt2\n    budget: {parameters: 1M, growth: {macs: 5%}}\n"
    )
    git = "git", "-c", "user.name=a", "-c", "user.email=a@example.com"
    for step in ["init", "-q"], ["add", "."], ["commit", "-qm", "first"]:
        subprocess.run([*git, *step], cwd=tmp_path, check=True)
    assert graphcost("check", "--base", "HEAD", cwd=tmp_path).returncode == 0
    model = mlp()
    model.add_module("extra_head", torch.nn.Linear(4, 100))
    package.export(model, torch.zeros(1, 16), path=tmp_path / "m.pt2")
    done = graphcost("check", "--base", "HEAD", cwd=tmp_path)
    assert done.returncode == 1 and "extra_head" in done.stdout


def test_nothing_but_an_earlier_export_is_replaced(tmp_path):
    path = tmp_path / "trained.pt2"
    torch.save(mlp().state_dict(), path)
    weights = path.read_bytes()
    with pytest.raises(package.Error, match="is not replaced"):
        package.export(mlp(), torch.zeros(1, 16), path=path)
    with pytest.raises(package.Error, match=r"must end in \.pt2"):
        package.export(mlp(), torch.zeros(1, 16), path=tmp_path / "m.onnx")
    earlier = package.export(mlp(), torch.zeros(1, 16), path=tmp_path / "m.pt2").read_bytes()
    with pytest.raises(package.Error, match="fails on these inputs"):
        package.export(mlp(), torch.zeros(1, 15), path=tmp_path / "m.pt2")
    assert {each.name: each.read_bytes() for each in tmp_path.iterdir()} == {
        "trained.pt2": weights,
        "m.pt2": earlier,
    }
