"""Predictions for the samples against times that others measured, in milliseconds by batch.

The built-in fit has seen these times, so this shows that the model and its coefficients still agree
with each other and with hardware. docs/latency.md gives the error on times that it has not seen.
"""

import statistics

import pytest

# NVIDIA/DeepLearningExamples at 729963dd47e7, BSD-3-Clause:
# PyTorch/Classification/ConvNets/resnet50v1.5/README.md. Mixed precision ran channels-last.
RESNET_50_IN_EAGER_PYTORCH = {
    ("t4", "fp32"): {32: 76.19, 64: 149.53, 256: 616.87},
    ("t4", "amp-fp16"): {32: 28.37, 64: 54.94, 256: 213.69},
    ("v100-sxm2", "fp32"): {32: 28.39, 64: 53.33, 256: 203.01},
    ("v100-sxm2", "amp-fp16"): {32: 14.91, 64: 21.45, 256: 75.69},
}

# NVIDIA/TensorRT at 8.5.1 (T4) and v10.16, Apache-2.0: demo/BERT/README.md, at 128 tokens.
BERT_BASE_WITH_PLUGINS = {
    ("t4", "fp16"): {8: 8.3, 32: 33.69, 128: 131.77},
    ("t4", "int8"): {8: 4.57, 32: 18.18, 128: 69.33},
    ("a100-sxm-40", "fp16"): {8: 1.31, 32: 3.85, 128: 15.15},
    ("a100-sxm-40", "int8"): {8: 0.95, 32: 2.23, 128: 8.02},
    ("l4", "fp16"): {8: 3.69, 32: 13.97, 128: 68.61},
    ("l4", "int8"): {8: 1.91, 32: 6.18, 128: 29.9},
    ("l40s", "fp16"): {8: 1.25, 32: 3.93, 128: 17.13},
    ("l40s", "int8"): {8: 0.67, 32: 1.81, 128: 7.2},
}


# ELS-RD/kernl at 91e2cd92db44, Apache-2.0: experimental/benchmarks/data.csv, at 128 tokens.
BERT_BASE_IN_TENSORRT = {("rtx-3090", "fp16"): {1: 1.3, 8: 3.6, 32: 10.3}}
BERT_BASE_IN_ONNX_RUNTIME = {("rtx-3090", "fp16"): {1: 2.456, 8: 5.742, 32: 17.693}}

# mlcommons/cm4mlperf-results at 84d8b84c6d6e, Apache-2.0: single-stream latency.
RESNET_50_IN_ONNX_RUNTIME = {
    ("jetson-agx-orin", "fp32"): {1: 37.884},
    ("apple-m1-pro", "fp32"): {1: 34.914},
}

# ispcojp/ai_inference_device_benchmark at 4b85a7ab3943, Apache-2.0: results/.
MOBILENET_V2_IN_EAGER_PYTORCH = {("rpi5", "fp32"): {1: 107.574}, ("i9-10900x", "fp32"): {1: 9.835}}


def ratios(graphcost, model, published, *flags):
    """Predicted over measured, for each published time."""
    found = {}
    for (device, precision), times in published.items():
        target = ["--on", device, "--precision", precision, "--batch", ",".join(map(str, times))]
        layout = ["--channels-last"] * precision.startswith("amp")
        for row in graphcost.json("predict", model, *target, *layout, *flags)["predictions"]:
            found[device, precision, row["batch"]] = row["latency_ms"] / times[row["batch"]]
    assert len(found) == sum(map(len, published.values()))
    return found


CASES = {
    "gpu-convolutions": ("resnet50.onnx", "torch-eager", RESNET_50_IN_EAGER_PYTORCH),
    "gpu-plugins": ("bert_base.onnx", "tensorrt-plugins", BERT_BASE_WITH_PLUGINS),
    "gpu-tensorrt": ("bert_base.onnx", "tensorrt", BERT_BASE_IN_TENSORRT),
    "gpu-onnxruntime": ("bert_base.onnx", "onnxruntime", BERT_BASE_IN_ONNX_RUNTIME),
    "cpu-convolutions": ("resnet50.onnx", "onnxruntime", RESNET_50_IN_ONNX_RUNTIME),
    "cpu-depthwise": ("mobilenet_v2.pt2", "torch-eager", MOBILENET_V2_IN_EAGER_PYTORCH),
}


@pytest.mark.parametrize(("sample", "runtime", "published"), CASES.values(), ids=CASES)
def test_predictions_are_near_the_published_times(graphcost, samples, sample, runtime, published):
    length = ["--dim", "sequence=128"] * sample.startswith("bert")
    found = ratios(graphcost, samples / sample, published, "--runtime", runtime, *length)
    assert statistics.mean(abs(ratio - 1) for ratio in found.values()) < 0.15
    assert {case: ratio for case, ratio in found.items() if not 0.7 < ratio < 1.35} == {}
