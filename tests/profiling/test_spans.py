"""Timing, metadata and sampling, with no framework."""

import math
import random
import threading
import tracemalloc

import pytest

import graphcost as gc
from graphcost._profiling import capture, sampler
from graphcost._profiling.series import Series


@pytest.fixture(autouse=True)
def no_framework(monkeypatch):
    monkeypatch.setattr(capture, "imported_framework", lambda: None)


def test_a_job_needs_no_configuration_and_imports_no_framework(job, saved):
    job("""
        import sys, graphcost
        from graphcost.profilers.pytorch import profile_span
        with graphcost.profile_span():
            with graphcost.profile_context("block"):
                pass
        assert not {"torch", "tensorflow", "numpy", "opentelemetry", "http"} & set(sys.modules)
    """)
    run = saved()
    assert run["finished"]
    assert {name: span["count"] for name, span in run["spans"].items()} == {"step": 1, "block": 1}


def test_both_forms_are_timed_once(clock, saved, store):
    gc.configure(api_key="hunter2", workload_name="job")
    with gc.profile_span() as span:
        clock(10)
        span.stop()
        clock(5)
    other = gc.profile_span()
    clock(30)
    other.stop()
    other.stop()
    run = saved("job")
    step = run["spans"]["step"]
    assert (span.duration_s, other.duration_s) == (0.01, 0.03)
    assert [step[key] for key in ("count", "total_ms", "min_ms", "max_ms")] == [2, 40, 10, 30]
    assert b"hunter2" not in store.read_bytes()


def test_an_exception_passes_through_and_is_counted(saved):
    error = KeyError("mine")
    with pytest.raises(KeyError) as caught, gc.profile_span():
        raise error
    step = saved()["spans"]["step"]
    assert caught.value is error
    assert (step["errors"], step["metadata"]) == (1, {"error": "KeyError"})


def test_any_metadata_is_accepted(saved):
    numpy = pytest.importorskip("numpy")

    class Unprintable:
        def __str__(self):
            raise RuntimeError

    given = [1, 2.5, True, None, "é", math.nan, 2**70, "a\0\udc80", Unprintable(), "x" * 10**6]
    given += [numpy.float32(0.5), numpy.int64(3)]
    with gc.profile_span() as span:
        for index, value in enumerate(given):
            span.add_metadata(index, value)
    assert list(saved()["spans"]["step"]["metadata"].values()) == [
        *(1, 2.5, True, None, "é", "nan", str(2**70), "a??", "<Unprintable>", "x" * 256, 0.5, 3)
    ]


def test_a_long_run_keeps_its_totals_and_its_spike(clock, saved):
    rng = random.Random(1)
    durations = [round(rng.lognormvariate(2, 0.5), 3) for _ in range(20_000)]
    durations[12_345] = 5000
    for index, duration in enumerate(durations):
        with gc.profile_span() as span:
            span.add_metadata("index", index)
            clock(duration)
    step = saved()["spans"]["step"]
    ordered = sorted(durations)
    assert step["total_ms"] == pytest.approx(sum(durations))
    assert step["median_ms"] == pytest.approx(ordered[9_999], rel=0.011)
    assert step["p95_ms"] == pytest.approx(ordered[18_999], rel=0.011)
    assert len(step["timeline"]) <= 512
    assert sum(point[1] for point in step["timeline"]) == 20_000
    assert max(point[4] for point in step["timeline"]) == 5000 * 10**6
    assert step["slowest"][0] == {
        "step": 12_346,
        "duration_ms": 5000,
        "metadata": {"index": 12_345},
    }


def test_memory_stays_bounded_with_ever_new_names_and_keys(clock, logged, monkeypatch):
    def run(indices):
        for index in indices:
            with gc.profile_span(f"request {index}") as span:
                span.add_metadata(f"key {index}", index)
                clock(1000)
        return tracemalloc.get_traced_memory()[0]

    monkeypatch.setattr("graphcost._profiling.recorder.Recorder._keep_saving", lambda self: None)
    tracemalloc.start()
    try:
        early, late = run(range(1024)), run(range(1024, 4096))
    finally:
        tracemalloc.stop()
    assert late - early < 100_000
    assert len(logged()) == 1


def test_threads_lose_no_span(saved):
    def serve():
        for _ in range(2000):
            gc.profile_span().stop()

    threads = [threading.Thread(target=serve) for _ in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert saved()["spans"]["step"]["count"] == 8000


def simulate(names, step_ms, cost_ms, seconds, idle_ms=0):
    """The profiles of each name, and their cost as a share of the spans' time."""
    chooser, now = sampler.Sampler(0), 0
    profiles = {Series(name): 0 for name in names}
    while now < seconds * 10**9:
        for series in profiles:
            if now >= series.due_ns and chooser.admits(series, now):
                now += cost_ms * 10**6
                chooser.charge(series, cost_ms * 10**6, now)
                profiles[series] += 1
            series.count, series.last_ns = series.count + 1, step_ms * 10**6
            chooser.busy_ns += series.last_ns
            now += (step_ms + idle_ms) * 10**6
    return list(profiles.values()), sum(profiles.values()) * cost_ms * 10**6 / chooser.busy_ns


@pytest.mark.parametrize(
    ("names", "step_ms", "cost_ms", "idle_ms"),
    [("a", 10, 100, 0), ("abc", 100, 300, 0), ("a", 10, 50, 190), ("a", 3000, 1000, 0)],
)
def test_sampling_keeps_to_its_share_and_gives_each_name_turns(names, step_ms, cost_ms, idle_ms):
    profiles, share = simulate(names, step_ms, cost_ms, 3600, idle_ms)
    assert share < 0.003
    assert min(profiles) >= 4


def test_a_slow_warm_up_delays_the_first_profile_by_one_span():
    chooser, series, now = sampler.Sampler(0), Series("step"), 100 * 10**9
    series.count, series.last_ns = 1, now
    assert not chooser.admits(series, now)
    series.count, series.last_ns = 2, 1000
    assert series.due_ns <= now and chooser.admits(series, now + 1000)


def test_a_short_job_gets_one_profile_and_very_long_spans_get_none():
    assert simulate("a", 10, 100, 1)[0] == [1]
    assert simulate("a", 60_000, 100, 10**6)[0] == [0]
