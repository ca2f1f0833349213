"""Training steps in `calibrate --from`, and the evidence that a step gets."""

import csv

import pytest

import graphcost as package

MODEL = "mobilenet_v2.pt2"


def prediction(graphcost, samples, on, *flags, batch=32):
    flags = "--on", on, "--runtime", "torch-eager", "--batch", batch, *flags
    return graphcost.json("predict", samples / MODEL, *flags)["predictions"][0]


def write_table(path, rows):
    with path.open("w", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)
    return path


def test_evidence_comes_from_timings_of_steps(graphcost, samples):
    def evidence(on, *flags):
        return prediction(graphcost, samples, on, "--train", *flags)["evidence"]

    assert evidence("rtx-3090", "--precision", "amp-fp16") == "calibrated"
    assert evidence("rtx-3090", "--precision", "bf16") == "extrapolated"
    assert evidence("t4") == "transferred"  # only its inference was timed


def test_a_table_of_steps_is_fitted_as_steps(graphcost, samples, tmp_path):
    settings = {8: [], 16: ["--recompute"], 32: [], 64: []}
    steps = {
        batch: ["--train", "--optimizer", "momentum", *flags] for batch, flags in settings.items()
    }
    rows = [
        {
            "graph": samples / MODEL,
            "device": "g4dn.xlarge",
            "batch": batch,
            "optimizer": "momentum",
            "recompute": int("--recompute" in flags),
            "includes": "data-loading",
            "latency_ms": 1.5
            * prediction(graphcost, samples, "t4", *flags, batch=batch)["latency_ms"],
        }
        for batch, flags in steps.items()
    ]
    table, fitted = write_table(tmp_path / "steps.csv", rows), tmp_path / "t4.yaml"
    graphcost.json("calibrate", "--from", table, "--out", fitted)
    assert "convolutional-training" in fitted.read_text()
    for row, (batch, flags) in zip(rows, steps.items(), strict=True):
        found = prediction(graphcost, samples, fitted, *flags, batch=batch)
        assert found["latency_ms"] == pytest.approx(row["latency_ms"], rel=0.08)
    assert prediction(graphcost, samples, fitted)["evidence"] == "extrapolated"


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        ({"optimizer": "adamx"}, "adamx"),
        ({"optimizer": "sgd", "runtime": "tensorrt"}, "no backward pass"),
        ({"optimizer": "sgd", "gpus": 2}, "one GPU"),
        ({"optimizer": "sgd", "recompute": "maybe"}, "not 0 or 1"),
        ({"includes": "data-loading"}, "for a step"),
    ],
)
def test_a_wrong_cell_is_named(graphcost, samples, tmp_path, cells, message):
    row = {"graph": samples / MODEL, "device": "t4", "latency_ms": 50, **cells}
    table = write_table(tmp_path / "steps.csv", [row])
    assert message in graphcost.refusal("calibrate", "--from", table, "--out", tmp_path / "o.yaml")


def test_inference_uses_no_coefficient_of_training(graphcost, samples, tmp_path):
    factors = "step_call: 3, backward_call: 3, step_compute: 3, step_memory: 3, step_issue: 3"
    slow, plain = tmp_path / "slow.yaml", tmp_path / "plain.yaml"
    for path, text in (slow, factors), (plain, "step_call: 1"):
        path.write_text(
            f"version: 1\ncalibrations: {{t4: {{torch-eager: {{factors: {{{text}}}}}}}}}\n"
        )

    def ratio(*flags):
        first, second = (prediction(graphcost, samples, on, *flags) for on in (slow, plain))
        return first["latency_ms"] / second["latency_ms"]

    assert ratio() == 1
    assert ratio("--train") > 2


def test_the_gradient_of_padding_is_a_copy():
    torch = pytest.importorskip("torch")
    model = torch.nn.Sequential(torch.nn.Conv2d(8, 64, 1), torch.nn.ZeroPad2d(1))
    found = package.predict(model, torch.ones(32, 8, 56, 56), train=True, on="t4", by="op")
    (phases,) = [row["phases"] for row in found.predictions[0]["rows"] if "pad" in row["name"]]
    assert phases["backward"]["flops"] == 0
    assert phases["backward"]["latency_ms"] < 2 * phases["forward"]["latency_ms"]
