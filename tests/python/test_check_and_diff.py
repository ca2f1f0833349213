"""graphcost.check() and graphcost.diff()."""

import pytest

import graphcost as package

torch = pytest.importorskip("torch")
nn = torch.nn

X = torch.ones(2, 8)


def test_a_module_is_held_to_a_budget():
    model = nn.Linear(8, 4)  # 36 parameters, and 64 MACs on X
    assert package.check(model, X, max_parameters=36, max_macs=64, max_latency="1s", on="t4")
    over = package.check(model, X, max_macs=64, batch=3)
    assert (bool(over), over.passed, over["models"][0]["model"]) == (False, False, "Linear")
    assert "/proc/" not in str(over)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({}, "there is no budget"),
        ({"max_macs": 1, "base": "main"}, "base= is for model files"),
        ({"max_mac": 1, "max_size": 1}, "did you mean 'max_macs'"),
    ],
)
def test_a_check_that_would_check_nothing_is_refused(options, cause):
    with pytest.raises(package.Error, match=cause):
        package.check(nn.Linear(8, 4), X, **options)


def test_files_give_the_commands_answers(graphcost, samples, tmp_path, monkeypatch):
    paths = samples / "resnet50.onnx", samples / "mobilenet_v2.pt2"
    found = package.check(*paths, max_parameters="10M")
    assert [model["passed"] for model in found["models"]] == [False, True]
    assert package.diff(*paths, on="t4").to_dict() == graphcost.json("diff", *paths, "--on", "t4")
    (tmp_path / "m.onnx").write_bytes(paths[0].read_bytes())
    monkeypatch.chdir(tmp_path)
    package.check(init=True)
    assert package.check().to_dict() == graphcost.json("check")


def test_two_modules_are_compared():
    found = package.diff(nn.Linear(8, 4), nn.Linear(8, 6), X)
    assert (found.changed, found["old"]["totals"]["macs"]) == (True, 64)
    assert found["new"]["totals"]["macs"] == 96
    assert not package.diff(nn.Linear(8, 4), nn.Linear(8, 4), X).changed
