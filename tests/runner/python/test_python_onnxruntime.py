"""The Python back end with ONNX Runtime: on the CPU, on a mock of a GPU, and on a real one."""

import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import graphcost as package

onnx = pytest.importorskip("onnx")
ort = pytest.importorskip("onnxruntime")
helper, FLOAT = onnx.helper, onnx.TensorProto.FLOAT

PYTHON = "--backend", "python", "--python", sys.executable
MOCK = Path(__file__).with_name("mock_gpu")


def model_of(nodes, inputs, outputs, weights=()):
    graph = helper.make_graph(nodes, "small", inputs, outputs, weights)
    return helper.make_model(graph, ir_version=10, opset_imports=[helper.make_opsetid("", 21)])


def convolution():
    weight = onnx.numpy_helper.from_array(np.ones((16, 16, 3, 3), np.float32), "w")
    nodes = [
        helper.make_node("Conv", ["x", "w"], ["c"], "conv"),
        helper.make_node("Relu", ["c"], ["r"], "relu"),
        helper.make_node("Neg", ["r"], ["y"], "neg"),
    ]
    x = helper.make_tensor_value_info("x", FLOAT, ["batch", 16, 10, 10])
    return model_of(nodes, [x], [helper.make_tensor_value_info("y", FLOAT, None)], [weight])


@pytest.fixture
def small(tmp_path):
    onnx.save(convolution(), tmp_path / "small.onnx")
    return tmp_path / "small.onnx"


def test_a_model_in_memory_is_measured_by_kernel():
    found = package.measure(
        convolution(), batch=2, backend="python", by="op", runs=3, warmup=1, on="epyc-7763"
    )
    (only,) = found.measurements
    assert only["runtime_version"] == f"ONNX Runtime {ort.__version__}"
    assert sum(kernel["macs"] for kernel in only["kernels"]) == 2 * 16 * 8 * 8 * 16 * 9
    assert sum(row["measured_ms"] for row in only["rows"]) == pytest.approx(found.measured_ms, 1e-4)
    assert "The model ran on synthetic weights." in found.notes
    assert (found["model"], "/proc/" in str(found)) == ("small", False)


@pytest.mark.parametrize("kind", [onnx.TensorProto.BFLOAT16, onnx.TensorProto.STRING])
def test_types_that_are_no_numpy_numbers(measure, tmp_path, kind):
    x, y = (helper.make_tensor_value_info(name, kind, [2, 3]) for name in "xy")
    onnx.save(model_of([helper.make_node("Identity", ["x"], ["y"])], [x], [y]), tmp_path / "m.onnx")
    assert measure(tmp_path / "m.onnx", *PYTHON)["runs"] == 3


def test_calibrate_writes_a_device_file_that_predicts(small, tmp_path):
    out = tmp_path / "mine.yaml"
    found = package.calibrate(out=out, backend="python", seconds=3, threads=1, on="epyc-7763")
    assert found["calibrations"][0]["runtime_version"] == f"ONNX Runtime {ort.__version__}"
    assert out.read_text().count(ort.__version__) == 1
    assert package.predict(small, on=out).latency_ms > 0


def test_the_working_directory_is_not_imported_from(measure, small):
    for name in "onnxruntime", "graphcost", "numpy":
        small.with_name(f"{name}.py").write_text("raise SystemExit('imported')")
    assert measure(small, *PYTHON, cwd=small.parent)["runs"] == 3


def test_an_interpreter_without_the_framework_gets_the_pip_line(graphcost, small, tmp_path):
    bare = tmp_path / "python"
    bare.write_text(f'#!/bin/sh\nexec {sys.executable} -S "$@"\n')
    bare.chmod(0o755)
    env = os.environ | {"GRAPHCOST_PYTHON": str(bare)}
    message = graphcost.refusal("measure", small, "--backend", "python", env=env)
    assert "cannot import onnxruntime" in message
    assert message.splitlines()[-1].strip() == "pip install onnxruntime"


def test_a_runtime_of_the_users_names_its_back_end(measure, graphcost, small, tmp_path):
    path = tmp_path / "mine.yaml"
    text = (
        "devices: {box: {like: epyc-7763}}\n"
        "runtimes: {mine: {cpu: {precisions: [fp32], measured_by: [{program: %s}]}}}\n"
    )
    flags = "--runtime", "mine", "--on", path, "--python", sys.executable
    path.write_text(text % "python, engine: onnxruntime, runs: [onnx]")
    assert measure(small, *flags)["runtime"] == "mine"
    path.write_text(text % '"a b"')
    assert "program: expected up to 40 small letters" in graphcost.refusal("measure", small, *flags)


@pytest.fixture(scope="module")
def driver(tmp_path_factory):
    folder = tmp_path_factory.mktemp("driver")
    command = "cc", "-shared", "-fPIC", MOCK / "driver.c", "-o", folder / "libcuda.so.1"
    subprocess.run(command, check=True)
    return folder


@pytest.fixture
def mock_gpu(driver, tmp_path):
    log = tmp_path / "log"
    env = {"LD_LIBRARY_PATH": str(driver), "PYTHONPATH": str(MOCK), "MOCK_LOG": str(log)}
    return os.environ | env, lambda: [json.loads(line) for line in log.read_text().splitlines()]


def test_on_a_mock_gpu_inputs_are_bound_and_fall_backs_reported(graphcost, small, mock_gpu):
    env, asked = mock_gpu
    flags = "--device=cuda", "--by=op", "--warmup=0", "--runs=3", "--python", sys.executable
    answer = graphcost.json("measure", small, *flags, env=env)
    (found,) = answer["measurements"]
    assert (found["processor"], found["device"], found["replay"]) == ("Tesla T4", "t4", False)
    assert found["peak_memory_bytes"] is None
    (note,) = [each for each in answer["notes"] if "fell back" in each]
    assert note.startswith("1 operator fell back to the host's CPU")
    assert note.endswith(": Relu (1).")
    # One copy, and then a wait after the run that finds the fall-backs and after each timed one.
    setup = [["copy", "cuda"], ["input", "cuda"], ["output", "cuda"]]
    assert asked()[1:8] == [*setup, *[["wait"]] * 4]
    times = {kernel["op"]: kernel["duration_ms"] for kernel in found["kernels"]}
    assert times["Conv"] / times["Neg"] == pytest.approx(1000, rel=1e-3)


def test_on_a_mock_gpu_tensorrt_gets_its_precision(measure, small, mock_gpu):
    env, asked = mock_gpu
    flags = "--device=cuda", "--runtime=tensorrt", "--precision=fp16", "--on", "t4", "--by=op"
    found = measure(small, *flags, *PYTHON, env=env)
    assert asked()[0][1] == [
        ["TensorrtExecutionProvider", {"trt_fp16_enable": "True"}],
        ["CUDAExecutionProvider", {}],
        ["CPUExecutionProvider", {}],
    ]
    assert "sees a TensorRT engine as one kernel" in found["notes"]


def test_a_provider_that_cannot_start_is_never_timed_as_the_cpu(graphcost, small, mock_gpu):
    env = mock_gpu[0] | {"MOCK_BROKEN": "1"}
    message = graphcost.refusal("measure", small, "--device=cuda", "--on=t4", *PYTHON, env=env)
    assert "cannot start its CUDAExecutionProvider" in message


@pytest.mark.gpu
@pytest.mark.parametrize(
    ("runtime", "provider"), [("onnxruntime", "CUDA"), ("tensorrt", "Tensorrt")]
)
def test_on_a_gpu(measure, samples, runtime, provider):
    if f"{provider}ExecutionProvider" not in ort.get_available_providers():
        pytest.skip("needs onnxruntime-gpu and a GPU")
    flags = "--device=cuda", f"--runtime={runtime}", "--on", "t4", "--batch=64", *PYTHON
    found = measure(samples / "resnet50.onnx", *flags, timeout=600)
    # No GPU does its 523 GFLOP in 0.2 ms, so the time was taken after the kernels ended.
    assert found["measured_ms"] > 0.2
    assert "Conv" not in found["notes"]
