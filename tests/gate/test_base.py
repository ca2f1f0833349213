"""Comparing with a commit, in real repositories."""

import shutil

import numpy as np
import pytest
from gate_support import Folder, blamed, convolution, lines, mlp, model_of
from onnx import helper, numpy_helper

GROWTH = "path: models/*.onnx, budget: {growth: {parameters: 5%}}"
SMALL, WIDE = (100, 100, 100, 100), (100, 100, 100, 130)  # 30,000 and 33,000 parameters


@pytest.fixture
def project(project):
    project.save("models/m.onnx", mlp(*SMALL))
    project.budget(GROWTH)
    project.commit()
    return project


@pytest.fixture
def lfs(project):
    if not shutil.which("git-lfs"):
        pytest.skip("needs git-lfs")
    project.git("lfs", "install", "--local")
    project.git("lfs", "track", "*.onnx", "*.data")
    return project


def assert_widened(result):
    check = lines(result)["growth.parameters"]
    assert (check["old"], check["new"], check["value"], check["budget"]) == (
        30000,
        33000,
        3000,
        1500,
    )
    assert not result["passed"]
    assert blamed(check) == ["fc3"]


def test_widening_one_layer_fails_the_gate_and_names_it(project):
    assert project.check("--base", "main")["passed"]
    base = project.git("rev-parse", "main")
    project.git("switch", "--create", "wider")
    project.save("models/m.onnx", mlp(*WIDE))
    project.commit()
    result = project.check("--base", "main")
    assert_widened(result)
    assert result["base_commit"] == base
    for form in ("table", "markdown", "junit"):
        done = project.run("check", "--base", "main", "--format", form)
        assert done.returncode == 1
        assert "fc3" in done.stdout
        assert "fc1" not in done.stdout
        assert result["hwdb_version"] in done.stdout


@pytest.mark.parametrize(
    ("allowed", "passed"),
    [("10%", True), ("9.999%", False), ("3k", True), ("2.999k", False), ("0", False)],
)
def test_growth_equal_to_the_budget_passes(project, allowed, passed):
    project.save("models/m.onnx", mlp(*WIDE))
    assert (
        project.check("models/m.onnx", "--base", "HEAD", "--max-growth", f"parameters={allowed}")[
            "passed"
        ]
        is passed
    )


def test_latency_grows_on_the_same_device(project):
    project.budget("path: models/m.onnx, batch: 512, device: rpi5, budget: {growth: {latency: 0%}}")
    project.save("models/m.onnx", mlp(*SMALL, seed=1, name="/fc{layer}/{op}_{later}"))
    assert project.check("--base", "HEAD")["passed"]
    project.save("models/m.onnx", mlp(100, 100, 100, 1000))
    assert blamed(project.check("--base", "HEAD")["checks"][0])[0] == "fc3"


def test_a_fixed_budget_blames_what_grew(project):
    project.save("models/m.onnx", mlp(*WIDE))
    [check] = project.check("models/m.onnx", "--base", "HEAD", "--max-macs", "31k")["checks"]
    assert check["layers"] == [{"name": "fc3", "type": "MatMul", "value": 13000, "change": 3000}]


def test_renamed_retrained_and_widened_at_once(project):
    project.save("models/tiny.onnx", mlp(4, 4, 4, 4))
    project.commit()
    project.git("rm", "models/m.onnx", "models/tiny.onnx")
    project.save("models/v2.onnx", mlp(*WIDE, seed=1))
    result = project.check("--base", "HEAD")
    assert_widened(result)
    assert (result["models"][0]["status"], result["models"][0]["old_path"]) == (
        "renamed",
        "models/m.onnx",
    )
    assert result["deleted"] == ["models/tiny.onnx"]


def test_moved_to_where_the_old_pattern_did_not_look(project):
    project.git("mv", "models", "nets")
    project.save("nets/m.onnx", mlp(*WIDE))
    project.budget(GROWTH.replace("models/", "nets/"))
    result = project.check("--base", "HEAD")
    assert_widened(result)
    assert result["loosened"] == []


def test_new_and_deleted(project):
    project.place("models/m.onnx").unlink()
    assert "matches no file" in project.refusal("--base", "HEAD")
    project.save("models/conv.onnx", convolution())
    result = project.check("--base", "HEAD")
    assert (result["passed"], result["deleted"]) == (False, ["models/m.onnx"])
    assert (result["models"][0]["status"], result["models"][0]["skipped"]) == (
        "new",
        ["growth.parameters"],
    )
    assert project.check("--base", "HEAD", "--max-parameters", 216)["passed"]
    assert not project.check("--base", "HEAD", "--max-parameters", 215)["passed"]


def test_a_model_that_git_ignores_is_not_forever_new(project):
    project.place(".gitignore").write_text("built.onnx\n")
    project.save("models/built.onnx", convolution())
    assert "Git ignores it" in project.refusal("--base", "HEAD")


def test_a_base_that_cannot_be_counted(project):
    project.place("models/m.onnx").write_text("<html>")
    project.commit()
    project.save("models/m.onnx", mlp(*SMALL, activation="custom.Mystery"))
    project.commit()
    project.save("models/m.onnx", mlp(*SMALL))
    assert "HEAD~:models/m.onnx: this is a web page" in project.refusal("--base", "HEAD~")
    assert project.check("models/m.onnx", "--base", "HEAD~", "--max-size", "1MB")["passed"]
    message = project.refusal("--base", "HEAD", "--max-growth", "macs=5%")
    assert "HEAD:models/m.onnx: macs is budgeted, but the figure is incomplete" in message


def test_both_sides_have_one_input_though_its_dimensions_were_renamed(project):
    project.save("models/m.onnx", mlp(*SMALL, lead=("N", "T")))
    project.commit()
    project.save("models/m.onnx", mlp(*SMALL, lead=("batch", "sequence")))
    project.budget(
        "path: models/m.onnx, dims: {batch: 2, sequence: 8}, budget: {growth: {macs: 0}}"
    )
    [check] = project.check("--base", "HEAD")["checks"]
    assert check["old"] == check["new"] == 16 * 30000


def test_from_any_folder_and_from_a_hook(project):
    project.save("models/m.onnx", mlp(*WIDE))
    assert_widened(project.check("--base", "HEAD", inside="models"))
    assert_widened(
        project.check("--base", "HEAD", "--config", "project/graphcost.yaml", inside="..")
    )
    project.path.with_name("link").symlink_to(project.path)
    flags = ("--base", "HEAD", "--max-growth", "parameters=5%")
    assert_widened(project.check(project.path.with_name("link") / "models/m.onnx", *flags))
    assert_widened(project.check("models/m.onnx", *flags, GIT_DIR=str(project.path / ".git")))


def test_names_are_never_read_by_a_shell(project):
    name = "models/-é $(touch ran); 'x'.onnx"
    project.git("mv", "--", "models/m.onnx", name)
    project.commit()
    project.save(name, mlp(*WIDE))
    assert_widened(project.check("--base", "HEAD"))
    assert "no commit" in project.refusal("--base", "$(touch ran)")
    assert "not the name of a commit" in project.refusal("--base=--output=ran")
    assert not project.place("ran").exists()


def test_a_link_is_followed_as_it_was(project):
    project.save("store/v1/m.onnx", mlp(*SMALL))
    project.save("store/v2/m.onnx", mlp(*WIDE))
    project.place("current").symlink_to("store/v1")
    project.budget(GROWTH.replace("models/", "current/"))
    project.commit()
    project.place("current").unlink()
    project.place("current").symlink_to("store/v2")
    assert_widened(project.check("--base", "HEAD"))


def test_a_submodule_is_read_at_the_commit_that_was_pinned(project, graphcost):
    outer = Folder(project.path.with_name("outer"), graphcost)
    outer.commit()
    outer.git("submodule", "add", project.path, "zoo")
    outer.budget(GROWTH.replace("models/", "zoo/models/"))
    outer.commit()
    inner = Folder(outer.path / "zoo", graphcost)
    inner.save("models/m.onnx", mlp(*WIDE))
    inner.commit()
    assert_widened(outer.check("--base", "HEAD"))


@pytest.mark.parametrize("ref", ["origin/main", "main", "HEAD~1", "id"])
def test_a_shallow_clone_says_what_to_fetch_and_that_works(project, ref):
    ref = project.git("rev-parse", "HEAD") if ref == "id" else ref
    project.git("switch", "--create", "wider")
    project.save("models/m.onnx", mlp(*WIDE))
    project.commit()
    clone = project.clone("shallow", "--depth=1", "--branch=wider")
    message = clone.refusal("--base", ref)
    assert "shallow clone" in message
    clone.git(*message.splitlines()[1].split()[1:])
    assert_widened(clone.check("--base", ref))


def reshaping(rows):
    """The MACs depend on a shape that is stored with the external data."""
    weights = [
        numpy_helper.from_array(np.array([rows, 600 // rows]), "shape"),
        numpy_helper.from_array(np.ones((600 // rows, 10), np.float32), "w"),
    ]
    nodes = [
        helper.make_node("Reshape", ["x", "shape"], ["r"]),
        helper.make_node("MatMul", ["r", "w"], ["y"]),
    ]
    return model_of(nodes, [600], "y", weights)


@pytest.mark.parametrize("store", ["project", "lfs"])
@pytest.mark.parametrize("threshold", [0, 1024])
def test_external_data_is_read_at_the_base(request, store, threshold, tmp_path):
    project = request.getfixturevalue(store)
    project.budget("path: models/m.onnx, budget: {growth: {size: 5%, macs: 0}}")
    project.save("models/m.onnx", reshaping(6), "m.data", threshold)
    with project.place("models/m.data").open("ab") as data:
        data.write(bytes(77))  # which no tensor declares
    size = sum(path.stat().st_size for path in project.place("models").iterdir())
    project.commit()
    project.save("models/m.onnx", reshaping(3), "m.data", threshold)
    (tmp_path / "temporary").mkdir()
    result = lines(project.check("--base", "HEAD", TMPDIR=str(tmp_path / "temporary")))
    assert (result["growth.size"]["old"], result["growth.size"]["passed"]) == (size, False)
    assert (result["growth.macs"]["old"], result["growth.macs"]["new"]) == (6000, 6000)
    assert not list((tmp_path / "temporary").iterdir())


def test_git_lfs(lfs):
    lfs.save("models/m.onnx", mlp(*SMALL, seed=1))
    lfs.commit()
    assert lfs.git("show", "HEAD:models/m.onnx").startswith("version https://git-lfs")
    lfs.save("models/m.onnx", mlp(*WIDE))
    lfs.commit()
    assert_widened(lfs.check("--base", "HEAD~", GIT_LFS_SKIP_SMUDGE="1"))

    clone = lfs.clone("clone")
    assert "Git LFS pointer" in clone.refusal("--base", "HEAD~")
    clone.git("lfs", "install", "--local")
    clone.git("lfs", "pull")
    assert_widened(clone.check("--base", "HEAD~"))

    shutil.rmtree(lfs.path / ".git/lfs/objects")
    assert "git lfs fetch origin" in lfs.refusal("--base", "HEAD~")
