"""A model that is new since the base never passes for want of a budget."""

import csv
import io
from xml.etree import ElementTree

import pytest
from gate_support import convolution, lines, mlp

HELD = "path: models/*.onnx, budget: {parameters: 1k, growth: {parameters: 5%}}"


@pytest.fixture
def project(project):
    project.save("models/m.onnx", mlp(8, 8))
    project.save("models/other.onnx", mlp(4, 4, 4))
    project.budget(HELD)
    project.commit()
    return project


def unbudgeted(project, *flags, **options):
    result = project.check("--base", "HEAD", *flags, **options)
    assert result["passed"] is not bool(result["unbudgeted"])
    return [model["model"] for model in result["unbudgeted"]]


@pytest.mark.parametrize("name", ["n.onnx", "models/deep/n.onnx", "models/n.PT2", ".hidden/n.onnx"])
def test_a_file_that_no_entry_matches_fails_until_it_is_excluded(project, name):
    project.place(name).write_bytes(convolution().SerializeToString())
    assert unbudgeted(project) == [name]
    assert unbudgeted(project, inside="models") == [f"../{name}"]
    with project.place("graphcost.yaml").open("a") as file:
        file.write(f"exclude: {name}\n")
    assert unbudgeted(project, inside="models") == []


def test_moved_out_of_its_entry(project):
    project.place("models/m.onnx").rename(project.place("models/v2/m.onnx"))
    assert unbudgeted(project) == ["models/v2/m.onnx"]


def test_growth_alone_holds_a_renamed_model_but_no_new_one(project):
    project.budget("path: models/*.onnx, budget: {growth: {parameters: 5%}}")
    project.commit()
    project.place("models/m.onnx").rename(project.place("models/renamed.onnx"))
    assert unbudgeted(project) == []
    project.save("models/n.onnx", convolution())
    assert unbudgeted(project) == ["models/n.onnx"]
    assert unbudgeted(project, "models/n.onnx", "--max-growth", "size=1%") == ["models/n.onnx"]


def test_every_format_names_it(project):
    project.save("new/n.onnx", convolution())
    shown = {}
    for form in ("table", "markdown", "junit", "csv"):
        done = project.run("check", "--base", "HEAD", "--format", form)
        assert done.returncode == 1
        shown[form] = done.stdout
    for form in ("table", "markdown"):
        assert "FAILED: 1 new model has no fixed budget" in shown[form]
        assert "new/n.onnx is new" in shown[form]
    suites = ElementTree.fromstring(shown["junit"])
    assert (suites.get("tests"), suites.get("failures")) == ("5", "1")
    assert "new/n.onnx is new" in suites.find("*/testcase/failure").text
    first = next(csv.DictReader(io.StringIO(shown["csv"])))
    assert (first["model"], first["result"]) == ("new/n.onnx", "NO BUDGET")


def test_what_is_not_the_gates_to_judge(project):
    project.place("team/graphcost.yaml").write_text("models: []")
    project.place(".gitignore").write_text("build/\n")
    project.commit()
    project.save("team/n.onnx", convolution())
    project.save("build/n.onnx", convolution())
    project.place("latest.onnx").symlink_to("models/m.onnx")
    assert unbudgeted(project) == []
    project.place("brought/graphcost.yaml").write_text("models: []")
    project.save("brought/n.onnx", convolution())
    assert unbudgeted(project) == ["brought/n.onnx"]


def test_a_budget_file_in_a_folder_of_its_own_sees_the_whole_repository(project):
    project.place("ci/b.yaml").write_text("models: [{path: ../models/m.onnx, budget: {size: 1M}}]")
    project.save("nets/n.onnx", convolution())
    assert unbudgeted(project, "--config", "ci/b.yaml") == ["nets/n.onnx"]


def test_init_holds_models_that_are_added_later(project):
    project.place("graphcost.yaml").unlink()
    project.place("checkpoint.pt").write_bytes(b"\x80\x02weights")
    project.place(".gitignore").write_text("build/\n")
    project.save("build/n.onnx", mlp(100, 100))
    assert project.check("--init")["passed"]
    project.commit()
    project.place("a/b/n.onnx").write_text("no model")
    assert "list it under `exclude`" in project.refusal()
    project.save("a/b/n.onnx", mlp(2, 2))
    assert unbudgeted(project) == []
    project.save("a/b/n.onnx", mlp(100, 100))
    for flags in ((), ("--base", "HEAD")):
        failed = [check for check in project.check(*flags)["checks"] if not check["passed"]]
        assert [(check["model"], check["metric"]) for check in failed] == [("a/b/n.onnx", "size")]
    text = project.place("graphcost.yaml").read_text()
    own = "models:\n  - {path: a/b/n.onnx, budget: {size: 1MB}}\n"
    project.place("graphcost.yaml").write_text(text.replace("models:\n", own))
    assert lines(project.check("a/b/n.onnx")).keys() == {"size"}
    assert project.check()["passed"]


def test_no_check_at_all_is_no_pass(project):
    project.budget("path: nets/**, others: true, budget: {size: 1MB}")
    assert "nothing would be checked" in project.refusal()
