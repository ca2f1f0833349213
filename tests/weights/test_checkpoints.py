"""What torch.save() writes, against the modules that it came from."""

import argparse
import copy
import os
import zipfile

import numpy as np
import pytest

torch = pytest.importorskip("torch")
nn = torch.nn


class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.embed = nn.Embedding(20, 8)
        self.norm = nn.BatchNorm1d(8)
        self.rnn = nn.GRU(8, 8)
        self.critic = nn.utils.spectral_norm(nn.Linear(8, 3))
        self.head = nn.Linear(8, 20)
        self.head.weight = self.embed.weight


def figures_of(module):
    tensors = [*module.parameters(), *module.buffers()]
    return {
        "parameters": sum(p.numel() for p in module.parameters()),
        "buffers": sum(b.numel() for b in module.buffers()),
        "weight_bytes": sum(tensor.nbytes for tensor in tensors),
    }


@pytest.fixture
def analyzed(graphcost, tmp_path):
    def analyze(saved, **options):
        torch.save(saved, tmp_path / "saved.pt", **options)
        return graphcost.json("analyze", tmp_path / "saved.pt", "--by", "node")

    return analyze


def trained():
    net = Net()
    optimizer = torch.optim.AdamW(net.parameters())
    sum(p.sum() for p in net.parameters()).backward()
    optimizer.step()
    return net, optimizer


def loop(net, optimizer):
    return {
        "epoch": 3,
        "loss": torch.tensor(0.5),
        "history": [torch.tensor(1.0), torch.tensor(0.7)],
        "model_state_dict": net.state_dict(),
        "opt": optimizer.state_dict(),
        "model_ema": copy.deepcopy(net).state_dict(),
        "rng_state": {"torch": torch.get_rng_state(), "numpy": np.random.default_rng(0)},
        "args": argparse.Namespace(tags={"a"}, frozen=frozenset([1]), raw=b"\0", big=2**99),
    }


def lightning(net, optimizer):
    return {
        "state_dict": net.state_dict(),
        "optimizer_states": [optimizer.state_dict()],
        "callbacks": {"ModelCheckpoint{'monitor': 'val.loss'}": {"best": torch.tensor(1.0)}},
        "hyper_parameters": {"weight": torch.ones(5)},
    }


FORMS = {
    "state dict": lambda net, _: net.state_dict(),
    "plain dict": lambda net, _: dict(net.state_dict(keep_vars=True)),
    "module": lambda net, _: net,
    "loop": loop,
    "lightning": lightning,
    "nested": lambda net, opt: {"state": {"g": net.state_dict(), "adam": opt.state_dict()}},
    "only an average": lambda net, opt: {"model": None, "ema": net, "optimizer": opt},
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize(("zipped", "protocol"), [(True, 2), (True, 5), (False, 2), (False, 4)])
def test_only_the_model_counts_and_ties_count_once(analyzed, form, zipped, protocol):
    net, optimizer = trained()
    net.critic.weight = net.critic.weight.detach()
    saved = FORMS[form](net, optimizer)
    result = analyzed(saved, _use_new_zipfile_serialization=zipped, pickle_protocol=protocol)
    assert figures_of(net).items() <= result["totals"].items()
    assert {row["name"] for row in result["rows"]} == set(net.state_dict()) - {"head.weight"}


def test_what_is_left_out_is_named(analyzed):
    (note,) = analyzed(loop(*trained()))["notes"]
    assert "from 'model_state_dict'" in note
    assert "'opt', 'model_ema'" in note


def test_two_networks_both_count(analyzed):
    result = analyzed({"G": nn.Linear(2, 3).state_dict(), "D": nn.Linear(3, 1).state_dict()})
    assert [row["name"] for row in result["rows"]] == ["G.weight", "G.bias", "D.weight", "D.bias"]


def test_views_sparse_meta_and_newer_types(analyzed):
    flat = torch.zeros(100)
    saved = {
        "a.weight": flat[:60].view(6, 10),
        "b.weight": flat[60:],
        "a_turned.weight": flat[:60].view(6, 10).t(),
        "sparse.weight": torch.eye(7).to_sparse(),
        "meta.weight": torch.empty(1000, 1000, device="meta"),
        "narrow.weight": torch.zeros(9, dtype=torch.float8_e4m3fn),
    }
    counts = {row["name"].split(".")[0]: row["parameters"] for row in analyzed(saved)["rows"]}
    assert counts == {"a": 60, "b": 40, "sparse": 7, "meta": 10**6, "narrow": 9}


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("quantizer", ["torch.ao", "torchao"])
def test_quantized_state_dicts(analyzed, quantizer):
    net = nn.Sequential(nn.Linear(64, 32))
    if quantizer == "torch.ao":
        net = torch.ao.quantization.quantize_dynamic(net)
    else:
        ao = pytest.importorskip("torchao.quantization")
        ao.quantize_(net, ao.Int8WeightOnlyConfig())
    totals = analyzed(net.state_dict())["totals"]
    assert totals["parameters"] == 64 * 32 + 32
    assert 64 * 32 + 4 * 32 < totals["weight_bytes"] < 64 * 32 + 20 * 32


def test_nothing_in_the_pickle_is_run(analyzed, tmp_path):
    class Trap:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "ran"),)

    saved = {"w": torch.zeros(4), "trap": Trap()}
    saved["again"] = saved
    assert analyzed(saved)["totals"]["parameters"] == 4
    assert not (tmp_path / "ran").exists()


def test_what_holds_no_model_is_refused(graphcost, capped, tmp_path):
    doubling = [torch.zeros(1)]
    for _ in range(50):
        doubling = [doubling, doubling]
    cases = {
        "state of an optimizer": trained()[1].state_dict(),
        "no tensors": argparse.Namespace(steps=1),
        "one tensor": torch.zeros(3),
        "the limit": doubling,
    }
    for cause, saved in cases.items():
        torch.save(saved, tmp_path / "saved.pt")
        assert cause in graphcost.refusal(tmp_path / "saved.pt", **capped)


@pytest.mark.parametrize("zipped", [True, False])
def test_a_cut_checkpoint_is_refused(graphcost, tmp_path, zipped):
    path = tmp_path / "saved.pt"
    torch.save(Net().state_dict(), path, _use_new_zipfile_serialization=zipped)
    content = path.read_bytes()
    path.write_bytes(content[:-30])
    assert ("cut short" if zipped else "truncated") in graphcost.refusal(path)
    path.write_bytes(content[:400])
    assert ("cut short" if zipped else "ends too soon") in graphcost.refusal(path)


def test_a_missing_storage_is_refused(graphcost, tmp_path):
    torch.save({"w": torch.zeros(4)}, tmp_path / "a.pt")
    with zipfile.ZipFile(tmp_path / "a.pt") as old, zipfile.ZipFile(tmp_path / "b.pt", "w") as new:
        new.writestr("a/data.pkl", old.read("a/data.pkl"))
    assert "'data/0', which is missing" in graphcost.refusal(tmp_path / "b.pt")
