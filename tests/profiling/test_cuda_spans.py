"""The CUDA paths, which need a GPU."""

import pytest

import graphcost as gc

torch = pytest.importorskip("torch")
pytestmark = [
    pytest.mark.gpu,
    pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a CUDA device"),
]
MIB = 1 << 20


def allocate(mebibytes):
    return torch.empty(mebibytes * MIB, dtype=torch.uint8, device="cuda")


def test_peaks_are_the_allocators_and_nest():
    torch.cuda.empty_cache()
    with gc.profile_context("outer", device="cuda") as outer:
        allocate(64)
        with gc.profile_context("inner") as inner:
            allocate(16)
    assert (outer.peak_increase_bytes, inner.peak_increase_bytes) == (64 * MIB, 16 * MIB)
    assert inner.device == f"cuda:{torch.cuda.current_device()}"


def test_training():
    model = torch.nn.Linear(1024, 1024).cuda()
    found = gc.profile_model_training(model, [torch.ones(1024, 1024)], device="cuda")
    # The batch, the output and the weight's gradient.
    assert found["overall_summary"]["total_memory_allocated"] >= 3 * 4 * MIB


def test_kernels_and_memory_are_recorded(saved):
    gc.configure(on="t4")
    x = torch.ones(2048, 2048, device="cuda")
    x.mm(x)
    with gc.profile_span(ensure_profile=True):
        x.mm(x)
    run = saved()
    profile = run["spans"]["step"]["profiles"][0]
    [row] = [row for row in profile["operators"] if row["name"] == "aten::mm"]
    assert row["macs"] == 2048**3 and row["predicted_ms"] > 0
    assert all(kernel["device"].startswith("cuda") for kernel in profile["kernels"])
    assert row["device_ms"] == pytest.approx(sum(k["measured_ms"] for k in profile["kernels"]))
    assert max(m["peak_bytes"] for m in run["memory"] if m["device"] != "cpu") >= 2 * x.nbytes
