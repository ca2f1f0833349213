"""Live PyTorch models: what is counted, and that the user's things are left as they were."""

import copy
import ctypes
import pickle

import pytest
from live_support import module_of

import graphcost as package

torch = pytest.importorskip("torch")
nn, F = torch.nn, torch.nn.functional
pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning", "ignore::FutureWarning")


def small_cnn():
    return nn.Sequential(
        nn.Conv2d(3, 8, 3, padding=1), nn.BatchNorm2d(8), nn.ReLU(), nn.Dropout(),
        nn.Flatten(), nn.Linear(8 * 8 * 8, 10),
    )  # fmt: skip


CNN_MACS = 8 * 8 * 8 * 3 * 9 + 512 * 10
CNN_PARAMETERS = 8 * 27 + 8 + 16 + 5130
IMAGE = torch.ones(1, 3, 8, 8)


def test_every_form_of_one_model():
    model = small_cnn().eval()
    with torch.device("meta"):
        weightless = small_cnn().eval()
        inside = package.analyze(weightless, torch.empty(1, 3, 8, 8))
    program = torch.export.export(model, (IMAGE,))
    for found in (
        package.analyze(model, IMAGE),
        package.analyze(model, (IMAGE,)),
        package.analyze(model, input=IMAGE),
        package.analyze(model, {"input": IMAGE}),
        package.analyze(model, shape=(1, 3, 8, 8)),
        package.analyze(model, shape=[1, 3, 8, 8]),
        package.analyze(lambda x: model(x), IMAGE),
        package.analyze(package.accelerate(model), IMAGE),
        package.analyze(torch.compile(model), IMAGE),
        package.analyze(nn.DataParallel(model), IMAGE),
        package.analyze(weightless, IMAGE),
        inside,
        package.analyze(program),
        package.analyze(program.run_decompositions()),
        package.analyze(program.module(), IMAGE),
        package.analyze(torch.jit.trace(model, IMAGE)),
        package.analyze(torch.jit.script(model), IMAGE),
    ):
        assert (found.macs, found.parameters) == (CNN_MACS, CNN_PARAMETERS)
    frozen = torch.jit.freeze(torch.jit.script(model))
    assert package.analyze(frozen, IMAGE).macs == CNN_MACS


def test_a_module_gives_what_its_saved_export_gives(tmp_path):
    model = small_cnn().eval()
    torch.export.save(torch.export.export(model, (IMAGE,)), tmp_path / "model.pt2")
    live, saved = package.analyze(model, IMAGE), package.analyze(tmp_path / "model.pt2")
    assert live["rows"] == saved["rows"]
    assert live.totals | {"file_bytes": 0} == saved.totals | {"file_bytes": 0}
    assert package.predict(model, IMAGE, on="t4").latency_ms == pytest.approx(
        package.predict(tmp_path / "model.pt2", on="t4").latency_ms
    )


@pytest.mark.parametrize(
    ("model", "shapes", "macs"),
    [
        (nn.ConvTranspose2d(8, 16, 4, 2, 1, groups=4), [(1, 8, 5, 5)], 12_800),
        (nn.Conv2d(3, 8, 3, padding="same"), [(1, 3, 8, 8)], 13_824),
        (nn.Linear(768, 2304), [(1, 4096, 768)], 7_247_757_312),
        (nn.MultiheadAttention(100, 1), [(1000, 1, 100)] * 3, 240_000_000),
        (nn.TransformerEncoderLayer(512, 4, 512, batch_first=True), [(1, 64, 512)], 104_857_600),
        (nn.LSTM(10, 20, proj_size=5), [(7, 1, 10)], 9_100),
        (nn.GRU(10, 20), [(7, 2, 10)], 7 * 2 * 3 * 20 * 30),
        (torch.matmul, [(2, 3), (4, 3, 5)], 120),
        (F.scaled_dot_product_attention, [(1, 12, 64, 64)] * 3, 6_291_456),
        (lambda a, b: torch.linalg.multi_dot([a, b]), [(2, 3), (3, 5)], 30),
        (lambda a, b: torch.mm(a, b, out=torch.empty(2, 5)) @ b.T, [(2, 3), (3, 5)], 60),
        (lambda a: a.clone().unsqueeze_(0).transpose_(1, 2) @ a, [(3000, 2000)], 12 * 10**9),
    ],
)
def test_counts_by_arithmetic(model, shapes, macs):
    found = package.analyze(model, *map(torch.zeros, shapes))
    assert (found.macs, found.notes) == (macs, [])


@pytest.mark.parametrize("device", ["cpu", "meta"])
def test_tied_and_unused_weights(device):
    with torch.device(device):
        model = module_of(
            lambda self, ids: self.head(self.table(ids)),
            table=nn.Embedding(1000, 64),
            head=nn.Linear(64, 1000, bias=False),
            spare=nn.Embedding(1000, 64).requires_grad_(False),
        )
        ids = torch.zeros(1, 4, dtype=torch.long)
    model.head.weight = model.table.weight
    for form in (
        (model, ids),
        (torch.export.export(model, (ids,)),),
        (torch.jit.trace(model, ids, check_trace=False),),
    ):
        totals = package.analyze(*form).totals
        assert (totals["parameters"], totals["trainable_parameters"]) == (128_000, 64_000)


def test_a_model_too_large_for_any_memory():
    with torch.device("meta"):
        model = nn.Linear(1 << 20, 1 << 20, bias=False, dtype=torch.bfloat16)
    mask = lambda x: model(x) @ torch.ones(1 << 20, 1 << 20, dtype=x.dtype).tril()  # noqa: E731
    found = package.analyze(mask, torch.zeros(2, 1 << 20, dtype=torch.bfloat16))
    assert (found.macs, found.totals["weight_bytes"]) == (4 << 40, 2 << 40)


def stateful(self, x, history, *, reads_data):
    self.steps += 1
    self.count += 1
    self.seen.append(x)
    self.cached = self.norm(self.layer(x.add_(1)) + torch.rand(4))
    history["last"] = self.cached
    return self.cached * (float(self.cached.sum()) if reads_data else 1)


@pytest.mark.parametrize("reads_data", [False, True])
def test_everything_is_left_as_it_was(reads_data):
    model = module_of(
        stateful,
        layer=nn.Linear(4, 4),
        norm=nn.BatchNorm1d(4),
        steps=torch.zeros(()),
        count=0,
        seen=[],
    )
    model.layer.eval()
    x, history = torch.zeros(2, 4), {}
    state, random = copy.deepcopy(model.state_dict()), torch.get_rng_state()
    pointers = [parameter.data_ptr() for parameter in model.parameters()]

    found = package.analyze(model, x, history, reads_data=reads_data)
    assert found.macs == 32
    assert any("had to be run" in note for note in found.notes) == reads_data
    assert [module.training for module in model.modules()] == [True, False, True]
    assert all(torch.equal(tensor, state[name]) for name, tensor in model.state_dict().items())
    assert [parameter.data_ptr() for parameter in model.parameters()] == pointers
    assert (model.count, model.seen, history, hasattr(model, "cached")) == (0, [], {}, False)
    assert not x.any()
    assert torch.equal(torch.get_rng_state(), random)
    model(x, history, reads_data=False).sum().backward()
    assert model.layer.weight.grad is not None


def test_no_archive_holds_weights():
    from graphcost._capture import archive, exported, live, script
    from graphcost._models import Example

    model, x = nn.Linear(512, 512), torch.ones(1, 512)
    scripted = torch.jit.script(model)
    for data in (
        archive.archive_of_graph(live.capture(model, Example((x,)))),
        exported.archive_of_program(torch.export.export(model, (x,))),
        script.archive_of_script(scripted),
    ):
        assert len(data) < 10_000
    assert scripted.training
    assert torch.equal(scripted(x), model(x))
    pickle.dumps(model)


def test_paths_and_sizes_that_depend_on_data():
    def forward(self, x):
        hidden = self.first(x)
        kept = hidden[hidden[:, 0] > 0]
        return self.second(kept) if len(kept.tolist()) > 1 else kept

    model = module_of(forward, first=nn.Linear(4, 4, bias=False), second=nn.Linear(4, 8))
    nn.init.eye_(model.first.weight)
    for positive, macs in (3, 5 * 16 + 3 * 32), (1, 5 * 16):
        x = torch.where(torch.arange(5) < positive, 1.0, -1.0)[:, None].repeat(1, 4)
        found = package.analyze(model, x)
        assert (found.macs, found["certainty"]["macs"]) == (macs, "exact")
    with pytest.raises(package.Error, match=r"test_live_models.py:\d+ without data"):
        package.analyze(model.to("meta"), x)


def test_a_model_cannot_hide_that_it_lacked_data():
    def forward(self, x):
        try:
            return self.layer(x) if self.layer(x).abs().sum() >= 0 else x
        except Exception:
            return x

    assert package.analyze(module_of(forward, layer=nn.Linear(4, 4)), torch.ones(1, 4)).macs == 32


@pytest.mark.parametrize(
    "read",
    [
        lambda n: torch.tensor([n, n])[0],
        lambda n: torch.LongTensor([n])[0],
        lambda n: torch.Tensor([n.float()])[0],
        lambda n: n.new_tensor([[n]])[0, 0],
        lambda n: len(torch.zeros(n)),
        lambda n: len(torch.ones(9)[:n]),
        lambda n: len(range(n)),
        lambda n: n.numpy(),
        lambda n: f"{n:d}",
        lambda n: copy.deepcopy(n),
    ],
)
def test_each_way_to_read_a_value_gets_the_real_one(read):
    def forward(self, x):
        three = (self.layer(x).sum() * 0 + 3).long()
        return self.layer(x.expand(int(read(three)), 4))

    assert package.analyze(module_of(forward, layer=nn.Linear(4, 4)), torch.ones(1, 4)).macs == 64


def test_a_write_that_was_skipped_is_not_read():
    def forward(self, x):
        flags = torch.zeros(4)
        first = flags[:1]
        flags += self.layer(x)[0].abs() + 1
        return self.layer(x) if first.tolist()[0] else x

    assert package.analyze(module_of(forward, layer=nn.Linear(4, 4)), torch.ones(1, 4)).macs == 32


def test_experts_on_the_meta_device():
    def forward(self, x):
        chosen = self.router(x).topk(2).indices
        output = torch.zeros_like(x)
        for i, expert in enumerate(self.experts):
            tokens = torch.where(chosen == i)[0]
            output.index_add_(0, tokens, expert(x[tokens]))
        return output

    with torch.device("meta"):
        experts = nn.ModuleList(nn.Linear(16, 16) for _ in range(4))
        model = module_of(forward, router=nn.Linear(16, 4), experts=experts)
    found = package.analyze(lambda x: model(x), torch.empty(10, 16))
    assert found.macs == 10 * (16 * 4 + 2 * 16 * 16)
    assert "made-up results of aten::topk" in found.notes[0]


def test_structured_control_flow():
    layer = nn.Linear(4, 4)
    branch = lambda x: torch.cond(x.sum() > 0, layer, torch.sin, (x,))  # noqa: E731
    assert package.analyze(branch, torch.ones(1, 4)).macs == 16
    assert package.analyze(branch, -torch.ones(1, 4)).macs == 0


@pytest.mark.filterwarnings("ignore")
def test_quantized_layers():
    model = nn.Sequential(nn.Linear(64, 32), nn.ReLU(), nn.Linear(32, 8))
    quantized = torch.ao.quantization.quantize_dynamic(model)
    found = package.analyze(quantized, torch.ones(2, 64))
    weights = 64 * 32 + 32 * 8
    assert (found.macs, found.parameters) == (2 * weights, weights + 40)
    assert found.totals["weight_bytes"] == weights + 4 * 40


@pytest.mark.filterwarnings("ignore")
def test_quantized_recurrent_and_embedding_layers():
    quantization = torch.ao.quantization
    model = quantization.quantize_dynamic(
        nn.Sequential(nn.Embedding(50, 16), nn.LSTM(16, 20)),
        {
            "0": quantization.float_qparams_weight_only_qconfig,
            "1": quantization.default_dynamic_qconfig,
        },
    )
    found = package.analyze(model, torch.zeros(7, 1, dtype=torch.long))
    assert (found.macs, found.parameters) == (7 * 80 * 36, 50 * 16 + 80 * 36 + 2 * 80)


def test_inside_inference_mode_and_autocast():
    model = small_cnn().eval()
    with torch.inference_mode(), torch.autocast("cpu", torch.bfloat16):
        found = package.analyze(model, IMAGE)
        assert model(IMAGE).isfinite().all()
    assert (found.macs, found["outputs"][0]["dtype"]) == (CNN_MACS, "bfloat16")


def test_an_unknown_operator_is_never_zero():
    @torch.library.custom_op("graphcost_test::mystery", mutates_args=())
    def mystery(x: torch.Tensor) -> torch.Tensor:
        return x @ x.T

    model = module_of(lambda self, x: self.layer(mystery(x)), layer=nn.Linear(2, 3))
    found = package.analyze(model, torch.ones(2, 4))
    assert (found.macs, found["at_least"]["macs"]) == (None, 12)
    with pytest.raises(package.Error, match=r"at least 12: .*graphcost_test::mystery"):
        package.profile_macs(model, torch.ones(2, 4))
    with pytest.warns(UserWarning, match=r"at least 12: .*graphcost_test::mystery"):
        assert package.profile_macs(model, torch.ones(2, 4), strict=False) == 12


def test_sweeping_the_batch():
    def forward(self, x):
        batch = x.shape[0]
        rows = torch.cat([x.reshape(batch * 3, 4), torch.ones(1, 4)])
        return self.layer(rows[: 3 * batch + 1]).view(3 * batch + 1, 2, 4) / batch

    model, x = module_of(forward, layer=nn.Linear(4, 8)), torch.ones(1, 3, 4)
    assert package.analyze(model, x, batch=100).macs == 301 * 32
    swept = package.predict(model, x, on="t4", batch=[1, 4096]).predictions
    assert [each["batch"] for each in swept] == [1, 4096]
    alone = package.predict(model, torch.ones(4096, 3, 4), on="t4")
    assert swept[1]["latency_ms"] == pytest.approx(alone.latency_ms, rel=0.01)
    assert (
        package.predict(small_cnn(), IMAGE, on="t4", max_latency="5ms").predictions[0]["batch"] > 8
    )


def test_the_batch_of_a_time_major_model_is_its_second_axis():
    lstm, x = nn.LSTM(8, 8), torch.ones(50, 1, 8)
    assert package.analyze(lstm, x, batch=4).macs == 50 * 4 * 512
    swaps = module_of(lambda self, x: self.lstm(x.transpose(0, 1)), lstm=lstm)
    assert package.analyze(swaps, torch.ones(1, 50, 8), batch=4).macs == 50 * 4 * 512
    layer, padding = nn.TransformerEncoderLayer(8, 2, 16), torch.zeros(1, 50, dtype=torch.bool)
    found = package.analyze(layer, x, src_key_padding_mask=padding, batch=4)
    assert found.macs == 4 * 50 * (4 * 64 + 2 * 128 + 50 * 16)


def test_a_loop_over_the_batch_cannot_be_swept():
    model = module_of(lambda self, x: [self.layer(row) for row in x], layer=nn.Linear(4, 8))
    assert package.analyze(model, torch.ones(1, 4), batch=5).macs == 5 * 32
    with pytest.raises(package.Error, match="one batch at a time"):
        package.predict(model, torch.ones(1, 4), batch=[1, 2])


def test_keywords_named_like_options():
    attention, x = nn.MultiheadAttention(8, 2), torch.ones(5, 1, 8)
    assert package.analyze(attention, query=x, key=x, value=x).macs == 4 * 5 * 64 + 2 * 25 * 8
    assert package.analyze(torch.sum, x, kwargs={"dim": 0})["outputs"][0]["shape"] == [1, 8]
    with pytest.raises(package.Error, match="kwargs="):
        package.analyze(torch.sum, x, dim=0)


def test_a_model_cannot_swallow_a_misspelt_option():
    model = module_of(lambda self, x, **rest: x * rest.get("gain", 1))
    assert package.analyze(model, IMAGE, gain=2).flops == IMAGE.numel()
    first, second = package.predict(model, IMAGE, on="t4", max_new_tokens=2, device="l4").notes
    assert first.startswith("`max_new_tokens` is not an option of predict()")
    assert second.startswith("`device`")
    assert package.analyze(model, IMAGE, kwargs={"gain": 2}).notes == []
    with pytest.raises(package.Error, match="did you mean 'precision'"):
        package.predict(model, IMAGE, precison="fp16")


def test_code_that_takes_a_pointer_gets_a_real_one():
    def forward(self, x):
        hidden = self.layer(x)
        return hidden * ctypes.c_float.from_address(hidden.data_ptr()).value

    found = package.analyze(module_of(forward, layer=nn.Linear(4, 4)), torch.ones(1, 4))
    assert (found.macs, found["at_least"]["macs"]) == (None, 16)


def test_mistakes_name_their_cause():
    model = small_cnn()
    with pytest.raises(package.Error, match="to have 3 channels"):
        package.analyze(model, torch.ones(1, 8, 8, 3))
    with pytest.raises(package.Error, match="missing 1 required"):
        package.analyze(model)
    with pytest.raises(package.Error, match="shape="):
        package.analyze(model, (1, 3, 8, 8))
    lazy = nn.LazyLinear(4)
    with pytest.raises(package.Error, match="no shape yet"):
        package.analyze(lazy, torch.ones(1, 4))
    assert model.training
    assert lazy.has_uninitialized_params()


def test_profile_macs():
    model = small_cnn()
    assert package.profile_macs(model, IMAGE) == CNN_MACS
    assert package.profile_macs(model, inputs=(IMAGE,), reduction=max) == 8 * 8 * 8 * 3 * 9
    nodes = package.profile_macs(model, IMAGE, reduction=None)
    assert [(node.scope, node.operator, macs) for node, macs in nodes.items() if macs] == [
        ("0", "aten::conv2d", 13_824),
        ("5", "aten::linear", 5120),
    ]


def test_a_function_that_takes_no_tensor_is_not_folded_away():
    model, target = small_cnn(), {"on": "rpi5", "runtime": "onnxruntime"}
    direct = package.analyze(model, IMAGE)
    latency_ms = package.predict(model, IMAGE, **target).latency_ms
    for serve in (
        lambda: model(IMAGE),
        lambda: model(torch.tensor(IMAGE.tolist())),
        lambda: model(torch.zeros(1, 3, 8, 8)),
    ):
        assert package.analyze(serve).totals | {"file_bytes": 0} == direct.totals | {
            "file_bytes": 0
        }
        assert package.predict(serve, **target).latency_ms == latency_ms


def test_outputs_are_named_by_their_keys():
    found = package.analyze(lambda x: {"logits": x.relu(), "cache": [x.exp()]}, IMAGE)
    assert [output["name"] for output in found["outputs"]] == ["logits", "cache.0"]


def test_a_precision_may_be_a_dtype():
    given = [torch.bfloat16, torch.float16, torch.int8]
    found = package.predict(small_cnn(), IMAGE, on="l4", runtime="tensorrt", precision=given)
    assert {each["precision"] for each in found.predictions} == {"bf16", "fp16", "int8"}


@pytest.mark.parametrize("wrap", ["accelerate", "ProfiledModule"])
def test_what_is_set_on_a_wrapper_reaches_its_module(wrap):
    model = module_of(lambda self, x: self.head(x) * self.gain, head=nn.Linear(4, 2), gain=1).eval()
    wrapped = getattr(package, wrap)(getattr(package, wrap)(model))
    wrapped.head, wrapped.gain = nn.Identity(), 3
    assert wrapped(torch.ones(4)).tolist() == [3] * 4
    assert not wrapped.training
