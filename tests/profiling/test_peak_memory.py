"""Memory of blocks on the CPU. Sizes are those that the tests allocate."""

import asyncio
import copy
import inspect
import mmap
import pickle
import threading
import time

import pytest

import graphcost as gc
from graphcost._profiling import memory, meters

MB = 10**6


def touch(megabytes):
    return b"x" * (megabytes * MB)


def about(megabytes):
    return pytest.approx(megabytes * MB, abs=2 * MB + 0.05 * megabytes * MB)


@pytest.fixture
def profiler():
    with gc.MemoryProfiler(device="cpu") as made:
        yield made


def test_a_brief_peak_below_an_earlier_one(profiler):
    touch(200)
    with profiler.context("brief") as result, mmap.mmap(-1, 50 * MB) as pages:
        for _ in range(50):  # mapped, since malloc may keep what is freed
            pages.write(touch(1))
    assert (result.name, result.peak_increase_bytes) == ("brief", about(50))
    assert result.end_bytes - result.start_bytes == about(0)
    assert result.duration_s > 0


def test_memory_that_malloc_would_reuse_counts_each_time(profiler):
    peaks = [profiler.profile(lambda: len(touch(10))).peak_increase_bytes for _ in range(5)]
    assert peaks == [about(10)] * 5


def test_a_nested_block_keeps_the_peak_around_it(profiler):
    with profiler.context("outer") as outer:
        touch(100)
        with gc.profile_context("inner", device="cpu") as inner:
            touch(20)
    with profiler.context("outer") as around:
        held = touch(30)
        with profiler.context("inner"):
            touch(40)
        with profiler.context("empty") as empty:
            del held
    assert (outer.peak_increase_bytes, inner.peak_increase_bytes) == (about(100), about(20))
    assert (around.peak_increase_bytes, empty.peak_increase_bytes) == (about(70), about(0))


def test_a_block_on_another_thread_keeps_it_too(profiler):
    with profiler.context() as outer:
        touch(60)
        thread = threading.Thread(target=profiler.profile, args=[int])
        thread.start()
        thread.join()
    assert outer.peak_increase_bytes == about(60)


def test_a_peak_that_cannot_be_reset_is_unknown(profiler, monkeypatch, logged):
    def refuse(meter):
        raise PermissionError("read-only /proc")

    profiler.profile(lambda: len(touch(80)))
    monkeypatch.setattr(meters.CpuMeter, "reset", refuse)
    peaks = [profiler.profile(lambda n: len(touch(n)), n).peak_increase_bytes for n in (40, 120)]
    assert peaks == [None, about(120)]
    assert profiler.get_summary()["total_memory_allocated"] is None
    assert len(logged()) == 1


def test_functions_run_once_and_keep_their_kind(store):
    calls = []

    @gc.profile_function
    def plain(x, *, y):
        """Adds."""
        calls.append(x)
        return x + y

    @gc.profile_function(name="waits", device="cpu")
    async def coroutine():
        await asyncio.sleep(0)
        return len(touch(40))

    @gc.profile_function(device="cpu")
    def generator():
        yield 1
        yield len(touch(60))

    assert (plain(1, y=2), calls, plain.__doc__) == (3, [1], "Adds.")
    assert inspect.iscoroutinefunction(coroutine)
    assert (asyncio.run(coroutine()), list(generator())) == (40 * MB, [1, 60 * MB])
    assert [result.name for result in gc.get_profile_results()] == ["plain", "waits", "generator"]
    assert [r.peak_increase_bytes for r in gc.get_profile_results(limit=2)] == [
        about(40),
        about(60),
    ]
    assert gc.get_profile_results(limit=0) == []
    gc.clear_results()
    assert (gc.get_profile_results(), gc.get_summary()["calls"]) == ([], 0)
    assert gc.flush() and not store.exists()


def test_an_exception_passes_through_with_the_peak_kept(profiler):
    error = StopIteration()
    with pytest.raises(StopIteration) as caught, profiler.context("fails"):
        touch(40)
        raise error
    assert caught.value is error
    assert [(r.error, r.peak_increase_bytes) for r in profiler.results] == [
        ("StopIteration", about(40))
    ]


def test_profile_gives_the_value_and_does_not_keep_it(profiler):
    assert profiler.profile(dict, fn=1, name=2).value == {"fn": 1, "name": 2}
    assert profiler.results[0].value is None


def test_results_are_bounded_and_the_summary_counts_all(monkeypatch):
    monkeypatch.setattr(memory, "MOST_RESULTS", 5)
    monkeypatch.setattr(memory, "MOST_NAMES", 3)
    gc.set_global_profiler(gc.GPUMemoryProfiler("cpu"))
    for index in range(8):
        with gc.profile_context(str(index)):
            pass
    assert [result.name for result in gc.get_global_profiler().results] == list("34567")
    calls = {name: totals["calls"] for name, totals in gc.get_summary()["by_name"].items()}
    assert calls == {"0": 1, "1": 1, "2": 1, "(other)": 5}


def test_monitoring():
    gc.start_monitoring(interval=0.005, device="cpu")
    held = touch(60)
    while gc.get_summary()["monitoring"]["samples"] < 3:
        time.sleep(0.005)
    gc.stop_monitoring()
    seen = gc.get_summary()["monitoring"]
    assert (seen["active"], seen["max_bytes"] - seen["min_bytes"]) == (False, about(len(held) / MB))


def test_saving_and_loading(profiler, tmp_path):
    path = tmp_path / "results.json"
    result = profiler.profile(touch, 1)
    profiler.save_results(path)
    loaded = gc.MemoryProfiler().load_results(path)
    summary = profiler.get_summary() | {"memory_change_from_baseline": about(0)}
    assert (loaded["summary"], loaded["results"]) == (summary, [result.to_dict()])
    path.write_text(path.read_text(), encoding="utf-16")
    assert profiler.load_results(path) == loaded
    for text, cause in [
        ("{", "not JSON"),
        ("[]", "not written"),
        ('{"version":2,"results":0}', "2"),
    ]:
        path.write_text(text)
        with pytest.raises(ValueError, match=cause):
            profiler.load_results(path)


def test_blocks_are_spans_of_a_configured_run(profiler, saved):
    gc.configure(workload_name="job")
    profiler.profile(touch, 40)
    assert saved()["spans"]["touch"]["peak_increase_bytes"] == about(40)


def test_bad_arguments_are_named():
    with pytest.raises(ValueError, match="'tpu'"):
        gc.MemoryProfiler(device="tpu")
    with pytest.raises(ValueError, match="interval"):
        gc.start_monitoring(interval=0)


def test_a_wrapped_module(profiler):
    torch = pytest.importorskip("torch")
    layer = torch.nn.Linear(1, 1000).eval()
    wrapped = profiler.wrap_module(layer, name="layer")
    x = torch.ones(10_000, 1)
    assert torch.equal(layer(x), wrapped(x))
    assert profiler.get_summary()["by_name"]["layer"]["peak_increase_bytes"] == about(40)
    assert (wrapped.out_features, wrapped.training) == (1000, False)
    profiler.start_monitoring()
    for twin in (copy.deepcopy(wrapped), pickle.loads(pickle.dumps(wrapped))):
        assert torch.equal(twin(x[:1]), layer(x[:1]))
    with pytest.raises(ValueError, match="cuda:99"):
        gc.MemoryProfiler(device="cuda:99")


def test_tracked_tensors_are_those_left_alive():
    torch = pytest.importorskip("torch")
    with gc.MemoryProfiler("cpu", track_tensors=True).context() as result:
        kept = [torch.ones(3, 5) + 1 for _ in range(2)]
    assert result.tensors == [
        {"dtype": "float32", "shape": [3, 5], "count": len(kept), "bytes": 120}
    ]


def test_training_leaves_the_model_alone_unless_given_an_optimizer():
    torch = pytest.importorskip("torch")
    nn = torch.nn
    model = nn.Sequential(nn.Linear(2, 500), nn.BatchNorm1d(500), nn.Dropout(), nn.Linear(500, 1))
    batches = [(torch.randn(5000, 2), torch.randn(5000, 1))] * 2
    before, rng = copy.deepcopy(model.eval().state_dict()), torch.get_rng_state()
    found = gc.profile_model_training(model, batches, epochs=2, device="cpu")
    peaks = [batch["peak_increase_bytes"] for batch in found["batch_results"]]
    assert len(peaks) == 4 and min(peaks) > 30 * MB  # three activations of 10 MB are kept
    assert [epoch["calls"] for epoch in found["epoch_summaries"]] == [2, 2]
    assert found["overall_summary"]["total_memory_allocated"] == sum(peaks)
    assert all(torch.equal(value, before[key]) for key, value in model.state_dict().items())
    assert not model.training and model[0].weight.grad is None
    assert torch.equal(rng, torch.get_rng_state())

    optimizer = torch.optim.SGD(model.parameters(), 0.1)
    gc.profile_model_training(model, batches[:1], loss_fn=nn.MSELoss(), optimizer=optimizer)
    assert not torch.equal(model[0].weight, before["0.weight"])


def test_the_names_of_gpumemprofs_own_class():
    profiler = gc.GPUMemoryProfiler("cpu")
    with profiler.profile_context("epoch") as epoch:
        assert profiler.profile_function(touch, 40).function_name == "touch"
    assert profiler.get_summary()["peak_memory_usage"] == epoch.peak_bytes
    profiler.clear_results()
    assert profiler.results == []


def test_gpumemprofs_change_from_baseline(profiler):
    with mmap.mmap(-1, 40 * MB) as pages:
        for _ in range(40):
            pages.write(touch(1))
        assert profiler.get_summary()["memory_change_from_baseline"] == about(40)
        profiler.clear_results()
    assert profiler.get_summary()["memory_change_from_baseline"] == pytest.approx(-40 * MB, rel=0.1)


def test_gpumemprofs_method_decorates_a_function_that_it_cannot_call(profiler):
    @profiler.profile_function
    def double(x):
        return 2 * x

    assert (profiler.results, double(4)) == ([], 8)
    assert profiler.profile_function(lambda x=3: x).value == 3
    assert [result.name for result in profiler.results] == ["double", "<lambda>"]


def test_a_run_does_not_take_an_earlier_runs_peak(job, saved):
    job("""
        import graphcost
        graphcost.configure(workload_name="large")
        with graphcost.profile_span():
            len(b"x" * (200 << 20))
        graphcost.configure(workload_name="small")
        graphcost.profile_span().stop()
    """)
    assert saved("small")["peak_bytes"] < 100 << 20 < 200 << 20 < saved("large")["peak_bytes"]


def test_an_asynchronous_generator_is_measured_until_it_finishes():
    @gc.profile_function(device="cpu")
    async def tokens():
        yield 1
        try:
            yield len(b"x" * (64 << 20))
        except KeyError:
            yield "caught"

    async def read():
        stream = tokens()
        first = [await anext(stream), await anext(stream), await stream.athrow(KeyError())]
        return first + [item async for item in stream]

    assert asyncio.run(read()) == [1, 64 << 20, "caught"]
    assert gc.get_profile_results()[-1].peak_increase_bytes > 60 << 20


def test_saving_results_again_keeps_the_file_private(tmp_path):
    path = tmp_path / "results.json"
    path.touch(0o600)
    gc.MemoryProfiler("cpu").save_results(path)
    assert path.stat().st_mode & 0o777 == 0o600
