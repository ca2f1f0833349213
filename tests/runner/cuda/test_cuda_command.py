"""`graphcost measure --device cuda`, with a GPU and without one."""

import os
import shutil
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def back_end(graphcost):
    if not Path(graphcost).with_name("graphcost-cuda").exists():
        pytest.skip("the CUDA back end was not built")


def test_without_a_gpu_it_says_what_to_do(graphcost, samples):
    hidden = {**os.environ, "CUDA_VISIBLE_DEVICES": ""}
    said = graphcost.refusal("measure", samples / "resnet50.onnx", "--device", "cuda", env=hidden)
    assert "use --host to measure on a machine with a GPU" in said


@pytest.mark.gpu
@pytest.mark.skipif(not shutil.which("nvidia-smi"), reason="needs an NVIDIA GPU")
def test_a_larger_batch_takes_longer(graphcost, samples):
    def measured_ms(batch):
        flags = ("--device", "cuda", "--backend", "cuda", "--precision", "fp16", "--batch", batch)
        result = graphcost.json("measure", samples / "resnet50.onnx", *flags)
        return result["measurements"][0]["measured_ms"]

    # 64 images are 523 GFLOP, and no GPU does 5 PFLOPS in FP16.
    assert measured_ms(64) > max(measured_ms(1), 0.1)
