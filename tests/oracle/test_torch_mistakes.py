"""What other counters get wrong, as TorchScript and as torch.export."""

import pytest

pytest.importorskip("torch")

import torch
from torch import nn
from torch.nn import functional
from torch_support import Function, checked, rand

pytestmark = pytest.mark.filterwarnings("ignore")


def attention(_, q, k, v):
    return functional.scaled_dot_product_attention(q, k, v, enable_gqa=True)


def self_attention(self, x):
    return self.layer(x, x, x, need_weights=False)[0]


def multihead():
    return Function(self_attention, layer=nn.MultiheadAttention(100, 1, batch_first=True))


def encoder_layer():
    return nn.TransformerEncoderLayer(512, 4, 512, batch_first=True)


MISTAKES = {
    "transposed": (lambda: nn.ConvTranspose2d(3, 1, 2, 2), [(1, 3, 2, 2)], 48),
    "transposed groups": (lambda: nn.ConvTranspose2d(8, 16, 4, 2, 1, 0, 4), [(1, 8, 5, 5)], 12_800),
    "stride": (lambda: nn.Conv2d(3, 8, 3, 2, 1), [(1, 3, 8, 8)], 3_456),
    "bias": (lambda: nn.Conv2d(3, 8, 3, 1, 1), [(1, 3, 8, 8)], 13_824),
    "same": (lambda: nn.Conv2d(3, 8, 3, padding="same"), [(1, 3, 8, 8)], 13_824),
    "batch": (lambda: Function(lambda _, a, b: a @ b), [(2, 3), (4, 3, 5)], 120),
    "tokens": (lambda: nn.Linear(64, 256), [(1, 22528, 64)], 369_098_752),
    "overflow": (lambda: nn.Linear(768, 2304), [(1, 4096, 768)], 7_247_757_312),
    "attention": (lambda: Function(attention), [(1, 12, 64, 64)] * 3, 6_291_456),
    "grouped": (lambda: Function(attention), [(1, 8, 16, 32), *[(1, 2, 16, 32)] * 2], 131_072),
    "multihead": (multihead, [(1, 1000, 100)], 240_000_000),
    "encoder layer": (encoder_layer, [(1, 64, 512)], 104_857_600),
    "projection": (lambda: nn.LSTM(10, 20, proj_size=5), [(7, 1, 10)], 9_100),
}


@pytest.fixture(params=["traced", "exported"])
def totals_of(request, graphcost, tmp_path):
    """Saves a model as users do, with PyTorch's fused kernels on."""

    def run(model, inputs, *flags, ask=graphcost.json):
        with torch.no_grad():
            if request.param == "traced":
                torch.jit.trace(model.eval(), inputs, check_trace=False).save(tmp_path / "m.pt2")
            else:
                torch.export.save(torch.export.export(model.eval(), inputs), tmp_path / "m.pt2")
        answer = ask("analyze", tmp_path / "m.pt2", *flags)
        return answer if isinstance(answer, str) else answer["totals"]

    return run


@pytest.mark.parametrize("name", MISTAKES)
def test_known_mistakes(totals_of, name):
    build, shapes, macs = MISTAKES[name]
    assert totals_of(build(), rand(*shapes))["macs"] == macs


def test_broadcasting_aligns_from_the_right(totals_of):
    totals = totals_of(Function(lambda _, a, b: a * b), rand((2, 3, 4), (4,)))
    assert (totals["macs"], totals["flops"]) == (0, 24)


def test_half_precision_takes_two_bytes(totals_of):
    totals = totals_of(nn.Linear(64, 256).half(), (torch.rand(1, 64).half(),))
    assert totals["weight_bytes"] == 33_280


def test_memory_is_what_is_live(totals_of):
    model = nn.Sequential(nn.ReLU(), nn.ReLU(), nn.ReLU())
    assert totals_of(model, rand((1000,)))["peak_activation_bytes"] == 8000


def test_a_reshape_copies_only_after_a_permute(totals_of):
    plain = Function(lambda _, x: x.reshape(-1))
    permuted = Function(lambda _, x: x.t().reshape(-1))
    assert totals_of(plain, rand((10, 100)))["peak_activation_bytes"] == 4000
    assert totals_of(permuted, rand((10, 100)))["peak_activation_bytes"] == 8000


def test_a_wrong_layout_names_the_node(totals_of, graphcost):
    flags = ["--shape", "1x160x3x160"]
    message = totals_of(nn.Conv2d(3, 8, 3), rand((1, 3, 160, 160)), *flags, ask=graphcost.refusal)
    assert "node '" in message
    assert "channels" in message


def test_nms_is_bounded(graphcost, tmp_path):
    ops = pytest.importorskip("torchvision.ops")
    model = Function(lambda _, boxes, scores: boxes[ops.nms(boxes, scores, 0.5)[:3]])
    for form in ("traced", "exported"):
        assert checked(graphcost, tmp_path, model, rand((10, 4), (10,)), form)["outputs"][0][
            "max_shape"
        ] == [3, 4]
