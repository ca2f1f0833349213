"""A command that is stopped by a signal leaves nothing in TMPDIR."""

import contextlib
import os
import shutil
import signal
import subprocess
import time

import pytest
from onnx_samples import node, residual_block, save, tensor, weight, weight_free

SIGNALS = [signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGKILL]


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.002)


def heed_signals():
    """A child inherits what nohup, or a shell's background job, ignores."""
    for number in signal.SIGINT, signal.SIGHUP:
        signal.signal(number, signal.SIG_DFL)


def interrupt(command, number, when, scratch, **options):
    """Signals its whole group, as a terminal or a CI runner does."""
    options["env"] = options.get("env", os.environ) | {"TMPDIR": str(scratch)}
    options["preexec_fn"] = heed_signals
    with subprocess.Popen(command, start_new_session=True, **options) as process:
        try:
            wait_until(lambda: when() or process.poll() is not None)
            os.killpg(process.pid, number)
            assert process.wait(60) == -number
        finally:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
    wait_until(lambda: not any(scratch.iterdir()))


@pytest.fixture
def scratch(tmp_path):
    (tmp_path / "scratch").mkdir()
    return tmp_path / "scratch"


@pytest.mark.parametrize("number", SIGNALS)
def test_check_with_a_base(graphcost, tmp_path, scratch, number):
    """Git stalls once the old model and its data are both on their way."""
    project, git = tmp_path / "project", shutil.which("git")
    project.mkdir()
    residual_block(
        project / "m.onnx", save_as_external_data=True, location="data", size_threshold=0
    )
    env = {"PATH": os.environ["PATH"], "GIT_CONFIG_GLOBAL": os.devnull, "EMAIL": "a@b.invalid"}
    for arguments in ["init", "-q"], ["add", "."], ["-c", "user.name=a", "commit", "-qm", "old"]:
        subprocess.run([git, *arguments], cwd=project, env=env, check=True)
    data = subprocess.check_output([git, "hash-object", "data"], cwd=project, text=True).strip()
    residual_block(project / "m.onnx")
    (project / "graphcost.yaml").write_text(
        "models: [{path: m.onnx, budget: {growth: {macs: 5%}}}]"
    )
    (tmp_path / "git").write_text(
        f"#!/bin/sh\n'{git}' \"$@\" || exit\n"
        f"case \"$*\" in *'blob {data}') touch '{tmp_path}/stalled'; sleep 600;; esac\n"
    )
    (tmp_path / "git").chmod(0o755)
    env["PATH"] = f"{tmp_path}:{env['PATH']}"
    command = [graphcost, "check", "--base", "HEAD"]
    interrupt(command, number, (tmp_path / "stalled").exists, scratch, cwd=project, env=env)


def wide(path, **options):
    nodes = [node("MatMul", "x w", "y")]
    return save(path, nodes, [tensor("x", [1, 2048])], [weight("w", 2048, 2048)], **options)


@pytest.mark.usefixtures("ort")
def test_measure_killed_with_its_back_end(graphcost, tmp_path, scratch):
    command = [graphcost, "measure", weight_free(tmp_path / "m.onnx", wide), "--runs=1000000"]
    interrupt(command, signal.SIGKILL, lambda: any(scratch.glob("*/synthetic.weights")), scratch)
