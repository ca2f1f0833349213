"""profile_model() and its report."""

import copy
import csv
import dataclasses
import json
import time

import pytest

import graphcost as package

torch = pytest.importorskip("torch")
nn = torch.nn
MIB = 1 << 20


class Slow(nn.Module):
    def forward(self, x):
        time.sleep(0.02)
        return x


def profile(model, shape, **options):
    return package.profile_model(model, shape, **{"warmup": 1, "runs": 2, "on": "rpi5", **options})


@pytest.fixture(scope="module")
def report():
    relu = nn.ReLU()
    model = nn.Sequential(nn.Linear(128, 64), relu, Slow(), nn.Linear(64, 10), relu)
    model[0].bias.requires_grad_(False)
    return package.profile_model(model, input_shape=(4, 128), device="cpu", warmup=1, runs=3)


def test_totals_and_layers(report):
    parameters = 129 * 64 + 65 * 10
    assert (report.total_parameters, report.trainable_parameters) == (parameters, parameters - 64)
    assert report.model_size_mb == 4 * parameters / MIB
    assert report.average_latency_ms >= 20
    assert [dataclasses.astuple(layer)[:-1] for layer in report.layer_profiles] == [
        ("0", "Linear", [(4, 128)], (4, 64), 129 * 64, 1024 / MIB),
        ("1", "ReLU", [(4, 64)], (4, 64), 0, 1024 / MIB),
        ("2", "Slow", [(4, 64)], (4, 64), 0, 1024 / MIB),
        ("3", "Linear", [(4, 64)], (4, 10), 650, 160 / MIB),
        ("1", "ReLU", [(4, 10)], (4, 10), 0, 160 / MIB),
    ]
    assert report.layer_profiles[2].latency_ms >= 20


def test_the_prediction_stands_beside_the_measurement(report, capsys, tmp_path):
    assert report.predicted_latency_ms > 0
    assert report.prediction["threads"] <= torch.get_num_threads()
    report.summary()
    shown = capsys.readouterr().out
    for text in f"{report.predicted_latency_ms:.3f} ms", report.prediction["processor"], "8,906":
        assert text in shown
        assert text in report._repr_html_()
    assert json.loads(json.dumps(report.to_dict()))["layer_profiles"][3]["parameters"] == 650
    report.to_csv(tmp_path / "layers.csv")
    rows = list(csv.DictReader((tmp_path / "layers.csv").read_text().splitlines()))
    assert [row["layer_type"] for row in rows] == ["Linear", "ReLU", "Slow", "Linear", "ReLU"]
    assert float(rows[0]["predicted_latency_ms"]) == report.predicted_latency_ms


def test_budgets(report):
    assert report.check_budget() == {"passed": True, "checks": []}
    exact = report.check_budget(
        report.average_latency_ms, report.model_size_mb, 8906, report.max_activation_size_mb
    )
    assert [check["passed"] for check in exact["checks"]] == [True] * 4
    assert report.check_budget(max_parameters=8905, max_model_size_mb=1) == {
        "passed": False,
        "checks": [
            {"metric": "model_size_mb", "value": 35624 / MIB, "budget": 1, "passed": True},
            {"metric": "total_parameters", "value": 8906, "budget": 8905, "passed": False},
        ],
    }
    assert not report.check_budget(max_model_size_mb=35623.9 / MIB)["passed"]
    assert not report.check_budget(max_latency_ms=1e-05)["passed"]


def test_scores(report):
    fixed = dataclasses.replace(report, average_latency_ms=45.0, model_size_mb=100.0)
    found = fixed.deployment_score()
    # 25 * 15 / 30 for latency and the whole 25 for size leave 62.5, which rounds to even.
    assert (found["target"], found["score"], found["passed"]) == ("edge_cpu", 62, False)
    assert [check["budget"] for check in found["checks"]] == [30, 25, 5_000_000, 64]
    assert [len(found["bottlenecks"]), found["bottlenecks"][0]["layer_type"]] == [3, "Slow"]
    assert fixed.deployment_score("server_cpu")["score"] == 100
    assert fixed.deployment_score("edge_cpu", max_model_size_mb=100)["score"] == 88
    assert fixed.deployment_score("custom", max_latency_ms=36)["score"] == 94
    for target, cause in ("custom", "budget"), ("edge-gpu", "edge_cpu"):
        with pytest.raises(ValueError, match=cause):
            fixed.deployment_score(target)
    with pytest.raises(ValueError, match="nan"):
        fixed.check_budget(max_latency_ms=float("nan"))


def test_the_model_is_left_as_it_was():
    model = nn.Sequential(nn.BatchNorm1d(4), nn.Dropout().eval(), nn.Linear(4, 4)).double()
    state, random = copy.deepcopy(model.state_dict()), torch.get_rng_state()
    profile(model, (2, 4))
    assert [module.training for module in model.modules()] == [True, True, False, True]
    assert all(torch.equal(tensor, state[name]) for name, tensor in model.state_dict().items())
    assert not any(m._forward_hooks or m._forward_pre_hooks for m in model.modules())
    assert torch.equal(torch.get_rng_state(), random)


def test_tokens_attention_and_a_lone_layer():
    model = nn.Sequential(nn.Embedding(10, 8), nn.TransformerEncoderLayer(8, 2, 16))
    found = profile(model, (5, 1))
    assert sum(layer.parameters for layer in found.layer_profiles) == found.total_parameters
    assert [layer.name for layer in profile(nn.LSTM(4, 4), (3, 1, 4)).layer_profiles] == ["LSTM"]


def test_a_name_stays_text(tmp_path):
    model = nn.Sequential()
    model.add_module("=1+<b>\x1b", nn.ReLU())
    found = profile(model, (1,))
    found.to_csv(tmp_path / "layers.csv")
    assert (tmp_path / "layers.csv").read_text().splitlines()[1].startswith("'=1+")
    assert "<b>" not in found._repr_html_()
    assert "\x1b" not in str(found)


@pytest.mark.parametrize(
    ("options", "error", "cause"),
    [
        ({"model": torch.relu}, TypeError, "nn.Module"),
        ({"model": nn.Linear(4, 4, device="meta")}, package.Error, "meta device"),
        ({"input_shape": 4}, TypeError, "tuple"),
        ({"input_shape": (0, 4)}, ValueError, "positive"),
        ({"runs": 0}, ValueError, "runs"),
        ({"warmup": -1}, ValueError, "warmup"),
        ({"device": "tpu"}, ValueError, "tpu"),
    ],
)
def test_bad_arguments(options, error, cause):
    with pytest.raises(error, match=cause):
        package.profile_model(**{"model": nn.Linear(4, 4), "input_shape": (1, 4), **options})


@pytest.mark.parametrize(
    ("name", "multiprocessors", "gib", "expected"),
    [
        ("Tesla T4", 40, 14.6, "t4"),
        ("NVIDIA A100-SXM4-80GB", 108, 79.2, "a100-sxm-80"),
        ("NVIDIA A100-PCIE-40GB", 108, 39.4, "a100-pcie-40"),
        ("NVIDIA H100 80GB HBM3", 132, 79.1, "h100-sxm"),
        ("NVIDIA GeForce RTX 4090", 128, 23.6, "rtx-4090"),
        ("NVIDIA A100-SXM4-40GB", 108, 39.4, "a100-sxm-40"),
        ("NVIDIA A100 80GB PCIe", 108, 79.2, "a100-pcie-80"),
        ("NVIDIA A10G", 80, 22.1, "a10g"),
        ("NVIDIA H200", 132, 139.8, "h200-sxm"),
        ("NVIDIA RTX PRO 6000 Blackwell Max-Q Workstation Edition", 188, 95, "rtx-pro-6000-maxq"),
        ("Orin", 16, 61.3, "jetson-agx-orin-gpu"),
        ("Orin", 8, 7.4, None),
        ("NVIDIA H200 NVL", 132, 139.8, None),
        ("NVIDIA L40", 142, 44.4, None),
        ("NVIDIA RTX PRO 6000 Blackwell Workstation Edition", 188, 95, None),
        ("Tesla V100-SXM2-32GB", 80, 31.7, None),
        ("Tesla V100S-PCIE-32GB", 80, 31.7, None),
        ("NVIDIA GeForce RTX 4090 Laptop GPU", 76, 15.7, None),
        ("NVIDIA A100-SXM4-40GB MIG 1g.5gb", 14, 4.8, None),
    ],
)
def test_naming_a_gpu(name, multiprocessors, gib, expected):
    from graphcost._local import known_gpu

    assert known_gpu(name, multiprocessors, int(gib * 2**30)) == expected


@pytest.mark.gpu
@pytest.mark.skipif(not torch.cuda.is_available(), reason="there is no CUDA device")
def test_on_cuda():
    model = nn.Sequential(nn.Linear(256, 256), nn.BatchNorm1d(256))
    found = package.profile_model(model, (8, 256), device="cuda")
    assert (found.device, found.macs) == ("cuda:0", 8 * 256 * 256)
    assert found.average_latency_ms > 0
    assert {tensor.device.type for tensor in model.state_dict().values()} == {"cpu"}
