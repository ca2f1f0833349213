"""The package's writers replace an earlier report, and no model."""

import shutil

import pytest

import graphcost as package


def layer_report(_):
    nn = pytest.importorskip("torch").nn
    return package.profile_model(nn.ReLU(), (1,), warmup=0, runs=1, on="rpi5").to_csv


def analysis(samples):
    return package.analyze(samples / "resnet50.onnx").save


def memory_results(_):
    return package.MemoryProfiler("cpu").save_results


@pytest.mark.parametrize("writer", [analysis, layer_report, memory_results])
def test_a_model_is_not_replaced(samples, tmp_path, writer):
    write, model = writer(samples), tmp_path / "model.pt2"
    shutil.copy(samples / "mobilenet_v2.pt2", model)
    with pytest.raises(package.Error, match="is not replaced"):
        write(model)
    assert model.read_bytes() == (samples / "mobilenet_v2.pt2").read_bytes()
    (tmp_path / "report.csv").write_text("name,latency_ms\nearlier,1\n")
    write(tmp_path / "report.csv")
    assert "earlier" not in (tmp_path / "report.csv").read_text()
