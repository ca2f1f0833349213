"""What every Python test shares: the command, and the rule on skipping."""

import json
import os
import resource
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent


class Command:
    """Runs graphcost. It also stands for the program's path."""

    def __init__(self, path):
        self.path = str(path)

    def __fspath__(self):
        return self.path

    __str__ = __fspath__

    def __call__(self, *arguments, **options):
        options = {"capture_output": True, "text": True, "timeout": 120, **options}
        return subprocess.run([self.path, *map(str, arguments)], check=False, **options)

    def json(self, *arguments, **options):
        done = self(*arguments, "--format", "json", **options)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    def refusal(self, *arguments, **options):
        done = self(*arguments, **options)
        assert (done.returncode, done.stdout) == (2, ""), done.stderr
        return done.stderr


@pytest.fixture(scope="session")
def graphcost():
    return Command(Path(os.environ.get("GRAPHCOST", ROOT / "build/graphcost")).resolve())


@pytest.fixture(scope="session")
def samples():
    return ROOT / "models"


@pytest.fixture(scope="session")
def capped(graphcost):
    """AddressSanitizer reserves terabytes and is several times slower, so it runs without caps."""

    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (2 << 30, 2 << 30))
        resource.setrlimit(resource.RLIMIT_CPU, (10, 10))

    return {} if b"__asan_init" in Path(graphcost).read_bytes() else {"preexec_fn": cap}


def pytest_configure(config):
    config.addinivalue_line("markers", "gpu: needs a GPU, and may skip even in CI")


def forbid_skip(report):
    if report.skipped and os.environ.get("GRAPHCOST_CI") == "1" and not hasattr(report, "wasxfail"):
        report.outcome = "failed"
        report.longrepr = f"only GPU tests may skip in CI: {report.longrepr}"


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if not item.get_closest_marker("gpu"):
        forbid_skip(report)
    return report


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    report = yield
    forbid_skip(report)
    return report


@pytest.fixture(scope="module")
def browser():
    """The system's Chromium, headless. While it lives, Playwright holds the thread's event loop."""
    playwright = pytest.importorskip("playwright.sync_api")
    chromium = shutil.which("chromium") or pytest.skip("needs chromium")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium)
