"""Live models whose tensors are quantized, offloaded, sparse, nested or batched by vmap."""

import pytest
from live_support import module_of

import graphcost as package

torch = pytest.importorskip("torch")
nn, F = torch.nn, torch.nn.functional
pytestmark = pytest.mark.filterwarnings("ignore")

N, K = 1024, 2048


def wide_layer():
    return nn.Sequential(nn.Linear(K, N, bias=False, dtype=torch.bfloat16))


@pytest.mark.parametrize(
    ("config", "bits"),
    [
        ("Int8WeightOnlyConfig", 8),
        ("Int8DynamicActivationInt8WeightConfig", 8),
        ("Float8WeightOnlyConfig", 8),
        ("nf4", 4),
    ],
)
def test_torchao(config, bits):
    quantization = pytest.importorskip("torchao.quantization")
    model, x = wide_layer(), torch.zeros(3, K, dtype=torch.bfloat16)
    if config == "nf4":
        nf4 = pytest.importorskip("torchao.dtypes").to_nf4(model[0].weight)
        model[0].weight = nn.Parameter(nf4, requires_grad=False)
    else:
        quantization.quantize_(model, getattr(quantization, config)())
    found = package.analyze(model, x)
    assert (found.macs, found.parameters) == (3 * N * K, N * K)
    assert 1 < found.totals["weight_bytes"] / (N * K * bits / 8) < 1.04
    assert package.analyze(model, x, batch=5).macs == 5 * N * K
    options = {"on": "l4", "runtime": "torch-compile"}
    memory = [package.predict(m, x, **options).predictions[0] for m in (model, wide_layer())]
    assert memory[0]["memory_bytes"] < memory[1]["memory_bytes"]
    assert package.profile_model(model, (3, K), warmup=0, runs=1).total_parameters == N * K


def test_compiled_weight_only_layers_are_faster_than_floats():
    quantization = pytest.importorskip("torchao.quantization")
    with torch.device("meta"):
        floats, narrow = (nn.Linear(8192, 8192, dtype=torch.bfloat16) for _ in range(2))
    quantization.quantize_(narrow, quantization.Int8WeightOnlyConfig())
    x = torch.zeros(1, 8192, dtype=torch.bfloat16)
    times = {
        runtime: [
            package.predict(m, x, on="l4", runtime=runtime).latency_ms for m in (narrow, floats)
        ]
        for runtime in ("torch-compile", "torch-eager")
    }
    assert times["torch-compile"][0] < 0.8 * times["torch-compile"][1]
    assert times["torch-eager"][0] > times["torch-eager"][1]


@pytest.mark.parametrize("reads_data", [False, True])
@pytest.mark.parametrize(
    ("kind", "options", "weight_bytes"),
    [
        # A float32 scale for each 64 values, and a table of 16.
        ("Linear4bit", {"quant_type": "nf4", "compress_statistics": False}, 4096 + 512 + 64),
        ("Linear4bit", {"quant_storage": torch.bfloat16, "compress_statistics": False}, 4672),
        ("Linear8bitLt", {"has_fp16_weights": False}, 8192 + 4 * 64),
    ],
)
def test_bitsandbytes(kind, options, weight_bytes, reads_data):
    layer = getattr(pytest.importorskip("bitsandbytes").nn, kind)(128, 64, **options).to("cpu")

    def forward(self, x):
        y = self.layer(x)
        return y * (y.sum().item() if reads_data else 1)

    model, x = module_of(forward, layer=layer).eval(), torch.randn(3, 128)
    found = package.analyze(model, x)
    assert (found.macs, found.parameters) == (3 * 8192, 8192 + 64)
    assert found.totals["weight_bytes"] == weight_bytes + 4 * 64
    assert package.predict(model, x, on="l4").predictions[0]["precision"] == f"int{kind[6]}"
    assert "forward" not in vars(layer)
    assert layer(x).isfinite().all()


@pytest.mark.parametrize("reads_data", [False, True])
def test_offloaded_layers(reads_data, tmp_path):
    accelerate = pytest.importorskip("accelerate")

    def forward(self, x):
        y = self.far(self.far(self.near(x)))
        return y * (y.sum().item() if reads_data else 1)

    model, x = module_of(forward, near=nn.Linear(8, 6), far=nn.Linear(6, 6)), torch.ones(2, 8)
    expected = model(x)
    places = {"near": "cpu", "far": "disk"}
    accelerate.dispatch_model(model, places, offload_dir=tmp_path, main_device="cpu")
    totals = package.analyze(model, x).totals
    assert (totals["macs"], totals["parameters"]) == (2 * (48 + 72), 54 + 42)
    assert totals["weight_bytes"] == 4 * (54 + 42)
    assert model.far.weight.is_meta
    assert torch.equal(model(x), expected)


def small_decoder(name, **options):
    transformers = pytest.importorskip("transformers")
    sizes = {"vocab_size": 100, "hidden_size": 32, "num_hidden_layers": 1, "head_dim": 8}
    config = transformers.AutoConfig.for_model(
        name, num_attention_heads=4, num_key_value_heads=4, pad_token_id=0, **sizes, **options
    )
    return transformers.AutoModelForCausalLM.from_config(config).eval()


def test_offloaded_weights_stay_tied():
    accelerate = pytest.importorskip("accelerate")
    model = small_decoder("llama", intermediate_size=48, tie_word_embeddings=True)
    ids, parameters = torch.zeros(1, 6, dtype=torch.long), model.num_parameters()
    accelerate.cpu_offload(model, "cpu")(ids)
    assert package.analyze(model, ids).parameters == parameters


@pytest.mark.parametrize("device", ["meta", "cpu"])
@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("mixtral", {"intermediate_size": 20, "num_local_experts": 4}),
        ("qwen3_moe", {"moe_intermediate_size": 20, "num_experts": 4}),
        ("olmoe", {"intermediate_size": 20, "num_experts": 4}),
    ],
)
def test_the_default_experts_of_transformers(name, options, device):
    with torch.device(device):
        model = small_decoder(name, num_experts_per_tok=2, **options)
        ids = torch.zeros(1, 6, dtype=torch.long)
    found = package.analyze(model, ids)
    projections, attention, router, experts = 4 * 32 * 32, 2 * 6 * 32, 32 * 4, 2 * 3 * 32 * 20
    head = 32 * 100
    assert found.macs == 6 * (projections + attention + router + experts + head)
    assert found.parameters == model.num_parameters()
    assert device == "meta" or found.notes == []
    assert package.predict(model, ids, on="l4").latency_ms


@pytest.mark.parametrize("device", ["cpu", "meta"])
@pytest.mark.parametrize("product", [torch.mm, torch.matmul, torch.sparse.mm])
@pytest.mark.parametrize(("layout", "index_bytes"), [("coo", 16 * 5000), ("csr", 8 * 10_001)])
def test_a_sparse_factor(layout, index_bytes, product, device):
    loops = torch.arange(5000).expand(2, 5000)
    adjacency = torch.sparse_coo_tensor(loops, torch.ones(5000)).coalesce()
    model = module_of(
        lambda self, x: product(self.adjacency, self.layer(x)),
        layer=nn.Linear(16, 16, device=device),
        adjacency=adjacency if layout == "coo" else adjacency.to_sparse_csr(),
    )
    found = package.analyze(model, torch.zeros(5000, 16))
    assert (found.macs, found["certainty"]["macs"]) == (5000 * (256 + 16), "exact")
    assert found.totals["weight_bytes"] == index_bytes + 4 * (5000 + 272)


def test_a_sparse_input():
    x = torch.eye(50)[:20].to_sparse()
    assert package.analyze(nn.Linear(50, 4), x).macs == 20 * 4
    with pytest.raises(package.Error, match="nested or sparse"):
        package.analyze(nn.Linear(50, 4), x, batch=2)


@pytest.mark.parametrize("layout", [torch.jagged, torch.strided])
def test_nested_tensors(layout):
    def forward(self, x):
        heads = self.layer(self.norm(x)).reshape(2, -1, 2, 8).transpose(1, 2)
        heads = heads.contiguous() if layout == torch.strided else heads
        return F.gelu(F.scaled_dot_product_attention(heads, heads, heads))

    model = module_of(forward, norm=nn.LayerNorm(8), layer=nn.Linear(8, 16))
    x = torch.nested.nested_tensor([torch.ones(3, 8), torch.ones(5, 8)], layout=layout)
    found = package.analyze(model, x)
    assert (found.macs, found.parameters) == (8 * 128 + 2 * (9 + 25) * 16, 16 + 144)
    assert found.totals["weight_bytes"] == 4 * 160
    assert package.predict(model, x, on="l4").latency_ms


def test_a_nested_tensor_that_the_model_makes():
    def forward(self, x):
        rows = self.layer(torch.nested.as_nested_tensor([x[:3], x[3:]]))
        return (rows @ rows.transpose(1, 2)).softmax(-1).to_padded_tensor(0)

    found = package.analyze(module_of(forward, layer=nn.Linear(8, 6)), torch.ones(8, 8))
    assert (found.macs, found["outputs"][0]["shape"]) == (8 * 48 + (9 + 25) * 6, [2, 5, 5])


def test_an_encoder_layer_on_a_nested_tensor():
    layer = nn.TransformerEncoderLayer(8, 2, 16, batch_first=True)
    x = torch.nested.nested_tensor([torch.ones(3, 8), torch.ones(5, 8)])
    assert package.analyze(layer, x).macs == 8 * (4 * 64 + 2 * 128) + (9 + 25) * 16


def test_a_module_keeps_its_own_weights_after_functional_call():
    layer = nn.Linear(8, 6, bias=False)
    weight = layer.weight

    def doubled(x):
        return torch.func.functional_call(layer, {"weight": layer.weight * 2}, (x,))

    found = package.analyze(doubled, torch.ones(2, 8))
    assert (found.macs, found.parameters, layer.weight is weight) == (96, 48, True)


def test_an_ensemble_under_vmap():
    members = [nn.Sequential(nn.Linear(8, 6), nn.BatchNorm1d(6)).eval() for _ in range(3)]
    state, base = torch.func.stack_module_state(members), members[0].to("meta")

    def ensemble(x):
        return torch.vmap(lambda state: torch.func.functional_call(base, state, (x,)))(state)

    found = package.analyze(ensemble, torch.zeros(2, 8))
    assert (found.macs, found.parameters) == (3 * 2 * 48, 3 * (54 + 12))
    assert all(weight.is_meta for weight in base.parameters())
    assert package.analyze(torch.vmap(members[1][0]), torch.zeros(5, 2, 8)).macs == 10 * 48


@pytest.mark.parametrize("reads_data", [False, True])
def test_flex_attention(reads_data):
    from torch.nn.attention import flex_attention as flex

    mask = flex.create_block_mask(lambda b, h, q, k: q >= k, None, None, 16, 24, device="cpu")

    def attend(q, k, v):
        y, lse = flex.flex_attention(
            q, k, v, lambda score, *at: score * 2, mask, enable_gqa=True, return_lse=True
        )
        return y * lse[..., None] * (y.sum().item() if reads_data else 1)

    q, k, v = torch.ones(1, 4, 16, 8), torch.ones(1, 2, 24, 8), torch.ones(1, 2, 24, 4)
    found = package.analyze(attend, q, k, v)
    assert (found.macs, found["outputs"][0]["shape"]) == (4 * 16 * 24 * (8 + 4), [1, 4, 16, 4])


@pytest.mark.parametrize("find", [torch.where, lambda mask: mask.nonzero(as_tuple=True)])
def test_the_positions_in_a_matrix_have_a_latency(find):
    model = module_of(lambda self, x: self.layer(x[find(x > 0)[0]]), layer=nn.Linear(8, 4))
    found = package.analyze(model, torch.eye(8)[:3])
    assert (found.macs, set(found["certainty"].values())) == (3 * 32, {"exact"})
    assert package.predict(model, torch.eye(8)[:3], on="l4").latency_ms
