"""Each test has a store of its own, and starts with no run and no warning given."""

import os
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

import graphcost as package
from graphcost._profiling import log, spans


@pytest.fixture(autouse=True)
def store(tmp_path, monkeypatch):
    path = tmp_path / "runs.db"
    monkeypatch.setenv("GRAPHCOST_STORE", str(path))
    monkeypatch.setenv("PYTHONPATH", str(Path(package.__file__).parent.parent))
    monkeypatch.setattr(log, "_warned", set())
    monkeypatch.setattr(spans, "_settings", None)
    yield path
    spans._close_run()
    package.set_global_profiler(None)


@pytest.fixture
def saved(graphcost):
    """Gives the latest run as `graphcost runs` shows it, with its spans by name."""

    def read(name="latest"):
        package.flush()
        run = graphcost.json("runs", "show", name)["runs"][0]
        return {**run, "spans": {span["name"]: span for span in run["spans"]}}

    return read


@pytest.fixture
def logged(caplog):
    """Gives the warnings so far."""
    return lambda: [
        record.getMessage()
        for record in caplog.records
        if record.name == "graphcost" and record.levelname == "WARNING"
    ]


@pytest.fixture
def job():
    """Runs Python code in a process of its own, where any warning would be an error."""

    def run(code, **environment):
        done = subprocess.run(
            [sys.executable, "-W", "error::UserWarning", "-c", textwrap.dedent(code)],
            capture_output=True,
            text=True,
            timeout=300,
            env={**os.environ, **environment},
            check=False,
        )
        assert done.returncode == 0, done.stderr
        return done

    return run


@pytest.fixture
def clock(monkeypatch):
    """Replaces the spans' clock. clock(ms) moves it on."""
    now = [10**12]
    monkeypatch.setattr(spans, "perf_counter_ns", lambda: now[0])
    monkeypatch.setattr("time.perf_counter_ns", lambda: now[0])

    def advance(milliseconds):
        now[0] += round(milliseconds * 1e6)

    return advance
