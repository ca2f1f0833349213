"""A job's workers belong to its run, however they are started and ended."""

import pytest

WORK = """
import multiprocessing, os, sys, graphcost
from concurrent.futures import ProcessPoolExecutor
def work(index):
    with graphcost.profile_span("item") as span:
        span.add_metadata("index", index)
"""


@pytest.fixture
def script(job, tmp_path):
    """Runs code from a file, which a spawned worker can import."""

    def run(code):
        path = tmp_path / "job.py"
        path.write_text(WORK + code)
        done = job(f"import os, sys; os.execv(sys.executable, [sys.executable, {str(path)!r}])")
        assert done.stderr == ""
        return done

    return run


@pytest.fixture
def runs(graphcost):
    def read(*flags):
        return [
            (run["workload"], run["finished"], {s["name"]: s["count"] for s in run["spans"]})
            for run in reversed(graphcost.json("runs", *flags)["runs"])
        ]

    return read


@pytest.mark.parametrize("method", ["fork", "spawn", "forkserver"])
def test_pools(method, script, runs, tmp_path):
    store = tmp_path / "elsewhere.db"
    script(f"""
if __name__ == "__main__":
    context = multiprocessing.get_context({method!r})
    graphcost.configure(workload_name="pool", store={str(store)!r})
    with context.Pool(2) as pool:
        pool.map(work, range(80))
    graphcost.configure(workload_name="futures", store={str(store)!r})
    with graphcost.profile_span("all"), ProcessPoolExecutor(2, context) as pool:
        list(pool.map(work, range(30)))
""")
    assert runs("--store", store) == [
        ("pool", True, {"item": 80}),
        ("futures", True, {"item": 30, "all": 1}),
    ]
    assert [path.name for path in tmp_path.glob("*.db")] == ["elsewhere.db"]


@pytest.mark.parametrize("method", ["fork", "spawn"])
@pytest.mark.parametrize("ending", ["", "work(0)"])
def test_a_job_that_never_configures(method, ending, script, runs):
    script(f"""
if __name__ == "__main__":
    with multiprocessing.get_context({method!r}).Pool(2) as pool:
        pool.map(work, range(20))
    {ending}
""")
    assert runs() == [("job", True, {"item": 21 if ending else 20})]


def test_a_spawned_worker_repeats_the_scripts_configure(script, runs):
    script("""
graphcost.configure(workload_name="top")
if __name__ == "__main__":
    with multiprocessing.get_context("spawn").Pool(2) as pool:
        pool.map(work, range(20))
""")
    assert runs() == [("top", True, {"item": 20})]


def test_forks_join_the_run_and_trials_and_other_programs_do_not(script, runs, saved):
    script("""
import subprocess
def trial():
    graphcost.configure(workload_name="trial")
    work(0)
with graphcost.profile_span("parent"):
    graphcost.profile_span("parent").stop()
    graphcost.flush()
    if os.fork() == 0:
        work(1)
        with graphcost.profile_context("block"):
            sys.exit()
    os.wait()
    worker = multiprocessing.get_context("fork").Process(target=trial)
    worker.start()
    worker.join()
    subprocess.run([sys.executable, "-c", "import graphcost; graphcost.profile_span().stop()"])
""")
    assert runs() == [
        ("job", True, {"parent": 2, "item": 1, "block": 1}),
        ("trial", True, {"item": 1}),
        ("python", True, {"step": 1}),
    ]
    assert {memory["device"] for memory in saved("job")["memory"]} == {"cpu", "cpu (workers)"}


def test_a_data_loaders_workers(script, runs, saved, store):
    pytest.importorskip("torch")
    script("""
import torch
from graphcost import _host
def probe(kind):
    print("a worker measured the CPU", file=sys.stderr)
class Data(torch.utils.data.Dataset):
    def __len__(self):
        return 8
    def __getitem__(self, index):
        _host.device_text.__wrapped__ = probe
        with graphcost.profile_span("forced", ensure_profile=index == 0):
            torch.ones(4)
        with graphcost.profile_span("load"):
            return torch.ones(4)
graphcost.configure(workload_name="train")
for persistent in (False, False, True):
    loader = torch.utils.data.DataLoader(Data(), 2, num_workers=1, persistent_workers=persistent)
    list(loader)
""")
    assert runs() == [("train", True, {"load": 24, "forced": 24})]
    spans = saved()["spans"]
    assert (len(spans["load"]["profiles"]), len(spans["forced"]["profiles"])) == (0, 1)
    assert not list(store.parent.glob("cpu-*"))
