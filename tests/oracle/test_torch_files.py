"""Files written by PyTorch, in each form, against PyTorch's own figures and against arithmetic."""

import zipfile

import pytest

torch = pytest.importorskip("torch")

from torch import nn
from torch.nn import functional
from torch_records import faults, input_flags, is_exact
from torch_reference import FORMS, save

pytestmark = pytest.mark.filterwarnings("ignore")


class Function(nn.Module):
    def __init__(self, function, **members):
        super().__init__()
        self.function = function
        for name, member in members.items():
            setattr(self, name, member)

    def forward(self, *inputs):
        return self.function(self, *inputs)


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


def rand(*shapes):
    return tuple(torch.rand(shape) for shape in shapes)


@pytest.fixture
def analyze(graphcost, tmp_path):
    """Saves a model, and gives an answer that has been checked against PyTorch's."""

    def run(model, inputs, form, *flags):
        reference = save(model, inputs, form, tmp_path / "model")
        answer = graphcost.json("analyze", tmp_path / "model", *input_flags(reference), *flags)
        assert not list(faults(tmp_path / "model", answer, reference))
        return answer

    return run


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
def test_tied_weights_count_once(analyze, form):
    answer = analyze(tied_head(), (torch.zeros(1, 4, dtype=torch.int64),), form)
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


@pytest.mark.parametrize("form", ["traced", "exported"])
def test_trainable_buffers_and_dead_code(analyze, form):
    def forward(self, x):
        self.unused(x)
        return self.norm(self.fixed(x))

    fixed = nn.Linear(4, 6).requires_grad_(False)
    model = Function(forward, fixed=fixed, norm=nn.BatchNorm1d(6), unused=nn.Linear(4, 100))
    answer = analyze(model, rand((3, 4)), form)
    totals = answer["totals"]
    assert (totals["parameters"], totals["trainable_parameters"]) == (30 + 12 + 500, 12 + 500)
    assert (totals["buffers"], totals["macs"]) == (6 + 6 + 1, 3 * 24)
    assert answer["unused"]["parameters"] == 500


@pytest.mark.parametrize("form", ["traced", "exported", "decomposed"])
def test_a_write_through_a_view_is_not_dead(analyze, form):
    def forward(self, x):
        y = x.clone()
        y[:, :2].add_(self.linear(x))
        return y

    model = Function(forward, linear=nn.Linear(4, 2))
    assert analyze(model, rand((3, 4)), form)["totals"]["macs"] == 24


# ---- What other counters get wrong ----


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


def test_nms_is_bounded(analyze):
    ops = pytest.importorskip("torchvision.ops")
    model = Function(lambda _, boxes, scores: boxes[ops.nms(boxes, scores, 0.5)[:3]])
    for form in ("traced", "exported"):
        assert analyze(model, rand((10, 4), (10,)), form)["outputs"][0]["max_shape"] == [3, 4]


# ---- Control flow ----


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
def test_control_flow_on_shapes_is_exact(analyze, model, rows, macs):
    answer = analyze(model(), rand((rows, 32)), "scripted")
    assert is_exact(answer)
    assert answer["totals"]["macs"] == macs


def test_a_loop_on_data_is_incomplete_until_its_trips_are_given(analyze, graphcost, tmp_path):
    answer = analyze(LoopOnData(), rand((1, 32)), "scripted")
    assert answer["totals"]["macs"] is None
    flags = ["--shape", "1x32", "--assume", f"{answer['gaps'][0]['tensor']}=7"]
    assert graphcost.json("analyze", tmp_path / "model", *flags)["totals"]["macs"] == 7 * 1024


# ---- Quantized ----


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


# ---- Bad input ----


@pytest.mark.parametrize("zipped", [True, False])
@pytest.mark.parametrize("whole", [True, False])
def test_a_checkpoint_gets_the_lines_that_export_a_graph(graphcost, tmp_path, zipped, whole):
    saved = nn.Linear(2, 2) if whole else nn.Linear(2, 2).state_dict()
    torch.save(saved, tmp_path / "model.pt", _use_new_zipfile_serialization=zipped)
    message = graphcost.refusal(tmp_path / "model.pt")
    assert "torch.export.save(" in message
    assert not zipped or ("a pickled module" if whole else "a state dict") in message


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
