"""Spans that PyTorch's profiler looks into."""

import copy
import os
import threading
from collections import Counter

import pytest

import graphcost as gc
from graphcost.profilers.pytorch import profile_span

torch = pytest.importorskip("torch")
nn, F = torch.nn, torch.nn.functional


@pytest.fixture
def profiled(saved):
    def run(step, on="xeon-8488c"):
        gc.configure(on=on)
        with profile_span(ensure_profile=True):
            step()
        return saved()["spans"]["step"]["profiles"][0]

    return run


@torch.library.custom_op("graphcost_tests::mystery", mutates_args=())
def mystery(x: torch.Tensor) -> torch.Tensor:
    return x + 1


def profiler_is_on():
    return torch.autograd._profiler_enabled()


def ones(*shape, grad=False):
    return torch.ones(shape, requires_grad=grad)


def autocast_linear():
    with torch.autocast("cpu"):
        F.linear(ones(4, 8), ones(16, 8))


def attend():
    return F.scaled_dot_product_attention(*[ones(1, 2, 8, 16, grad=True)] * 3)


@pytest.mark.parametrize(
    ("step", "macs"),
    [
        (lambda: F.linear(ones(2, 5, 8), ones(16, 8), ones(16)).relu(), 2 * 5 * 8 * 16),
        (lambda: F.conv2d(ones(1, 3, 8, 8), ones(8, 3, 3, 3), stride=2, padding=1), 3456),
        (lambda: F.conv2d(ones(1, 3, 8, 8), ones(8, 3, 3, 3), padding="same"), 13_824),
        (lambda: F.conv_transpose2d(ones(1, 8, 5, 5), ones(8, 4, 4, 4), None, 2, 1, 0, 4), 12_800),
        (lambda: torch.einsum("bij,bjk->bik", ones(2, 3, 4), ones(2, 4, 5)), 120),
        (lambda: nn.LSTM(10, 20)(ones(7, 1, 10)), 7 * 4 * 20 * (10 + 20)),
        (lambda: torch.eye(4).to_sparse().mm(ones(4, 4)), None),
        (autocast_linear, 4 * 8 * 16),
        (attend, 2 * (2 * 8 * 8 * 16)),
        (lambda: attend().sum().backward(), (2 + 4) * (2 * 8 * 8 * 16)),
    ],
)
def test_macs(step, macs, profiled):
    assert profiled(step)["totals"]["macs"] == macs


def test_a_training_step_has_the_macs_of_pytorchs_counter(profiled):
    from torch.utils.flop_counter import FlopCounterMode

    model = nn.Sequential(
        *(nn.Conv2d(3, 8, 3), nn.BatchNorm2d(8), nn.ReLU(), nn.Conv2d(8, 8, 3, stride=2)),
        *(nn.MaxPool2d(2), nn.Flatten(), nn.LayerNorm(72), nn.Dropout(), nn.Linear(72, 10)),
    )
    optimizer = torch.optim.AdamW(model.parameters(), foreach=True)

    def step():
        F.cross_entropy(model(ones(4, 3, 16, 16)), torch.arange(4)).backward()
        optimizer.step()

    with FlopCounterMode(display=False) as counter:
        step()
    profile = profiled(step)
    rows = {row["name"]: row for row in profile["operators"]}
    assert profile["totals"]["macs"] == counter.get_total_flops() // 2
    assert profile["totals"]["measured_ms"] <= profile["duration_ms"]
    for name in ("convolution", "native_batch_norm", "native_layer_norm", "threshold"):
        assert rows[f"aten::{name}_backward"]["predicted_ms"] > 0
    kernels_ms = sum(kernel["measured_ms"] for kernel in profile["kernels"])
    assert kernels_ms == pytest.approx(profile["totals"]["measured_ms"])


def test_gradients_and_updates_cost_what_predict_gives_a_step(profiled):
    model, images = nn.Conv2d(16, 32, 3, bias=False), ones(4, 16, 32, 32)
    optimizer = torch.optim.AdamW(model.parameters(), fused=True)

    def step():
        model(images).sum().backward()
        optimizer.step()

    profile = profiled(step)
    rows = {row["name"]: row["predicted_ms"] for row in profile["operators"]}
    options = {"train": True, "optimizer": "adamw-fused", "by": "op", "on": "xeon-8488c"}
    options["threads"] = torch.get_num_threads()
    (expected,) = gc.predict(model, images, **options).to_dict()["predictions"]
    (phases,) = [row["phases"] for row in expected["rows"] if "conv" in row["name"]]
    for name, phase in ("convolution_backward", "backward"), ("_fused_adamw_", "optimizer"):
        assert rows[f"aten::{name}"] == pytest.approx(phases[phase]["latency_ms"], rel=0.05)


def test_a_fused_update_gets_no_fresh_pages():
    """It works in place, so nothing changes where its writes pass malloc's 32 MiB."""

    def update_ms(rows):
        model = nn.Linear(1024, rows, bias=False, device="meta")
        options = {"optimizer": "adamw-fused", "loss": "sum", "on": "xeon-8488c", "threads": 1}
        found = gc.predict(model, ones(1, 1024), train=True, **options).to_dict()
        return found["predictions"][0]["optimizer_ms"]

    # The weight and its two moments: 3 * 4 * 1024 * 2731 bytes is just past 32 MiB.
    assert update_ms(2731) == pytest.approx(update_ms(2730), rel=0.01)


def test_the_prediction_is_that_of_predict(profiled):
    a, b = ones(128, 256), ones(256, 64)
    row = profiled(lambda: [a.mm(b) for _ in range(3)])["operators"][0]
    expected = gc.predict(
        torch.mm, a, b, on="xeon-8488c", threads=torch.get_num_threads(), by="node"
    )
    assert (row["name"], row["inputs"], row["calls"]) == ("aten::mm", "128x256, 256x64", 3)
    assert row["predicted_ms"] == pytest.approx(
        3 * expected.predictions[0]["rows"][0]["latency_ms"]
    )


def test_the_cpu_is_measured_once_and_not_while_a_short_job_runs(saved, store, logged, monkeypatch):
    monkeypatch.setattr("graphcost._profiling.cpu_file._others_busy_s", lambda: 0)

    def profile():
        gc.configure()
        with profile_span(ensure_profile=True):
            ones(8, 8).mm(ones(8, 8))
        return {path: path.read_text() for path in store.parent.glob("cpu-*.yaml")}

    assert profile() == {}
    measured = profile()
    assert len(measured) == 1 and profile() == measured
    for run in "123":
        [only] = saved(run)["spans"]["step"]["profiles"]
        assert only["totals"]["predicted_ms"] > 0
    assert logged() == []


def test_a_measurement_of_a_busy_cpu_is_not_kept(store, monkeypatch):
    from graphcost._profiling import cpu_file

    sheets = iter(["slow", "right"])
    monkeypatch.setattr("graphcost._host.device_text.__wrapped__", lambda kind: next(sheets))
    monkeypatch.setattr(cpu_file, "_others_busy_s", iter([0, 100, 100, 100]).__next__)
    assert [cpu_file.measure(store).read_text() for _ in range(2)] == ["slow", "slow"]
    monkeypatch.setattr(cpu_file, "BUSY_FOR_S", -1)
    assert [cpu_file.measure(store).read_text() for _ in range(2)] == ["right", "right"]


def test_an_unknown_operator_or_device_is_unknown(profiled, logged):
    totals = profiled(lambda: mystery(ones(2, 3) @ ones(3, 2)), on="abacus")["totals"]
    assert (totals["macs"], totals["at_least"], totals["predicted_ms"]) == (
        None,
        {"macs": 12},
        None,
    )
    assert totals["uncounted"] == ["graphcost_tests::mystery"]
    assert ["abacus" in message for message in logged()] == [True]


def test_an_operator_that_is_defined_during_the_span_is_unknown(profiled):
    def step():
        @torch.library.custom_op("graphcost_tests::late", mutates_args=())
        def late(x: torch.Tensor) -> torch.Tensor:
            return x + 1

        late(ones(2, 3) @ ones(3, 2))

    totals = profiled(step)["totals"]
    assert (totals["macs"], totals["uncounted"]) == (None, ["graphcost_tests::late"])


def test_a_custom_operator_is_dispatched_as_before_once_the_span_ends(profiled):
    def bypasses_dispatcher():
        return getattr(mystery._opoverload, "_pyobj_dispatcher", None) is not None

    before = bypasses_dispatcher()
    x = ones(2)
    [row] = profiled(lambda: [mystery(x) for _ in range(3)])["operators"]
    assert (row["name"], row["calls"]) == ("graphcost_tests::mystery", 3)
    assert bypasses_dispatcher() == before


def test_few_steps_are_profiled_and_training_is_unchanged(saved):
    def train(model, span):
        torch.manual_seed(0)
        optimizer = torch.optim.SGD(model.parameters(), 0.1)
        for _ in range(20):
            with span():
                model(torch.randn(4, 4)).square().mean().backward()
                optimizer.step()
        return model[0].weight

    model = nn.Sequential(nn.Linear(4, 4), nn.Dropout())
    assert torch.equal(
        train(copy.deepcopy(model), torch.enable_grad), train(model, gc.profile_span)
    )
    step = saved()["spans"]["step"]
    assert (step["count"], len(step["profiles"])) == (20, 1)


def calls_seen_by(theirs):
    return Counter(event.name for event in theirs.events())["aten::mm"]


def test_inside_the_jobs_own_profiler(saved, logged):
    with torch.profiler.profile() as theirs:
        for _ in range(3):
            with profile_span(ensure_profile=True):
                ones(2, 2).mm(ones(2, 2))
    assert (calls_seen_by(theirs), saved()["spans"]["step"]["count"], len(logged())) == (3, 3, 1)


def test_between_the_windows_of_the_jobs_own_profiler(logged):
    with torch.profiler.profile(
        schedule=torch.profiler.schedule(wait=1, warmup=2, active=2, repeat=1)
    ) as theirs:
        for _ in range(5):
            with profile_span(ensure_profile=True):
                ones(2, 2).mm(ones(2, 2))
            theirs.step()
    assert (calls_seen_by(theirs), len(logged())) == (2, 1)


def test_around_the_jobs_own_profiler(saved, logged):
    original = torch.autograd.profiler._prepare_profiler
    with profile_span(ensure_profile=True):
        assert profiler_is_on()
        with torch.profiler.profile() as theirs:
            ones(2, 2).mm(ones(2, 2))
    assert (calls_seen_by(theirs), saved()["spans"]["step"]["profiles"], len(logged())) == (
        1,
        [],
        1,
    )
    assert torch.autograd.profiler._prepare_profiler is original


def test_the_profiler_is_never_left_running():
    with pytest.raises(ZeroDivisionError), profile_span(ensure_profile=True):
        assert profiler_is_on()
        raise ZeroDivisionError
    assert not profiler_is_on()

    span = profile_span(ensure_profile=True)
    assert profiler_is_on()
    del span
    assert not profiler_is_on()

    thread = threading.Thread(target=profile_span(ensure_profile=True).stop)
    thread.start()
    thread.join()
    profile_span().stop()
    assert not profiler_is_on()


@pytest.mark.filterwarnings("ignore:.*multi-threaded")
def test_a_forked_child_does_not_go_on_recording():
    with profile_span(ensure_profile=True):
        if (child := os.fork()) == 0:
            os._exit(profiler_is_on())
    assert os.waitpid(child, 0)[1] == 0
