"""Branches and loops, scripted and exported."""

import pytest

pytest.importorskip("torch")

import torch
from torch import nn
from torch_records import is_exact
from torch_support import Function, checked, rand

pytestmark = pytest.mark.filterwarnings("ignore")


class TwoLayers(nn.Module):
    def __init__(self):
        super().__init__()
        self.wide, self.square = nn.Linear(32, 64), nn.Linear(32, 32)


class BranchOnData(TwoLayers):
    def forward(self, x):
        return self.wide(x)[:, :32] if x.sum() > 0 else self.square(x)


class BranchOnShape(TwoLayers):
    def forward(self, x):
        return self.wide(x) if x.size(0) > 1 else self.square(x)


class LoopOnShape(TwoLayers):
    def forward(self, x):
        steps = []
        for i in range(x.size(0)):
            steps.append(self.square(x[: i + 1]))
        return torch.cat(steps)


class LoopOnData(TwoLayers):
    def forward(self, x):
        while x.abs().max() > 100:
            x = self.square(x)
        return x


class Cond(TwoLayers):
    def forward(self, x):
        return torch.cond(x.sum() > 0, lambda x: x + self.wide(x).sum(), self.square, (x,))


@pytest.mark.parametrize(("model", "form"), [(BranchOnData, "scripted"), (Cond, "exported")])
def test_a_branch_on_data_is_bounded_by_the_dearer_side(graphcost, tmp_path, model, form):
    with open(tmp_path / "model", "wb") as file:
        if form == "scripted":
            torch.jit.save(torch.jit.script(model()), file)
        else:
            torch.export.save(torch.export.export(model(), rand((1, 32))), file)
    answer = graphcost.json("analyze", tmp_path / "model", "--shape", "1x32")
    assert (answer["totals"]["macs"], answer["certainty"]["macs"]) == (2048, "upper-bound")


@pytest.mark.parametrize(
    ("model", "rows", "macs"),
    [(BranchOnShape, 1, 1024), (BranchOnShape, 2, 4096), (LoopOnShape, 5, 15 * 1024)],
)
def test_control_flow_on_shapes_is_exact(graphcost, tmp_path, model, rows, macs):
    answer = checked(graphcost, tmp_path, model(), rand((rows, 32)), "scripted")
    assert is_exact(answer)
    assert answer["totals"]["macs"] == macs


def test_a_loop_on_data_is_incomplete_until_its_trips_are_given(graphcost, tmp_path):
    answer = checked(graphcost, tmp_path, LoopOnData(), rand((1, 32)), "scripted")
    assert answer["totals"]["macs"] is None
    flags = ["--shape", "1x32", "--assume", f"{answer['gaps'][0]['tensor']}=7"]
    assert graphcost.json("analyze", tmp_path / "model", *flags)["totals"]["macs"] == 7 * 1024


class LoopWithBreak(TwoLayers):
    def forward(self, x):
        for _ in range(50):
            x = self.square(x)
            if x.sum() > 0:
                break
        return x


def test_a_loop_with_a_break_is_bounded_by_its_range(graphcost, tmp_path):
    answer = checked(graphcost, tmp_path, LoopWithBreak(), rand((1, 32)), "scripted")
    assert (answer["totals"]["macs"], answer["certainty"]["macs"]) == (50 * 1024, "upper-bound")


class LoopOverAxes(TwoLayers):
    def forward(self, x):
        for axis in range(x.dim()):
            x = self.square(x.softmax(axis))
        return x


class Pythonic(TwoLayers):
    def __init__(self):
        super().__init__()
        self.order = "Square_Wide"

    def forward(self, x):
        rows, width = x.shape[-2:]
        for name in self.order.lower().split("_"):
            x = self.wide(x) if name.endswith("de") else self.square(x)
        sizes = sorted([width, rows, 7])
        whole, left = divmod(width, rows)
        return x, torch.zeros(sizes[1], sizes.index(width), sizes.count(7), whole, left)


@pytest.mark.parametrize("model", [LoopOverAxes, Pythonic])
def test_python_on_sizes_and_settings_is_exact(graphcost, tmp_path, model):
    assert is_exact(checked(graphcost, tmp_path, model(), rand((3, 32)), "scripted"))


def test_an_axis_that_depends_on_the_data_leaves_the_answer_incomplete(graphcost, tmp_path):
    class Model(nn.Module):
        def forward(self, x):
            return x.sum(int(x.argmax() > 0))

    assert (
        checked(graphcost, tmp_path, Model(), rand((3, 4)), "scripted")["certainty"]["flops"]
        == "incomplete"
    )


def test_scan_map_and_while_loop(graphcost, tmp_path):
    from torch import _higher_order_ops as control

    def forward(self, x):
        state, steps = control.scan(lambda c, t: (c @ self.w + t, c * 2), x[0].clone(), x)
        state = control.while_loop(
            lambda i, _: i < 3, lambda i, c: (i + 1, c @ self.w), (torch.tensor(0), state)
        )[1]
        return state, control.map(lambda t: t @ self.w, steps)

    model = Function(forward, w=nn.Parameter(torch.rand(4, 4), requires_grad=False))
    torch.export.save(torch.export.export(model, rand((5, 2, 4))), tmp_path / "model.pt2")
    answer = graphcost.json("analyze", tmp_path / "model.pt2")
    assert is_exact(answer)
    assert answer["totals"]["macs"] == (5 + 3 + 5) * 2 * 4 * 4


def test_an_encoder_that_drops_its_padding_is_bounded(graphcost, tmp_path):
    layer = nn.TransformerEncoderLayer(16, 2, 32, batch_first=True)
    model = Function(
        lambda self, x, mask: self.encoder(x, src_key_padding_mask=mask),
        encoder=nn.TransformerEncoder(layer, 1),
    )
    with torch.no_grad():
        inputs = (torch.rand(2, 5, 16), torch.zeros(2, 5, dtype=torch.bool))
        torch.jit.trace(model.eval(), inputs, check_trace=False).save(tmp_path / "model.pt")
    answer = graphcost.json("analyze", tmp_path / "model.pt")
    assert answer["totals"]["macs"] == 10 * 16 * (4 * 16 + 2 * 5 + 2 * 32)
    assert answer["certainty"]["macs"] == "upper-bound"
