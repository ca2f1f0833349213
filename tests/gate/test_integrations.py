"""The GitHub Action, the pre-commit hooks and the GitLab job: linted, and their commands run."""

import re
import shutil
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
import yaml
from gate_support import ENVIRONMENT, Folder, mlp

ROOT = Path(__file__).resolve().parents[2]
ACTION = yaml.safe_load((ROOT / "action.yml").read_text())
JOB = yaml.safe_load((ROOT / "examples/gitlab-ci.yml").read_text())["graphcost"]


@pytest.fixture
def pull_request(project):
    """A shallow clone of a branch that widens fc2, and the commit that it started from."""
    project.save("m.onnx", mlp(8, 8, 8))
    project.budget("path: m.onnx, budget: {size: 1MB, growth: {parameters: 5%}}")
    base = project.commit()
    project.git("switch", "--create", "wider")
    project.save("m.onnx", mlp(8, 8, 16))
    project.commit()
    return project.clone("checkout", "--depth=1", "--branch=wider"), base


def run_in(folder, command, **variables):
    path = f"{Path(folder.graphcost).parent}:{ENVIRONMENT['PATH']}"
    environment = (
        ENVIRONMENT | {name: str(value) for name, value in variables.items()} | {"PATH": path}
    )
    return subprocess.run(
        command, cwd=folder.path, env=environment, capture_output=True, text=True, check=False
    )


def bash(folder, script, **variables):
    return run_in(
        folder, ["bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", script], **variables
    )


def run_action(checkout, scratch, **variables):
    step = ACTION["runs"]["steps"][-1]
    given = {
        "PROGRAM": "graphcost",
        "RUNNER_TEMP": scratch,
        "GITHUB_STEP_SUMMARY": scratch / "summary",
        "GITHUB_OUTPUT": scratch / "output",
    }
    return bash(checkout, step["run"], **dict.fromkeys(step["env"], "") | given | variables)


def test_actionlint(project):
    """actionlint reads an action's metadata but not its steps, so they also go in a workflow."""
    if not shutil.which("actionlint"):
        pytest.skip("needs actionlint")
    project.commit()
    shutil.copy(ROOT / "action.yml", project.place("action/action.yml"))
    documented = re.search(r"```yaml\n(on:.*?)```", (ROOT / "docs/gate.md").read_text(), re.S)[1]
    local, count = re.subn(r"OWNER/graphcost@\S+", "./action", documented)
    assert count == 1
    project.place(".github/workflows/documented.yml").write_text(local)
    defaults = [{"run": "true", "env": {"BASE": ACTION["inputs"]["base"]["default"]}}]
    outputs = {name: output["value"] for name, output in ACTION["outputs"].items()}
    steps = {
        "on": {
            "workflow_call": {"inputs": {name: {"type": "string"} for name in ACTION["inputs"]}}
        },
        "jobs": {
            "job": {
                "runs-on": "ubuntu-latest",
                "outputs": outputs,
                "steps": ACTION["runs"]["steps"] + defaults,
            }
        },
    }
    workflow = project.place(".github/workflows/steps.yml")
    workflow.write_text(yaml.safe_dump(steps))
    done = run_in(project, ["actionlint"])
    assert done.returncode == 0, done.stdout + done.stderr
    workflow.write_text(yaml.safe_dump(steps).replace("inputs.config", "inputs.confg"))
    assert "confg" in run_in(project, ["actionlint"]).stdout


@pytest.mark.parametrize(
    ("base", "config", "status", "shown"),
    [
        ("id", "", 1, "fc2"),
        ("origin/main", "graphcost.yaml", 1, "fc2"),
        ("0" * 40, "", 0, "PASSED"),
        ("id", "absent.yaml", 2, "could not check"),
    ],
)
def test_the_action_fetches_the_base_and_reports(
    pull_request, tmp_path, base, config, status, shown
):
    checkout, commit = pull_request
    done = run_action(checkout, tmp_path, BASE=commit if base == "id" else base, CONFIG=config)
    assert done.returncode == status, done.stderr
    report = Path((tmp_path / "output").read_text().strip().removeprefix("report=")).read_text()
    assert shown in report
    assert (tmp_path / "summary").read_text() == report


@pytest.mark.parametrize("checked_out", ["merged", "topic"])
@pytest.mark.parametrize(("on_main", "on_topic", "status"), [(16, 8, 0), (4, 16, 1)])
def test_a_branch_answers_for_its_own_changes_alone(
    project, tmp_path, checked_out, on_main, on_topic, status
):
    """After the fork, main changes a model. The branch changes another, and merges the fork."""
    for name in ("a.onnx", "b.onnx"):
        project.save(name, mlp(8, 8))
    project.budget("path: '*.onnx', budget: {growth: {parameters: 5%}}")
    start = project.commit()
    project.place("README").write_text("main")
    fork = project.commit()
    project.save("a.onnx", mlp(8, on_main))
    tip = project.commit()
    project.git("switch", "--create", "topic", start)
    project.save("b.onnx", mlp(8, on_topic))
    project.commit()
    project.git("merge", "--no-ff", "--no-edit", fork)
    head = project.git("rev-parse", "HEAD")
    project.git("switch", "--create", "merged", tip)
    project.git("merge", "--no-ff", "--no-edit", head)
    merged = checked_out == "merged"
    told, expected = (fork, tip) if merged else (tip, fork)

    github, gitlab = (project.clone(name, "--depth=1", "-b", checked_out) for name in "ab")
    event = "merged_result" if merged else "detached"
    for done in (
        run_action(github, tmp_path, BASE=told, PULL_BASE=told, PULL_HEAD=head),
        bash(
            gitlab,
            "\n".join(JOB["script"]),
            CI_MERGE_REQUEST_DIFF_BASE_SHA=fork,
            CI_MERGE_REQUEST_EVENT_TYPE=event,
        ),
    ):
        assert done.returncode == status, done.stderr
        assert f"against {expected}" in done.stdout


def test_both_build_the_command_alone(project):
    """The setup script runs as it is, with stand-ins that record what it asks of the system."""
    tools = {"cmake": 'echo "$*" >>"$LOG"', "dpkg-query": "printf installed"}
    for name, script in tools.items():
        project.place(name).write_text(f"#!/bin/sh\n{script}\n")
        project.place(name).chmod(0o755)
    [gitlab] = [line for line in JOB["before_script"] if "scripts/setup" in line]
    for step in (ACTION["runs"]["steps"][0]["run"], gitlab.replace("/opt/graphcost", str(ROOT))):
        log = project.place("log")
        done = bash(project, f'PATH="$PWD:$PATH"\n{step}', GITHUB_ACTION_PATH=ROOT, LOG=log)
        assert done.returncode == 0, done.stderr
        assert log.read_text().splitlines()[-1].startswith("--build build --target graphcost --")
        log.unlink()


def test_the_gitlab_job(pull_request):
    checkout, base = pull_request
    done = bash(checkout, "\n".join(JOB["script"]), CI_MERGE_REQUEST_DIFF_BASE_SHA=base)
    assert done.returncode == 1, done.stderr
    report = ElementTree.parse(checkout.path / JOB["artifacts"]["reports"]["junit"])
    assert "fc2" in report.find(".//failure").text


def test_the_pre_commit_hook(project, graphcost, tmp_path):
    pytest.importorskip("pre_commit")
    hooks = Folder(tmp_path / "hooks", graphcost)
    shutil.copy(ROOT / ".pre-commit-hooks.yaml", hooks.path)
    hook = {"id": "graphcost-system", "args": ["--base", "HEAD"]}
    config = {"repos": [{"repo": str(hooks.path), "rev": hooks.commit(), "hooks": [hook]}]}
    project.place(".pre-commit-config.yaml").write_text(yaml.safe_dump(config))
    project.save("m.onnx", mlp(8, 8, 8))
    project.budget("path: m.onnx, budget: {growth: {parameters: 5%}}")
    project.commit()
    home = {"PRE_COMMIT_HOME": tmp_path / "cache"}
    assert run_in(project, [sys.executable, "-m", "pre_commit", "install"], **home).returncode == 0
    for width, status in ((4, 0), (16, 1)):
        project.save("m.onnx", mlp(8, 8, width))
        done = run_in(project, ["git", "commit", "--all", "--message=change"], **home)
        assert done.returncode == status, done.stderr
    assert "fc2" in done.stderr
