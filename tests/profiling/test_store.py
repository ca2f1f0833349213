"""The store under several writers, kills, forks, locks and a full disk."""

import json
import os
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from unittest.mock import ANY

import pytest

import graphcost as gc
from graphcost._profiling import capture, recorder


@pytest.fixture(autouse=True)
def no_framework(monkeypatch):
    monkeypatch.setattr(capture, "imported_framework", lambda: None)


# It prints each count that was committed. The victim stops in the middle of a transaction, with
# pages already written to the file, and waits to be killed.
WRITER = """
import sys, time, graphcost
from graphcost._profiling import store
name, rounds = sys.argv[1], int(sys.argv[2])
graphcost.configure(workload_name=name)
for count in range(10, 10 * rounds + 1, 10):
    for _ in range(10):
        graphcost.profile_span().stop()
    if graphcost.flush():
        print(count, flush=True)
if name == "victim":
    def hang(db, *rest):
        db.execute("UPDATE spans SET count = -1, timeline = zeroblob(4000000)")
        print("torn", flush=True)
        time.sleep(100)
    store.make_room = hang
    graphcost.profile_span().stop()
    graphcost.flush()
"""


def start_writer(name, rounds):
    command = [sys.executable, "-c", WRITER, name, str(rounds)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, text=True)


def kill_when_torn(victim):
    with victim:
        for line in victim.stdout:
            if line == "torn\n":
                break
            committed = int(line)
        victim.kill()
    assert victim.returncode == -signal.SIGKILL
    return committed


def test_four_writers_and_one_killed(store, graphcost):
    writers = [start_writer(name, 40) for name in "abc"]
    committed = kill_when_torn(start_writer("victim", 10))
    for writer in writers:
        writer.communicate(timeout=120)
        assert writer.returncode == 0
    runs = graphcost.json("runs")["runs"]
    assert {run["workload"]: (run["spans"][0]["count"], run["finished"]) for run in runs} == {
        **dict.fromkeys("abc", (400, True)),
        "victim": (committed + 1, False),
    }
    with closing(sqlite3.connect(store)) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


def test_the_command_alone_recovers_a_torn_store(store, saved):
    assert kill_when_torn(start_writer("victim", 2)) == 20
    assert store.stat().st_size > 10**6
    assert saved()["spans"]["step"]["count"] == 21


def test_a_locked_store_costs_one_warning_and_no_span(store, saved, logged, monkeypatch):
    monkeypatch.setattr(recorder, "PATIENCE_S", 0)
    with closing(sqlite3.connect(store, isolation_level=None)) as db:
        db.execute("BEGIN EXCLUSIVE")
        for _ in range(3):
            gc.profile_span().stop()
            assert not gc.flush()
    assert saved()["spans"]["step"]["count"] == 3
    assert ["locked" in message for message in logged()] == [True]


def test_a_full_disk_costs_one_warning(job, saved):
    done = job("""
        import resource, graphcost
        graphcost.profile_span().stop()
        assert graphcost.flush()
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))
        for _ in range(3):
            graphcost.profile_span().stop()
            assert not graphcost.flush()
        print("done")
    """)
    assert done.stdout == "done\n"
    assert ["cannot save" in line for line in done.stderr.splitlines()] == [True]
    assert saved()["spans"]["step"]["count"] >= 1


def write_text(path):
    path.write_text("my notes\n" * 100)


def write_other_database(path):
    with closing(sqlite3.connect(path)) as db:
        db.execute("CREATE TABLE mine (x)")


def write_newer_store(path):
    with closing(sqlite3.connect(path)) as db:
        db.executescript("PRAGMA application_id = 0x47435354; PRAGMA user_version = 2")


@pytest.mark.parametrize(
    ("write", "cause"),
    [
        (write_text, "not a database"),
        (write_other_database, "another program's"),
        (write_newer_store, "version 2"),
    ],
)
def test_a_file_that_is_no_store_is_named_and_left_alone(write, cause, store, logged, graphcost):
    write(store)
    before = store.read_bytes()
    gc.profile_span().stop()
    assert not gc.flush()
    assert [cause in message for message in logged()] == [True]
    assert cause in graphcost.refusal("runs")
    assert store.read_bytes() == before


def record(workload, count, **settings):
    gc.configure(workload_name=workload, **settings)
    for _ in range(count):
        gc.profile_span().stop()
    assert gc.flush()


def test_a_workloads_oldest_runs_make_room(store, graphcost, logged):
    for _ in range(12):
        record("job", 500, max_store_bytes=100_000)
        assert store.stat().st_size <= 100_000
    kept = [run["id"] for run in graphcost.json("runs")["runs"]]
    assert 2 <= len(kept) < 12
    assert kept == [12 - index for index in range(len(kept))]
    assert ["oldest are dropped" in message for message in logged()] == [True]


def test_a_limit_costs_no_other_workload_a_run(store, graphcost):
    for index in range(8):
        record(f"other{index % 2}", 500)
    assert store.stat().st_size > 100_000
    for _ in range(10):
        record("small", 500, max_store_bytes=100_000)
    workloads = [run["workload"] for run in graphcost.json("runs")["runs"]]
    assert (workloads.count("other0"), workloads.count("other1")) == (4, 4)
    assert 2 <= workloads.count("small") < 10


def test_a_run_that_outgrows_the_limit_alone_is_kept(saved):
    gc.configure(max_store_bytes=100_000)
    for index in range(5000):
        gc.profile_span(f"name{index % 10}").stop()
    assert [span["count"] for span in saved()["spans"].values()] == [500] * 10


def test_the_store_and_its_journals_are_private(store):
    umask = os.umask(0o022)
    try:
        record("job", 1)
        gc.profile_span().stop()
    finally:
        os.umask(umask)
    assert [path.stat().st_mode & 0o777 for path in store.parent.iterdir()] == [0o600, 0o600]
    store.chmod(0o660)
    record("shared on purpose", 1)
    assert store.stat().st_mode & 0o777 == 0o660


def test_a_store_of_the_first_release_opens_whole(graphcost, tmp_path, monkeypatch):
    """That release wrote the store, and printed the JSON for `runs compare 1 2`."""
    given, store = Path(__file__).with_name("first_release"), tmp_path / "graphcost/runs.db"
    monkeypatch.delenv("GRAPHCOST_STORE")
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    store.parent.mkdir()
    with closing(sqlite3.connect(store)) as db:
        db.executescript((given / "store.sql").read_text())
    store.chmod(0o644)
    expected = json.loads((given / "runs.json").read_text())
    for span in (span for run in expected for span in run["spans"]):
        span["throughput"] = ANY  # it is worked out, and not stored
    assert graphcost.json("runs", "compare", "1", "2")["runs"] == expected
    record(expected[0]["workload"], 3)
    assert graphcost.json("runs", "compare", "1", "2")["runs"] == expected
    assert [run["id"] for run in graphcost.json("runs")["runs"]] == [3, 2, 1]
    assert store.stat().st_mode & 0o777 == 0o600


def test_a_removed_store_is_written_again_whole(store, saved):
    gc.profile_span("early").stop()
    assert gc.flush()
    store.unlink()
    gc.profile_span("late").stop()
    assert set(saved()["spans"]) == {"early", "late"}


def test_a_run_is_saved_as_it_goes(job, saved):
    job("""
        import os, time, graphcost
        graphcost.profile_span().stop()
        store = os.environ["GRAPHCOST_STORE"]
        def is_written():
            return os.path.exists(store) and os.path.getsize(store)
        while not is_written() or os.path.exists(store + "-journal"):
            time.sleep(0.05)
        os._exit(0)
    """)
    assert saved()["spans"]["step"]["count"] == 1
