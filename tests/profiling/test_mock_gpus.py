"""What spans and blocks ask of CUDA, with stand-ins for three GPUs. No GPU is involved."""

import os
import sys
from contextlib import contextmanager
from types import SimpleNamespace

import pytest

import graphcost as gc

torch = pytest.importorskip("torch")
profiler = torch.autograd.profiler
CPU, CUDA = profiler.ProfilerActivity.CPU, profiler.ProfilerActivity.CUDA


class Gpus:
    """As in CUDA, waiting for a GPU or allocating on it creates its context."""

    def __init__(self):
        self.current, self.capturing, self.pool = 0, False, (0, 0)
        self.contexts, self.waited_for, self.teardowns, self.log_levels = set(), set(), [], []
        self.bytes = [{"current": 0, "peak": 0} for _ in range(3)]

    def allocate(self, index, size):
        self.contexts.add(index)
        held = self.bytes[index]
        held["current"] += size
        held["peak"] = max(held.values())

    def reset(self, index):
        self.bytes[index]["peak"] = self.bytes[index]["current"]

    def synchronize(self, index=None):
        index = self.current if index is None else index
        self.contexts.add(index)
        self.waited_for.add(index)

    @contextmanager
    def device(self, index):
        before, self.current = self.current, index
        yield
        self.current = before

    def functions(self):
        return {
            "is_available": lambda: True,
            "is_initialized": lambda: bool(self.contexts),
            "device_count": lambda: 3,
            "current_device": lambda: self.current,
            "device": self.device,
            "synchronize": self.synchronize,
            "is_current_stream_capturing": lambda: self.capturing,
            "get_allocator_backend": lambda: "native",
            "memory_snapshot": lambda: [{"segment_pool_id": self.pool}],
            "memory_stats_as_nested_dict": lambda i: {"allocated_bytes": {"all": self.bytes[i]}},
            "reset_peak_memory_stats": lambda i: torch._C._cuda_resetPeakMemoryStats(i),
        }


@pytest.fixture
def gpus(monkeypatch):
    """PyTorch's own profiler runs, with Kineto asked for the CPU alone."""
    gpus = Gpus()
    for name, function in gpus.functions().items():
        monkeypatch.setattr(torch.cuda, name, function)
    has_context = gpus.contexts.__contains__
    monkeypatch.setattr(torch._C, "_cuda_hasPrimaryContext", has_context, raising=False)
    monkeypatch.setattr(torch._C, "_cuda_resetPeakMemoryStats", gpus.reset, raising=False)
    monkeypatch.setattr(torch.version, "cuda", "12.8")
    allowed = "profiler_allow_cudagraph_cupti_lazy_reinit_cuda12"  # PyTorch 2.6 never allows it
    monkeypatch.setattr(torch._utils_internal, allowed, lambda: True, raising=False)
    for name in ("TEARDOWN_CUPTI", "DISABLE_CUPTI_LAZY_REINIT", "KINETO_LOG_LEVEL"):
        monkeypatch.setenv(name, "")  # so that it is put back
        monkeypatch.delenv(name)
    real = SimpleNamespace(**vars(profiler))

    def prepare(config, *activities, **options):
        gpus.log_levels.append(os.environ.get("KINETO_LOG_LEVEL"))
        real._prepare_profiler(config, {CPU})

    def disable():
        gpus.teardowns.append(os.environ.get("TEARDOWN_CUPTI"))
        return real._disable_profiler()

    monkeypatch.setattr(profiler, "_supported_activities", lambda: {CPU, CUDA})
    monkeypatch.setattr(profiler, "_prepare_profiler", prepare)
    monkeypatch.setattr(profiler, "_enable_profiler", lambda c, _: real._enable_profiler(c, {CPU}))
    monkeypatch.setattr(profiler, "_disable_profiler", disable)
    gc.configure(on="xeon-8488c")
    return gpus


def steps(count, **options):
    for _ in range(count):
        gc.profile_span(**options).stop()


def test_a_profile_detaches_cupti_and_is_silent(gpus, logged):
    gpus.allocate(0, 100)
    steps(3)
    assert (gpus.teardowns, gpus.log_levels, logged()) == (["1"], ["6"], [])
    assert "KINETO_LOG_LEVEL" not in os.environ


def test_a_job_without_a_gpu_keeps_its_environment(gpus):
    steps(3)
    assert (gpus.teardowns, gpus.contexts) == ([None], set())


@pytest.mark.parametrize("graphs", ["inductor", "captured", None])
@pytest.mark.parametrize("cuda", ["11.8", "12.4", "12.6", "12.10"])
def test_cuda_graphs_forbid_teardown_before_12_6(graphs, cuda, gpus, logged, monkeypatch):
    monkeypatch.setattr(torch.version, "cuda", cuda)
    inductor = SimpleNamespace(triton=SimpleNamespace(cudagraphs=graphs == "inductor"))
    monkeypatch.setitem(sys.modules, "torch._inductor.config", inductor)
    gpus.pool = (0, 1) if graphs == "captured" else (0, 0)
    gpus.allocate(0, 100)
    steps(3)
    steps(1, ensure_profile=True)
    guarded = bool(graphs) and cuda in ("11.8", "12.4")
    assert gpus.teardowns == (["0"] if guarded else ["1", "1"])
    assert (len(logged()), "DISABLE_CUPTI_LAZY_REINIT" in os.environ) == (guarded, guarded)


def test_the_users_own_variables_stand(gpus, monkeypatch):
    monkeypatch.setenv("TEARDOWN_CUPTI", "0")
    monkeypatch.setenv("KINETO_LOG_LEVEL", "4")
    gpus.allocate(0, 100)
    steps(1, ensure_profile=True)
    assert (gpus.teardowns, gpus.log_levels) == (["0"], ["4"])


def test_no_teardown_runs_into_the_jobs_own_profile(gpus):
    gpus.allocate(0, 100)
    with gc.profile_span(ensure_profile=True), profiler.profile():
        pass
    steps(1, ensure_profile=True)
    assert gpus.teardowns == ["0", "0", "1"]


def test_no_profile_begins_while_a_graph_is_captured(gpus):
    gpus.allocate(0, 100)
    gpus.capturing = True
    steps(1, ensure_profile=True)
    assert (gpus.teardowns, gpus.waited_for) == ([], set())


def test_spans_watch_the_gpus_in_use_and_no_other(gpus, saved):
    gpus.allocate(1, 100)
    gpus.allocate(2, 200)
    steps(1, ensure_profile=True)
    gc.configure()
    peaks = {memory["device"]: memory["peak_bytes"] for memory in saved()["memory"]}
    assert (peaks.keys(), peaks["cuda:1"], peaks["cuda:2"]) == (
        {"cpu", "cuda:1", "cuda:2"},
        100,
        200,
    )
    assert (gpus.waited_for, gpus.contexts, gpus.current) == ({1, 2}, {1, 2}, 0)


def test_blocks_measure_the_gpus_in_use_and_no_other(gpus):
    with gc.profile_context() as on_cpu:
        pass
    with gc.profile_context() as first:
        gpus.allocate(1, 100)
    with gc.profile_context() as both, gc.profile_context(device="cuda:0") as idle:
        gpus.allocate(1, 30)
        gpus.allocate(1, -30)
        with gc.profile_context(device=2) as inner:
            gpus.allocate(2, 500)
    found = [(block.device, block.peak_increase_bytes) for block in (first, both, idle, inner)]
    assert found == [("cuda:1", 100), ("cuda:1,cuda:2", 530), ("cuda:0", 0), ("cuda:2", 500)]
    assert (on_cpu.device, gpus.contexts) == ("cpu", {1, 2})


def test_the_jobs_own_reset_loses_no_peak(gpus):
    gpus.allocate(1, 100)
    with gc.profile_context() as block:
        gpus.allocate(1, 900)
        gpus.allocate(1, -900)
        torch.cuda.reset_peak_memory_stats(1)
    assert block.peak_increase_bytes == 900


@pytest.mark.parametrize(
    ("indices", "name", "known"),
    [({1, 2}, "Tesla T4", "t4"), ({0, 1}, "NVIDIA L4 with Tesla T4", None)],
)
def test_the_prediction_is_for_the_gpus_that_ran_kernels(indices, name, known, monkeypatch):
    from graphcost._profiling import pytorch_tracer, trace

    t4 = SimpleNamespace(name="Tesla T4", multi_processor_count=40, total_memory=15 << 30)
    l4 = SimpleNamespace(name="NVIDIA L4", multi_processor_count=58, total_memory=22 << 30)
    monkeypatch.setattr(torch.cuda, "get_device_properties", [l4, t4, t4].__getitem__)
    named = trace.Trace(threads=1)
    pytorch_tracer._name_gpus(named, indices)
    assert (named.gpu, named.gpu_id) == (name, known)
