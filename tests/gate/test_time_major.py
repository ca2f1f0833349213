"""A first axis that the graph runs along is a sequence, whatever it is called."""

import numpy as np
import pytest
from gate_support import lines, model_of
from onnx import helper, numpy_helper

WIDTH, STEPS = 8, 24


def weight(name, *shape):
    return numpy_helper.from_array(np.ones(shape, np.float32), name)


def integers(name, *values):
    return numpy_helper.from_array(np.array(values), name)


def gru(*lead, layout=0):
    node = helper.make_node("GRU", ["x", "w", "r"], ["y"], hidden_size=WIDTH, layout=layout)
    weights = [weight(name, 1, 3 * WIDTH, WIDTH) for name in "wr"]
    return model_of([node], [*lead, WIDTH], "y", weights)


def gru_macs(steps, batch):
    return steps * batch * 6 * WIDTH**2


def attention(*lead, first=None):
    """Unfused, with one head, of [time, batch, width] or of what the node `first` makes of x."""
    nodes = [
        first or helper.make_node("Transpose", ["x"], ["q"], perm=[1, 0, 2]),
        helper.make_node("Transpose", ["q"], ["k"], perm=[0, 2, 1]),
        helper.make_node("MatMul", ["q", "k"], ["scores"]),
        helper.make_node("Softmax", ["scores"], ["p"]),
        helper.make_node("MatMul", ["p", "q"], ["y"]),
    ]
    return model_of(nodes, [*lead, WIDTH], "y", [integers("one_row", 1, -1, WIDTH)])


def attention_macs(steps, batch):
    return 2 * batch * steps**2 * WIDTH


def convolution(*lead):
    nodes = [
        helper.make_node("Transpose", ["x"], ["c"], perm=[1, 2, 0]),
        helper.make_node("Conv", ["c", "w"], ["y"], pads=[1, 1]),
    ]
    return model_of(nodes, [*lead, WIDTH], "y", [weight("w", WIDTH, WIDTH, 3)])


def convolution_macs(steps, batch):
    return steps * batch * 3 * WIDTH**2


@pytest.fixture
def ask(project, graphcost):
    def macs_and_batch(name, *flags):
        path = project.place(name)
        [prediction] = graphcost.json("predict", path, "--on", "t4", *flags)["predictions"]
        return graphcost.json("analyze", path, *flags)["totals"]["macs"], prediction["batch"]

    return macs_and_batch


@pytest.mark.parametrize(
    ("make", "macs"),
    [(gru, gru_macs), (attention, attention_macs), (convolution, convolution_macs)],
)
@pytest.mark.parametrize("lead", [("T", "N"), ("batch", 1), (None, None), (STEPS, 1), (STEPS, "N")])
def test_onnx(project, graphcost, ask, make, macs, lead):
    project.save("m.onnx", make(*lead))
    if lead[0] != STEPS:
        assert "sizes open" in graphcost.refusal("analyze", project.place("m.onnx"), "--batch", 3)
    assert ask("m.onnx", "--dim", f"x:0={STEPS}") == (macs(STEPS, 1), 1)
    assert ask("m.onnx", "--dim", f"x:0={STEPS}", "--batch", 3) == (macs(STEPS, 3), 3)


def test_one_step_of_a_sequence_is_not_a_batch_of_one(project, ask):
    project.save("m.onnx", gru(1, 3))
    assert ask("m.onnx") == (gru_macs(1, 3), 3)
    project.save("m.onnx", gru(1, 3, layout=1))
    assert ask("m.onnx") == (gru_macs(3, 1), 1)


def test_a_first_axis_that_is_a_batch_stays_one(project, ask):
    project.save("m.onnx", gru("N", STEPS, layout=1))
    assert ask("m.onnx", "--batch", 3) == (gru_macs(STEPS, 3), 3)
    project.save("m.onnx", gru(STEPS, STEPS, layout=1))
    assert ask("m.onnx", "--batch", 3) == (gru_macs(STEPS, 3), 3)


def test_a_batch_is_never_poured_into_a_sequence(project, graphcost, ask):
    reshape = helper.make_node("Reshape", ["x", "one_row"], ["q"])
    project.save("m.onnx", attention("batch", STEPS, first=reshape))
    assert ask("m.onnx") == (attention_macs(STEPS, 1), 1)
    assert "longer sequence" in graphcost.refusal("analyze", project.place("m.onnx"), "--batch", 3)
    project.save("m.onnx", attention(STEPS, first=reshape))
    assert ask("m.onnx") == (attention_macs(STEPS, 1), 1)
    assert "no batch axis" in graphcost.refusal("analyze", project.place("m.onnx"), "--batch", 3)


def test_init_guesses_a_sequence_and_says_so(project):
    project.save("m.onnx", gru("A", "B"))
    assert lines(project.check("--init"))["macs"]["value"] == gru_macs(128, 1)
    assert "{A: 128, B: 1}  # guesses" in project.place("graphcost.yaml").read_text()


def encoder_macs(steps, batch):
    """Four projections, and a feed-forward layer as wide as the model."""
    return steps * batch * 6 * WIDTH**2 + attention_macs(steps, batch)


@pytest.mark.parametrize("form", ["free.pt2", "fixed.pt2", "traced.pt"])
@pytest.mark.parametrize("layer", ["encoder", "gru"])
def test_pytorch(project, graphcost, ask, layer, form):
    torch = pytest.importorskip("torch")
    net, macs = {
        "encoder": (torch.nn.TransformerEncoderLayer(WIDTH, 2, WIDTH).eval(), encoder_macs),
        "gru": (torch.nn.GRU(WIDTH, WIDTH), gru_macs),
    }[layer]
    example, path = (torch.ones(STEPS, 2, WIDTH),), project.place(form)
    if form == "traced.pt":
        torch.jit.trace(net, example).save(path)
    else:
        axes = (1,) if layer == "gru" else (0, 1)
        free = [dict.fromkeys(axes, torch.export.Dim.DYNAMIC)] if form == "free.pt2" else None
        torch.export.save(torch.export.export(net, example, dynamic_shapes=free), path)
    batch = 1 if form == "free.pt2" else 2
    assert ask(form) == (macs(STEPS, batch), batch)
    assert lines(project.check("--init"))["macs"]["value"] == macs(STEPS, batch)
    if form == "fixed.pt2":
        assert "fixes the size" in graphcost.refusal("analyze", path, "--batch", 3)
    else:
        assert ask(form, "--batch", 3) == (macs(STEPS, 3), 3)


@pytest.mark.parametrize("scripted", [False, True])
def test_a_recurrence_written_by_hand(project, ask, scripted):
    torch = pytest.importorskip("torch")

    class Recurrence(torch.nn.Module):
        def __init__(self):
            super().__init__()
            self.step = torch.nn.Linear(WIDTH, WIDTH)

        def forward(self, x):
            state = torch.zeros(x.size(1), x.size(2))
            for time in range(x.size(0)):
                state = torch.tanh(x[time] + self.step(state))
            return state

    net, example = Recurrence(), torch.ones(STEPS, 2, WIDTH)
    (torch.jit.script(net) if scripted else torch.jit.trace(net, example)).save(
        project.place("m.pt")
    )
    shape = ("--shape", f"{STEPS}x2x{WIDTH}")
    assert ask("m.pt", *shape) == (STEPS * 2 * WIDTH**2, 2)
    assert ask("m.pt", *shape, "--batch", 3) == (STEPS * 3 * WIDTH**2, 3)
