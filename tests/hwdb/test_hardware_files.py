"""Users' device, instance and runtime files."""

import pytest

CARD = """\
version: 1
devices:
  card:
    kind: gpu
    units: 80
    clock: 1.5 GHz
    peak:
      fp32: 20 TFLOPS
    memory: 24 GiB
    bandwidth: 0.9 TB/s
"""


@pytest.fixture
def predict(graphcost, samples, tmp_path):
    def run(text, *flags, encoding="utf-8", refused=False):
        path = tmp_path / "mine.yaml"
        path.write_bytes(text.encode(encoding))
        arguments = ("predict", samples / "resnet50.onnx", "--batch", 8, "--on", path, *flags)
        return (
            graphcost.refusal(*arguments)
            if refused
            else graphcost.json(*arguments)["predictions"][0]
        )

    return run


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("0.9 TB/s", "900GB/s"),
        ("20 TFLOPS", "20000 GFLOPS"),
        ("1.5 GHz", "1500 MHz"),
        ("kind: gpu", "kind: GPU"),
        ("\n", "\r\n"),
        ("version", "\ufeffversion"),
    ],
)
def test_other_spellings_give_the_same_prediction(predict, old, new):
    assert predict(CARD.replace(old, new)) == predict(CARD)


def test_utf16_is_read(predict):
    assert predict(CARD, encoding="utf-16") == predict(CARD)


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("bandwidth", "bandwith", 10, "did you mean 'bandwidth'"),
        ("0.9 TB/s", "900 GB", 10, "900 GB"),
        ("0.9 TB/s", "900", 10, "900"),
        ("20 TFLOPS", "20 GHz", 8, "20 GHz"),
        ("24 GiB", "24", 9, "too small"),
        ("fp32", "fp64", 8, "fp64"),
        ("units: 80", "units: -80", 5, "-80"),
        ("units: 80", "units: 80.5", 5, "whole number"),
        ("units: 80", "units: 80\n    boost_clock: 1 GHz", 6, "too small"),
        ("units: 80", "units: 80\n    efficiency_cores: 8", 3, "`efficiency_speed`"),
        ("units: 80", "units: 8\n    efficiency_cores: 8\n    efficiency_speed: 40%", 3, "fewer"),
        ("kind: gpu", "kind: npu", 4, "npu"),
        ("    units: 80\n", "", 3, "`units`"),
        ("kind: gpu", "like: t5", 4, "unknown device 't5'"),
        ("memory: 24 GiB", "units: 4", 9, "repeated"),
        ("version: 1", "version: 99", 1, "99"),
    ],
)
def test_a_mistake_is_refused_with_its_line(predict, old, new, line, cause):
    message = predict(CARD.replace(old, new), refused=True)
    assert f"mine.yaml:{line}:" in message
    assert cause in message


def test_a_sheet_alone_is_uncalibrated_and_an_architecture_transfers(predict):
    assert predict(CARD)["evidence"] == "uncalibrated"
    assert predict(CARD + "    architecture: ampere\n")["evidence"] == "transferred"


def test_a_device_like_another_borrows_its_calibration(graphcost, samples, predict):
    flags = ("--runtime", "torch-eager")
    t4 = graphcost.json("predict", samples / "resnet50.onnx", "--batch", 8, "--on", "t4", *flags)[
        "predictions"
    ][0]
    twin = predict("devices: {twin: {like: t4, host_clock: 2500 MHz}}", *flags)  # g4dn's host
    assert twin["latency_ms"] == t4["latency_ms"]
    assert (t4["evidence"], twin["evidence"]) == ("calibrated", "transferred")
    assert (
        predict("devices: {twin: {like: t4, power: 200 W}}", *flags)["latency_ms"]
        < t4["latency_ms"]
    )


@pytest.mark.parametrize("price", ["$0.36/h", "0.36", "262.8 USD/month"])
def test_a_price_can_be_overridden(predict, price):
    found = predict(f"instances:\n  g4dn.xlarge:\n    price: {price}\n")
    assert found["device"] == "t4"
    assert found["usd_per_million_requests"] == pytest.approx(
        found["latency_ms"] * 0.36 / 3.6, rel=1e-3
    )


@pytest.mark.parametrize("names", ["t4,{}", "{},t4", "common,{}"])
def test_a_file_holds_for_every_name_beside_it(graphcost, samples, tmp_path, names):
    (tmp_path / "mine.yaml").write_text("instances:\n  cheap: {device: t4, price: 0.01}\n")
    on = names.format(tmp_path / "mine.yaml")
    lines = graphcost.json("predict", samples / "resnet50.onnx", "--on", on)["predictions"]
    assert (lines[0]["instance"], lines[0]["usd_per_hour"]) == ("cheap", 0.01)
    usual = graphcost.json("predict", samples / "resnet50.onnx")["predictions"]
    assert len(lines) == 1 + (len(usual) if "common" in names else 0)


def test_a_file_may_hold_a_runtime_alone_but_not_nothing(predict):
    runtime = "runtimes:\n  slow:\n    gpu: {precisions: [fp32], call: 10 ms}\n"
    assert predict(runtime, "--on", "t4", "--runtime", "slow")["latency_ms"] > 53 * 10
    assert "names no device" in predict("version: 1\ndevices:\n", "--on", "t4", refused=True)


def test_a_new_runtime_is_data(predict):
    runtime = "runtimes:\n  slow:\n    gpu: {precisions: [fp32], call: 10 ms}\n"
    found = predict(CARD + runtime, "--runtime", "slow")
    assert found["latency_ms"] > 53 * 10  # ResNet-50 has 53 convolutions


def test_a_calibration_for_a_misspelt_runtime_is_refused(predict):
    text = "calibrations:\n  t4:\n    tensorrtt:\n      factors: {host: 2}\n"
    assert "mine.yaml:3:" in predict(text, refused=True)
