"""Files written by PyTorch, in each form, against PyTorch's own figures and against arithmetic."""

import resource
import zipfile

import pytest

pytest.importorskip("torch")

import torch
from torch import nn
from torch.nn import functional
from torch.testing._internal.two_tensor import TwoTensor
from torch_records import faults, is_exact
from torch_reference import FORMS, save
from torch_support import Function, checked, rand

pytestmark = pytest.mark.filterwarnings("ignore")


class Block(nn.Module):
    def __init__(self):
        super().__init__()
        self.norm, self.qkv = nn.LayerNorm(16), nn.Linear(16, 48)

    def forward(self, x):
        batch, tokens, _ = x.shape
        q, k, v = (
            self.qkv(self.norm(x)).view(batch, tokens, 3, 2, 8).permute(2, 0, 3, 1, 4).unbind()
        )
        return x + functional.scaled_dot_product_attention(q, k, v).transpose(1, 2).flatten(2)


class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.stem = nn.Sequential(nn.Conv2d(3, 16, 3, 2, 1), nn.BatchNorm2d(16), nn.ReLU(True))
        self.blocks = nn.Sequential(Block(), Block())
        self.head = nn.Linear(16, 10)

    def forward(self, image):
        return self.head(self.blocks(self.stem(image).flatten(2).transpose(1, 2)).mean(1))


def net_macs(batch, side):
    tokens = (side // 2) ** 2
    return batch * (tokens * 16 * 27 + 2 * (tokens * 16 * 48 + 2 * tokens * tokens * 16) + 160)


NET_PARAMETERS = 16 * 28 + 32 + 2 * (32 + 48 * 17) + 170


@pytest.fixture(scope="module")
def nets(tmp_path_factory):
    """Net in each form. No name has a suffix that would give its format away."""
    folder = tmp_path_factory.mktemp("nets")
    return {f: (folder / f, save(Net(), rand((2, 3, 8, 8)), f, folder / f)) for f in FORMS}


@pytest.mark.parametrize("form", FORMS)
def test_each_form(graphcost, nets, form):
    path, reference = nets[form]
    recorded = form not in ("resaved", "frozen", "scripted")
    answer = graphcost.json(
        "analyze", path, *(["--batch", 2] if recorded else ["--shape", "2x3x8x8"])
    )
    assert is_exact(answer)
    assert not list(faults(path, answer, reference))
    assert answer["totals"]["macs"] == net_macs(2, 8)


@pytest.mark.parametrize("form", ["traced", "resaved", "frozen", "scripted", "dynamic"])
def test_another_size(graphcost, nets, form):
    answer = graphcost.json("analyze", nets[form][0], "--shape", "1x3x20x20")
    assert answer["totals"]["macs"] == net_macs(1, 20)


def test_a_fixed_export_names_the_node_that_forbids_another_batch(graphcost, nets):
    assert "node 'view' (aten::view)" in graphcost.refusal(nets["exported"][0], "--batch", 3)


def test_a_file_without_shapes_asks_for_them(graphcost, nets):
    assert "--shape image:" in graphcost.refusal(nets["resaved"][0])


def test_freezing_folds_the_norm(graphcost, nets):
    answer = graphcost.json("analyze", nets["frozen"][0], "--shape", "1x3x8x8")
    # The second layer norm's ones and zeros are also merged with the first's.
    assert answer["totals"]["parameters"] == NET_PARAMETERS - 32 - 32


@pytest.mark.parametrize("form", ["traced", "scripted", "exported", "decomposed"])
def test_rows_read_like_the_source(graphcost, nets, form):
    flags = ["--shape", "2x3x8x8", "--by", "module", "--depth", 2]
    rows = {r["name"]: r for r in graphcost.json("analyze", nets[form][0], *flags)["rows"]}
    assert (rows["stem.0"]["type"], rows["stem.0"]["macs"]) == ("Conv2d", 2 * 16 * 16 * 27)
    assert (rows["blocks.1"]["type"], rows["blocks.1"]["parameters"]) == ("Block", 32 + 48 * 17)


def test_onnx_gives_the_same_macs(graphcost, tmp_path):
    pytest.importorskip("onnx")
    torch.onnx.export(Net().eval(), rand((2, 3, 8, 8)), tmp_path / "net.onnx", dynamo=False)
    assert graphcost.json("analyze", tmp_path / "net.onnx")["totals"]["macs"] == net_macs(2, 8)


@pytest.mark.parametrize("form", ["traced", "exported"])
def test_zip64(graphcost, nets, form, tmp_path, monkeypatch):
    with zipfile.ZipFile(nets[form][0]) as source:
        entries = {name: source.read(name) for name in source.namelist()}
    monkeypatch.setattr(zipfile, "ZIP64_LIMIT", 0)
    with zipfile.ZipFile(tmp_path / "wide", "w") as archive:
        for name, data in entries.items():
            archive.writestr(name, data)
    assert b"PK\x06\x06" in (tmp_path / "wide").read_bytes()
    assert graphcost.json("analyze", tmp_path / "wide")["totals"]["macs"] == net_macs(2, 8)


# ---- Parameters ----


def tied_head():
    model = nn.Sequential(nn.Embedding(1000, 64), nn.Linear(64, 1000, bias=False))
    model[1].weight = model[0].weight
    return model


@pytest.mark.parametrize("form", ["traced", "scripted", "exported", "decomposed"])
def test_tied_weights_count_once(graphcost, tmp_path, form):
    answer = checked(
        graphcost, tmp_path, tied_head(), (torch.zeros(1, 4, dtype=torch.int64),), form
    )
    assert answer["totals"]["parameters"] == 64_000


@pytest.mark.parametrize("tied", [True, False])
def test_export_on_the_meta_device(graphcost, tmp_path, tied):
    with torch.device("meta"):
        model = tied_head()
        if not tied:
            model[1] = nn.Linear(64, 1000, bias=False)
        program = torch.export.export(model, (torch.zeros(1, 4, dtype=torch.int64),))
    torch.export.save(program, tmp_path / "model.pt2")
    totals = graphcost.json("analyze", tmp_path / "model.pt2")["totals"]
    assert (totals["parameters"], totals["macs"]) == (64_000 * (2 - tied), 4 * 64_000)
    assert totals["file_bytes"] > totals["weight_bytes"] == 4 * totals["parameters"]


@pytest.mark.parametrize("tied", [True, False])
def test_a_spare_head_on_the_meta_device_is_no_tie(graphcost, tmp_path, tied):
    with torch.device("meta"):
        layers = {"shared": nn.Embedding(1000, 64)} if tied else {}
        layers |= {"body": tied_head(), "spare": nn.Linear(64, 1000, bias=False)}
        if tied:
            layers["shared"].weight = layers["body"][0].weight
        model = Function(lambda self, ids: self.body(ids), **layers)
        program = torch.export.export(model, (torch.zeros(1, 4, dtype=torch.int64),))
    torch.export.save(program, tmp_path / "model.pt2")
    assert graphcost.json("analyze", tmp_path / "model.pt2")["totals"]["parameters"] == 2 * 64_000


@pytest.mark.parametrize("form", ["traced", "exported"])
def test_trainable_buffers_and_dead_code(graphcost, tmp_path, form):
    def forward(self, x):
        self.unused(x)
        return self.norm(self.fixed(x))

    fixed = nn.Linear(4, 6).requires_grad_(False)
    model = Function(forward, fixed=fixed, norm=nn.BatchNorm1d(6), unused=nn.Linear(4, 100))
    answer = checked(graphcost, tmp_path, model, rand((3, 4)), form)
    totals = answer["totals"]
    assert (totals["parameters"], totals["trainable_parameters"]) == (30 + 12 + 500, 12 + 500)
    assert (totals["buffers"], totals["macs"]) == (6 + 6 + 1, 3 * 24)
    assert answer["unused"]["parameters"] == 500


@pytest.mark.parametrize("form", ["traced", "exported", "decomposed"])
def test_a_write_through_a_view_is_not_dead(graphcost, tmp_path, form):
    def forward(self, x):
        y = x.clone()
        y[:, :2].add_(self.linear(x))
        return y

    model = Function(forward, linear=nn.Linear(4, 2))
    assert checked(graphcost, tmp_path, model, rand((3, 4)), form)["totals"]["macs"] == 24


# ---- Quantized and packed ----


def quantized_totals(graphcost, tmp_path, model, inputs):
    torch.jit.trace(model, inputs, check_trace=False).save(tmp_path / "model.pt")
    answer = graphcost.json("analyze", tmp_path / "model.pt")
    assert is_exact(answer)
    return answer["totals"]


def test_static_quantization(graphcost, tmp_path):
    from torch.ao import quantization

    layers = [nn.Conv2d(3, 8, 3, 2, 1), nn.ReLU(), nn.Flatten(), nn.Linear(128, 10)]
    model = nn.Sequential(quantization.QuantStub(), *layers, quantization.DeQuantStub()).eval()
    model.qconfig = quantization.get_default_qconfig(torch.backends.quantized.engine)
    model = quantization.prepare(quantization.fuse_modules(model, ["1", "2"]))
    model(*rand((1, 3, 8, 8)))
    totals = quantized_totals(graphcost, tmp_path, quantization.convert(model), rand((1, 3, 8, 8)))
    assert (totals["macs"], totals["parameters"]) == (3456 + 1280, 8 * 28 + 1290)
    assert totals["weight_bytes"] < 2 * totals["parameters"]


def test_dynamic_quantization(graphcost, tmp_path):
    def forward(self, x):
        return self.head(self.lstm(x)[0])

    model = Function(forward, lstm=nn.LSTM(10, 20), head=nn.Linear(20, 5))
    parameters = sum(p.numel() for p in model.parameters())
    model = torch.ao.quantization.quantize_dynamic(model)
    totals = quantized_totals(graphcost, tmp_path, model, rand((7, 1, 10)))
    assert (totals["macs"], totals["parameters"]) == (7 * (4 * 20 * 30 + 100), parameters)


def test_the_parts_of_a_weight_that_is_a_subclass(graphcost, tmp_path):
    """torchao's quantized weights are read in this way."""
    weight = nn.Parameter(TwoTensor(*rand((8, 5), (8, 5))))
    model = Function(lambda self, x: x @ self.weight.a, weight=weight)
    torch.export.save(torch.export.export(model, rand((2, 8))), tmp_path / "model.pt2")
    answer = graphcost.json("analyze", tmp_path / "model.pt2", "--batch", 3)
    assert "export::access_subclass_inner_tensor" in [node["op"] for node in answer["nodes"]]
    assert (answer["totals"]["macs"], answer["totals"]["parameters"]) == (3 * 8 * 5, 8 * 5)


def test_a_model_optimized_for_mobile(graphcost, tmp_path):
    from torch.utils.mobile_optimizer import optimize_for_mobile

    layers = [nn.Conv2d(3, 8, 3, 2, 1), nn.ConvTranspose2d(8, 2, 2, 2), nn.Linear(8, 10)]
    traced = torch.jit.trace(nn.Sequential(*layers).eval(), rand((1, 3, 8, 8)))
    optimize_for_mobile(traced)._save_for_lite_interpreter(str(tmp_path / "model.ptl"))
    totals = graphcost.json("analyze", tmp_path / "model.ptl", "--shape", "1x3x8x8")["totals"]
    assert totals["macs"] == 3456 + 16 * 8 * 2 * 4 + 16 * 80
    assert totals["parameters"] == 8 * 28 + 66 + 90


def test_weights_stay_on_disk(graphcost, capped, tmp_path):
    """BERT-base's layers and vocabulary: 434 MB of weights, in 32 MB of data."""
    layer = nn.TransformerEncoderLayer(768, 12, 3072, batch_first=True, device="meta")
    model = nn.Sequential(nn.Embedding(30522, 768, device="meta"), nn.TransformerEncoder(layer, 12))
    inputs = (torch.zeros(1, 1, dtype=torch.int64),)
    path = tmp_path / "bert.pt"
    torch.jit.trace(model.to_empty(device="cpu").eval(), inputs, check_trace=False).save(path)

    def cap():
        resource.setrlimit(resource.RLIMIT_DATA, (32_000_000, 32_000_000))

    totals = graphcost.json("analyze", path, **(capped and {"preexec_fn": cap}))["totals"]
    path.unlink()
    assert totals["weight_bytes"] == 4 * sum(p.numel() for p in model.parameters()) > 430_000_000


# ---- Bad input ----


@pytest.mark.parametrize("form", ["traced", "exported"])
def test_a_copy_that_was_cut_short(graphcost, nets, tmp_path, form):
    data = nets[form][0].read_bytes()
    (tmp_path / "cut").write_bytes(data[: len(data) // 2])
    assert "cut short" in graphcost.refusal(tmp_path / "cut")


def rewritten(path, folder, suffix, change):
    with zipfile.ZipFile(path) as source, zipfile.ZipFile(folder / "changed", "w") as archive:
        for name in source.namelist():
            data = source.read(name)
            archive.writestr(name, change(data) if name.endswith(suffix) else data)
    return folder / "changed"


def test_a_pickle_is_not_run(graphcost, nets, tmp_path):
    makes_a_folder = b"\x80\x02cos\nmkdir\nX\x04\x00\x00\x00made\x85R."
    path = rewritten(nets["traced"][0], tmp_path, "/data.pkl", lambda _: makes_a_folder)
    assert "unexpected callable 'os.mkdir'" in graphcost.refusal(path, cwd=tmp_path)
    assert list(tmp_path.iterdir()) == [path]


def test_an_unknown_schema_is_refused_by_name(graphcost, nets, tmp_path):
    def newer(text):
        return text.replace(b'"major": 8', b'"major": 9')

    path = rewritten(nets["exported"][0], tmp_path, "models/model.json", newer)
    assert "schema version 9." in graphcost.refusal(path)
