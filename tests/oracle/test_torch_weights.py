"""Weights and inputs that PyTorch's files hold in unusual ways: packed, sparse, tied or unused."""

import io
import json
import zipfile

import pytest

pytest.importorskip("torch")

import torch
from torch import nn
from torch_support import Function, checked, rand

pytestmark = pytest.mark.filterwarnings("ignore")


def exported(model, inputs, folder):
    torch.export.save(torch.export.export(model, inputs), folder / "model.pt2")
    return folder / "model.pt2"


def traced(model, inputs, folder):
    torch.jit.trace(model, inputs, check_trace=False).save(folder / "model.pt")
    return folder / "model.pt"


def exact(answer, *keys):
    assert [answer["certainty"][key] for key in keys] == ["exact"] * len(keys)
    return tuple(answer["totals"][key] for key in keys)


def frozen(tensor):
    return nn.Parameter(tensor, requires_grad=False)


def in_old_layout(model, inputs, folder, compression=zipfile.ZIP_STORED):
    """As PyTorch 2.6 saves: bare infinities, and a `spare` layer in the state dict alone."""
    state = io.BytesIO()
    torch.save(model.state_dict(keep_vars=True), state)
    model.spare = None
    with zipfile.ZipFile(exported(model, inputs, folder)) as archive:
        program = json.dumps(json.loads(archive.read("model/models/model.json")))
    for word in ("-Infinity", "Infinity", "NaN"):
        program = program.replace(f'"{word}"', word)
    with zipfile.ZipFile(folder / "old.pt2", "w", compression) as archive:
        archive.writestr("serialized_exported_program.json", program)
        archive.writestr("serialized_state_dict.pt", state.getvalue())
    return folder / "old.pt2"


def test_bare_infinities_are_numbers(graphcost, tmp_path):
    def forward(self, x):
        y = self.fc(x).masked_fill(x > 0, -torch.inf).clamp(max=torch.inf)
        return y.masked_fill(x < 0, torch.nan)

    path = in_old_layout(Function(forward, fc=nn.Linear(5, 5)), rand((2, 5)), tmp_path)
    assert b": -Infinity" in path.read_bytes()
    assert exact(graphcost.json("analyze", path), "macs") == (2 * 5 * 5,)


@pytest.mark.parametrize("device", ["cpu", "meta"])
def test_a_layer_in_the_state_dict_alone_counts(graphcost, tmp_path, device):
    with torch.device(device):
        spare = nn.Sequential(nn.Linear(7, 3), nn.BatchNorm1d(3))
        model = Function(lambda self, x: self.fc(x), fc=nn.Linear(5, 4), spare=spare)
        path = in_old_layout(model, rand((2, 5)), tmp_path)
    answer = graphcost.json("analyze", path)
    assert exact(answer, "parameters", "buffers") == (24 + 24 + 6, 3 + 3 + 1)


@pytest.mark.parametrize("device", ["cpu", "meta"])
def test_the_state_dict_tells_a_tied_weight_from_an_unused_one(graphcost, tmp_path, device):
    with torch.device(device):
        layers = {"table": nn.Embedding(10, 4), "spare": nn.Embedding(10, 4)}
        model = Function(lambda self, x: self.head(self.table(x)), head=nn.Linear(4, 10), **layers)
        model.head.weight = model.table.weight
        path = in_old_layout(model, (torch.zeros(3, dtype=torch.long),), tmp_path)
    assert exact(graphcost.json("analyze", path), "parameters") == (40 + 10 + 40,)


def test_module_paths_that_are_written_as_python(graphcost, tmp_path):
    with zipfile.ZipFile(exported(nn.Sequential(nn.ReLU()), rand((2,)), tmp_path)) as archive:
        program = json.loads(archive.read("model/models/model.json"))
    stack = "L__self__,,Net;key,getattr(L['self'].blocks, '0').heads['a'][1],torch.nn.ReLU"
    program["graph_module"]["graph"]["nodes"][0]["metadata"]["nn_module_stack"] = stack
    with zipfile.ZipFile(tmp_path / "old.pt2", "w") as archive:
        archive.writestr("serialized_exported_program.json", json.dumps(program))
    node = graphcost.json("analyze", tmp_path / "old.pt2")["nodes"][0]
    assert node["scope"] == "blocks.0.heads.a.1"


def test_an_unreadable_state_dict_leaves_parameters_incomplete(graphcost, tmp_path):
    model = Function(lambda self, x: self.fc(x), fc=nn.Linear(5, 4), spare=nn.Linear(7, 3))
    path = in_old_layout(model, rand((2, 5)), tmp_path, zipfile.ZIP_DEFLATED)
    answer = graphcost.json("analyze", path)
    assert answer["totals"]["parameters"] in (None, 48)
    assert exact(answer, "macs") == (40,)


@pytest.mark.parametrize("save", [exported, traced, in_old_layout])
def test_views_of_one_storage_count_once(graphcost, tmp_path, save):
    whole = torch.rand(8, 6)
    model = Function(
        lambda self, x: x @ self.down @ self.up @ self.part.view(8, 3),
        down=nn.Parameter(whole),
        up=nn.Parameter(whole.t()),
        part=nn.Parameter(whole[4:]),
    )
    answer = graphcost.json("analyze", save(model, rand((2, 8)), tmp_path))
    assert exact(answer, "parameters", "weight_bytes") == (48, 192)


def test_slices_of_one_storage_that_do_not_overlap_all_count(graphcost, tmp_path):
    whole = torch.rand(8, 6)
    halves = {"a": nn.Parameter(whole[:, :3]), "b": nn.Parameter(whole[:, 3:])}
    model = Function(lambda self, x: x @ self.a + x @ self.b, **halves)
    answer = graphcost.json("analyze", traced(model, rand((2, 8)), tmp_path))
    assert exact(answer, "parameters") == (48,)


SHIFTS = torch.arange(0, 32, 4, dtype=torch.int32)


def like_gptq(self, x):
    values = (self.words.unsqueeze(1).expand(-1, 8, -1) >> SHIFTS[:, None]) & 15
    zeros = (self.zeros.unsqueeze(2) >> SHIFTS) & 15
    return x @ ((values.reshape(64, 16) - zeros.reshape(1, 16)) * 0.1)


def nibbles(words):
    return torch.stack([words & 15, words >> 4], -1).flatten(-2)


def by_codes(self, x):
    return x @ torch.linspace(-1, 1, 16)[nibbles(self.words).long()]


def chosen_experts(self, x):
    return x @ nibbles(self.words[x.argmax(-1) % 4]).float()


PACKED = {
    "gptq": (like_gptq, (8, 16), torch.int32, 64 * 16),
    "codes": (by_codes, (64, 8), torch.uint8, 64 * 16),
    "padded": (lambda self, x: x @ nibbles(self.words)[:, :15].float(), (64, 8), torch.uint8, 960),
    "experts": (chosen_experts, (4, 64, 8), torch.uint8, 4 * 64 * 16),
    "table": (lambda self, x: nibbles(self.words[x.long()]) * 0.1, (50, 8), torch.uint8, 50 * 16),
}


@pytest.mark.parametrize("kind", PACKED)
@pytest.mark.parametrize(("save", "hold"), [(exported, nn.Buffer), (traced, frozen)])
def test_packed_weights_count_by_value(graphcost, tmp_path, kind, save, hold):
    forward, shape, dtype, values = PACKED[kind]
    zeros = nn.Buffer(torch.ones(1, 2, dtype=torch.int32))
    model = Function(forward, words=hold(torch.ones(shape, dtype=dtype)), zeros=zeros)
    answer = graphcost.json("analyze", save(model, rand((2, 64)), tmp_path))
    assert exact(answer, "parameters", "trainable_parameters") == (values, 0)


def test_integer_buffers_that_are_not_packed_stay_buffers(graphcost, tmp_path):
    model = Function(
        lambda self, x: x @ (self.table[self.places // 2] + self.places % 3),
        table=nn.Parameter(torch.rand(8)),
        places=nn.Buffer(torch.ones(8, 8, dtype=torch.int32)),
    )
    answer = graphcost.json("analyze", exported(model, rand((2, 8)), tmp_path))
    assert exact(answer, "parameters", "buffers") == (8, 64)


def test_weights_that_are_unpacked_apart_and_joined_are_not_guessed(graphcost, tmp_path):
    model = Function(
        lambda self, x: x @ torch.cat([nibbles(self.a), nibbles(self.b)], 1).float(),
        a=frozen(torch.ones(8, 4, dtype=torch.uint8)),
        b=frozen(torch.ones(8, 2, dtype=torch.uint8)),
    )
    answer = graphcost.json("analyze", exported(model, rand((2, 8)), tmp_path))
    assert answer["totals"]["parameters"] in (None, 8 * 12)


def test_halves_of_a_byte_that_are_applied_apart_are_not_counted_as_one(graphcost, tmp_path):
    model = Function(
        lambda self, x: x @ (self.words & 15).float() + x @ (self.words >> 4).float(),
        words=frozen(torch.ones(8, 4, dtype=torch.uint8)),
    )
    answer = graphcost.json("analyze", exported(model, rand((2, 8)), tmp_path))
    assert answer["totals"]["parameters"] in (None, 64)


def adjacency():
    return (torch.eye(20) + torch.eye(20).roll(1, 0)).to_sparse()


@pytest.mark.parametrize("save", [exported, traced])
@pytest.mark.parametrize("product", [torch.mm, torch.sparse.mm])
def test_a_sparse_input_is_a_bound_until_its_count_is_given(graphcost, tmp_path, save, product):
    model = Function(lambda self, a, x: product(a.t() * 2, x))
    path = save(model, (adjacency(), torch.rand(20, 3)), tmp_path)
    answer = graphcost.json("analyze", path)
    assert (answer["totals"]["macs"], answer["certainty"]["macs"]) == (20 * 20 * 3, "upper-bound")
    assert answer["certainty"]["peak_activation_bytes"] == "upper-bound"
    name = answer["inputs"][0]["name"]
    assert f"--assume {name}=N" in answer["gaps"][0]["message"]
    given = graphcost.json("analyze", path, "--assume", f"{name}=40")
    assert exact(given, "macs", "largest_activation_bytes") == (40 * 3, 40 * (4 + 2 * 8))
    assert "from 0 to 400" in graphcost.refusal("analyze", path, "--assume", f"{name}=401")


def test_a_bound_on_memory_does_not_rule_a_device_out(graphcost, tmp_path):
    links = torch.sparse_coo_tensor([[0], [1]], [1.0], (100_000, 100_000))
    path = exported(Function(lambda self, a, x: a @ x), (links, torch.rand(100_000, 2)), tmp_path)
    assert graphcost.json("predict", path, "--on", "t4")["predictions"][0]["fits_memory"] is None


@pytest.mark.parametrize("layout", [torch.sparse_coo, torch.sparse_csr])
def test_a_sparse_weight_counts_its_stored_values(graphcost, tmp_path, layout):
    weight = adjacency().to_sparse(layout=layout)
    model = Function(lambda self, x: torch.mm(self.weight, x), weight=nn.Parameter(weight))
    answer = graphcost.json("analyze", traced(model, rand((20, 3)), tmp_path))
    indices = 2 * 40 if layout == torch.sparse_coo else 40 + 21
    assert exact(answer, "macs", "parameters", "weight_bytes") == (120, 40, 40 * 4 + indices * 8)


def test_a_sparse_tensor_that_the_graph_builds_is_exact(graphcost, tmp_path):
    def forward(self, edges, weights, x):
        return torch.sparse.mm(torch.sparse_coo_tensor(edges, weights, (20, 20)), x)

    inputs = (adjacency().indices(), torch.rand(40), torch.rand(20, 3))
    answer = graphcost.json("analyze", exported(Function(forward), inputs, tmp_path))
    assert exact(answer, "macs") == (40 * 3,)


def chains(self, x):
    a, b, square = x[:, :2], x[:2], x[:6, :6]
    return (
        torch.linalg.multi_dot([x, a[:9], b, x.t(), a]),
        torch.linalg.multi_dot([x[0], x.t(), x[:, 0]]) * torch.chain_matmul(a, b, x.t()),
        *(torch.linalg.matrix_power(square, n) for n in (0, 1, 2, 3, 13, -4)),
    )


def covariances(self, x):
    return torch.cov(x), torch.corrcoef(x.t()), torch.cov(x[0])


@pytest.mark.parametrize(("forward", "form"), [(chains, "exported"), (covariances, "traced")])
def test_composite_products_agree_with_pytorch(graphcost, tmp_path, forward, form):
    answer = checked(graphcost, tmp_path, Function(forward), rand((30, 9)), form)
    assert answer["certainty"]["macs"] == "exact"


def test_cdist_counts_alike_whether_or_not_it_is_decomposed(graphcost, tmp_path):
    model = Function(lambda self, x: (torch.cdist(x, x[:3]), torch.cdist(x[:5], x[:3])))
    decomposed = checked(graphcost, tmp_path, model, rand((30, 9)), "decomposed")
    plain = graphcost.json("analyze", exported(model, rand((30, 9)), tmp_path))
    assert exact(plain, "macs") == exact(decomposed, "macs") == (30 * 3 * (9 + 2),)


def test_a_time_major_convolution(graphcost, tmp_path):
    inputs = rand((10, 2, 4), (3, 4, 5), (5,))
    model = Function(lambda self, *operands: torch.conv_tbc(*operands, 2))
    answer = graphcost.json("analyze", exported(model, inputs, tmp_path))
    assert answer["outputs"][0]["shape"] == list(model(*inputs).shape) == [12, 2, 5]
    assert exact(answer, "macs") == (12 * 2 * 5 * 3 * 4,)


@pytest.mark.parametrize("save", [exported, traced])
def test_rows_chosen_by_where_have_a_latency(graphcost, tmp_path, save):
    model = Function(lambda self, x: self.fc(x[torch.where(x > 0)[0]]), fc=nn.Linear(8, 8))
    answer = graphcost.json("predict", save(model, rand((4, 8)), tmp_path), "--on", "l4")
    assert answer["predictions"][0]["latency_ms"] > 0


def test_a_grouped_product_reads_the_experts_that_its_rows_reach(graphcost, tmp_path):
    with torch.device("meta"):
        weight = nn.Parameter(torch.empty(64, 32, 16, dtype=torch.bfloat16))
        inputs = (torch.empty(2, 16, dtype=torch.bfloat16), torch.empty(64, dtype=torch.int32))
    model = Function(lambda self, x, ends: torch._grouped_mm(x, self.w.mT, ends), w=weight)
    answer = graphcost.json("analyze", exported(model, inputs, tmp_path))
    assert exact(answer, "moved_bytes") == (2 * (2 * 32 * 16 + 2 * 16 + 2 * 32) + 64 * 4,)


def test_autocast_changes_types(graphcost, tmp_path):
    def forward(self, x):
        with torch.autocast("cpu", torch.bfloat16):
            y = self.fc(x).relu()
            return y, y + x, torch.einsum("ij,kj->ik", x, x), y.prod(), y.float()

    model, inputs = Function(forward, fc=nn.Linear(8, 8)), rand((4, 8))
    answer = graphcost.json("analyze", exported(model, inputs, tmp_path))
    assert [f"torch.{t['dtype']}" for t in answer["outputs"]] == [
        str(t.dtype) for t in model(*inputs)
    ]
    assert exact(answer, "parameters", "weight_bytes") == (72, 72 * 4)


def test_the_scales_of_a_decomposed_quantized_weight_are_buffers(graphcost, tmp_path):
    parts = Function(
        None, original0=frozen(torch.ones(8, 4, dtype=torch.int8)), original1=frozen(torch.ones(4))
    )

    def forward(self, x):
        weight = self.parametrizations["weight"]
        return x @ weight.original0.float() * weight.original1

    model = Function(forward, parametrizations=nn.ModuleDict({"weight": parts}))
    answer = graphcost.json("analyze", exported(model, rand((2, 8)), tmp_path))
    assert exact(answer, "parameters", "buffers") == (32, 4)


@pytest.mark.parametrize("takes_only_its_window", [False, True])
def test_a_sliding_cache_that_the_graph_trims(graphcost, tmp_path, takes_only_its_window):
    class Decoder(nn.Module):
        def forward(self, input_ids, past_local, past_global):
            new = input_ids[:, None, :, None].float().expand(-1, 2, -1, 8)
            local, whole = torch.cat([past_local, new], 2), torch.cat([past_global, new], 2)
            if takes_only_its_window:  # as transformers' sliding layers do
                local = torch.cat([past_local[:, :, -15:], new], 2)
                local = local.expand(-1, -1, past_local.shape[2] + new.shape[2], -1)
            return (new @ local.mT).sum() + (new @ whole.mT).sum(), local[:, :, -15:], whole

    free = torch.export.Dim.DYNAMIC
    inputs = (torch.zeros(1, 3, dtype=torch.long), *rand((1, 2, 5, 8), (1, 2, 30, 8)))
    program = torch.export.export(
        Decoder(), inputs, dynamic_shapes=({1: free}, {2: free}, {2: free})
    )
    torch.export.save(program, tmp_path / "model.pt2")
    request = ("--prompt-tokens", 90, "--new-tokens", 10, "--on", "l4")
    line = graphcost.json("predict", tmp_path / "model.pt2", *request)["predictions"][0]
    assert line["kv_cache_bytes"] == (15 + 100) * 2 * 8 * 4


def test_a_checkpoint_is_not_told_to_use_torchscript(graphcost, tmp_path):
    torch.save(nn.Linear(2, 2).state_dict(), tmp_path / "weights.pt")
    message = graphcost("analyze", tmp_path / "weights.pt").stdout
    assert "torch.export.save" in message
    assert "torch.jit" not in message


class WeightOnly(nn.Module):
    """Keeps its 8-bit values and their scales as buffers, as hand-written quantizers do."""

    def __init__(self, apply, dtype=torch.int8):
        super().__init__()
        self.apply_weight = apply
        self.register_buffer("values", torch.ones(16, 32, dtype=dtype))
        self.register_buffer("scales", torch.ones(16, 1))
        self.bias = nn.Parameter(torch.zeros(16))

    def forward(self, x):
        return self.apply_weight(self, x)


@pytest.mark.parametrize("save", [exported, traced])
@pytest.mark.parametrize(
    "apply",
    [
        lambda m, x: nn.functional.linear(x, m.values.float() * m.scales, m.bias),
        lambda m, x: x @ m.values.to(x.dtype).t() * m.scales.t() + m.bias,
        lambda m, x: torch._weight_int8pack_mm(x, m.values, m.scales.view(-1)) + m.bias,
        lambda m, x: nn.functional.embedding(x.long(), m.values).sum() * m.scales + m.bias,
    ],
)
def test_an_int8_weight_in_a_buffer_is_a_parameter(graphcost, tmp_path, save, apply):
    answer = graphcost.json("analyze", save(WeightOnly(apply), rand((2, 32)), tmp_path))
    assert exact(answer, "parameters", "buffers") == (16 * 32 + 16, 16)


def test_a_pruning_mask_of_bytes_is_no_parameter(graphcost, tmp_path):
    model = WeightOnly(lambda m, x: nn.functional.linear(x, m.weight * m.values), torch.uint8)
    model.weight = nn.Parameter(torch.ones(16, 32))
    answer = graphcost.json("analyze", exported(model, rand((2, 32)), tmp_path))
    assert exact(answer, "parameters") == (16 * 32 + 16,)


def test_dynamic_quantization_runs_in_integers_and_only_on_a_cpu(graphcost, tmp_path):
    model = torch.ao.quantization.quantize_dynamic(nn.Sequential(nn.Linear(256, 256)))
    path = traced(model, rand((64, 256)), tmp_path)
    found = graphcost.json("predict", path, "--on", "rpi5,t4", "--explain")
    (line,) = found["predictions"]
    products = [each for each in line["explanation"]["kernels"] if each["macs"]]
    assert (line["device"], [each["arithmetic"] for each in products]) == ("rpi5", ["int8"])
    assert "t4: torch-eager has no quantized::linear_dynamic" in " ".join(found["notes"])
    assert graphcost.json("predict", path, "--on", "t4", "--precision", "fp16")["predictions"]
