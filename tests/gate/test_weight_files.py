"""Gating repositories that hold only weights: files, shards and folders, in Git and in Git LFS."""

import shutil

import numpy as np
import pytest
from gate_support import blamed, lines

safetensors = pytest.importorskip("safetensors.numpy")


@pytest.fixture(params=["git", "lfs"])
def repository(request, project):
    project.commit()
    if request.param == "lfs":
        if not shutil.which("git-lfs"):
            pytest.skip("needs git-lfs")
        project.git("lfs", "install", "--local")
        project.git("lfs", "track", "*.safetensors")
    return project


def save(project, folder, middle, shards=1):
    """Three layers, of which the second has `middle` rows. They replace what the folder held."""
    for old in (project.path / folder).glob("*.safetensors"):
        old.unlink()
    shapes = {"blocks.0.weight": (40, 8), "blocks.1.weight": (middle, 8), "head.weight": (50, 8)}
    tensors = [(name, np.ones(shape, np.float32)) for name, shape in shapes.items()]
    for i in range(shards):
        name = "model" if shards == 1 else f"model-{i + 1:05}-of-{shards:05}"
        safetensors.save_file(
            dict(tensors[i::shards]), project.place(f"{folder}/{name}.safetensors")
        )


def assert_grew(result):
    growth = lines(result)["growth.parameters"]
    assert len(result["models"]) == 1
    assert not growth["passed"]
    assert [(layer["name"], layer["change"]) for layer in growth["layers"]] == [("blocks.1", 160)]


@pytest.mark.parametrize("folder", [".", "models/net"])
def test_init_then_a_layer_grows_and_is_sharded_anew(repository, folder):
    save(repository, folder, 10)
    assert repository.check("--init", "--on", "t4")["passed"]
    assert "latency" not in repository.place("graphcost.yaml").read_text()
    assert f"- path: {folder}\n" in repository.place("graphcost.yaml").read_text()
    repository.commit()
    save(repository, folder, 10, shards=2)
    assert repository.check("--base", "HEAD")["passed"]
    repository.commit()
    save(repository, folder, 30, shards=3)
    assert_grew(repository.check("--base", "HEAD"))
    repository.commit()
    assert_grew(repository.check("--base", "HEAD~2"))
    assert_grew(repository.check(f"{folder}/model-00002-of-00003.safetensors", "--base", "HEAD~"))
    assert_grew(repository.check(folder, "--max-growth", "parameters=5%", "--base", "HEAD~"))


@pytest.mark.parametrize(("before", "after"), [(1, 1), (2, 2), (1, 3), (3, 2)])
def test_a_pattern_checks_a_sharded_model_once(repository, before, after):
    save(repository, "m", 10, before)
    repository.budget("path: m/*.safetensors, budget: {size: 1MB, growth: {parameters: 5%}}")
    repository.commit()
    save(repository, "m", 30, after)
    assert_grew(repository.check("--base", "HEAD"))


def test_a_folder_that_moved_is_compared_with_its_old_self(repository):
    save(repository, "old", 10, 2)
    repository.commit()
    shutil.rmtree(repository.path / "old")
    save(repository, "new", 30)
    repository.budget("path: new, budget: {size: 1MB, growth: {parameters: 5%}}")
    assert_grew(repository.check("--base", "HEAD"))


def test_new_weights_need_a_budget(project):
    save(project, "held", 10)
    project.budget("path: held, budget: {parameters: 100}")
    assert blamed(lines(project.check())["parameters"])[0] == "head"
    project.budget("path: held, budget: {size: 1MB}")
    project.commit()
    save(project, "added", 10, 3)
    done = project.run("check", "--base", "HEAD")
    assert done.returncode == 1
    assert "added/model-00001-of-00003.safetensors" in done.stdout
    assert "00002-of" not in done.stdout


def test_an_old_shard_that_git_lfs_lacks_is_named(project):
    if not shutil.which("git-lfs"):
        pytest.skip("needs git-lfs")
    project.commit()
    project.git("lfs", "install", "--local")
    project.git("lfs", "track", "*.safetensors")
    save(project, "m", 10, 2)
    project.budget("path: m, budget: {size: 1MB, growth: {size: 5%}}")
    project.commit()
    shutil.rmtree(project.path / ".git/lfs/objects")
    assert "--include m/model-00001-of-00002.safetensors" in project.refusal("--base", "HEAD")


@pytest.mark.parametrize("folder", [".", "models/net"])
def test_a_folder_whose_budget_is_raised_is_reported(project, folder):
    save(project, folder, 10)
    project.budget(f"path: {folder}, budget: {{size: 1MB}}")
    project.commit()
    project.budget(f"path: {folder}, budget: {{size: 2MB}}")
    (loosened,) = project.check("--base", "HEAD")["loosened"]
    assert (loosened["key"], loosened["models"]) == ("size", [folder])
    project.budget(f"path: {folder}, budget: {{size: 1MB}}")
    assert project.check("--base", "HEAD")["loosened"] == []


@pytest.mark.parametrize("folder", [".", "models/chat"])
def test_init_finds_a_folder_that_has_only_a_config(project, samples, folder):
    shutil.copy(samples / "llama-8b" / "config.json", project.place(f"{folder}/config.json"))
    project.place("web/config.json").write_text('{"port": 8080}')
    result = project.check("--init")
    assert [model["model"] for model in result["models"]] == [folder]
    assert result["passed"]
