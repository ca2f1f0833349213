"""Work on other threads is counted, and work that cannot be seen leaves the figures incomplete."""

import ctypes
import queue
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from multiprocessing.pool import ThreadPool
from types import SimpleNamespace

import numpy as np
import pytest
from live_support import module_of

import graphcost as package

torch = pytest.importorskip("torch")
nn = torch.nn

X = torch.ones(2, 8)
TOWERS_MACS = 2 * (2 * 64 + 32)


def towers(run):
    """`run` is map(), on other threads."""

    def forward(self, x):
        a, b = run(lambda tower: tower(x).relu() * 2, [self.a, self.b])
        return self.head(a + b)

    return module_of(forward, a=nn.Linear(8, 8), b=nn.Linear(8, 8), head=nn.Linear(8, 4))


def on_new_pool(work, items):
    with ThreadPoolExecutor(2) as pool:
        return list(pool.map(work, items))


def on_thread_pool(work, items):
    with ThreadPool(2) as pool:
        return pool.map(work, items)


def on_threads(work, items):
    results = {}
    threads = [threading.Thread(target=lambda x=x: results.update({x: work(x)})) for x in items]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    return [results[item] for item in items]


@pytest.mark.parametrize("run", [on_new_pool, on_thread_pool, on_threads])
def test_threads_that_the_model_starts(run):
    start = threading.Thread.start
    found = package.analyze(towers(run), X)
    assert (found.macs, found.notes) == (TOWERS_MACS, [])
    assert {node["scope"] for node in found["nodes"] if node["macs"]} == {"a", "b", "head"}
    assert threading.Thread.start is start


def test_a_pool_that_lasts_is_followed_and_left_as_it_was():
    with ThreadPoolExecutor(2) as pool:
        model = towers(pool.map)
        assert package.analyze(model, X, batch=20).macs == 10 * TOWERS_MACS
        assert len(package.predict(model, X, on="t4", batch=[1, 8]).predictions) == 2
        assert pool.submit(model.a, X).result().requires_grad
        assert package.analyze(model, X).macs == TOWERS_MACS
        with package.remote_profile(backends="t4", print_results_to=None) as handle:
            package.accelerate(model)(X)
    backend_ms = handle.report().profiles[0].results[0].backend_ms
    alone = package.predict(towers(map), X, on="t4", runtime="torch-eager")
    assert backend_ms == pytest.approx(alone.latency_ms)


@pytest.fixture
def worker():
    """Runs a function on a thread that was there before."""
    jobs, results = queue.Queue(), queue.Queue()
    thread = threading.Thread(target=lambda: [results.put(job()) for job in iter(jobs.get, None)])
    thread.start()
    yield lambda job: jobs.put(job) or results.get(timeout=60)
    jobs.put(None)
    thread.join()


def test_a_worker_that_was_there_before(worker):
    layers = {"first": nn.Linear(8, 8), "second": nn.Linear(8, 4)}
    early = module_of(lambda self, x: self.second(worker(lambda: self.first(x))), **layers)
    found = package.analyze(early, X)
    assert (found.macs, found["at_least"]["macs"]) == (None, 64)
    assert found.totals["weight_bytes"] == 4 * (72 + 36)
    late = module_of(lambda self, x: worker(partial(self.second, self.first(x))), **layers)
    assert package.analyze(late, X).macs == 128 + 64


def test_a_thread_that_is_none_of_the_models_is_left_alone(worker):
    other, results = nn.Linear(100, 100), []

    def forward(self, x):
        results.append(worker(lambda: other(torch.ones(1, 100))))
        return self.layer(x)

    found = package.analyze(module_of(forward, layer=nn.Linear(8, 4)), X)
    assert (found.macs, found.parameters) == (64, 36)
    assert results[0].isfinite().all()


W = np.ones((8, 8), np.float32)


def through_pointers(x, make):
    assert x.data_ptr() % 4 == 0
    y = make(x)
    ctypes.memmove(y.data_ptr(), x.data_ptr(), x.nbytes)
    return y


def behind_its_back(x, make):
    """As an extension does, it writes with no call that Python can see."""
    y = make(x)
    with torch._C.DisableTorchFunction(), torch._C._DisableTorchDispatch():
        y.fill_(1)
    return y


@pytest.mark.parametrize(
    ("work", "cause"),
    [
        (lambda x: torch.from_numpy(x.numpy() @ W), "arrays"),
        (lambda x: torch.tensor(np.asarray(x) @ W), "arrays"),
        (lambda x: torch.from_dlpack(np.from_dlpack(x) @ W), "arrays"),
        (lambda x: torch.tensor([[sum(row)] * 8 for row in x.tolist()]), "arrays"),
        (lambda x: through_pointers(x, torch.zeros_like), "kernel"),
        (lambda x: behind_its_back(x, torch.empty_like), "kernel"),
        (lambda x: behind_its_back(x, torch.zeros_like), "kernel"),
    ],
)
def test_work_outside_pytorch(work, cause):
    model = module_of(lambda self, x: self.layer(work(x)), layer=nn.Linear(8, 4))
    found = package.analyze(model, X)
    assert (found.macs, found["at_least"]["macs"]) == (None, 64)
    assert f"unseen::{cause}" in str(found["gaps"])
    assert package.predict(model, X, on="t4").latency_ms is None
    with pytest.raises(package.Error, match=r"at least 64.*not counted"):
        package.profile_macs(model, X)


def test_numpy_before_and_after_the_model():
    layer, array = nn.Linear(8, 8), np.ones((2, 8), np.float32)
    assert package.analyze(lambda x: layer(x).numpy() @ W, X).macs is None
    assert package.analyze(lambda a: layer(torch.from_numpy(a @ W)), array).macs is None
    assert package.analyze(lambda x: layer(x).numpy(), X).macs == 128
    assert package.analyze(lambda a: layer(torch.from_numpy(a)), array).macs == 128
    assert package.analyze(lambda a: layer(torch.tensor(a)).tolist(), array).macs == 128


TABLE = torch.ones(2, 8)


def filled_in_halves(x):
    y = torch.empty_like(x)
    y[:1], y[1:] = x[1:], x[:1]
    return y


@pytest.mark.parametrize(
    "harmless",
    [
        lambda x: x + TABLE,
        lambda x: x if x.relu().data_ptr() % 16 == 0 else x.clone(),
        lambda x: x + torch.from_numpy(np.arange(8, dtype=np.float32)),
        lambda x: x[x.argmax(1).numpy()],
        lambda x: torch.empty_like(x).scatter(1, torch.arange(8).expand(2, 8), x),
        lambda x: x + torch.empty(2, 8).normal_() + torch.zeros(2, 8),
        lambda x: x + nn.Parameter(torch.ones(2, 8)),
        filled_in_halves,
    ],
)
def test_what_is_no_hidden_work(harmless):
    model = module_of(lambda self, x: self.layer(harmless(x)), layer=nn.Linear(8, 4))
    found = package.analyze(model, X)
    assert (found.macs, found.parameters) == (64, 36)


def test_a_kernel_leaves_remote_times_unknown():
    model = module_of(lambda self, x: through_pointers(x, torch.empty_like).relu())
    with package.remote_profile(backends="t4", print_results_to=None) as handle:
        assert torch.equal(package.accelerate(model)(X), X)
    assert handle.report().profiles[0].results[0].total_ms is None


def test_training_is_told_that_the_figures_are_for_inference(tmp_path):
    layer, labels = nn.Linear(8, 4).train(), torch.zeros(2, dtype=torch.long)

    def loss(x, targets):
        return nn.functional.cross_entropy(layer(x), targets)

    found = package.predict(loss, X, labels, on="t4")
    assert "for inference" in found.notes[0]
    found.save(tmp_path / "report.html")
    assert "for inference" in (tmp_path / "report.html").read_text()
    for step in (
        lambda x: loss(x, labels).backward(),
        lambda x: torch.autograd.grad(layer(x).sum(), layer.weight),
        lambda x: torch.func.grad(lambda x: layer(x).sum())(x),
    ):
        with pytest.raises(package.Error, match="computes gradients"):
            package.analyze(step, X)
    assert layer.weight.grad is None


def test_a_weight_whose_data_the_model_replaces_gets_it_back():
    def forward(self, x):
        self.layer.weight.data = torch.zeros(4, 8)
        return self.layer(x)

    model = module_of(forward, layer=nn.Linear(8, 4))
    before = model.layer.weight.clone()
    found = package.analyze(model, X)
    assert (found.macs, found.parameters) == (64, 36)
    assert torch.equal(model.layer.weight, before)


@pytest.mark.parametrize("past", [0, 1])
def test_a_cache_that_a_function_closes_over_is_left_as_it_was(past):
    layer, cache = nn.Linear(8, 8), SimpleNamespace(keys=[torch.ones(3, 8)] * past)
    before = list(cache.keys)

    def step(x):
        cache.keys = [torch.cat([*cache.keys, layer(x)])]
        return x @ cache.keys[0].T

    assert package.analyze(step, X).macs == 128 + 2 * 8 * (2 + 3 * past)
    assert list(map(id, cache.keys)) == list(map(id, before))
