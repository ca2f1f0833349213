"""@accelerate and remote_profile()."""

import copy
import io
import time
from types import SimpleNamespace

import pytest

import graphcost as package

torch = pytest.importorskip("torch")
nn = torch.nn


def mlp(width=256):
    return nn.Sequential(nn.Linear(64, width), nn.ReLU(), nn.Linear(width, 64))


def quietly(**options):
    return package.remote_profile(print_results_to=None, **options)


def test_the_usual_result_and_a_table(capsys):
    model, x = mlp(), torch.randn(2, 64)
    serve = package.accelerate(lambda x, scale: {"y": model(x) * scale, "label": "done"})
    usual = serve(x, scale=2)
    assert usual["y"].requires_grad
    with package.remote_profile():
        found = serve(x, scale=2)
    assert torch.equal(found["y"], usual["y"])
    assert (type(found["y"]), found["label"]) == (torch.Tensor, "done")
    table = capsys.readouterr().out
    for text in "Instance", "Processor", "Backend Time", "Total Time", "$/MReq", "Tesla T4":
        assert text in table
    assert table.count("predicted") == 9


def test_graphs_with_python_between_them():
    first, second = mlp(), mlp(4096)

    @package.accelerate
    def serve(numbers):
        hidden = first(torch.tensor(numbers))
        rows = hidden.tolist()
        time.sleep(0.05)
        return second(torch.tensor(rows))

    with quietly(backends=["g4dn.xlarge/onnxrt-cuda[fp16]", "r6i.large"]) as handle:
        for batch in 8, 512, 8, 8:
            serve([[0.5] * 64] * batch)
    small, large = handle.report().profiles
    assert [(each.runs, each.graphs) for each in (small, large)] == [(3, 2), (1, 2)]
    for profile, batch in (small, 8), (large, 512):
        gpu = profile.results[0]
        options = {"on": "g4dn.xlarge", "runtime": "onnxruntime", "precision": "fp16"}
        parts = [package.predict(m, torch.ones(batch, 64), **options) for m in (first, second)]
        assert gpu.graph_ms == pytest.approx([part.latency_ms for part in parts])
        assert profile.python_ms >= 50
        assert gpu.total_ms == pytest.approx(sum(gpu.graph_ms) + profile.python_ms)
        usd_per_hour = parts[0].predictions[0]["usd_per_hour"]
        assert gpu.usd_per_million_requests == pytest.approx(usd_per_hour * gpu.total_ms / 3.6)
        assert not gpu.measured
    assert len(handle.report().to_dict()["profiles"]) == 2


def test_time_in_operators_is_not_python_time():
    @torch.library.custom_op("graphcost_test::wait", mutates_args=())
    def wait(x: torch.Tensor) -> torch.Tensor:
        time.sleep(0.5)
        return x.clone()

    with quietly(backends="t4") as handle:
        package.accelerate(lambda x: wait(x))(torch.ones(1))
    (profile,) = handle.report().profiles
    assert profile.python_ms < 500
    assert (profile.results[0].total_ms, "unknown" in str(handle.report())) == (None, True)


def test_modules_methods_and_nesting():
    module = package.accelerate(mlp())

    class Service:
        @package.accelerate(dynamic=True)
        def answer(self, x):
            return module(x)

    output = io.StringIO()
    with package.remote_profile(backends=["rpi5/torch-compile"], print_results_to=output) as handle:
        module(torch.ones(1, 64))
        Service().answer(torch.ones(1, 64))
        package.accelerate(len)("no tensors")
        with pytest.raises(RuntimeError, match="already active"), quietly():
            pass
    alone, method, idle = handle.report().profiles
    assert alone.results[0].backend_ms == method.results[0].backend_ms > 0
    assert (idle.graphs, idle.results[0].backend_ms) == (0, 0)
    assert "Service.answer(x: 1x64)" in output.getvalue()
    assert alone.results[0].usd_per_million_requests is None
    assert len(list(module.parameters())) == 4


def test_side_effects_and_exceptions_pass_through(capsys):
    counter = torch.zeros(())

    @package.accelerate
    def fail():
        counter.add_(1)
        raise KeyError("mine")

    with pytest.raises(KeyError, match="mine"), package.remote_profile():
        fail()
    assert (counter.item(), capsys.readouterr().out) == (1, "")
    assert mlp()(torch.ones(1, 64)).requires_grad


def test_a_wrong_back_end_is_refused_first():
    for backend, cause in (
        ("g4dn.xlarg/onnxrt-cuda", "g4dn.xlarge"),
        ("t4/tensorflow", "tensorflow"),
    ):
        with pytest.raises(package.Error, match=cause), quietly(backends=["t4", backend]):
            pytest.fail("the block ran")


def test_work_that_is_put_off_is_refused():
    async def waits(): ...

    def streams():
        yield

    for function in waits, streams:
        with pytest.raises(TypeError, match="plain function"):
            package.accelerate(function)


def test_calls_with_no_tensor_are_told_apart():
    model = mlp()
    serve = package.accelerate(lambda text: model(torch.ones(len(text), 64)))
    with quietly(backends="t4") as handle:
        serve("short"), serve("long" * 100)
    short, long = (profile.inputs for profile in handle.report().profiles)
    assert (short, long[:9], len(long) < 40) == ("'short'", "'longlong", True)


@pytest.mark.parametrize(("slept", "python_ms"), [(0, 2), (1, 500)])
def test_time_given_to_other_processes_is_not_python_time(slept, python_ms, monkeypatch):
    from graphcost._capture import segments

    now = SimpleNamespace(wall_s=0, cpu_s=0, ru_nivcsw=0, ru_nvcsw=0)
    clocks = SimpleNamespace(perf_counter=lambda: now.wall_s, thread_time=lambda: now.cpu_s)
    monkeypatch.setattr(segments, "time", clocks)
    monkeypatch.setattr(segments.resource, "getrusage", lambda who: copy.copy(now))

    def preempted():
        vars(now).update(wall_s=0.5, cpu_s=0.002, ru_nivcsw=1, ru_nvcsw=slept)

    assert segments.run_in_segments(preempted)[2] * 1e3 == python_ms
