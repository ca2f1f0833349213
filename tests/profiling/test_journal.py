"""No span is lost to a signal or a busy store, and the job ends as it would without graphcost."""

import json
import random
import signal
import sqlite3
import subprocess
import sys
import textwrap
from contextlib import closing

import pytest

import graphcost as gc
from graphcost._profiling import capture, journal, recorder


@pytest.fixture(autouse=True)
def no_framework(monkeypatch):
    monkeypatch.setattr(capture, "imported_framework", lambda: None)


def journals(store):
    return list(store.parent.glob(f"{store.name}-spans-*"))


def signalled(code, number):
    """Sends the signal when the job has printed a line. Returns its status and later output."""
    start = "import ctypes, os, signal, threading, graphcost\n"
    start += "def work(): [graphcost.profile_span().stop() for _ in range(700)]\n"
    command = [sys.executable, "-uc", start + textwrap.dedent(code)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            process.stdout.readline()
            process.send_signal(number)
            return process.wait(60), process.stdout.read()
        finally:
            process.kill()


# Python runs no signal handler during this call, as in a collective that hangs.
STUCK = """
    thread = threading.Thread(target=work)
    thread.start(), thread.join()
    assert signal.getsignal(signal.SIGTERM) is signal.SIG_DFL
    libc, mutex = ctypes.PyDLL(None), ctypes.create_string_buffer(64)
    libc.pthread_mutex_lock(mutex)
    print()
    libc.pthread_mutex_lock(mutex)
"""
HANDLED = """
    signal.signal(signal.SIGTERM, lambda *_: (print("mine"), os._exit(7)))
    work()
    print()
    while True:
        threading.Event().wait(0.01)
"""


@pytest.mark.parametrize(
    ("code", "number", "ending"),
    [
        (STUCK, signal.SIGTERM, (-signal.SIGTERM, "")),
        (STUCK, signal.SIGKILL, (-signal.SIGKILL, "")),
        (HANDLED, signal.SIGTERM, (7, "mine\n")),
    ],
    ids=["term", "kill", "handled"],
)
def test_a_signal(code, number, ending, saved):
    assert signalled(code, number) == ending
    run = saved()
    assert (run["spans"]["step"]["count"], run["finished"]) == (700, False)


def test_a_store_that_is_locked_for_the_whole_job(job, store, saved):
    with closing(sqlite3.connect(store, isolation_level=None)) as db:
        db.execute("BEGIN EXCLUSIVE")
        done = job("""
            import graphcost, graphcost._profiling.recorder as recorder
            recorder.PATIENCE_S = 0
            graphcost.configure(workload_name="waited")
            for _ in range(5):
                graphcost.profile_span().stop()
        """)
    before = saved("waited")
    assert (before["spans"]["step"]["count"], before["finished"], done.stderr) == (5, True, "")
    job("import graphcost; graphcost.profile_span().stop()")
    assert (saved("waited")["id"], journals(store)) == (before["id"], [])


@pytest.mark.parametrize(
    "metadata",
    [
        None,
        {},
        {"a": -(2**63), 'q"\\é%s\n': 1e-7, "c": 1e22},
        {"a": 1, "b": True},
        {"a": "'", "b": None},
    ],
)
@pytest.mark.parametrize(
    "ending", [(False, False, None), (True, False, None), (False, True, None), (False, False, 0)]
)
def test_a_span_is_one_line_of_json(metadata, ending):
    record = ["span", '"%d\n\u2028é', 1, -2, 2**62, *ending, metadata]
    compact = json.dumps(record, separators=(",", ":"))
    assert journal.line_of(record) == f"{compact}\n".encode()


def approximately(value):
    if isinstance(value, dict):
        return {key: approximately(item) for key, item in value.items()}
    if isinstance(value, list):
        return list(map(approximately, value))
    return pytest.approx(value, abs=1e-5) if isinstance(value, float) else value


@pytest.mark.parametrize(("before", "after"), [(0, 90), (150, 150), (3000, 6000)])
def test_a_journal_shows_what_saving_will(before, after, clock, graphcost, monkeypatch):
    monkeypatch.setattr(recorder.Recorder, "_keep_saving", lambda self: None)
    rng = random.Random(2)
    durations = [round(rng.lognormvariate(2, 0.5), 3) for _ in range(before + after)]
    for index, duration in enumerate(durations):
        if index == before:
            gc.flush()
        span = gc.profile_span()
        span.add_metadata("index", index)
        clock(duration)
        span._end_block(index, KeyError if index % 10 == 0 else None)
        if index % 50 == 0:
            span._add_afterwards({"loss": 1 / (index + 1)})
    [unsaved], listed = graphcost.json("runs", "show")["runs"], graphcost.json("runs")
    assert gc.flush()
    [run] = graphcost.json("runs", "show")["runs"]
    step = unsaved["spans"][0]
    assert (step["count"], step["errors"]) == (len(durations), len(durations) / 10)
    assert step["total_ms"] == pytest.approx(sum(durations))
    assert step["median_ms"] == pytest.approx(sorted(durations)[len(durations) // 2 - 1], rel=0.011)
    if len(durations) > 512:  # the two may join other neighbours
        for each in (run, unsaved):
            points = each["spans"][0].pop("timeline")
            assert 128 < len(points) <= 512 and sum(p[1] for p in points) == len(durations)
            points = each["spans"][0].pop("curves")["index"]
            assert 128 < len(points) <= 512 and sum(p[1] for p in points) == len(durations)
            assert sum(p[2] for p in points) == sum(range(len(durations)))
            del each["memory"][0]["timeline"], each["spans"][0]["throughput"]
    assert unsaved == approximately(run)
    assert listed == approximately(graphcost.json("runs"))


def test_a_journal_that_outlives_its_save_counts_once(job, store, saved):
    job("""
        import os, pathlib, graphcost
        graphcost.configure(workload_name="once")
        graphcost.profile_span().stop()
        pathlib.Path.unlink = lambda path: os._exit(0)
        graphcost.flush()
    """)
    assert journals(store) and saved("once")["spans"]["step"]["count"] == 1
    job("import graphcost; graphcost.profile_span().stop()")
    assert not journals(store) and saved("once")["spans"]["step"]["count"] == 1


def test_a_damaged_journal_gives_its_whole_lines(job, store, saved):
    job("""
        import os, graphcost
        graphcost.configure(workload_name="cut")
        for _ in range(3):
            graphcost.profile_span().stop()
        os._exit(0)
    """)
    [path] = journals(store)
    path.write_bytes(path.read_bytes() + b'\0\0\xff\n[]\n{}\n7\n["span","step",4,1')
    notes = path.with_name(f"{store.name}-spans-notes")
    notes.write_text("mine\n")
    assert saved("cut")["spans"]["step"]["count"] == 3
    assert job("import graphcost; graphcost.profile_span().stop()").stderr == ""
    assert (saved("cut")["spans"]["step"]["count"], journals(store)) == (3, [notes])


def test_spans_that_end_after_their_run(job, saved):
    job("""
        import atexit, graphcost
        atexit.register(lambda: graphcost.profile_span("at exit").stop())
        graphcost.configure(workload_name="first")
        with graphcost.profile_span("across"):
            graphcost.configure(workload_name="second")
    """)
    runs = [saved("first"), saved("second")]
    assert [(run["finished"], *run["spans"]) for run in runs] == [
        (True, "across"),
        (True, "at exit"),
    ]
