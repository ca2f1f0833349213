"""The Python back end with PyTorch. Its loaders are called in this process, since starting another
takes seconds. .ci/python runs the compiler."""

import ctypes
import io
import json
import pickle
import re
import sys
import zipfile
from types import SimpleNamespace

import pytest

import graphcost as package

torch = pytest.importorskip("torch")
nn = torch.nn
pytestmark = pytest.mark.filterwarnings("ignore")

from graphcost._capture.archive import archive_of_graph  # noqa: E402
from graphcost._capture.live import capture  # noqa: E402
from graphcost._models import Example  # noqa: E402
from graphcost._runner import pytorch, torch_profile  # noqa: E402
from graphcost._runner.engine import Input, Job, Refusal, Step  # noqa: E402
from graphcost._runner.torch_script import traceable  # noqa: E402


def load(data, inputs, format="torch-export", precision="stored", device="cpu", step=None):
    described = [
        Input(name, str(x.dtype)[6:], 0, list(x.shape), False, x.data_ptr(), x.nbytes)
        for name, x in inputs.items()
    ]
    held = ctypes.create_string_buffer(data)
    threads = torch.get_num_threads()
    file = None, ctypes.addressof(held), len(data)
    engine = pytorch.Eager(on_gpu=False)
    engine._device = torch.device(device)
    return engine.load(Job(format, *file, precision, False, False, threads, described, step))


def result_of(session):
    with session.settings():
        return session.step()


def exported(model, *inputs, **options):
    file = io.BytesIO()
    torch.export.save(torch.export.export(model, inputs, **options), file)
    return file.getvalue()


def edited(data, change):
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(file, "w") as new:
        for name in old.namelist():
            new.writestr(name, change(name, old.read(name)))
    return file.getvalue()


class Varied(nn.Module):
    """Tied and transposed weights, a constant, sizes, lists, keywords, a wrapper and a branch."""

    def __init__(self):
        super().__init__()
        self.table, self.head = nn.Embedding(20, 16), nn.Linear(16, 20)
        self.head.weight = self.table.weight
        self.mix = nn.Parameter(torch.randn(16, 16).T)
        self.shift = torch.randn(16)

    def forward(self, ids):
        x = self.table(ids) @ self.mix + self.shift
        with torch.no_grad():
            left, right = x.to(torch.float32).chunk(2, dim=-1)
        x = torch.cat([nn.functional.gelu(right, approximate="tanh"), left], -1)
        x = x.reshape(ids.shape[0] * 3, 16) + torch.ones(ids.shape[0] * 3, 1)
        x = x.masked_fill(x > 3, float("-inf")).softmax(-1)
        return self.head(x), x.max(dim=1).indices


IDS = torch.arange(15).reshape(5, 3)


@pytest.fixture(scope="module")
def varied():
    model = Varied()
    return model, exported(model, IDS[:2], dynamic_shapes=({0: torch.export.Dim.DYNAMIC},))


def test_a_file_computes_what_its_module_does_at_another_batch(varied):
    model, data = varied
    session = load(data, {"ids": IDS})
    torch.testing.assert_close(result_of(session), model(IDS))
    assert not session.is_synthetic


def test_all_of_a_file_moves_to_another_device_and_precision(varied):
    """The meta device stands in for a GPU: it refuses a tensor that was left on the CPU."""
    scores, _ = result_of(load(varied[1], {"ids": IDS}, precision="bf16", device="meta"))
    assert (scores.device.type, scores.dtype, scores.shape) == ("meta", torch.bfloat16, (15, 20))


class Flow(nn.Module):
    def forward(self, x):
        with torch.autocast("cpu", torch.bfloat16):
            y = x @ x
        return torch.cond(x.sum() > 0, torch.sin, torch.cos, (y.float(),))


def test_branches_and_autocast():
    x = torch.rand(4, 4)
    data = exported(Flow(), x)
    for given in x, -x:
        torch.testing.assert_close(result_of(load(data, {"x": given}))[0], Flow()(given))


@pytest.mark.parametrize("kind", ["absent", "zeros", "recorded"])
def test_a_file_without_weights_gets_distinct_finite_ones(varied, kind):
    model, data = varied
    blank = {"absent": lambda data: b"", "zeros": lambda data: bytes(len(data))}.get(kind)
    if blank:
        data = edited(data, lambda name, data: blank(data) if "/weight_" in name else data)
    else:
        data = archive_of_graph(capture(model, Example((IDS,))))
    session = load(data, {"ids": IDS})
    scores = result_of(session)[0]
    assert (session.is_synthetic, scores.shape, scores.isfinite().all()) == (True, (15, 20), True)
    assert scores.unique().numel() > scores.numel() / 2


class Routed(nn.Linear):
    def forward(self, x):
        (rows,) = torch.where(super().forward(x)[:, 0] > 100)
        return x[rows].reshape(len(rows), 2, 4)


def test_a_recording_keeps_the_sizes_that_its_data_gave():
    model, x = Routed(8, 8), torch.zeros(6, 8)
    nn.init.ones_(model.weight)
    x[:4] = 100
    data = archive_of_graph(capture(model, Example((x,))))
    assert result_of(load(data, {"x": torch.ones(6, 8)}))[0].shape == (4, 2, 4)


def test_a_file_of_pytorch_2_6_has_its_weights_in_one_pickle(varied):
    model, data = varied
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as new, zipfile.ZipFile(file, "w") as old:
        program = new.read("archive/models/model.json")
        old.writestr("serialized_exported_program.json", re.sub(rb', "kind": \d', b"", program))
        for name, tensors in (
            ("state_dict", model.state_dict()),
            ("constants", {"shift": model.shift}),
        ):
            with old.open(f"serialized_{name}.pt", "w") as entry:
                torch.save(tensors, entry)
    torch.testing.assert_close(result_of(load(file.getvalue(), {"ids": IDS})), model(IDS))


def test_a_recording_of_quantized_layers_says_what_to_measure():
    model, x = (
        torch.ao.quantization.quantize_dynamic(nn.Sequential(nn.Linear(8, 8))),
        torch.ones(1, 8),
    )
    with pytest.raises(Refusal, match=r"torch\.jit\.trace"):
        load(archive_of_graph(capture(model, Example((x,)))), {"input": x})


class Marks:
    """Unpickling it makes a file."""

    def __init__(self, path):
        self.path = str(path)

    def __reduce__(self):
        return open, (self.path, "w")


def test_nothing_but_the_graph_and_the_tensors_is_loaded(varied, tmp_path):
    mark = tmp_path / "ran"
    code = f"open({str(mark)!r}, 'w')"

    def change(name, data):
        if name.endswith("models/model.json"):
            program = json.loads(data) | {"guards_code": [code]}
            return json.dumps(program).replace('"expr_str": "', f'"expr_str": "{code} and ')
        return pickle.dumps(Marks(mark)) if "sample_inputs" in name else data

    assert result_of(load(edited(varied[1], change), {"ids": IDS}))[0].shape == (15, 20)
    assert not mark.exists()


def test_a_pickled_weight_that_would_run_code_is_refused(varied, tmp_path):
    saved = io.BytesIO()
    torch.save(Marks(tmp_path / "ran"), saved)

    def change(name, data):
        if name.endswith("weights_config.json"):
            return data.replace(b'"use_pickle": false', b'"use_pickle": true')
        return saved.getvalue() if "/weight_" in name else data

    with pytest.raises(Refusal, match="is a pickle that can run code"):
        load(edited(varied[1], change), {"ids": IDS})
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    "target", ["torch.os.getcwd", "torch.ops.aten.from_file.default", "torch.ops.image.read_file.x"]
)
def test_only_operators_that_compute_are_called(varied, target):
    data = edited(
        varied[1], lambda _, data: data.replace(b"torch.ops.aten.cat.default", target.encode())
    )
    with pytest.raises(Refusal, match="so it was not run"):
        load(data, {"ids": IDS})


def test_a_file_operator_is_refused_before_anything_starts(graphcost, varied, tmp_path):
    data = edited(varied[1], lambda _, data: data.replace(b"aten.cat.", b"aten.from_file."))
    (tmp_path / "m.pt2").write_bytes(data)
    message = graphcost.refusal("measure", tmp_path / "m.pt2", "--python", tmp_path / "none")
    assert "uses aten::from_file" in message


class Nested(nn.Linear):
    def forward(
        self, pair: tuple[torch.Tensor, torch.Tensor], named: dict[str, torch.Tensor], n: int = 2
    ):
        x = pair[0] * pair[1] + named["a.b"]
        for _ in range(n):
            x = nn.functional.linear(x, self.weight, self.bias)
        return x


def script_bytes(module):
    return bytes(module.save_to_buffer())


def test_torchscript_gets_nested_arguments_and_can_be_handed_to_the_compiler():
    model, (a, b, c) = Nested(8, 8), torch.randn(3, 2, 8)
    inputs = {"pair.0": a, "pair.1": b, "named.a.b": c}
    session = load(script_bytes(torch.jit.script(model)), inputs, "torchscript")
    expected = model((a, b), {"a.b": c})
    torch.testing.assert_close(result_of(session), expected)
    with session.settings():
        plain = traceable(session.program)
        torch.testing.assert_close(plain.function(*plain.arguments), [expected])


class Shifted(nn.Linear):
    def forward(self, x):
        return super().forward(x) + torch.ones(self.out_features, device=x.device)


@pytest.mark.parametrize("kind", ["meta", "frozen zeros"])
def test_torchscript_without_weights(kind):
    device = "meta" if kind == "meta" else "cpu"
    model = Shifted(16, 16, device=device).eval().requires_grad_(False)
    model.weight.zero_()
    module = torch.jit.trace(model, torch.ones(1, 16, device=device), check_trace=False)
    data = script_bytes(module if kind == "meta" else torch.jit.freeze(module))
    session = load(data, {"x": torch.eye(16)}, "torchscript", precision="bf16")
    y = result_of(session)
    assert (session.is_synthetic, y.dtype, torch.equal(y[0], y[1])) == (True, torch.bfloat16, False)


def event(name, *children, device_us=0, device=torch.autograd.DeviceType.CPU):
    return SimpleNamespace(
        name=name,
        cpu_children=children,
        device_type=device,
        time_range=SimpleNamespace(start=0),
        cpu_time_total=5,
        device_time_total=device_us,
        input_shapes=[[2, 3], []],
    )


def test_on_a_gpu_an_operator_takes_the_time_of_its_kernels():
    linear = event("aten::linear", event("aten::addmm", device_us=40), device_us=40)
    region = event("Torch-Compiled Region: 0/0", event("triton_poi_fused_relu_0", device_us=7))
    echo = event("graphcost::run", device=torch.autograd.DeviceType.CUDA)
    (run,) = torch_profile.calls_by_run([event("graphcost::run", linear, region), echo], True)
    assert [(call.op, call.seconds) for call in run] == [
        ("aten::linear", 40e-6),
        ("triton_poi_fused_relu_0", 7e-6),
    ]
    with pytest.raises(Refusal, match="CUPTI"):
        torch_profile.calls_by_run([event("graphcost::run", event("aten::relu"))], True)


def test_compiled_kernels_find_their_nodes_though_products_are_reordered():
    described = ("matmul", [8, 32]), ("", [4]), ("matmul", [8, 64]), ("", [8]), ("", [8])
    nodes = [
        {"id": i, "library": kind, "sizes": sizes} for i, (kind, sizes) in enumerate(described)
    ]
    calls = [
        torch_profile.Call("aten::mm", 1, [8, 64]),
        torch_profile.Call("aten::mm", 2, [8, 32]),
        torch_profile.Call("graph_0_cpp_fused_add_relu_0", 3, []),
    ]
    found = torch_profile.compiled_kernels([calls], nodes)
    assert [(each["op"], each["nodes"], each["start_s"]) for each in found] == [
        ("aten::mm", [2], 0),
        ("aten::mm", [0], 1),
        ("cpp_fused_add_relu", [1, 3, 4], 3),
    ]


def test_a_live_module_is_measured_by_module():
    model = nn.Sequential(nn.Conv2d(3, 8, 3), nn.ReLU(), nn.Flatten(), nn.Linear(8 * 36, 4))
    options = {"runs": 3, "warmup": 1, "threads": 1, "on": "epyc-7763", "by": "module"}
    found = package.measure(model, torch.ones(1, 3, 8, 8), batch=5, **options)
    (only,) = found.measurements
    assert (only["runtime"], only["runtime_version"]) == (
        "torch-eager",
        f"PyTorch {torch.__version__}",
    )
    macs = {kernel["scope"]: kernel["macs"] for kernel in only["kernels"] if kernel["macs"]}
    assert macs == {"0": 5 * 8 * 36 * 27, "3": 5 * 8 * 36 * 4}
    assert found["model"] == "Sequential"
    assert found.predicted_ms > 0


@pytest.mark.gpu
@pytest.mark.parametrize("runtime", ["torch-eager", "torch-compile"])
def test_on_a_gpu(measure, samples, runtime):
    if not torch.cuda.is_available():
        pytest.skip("needs a GPU")
    flags = "--device=cuda", f"--runtime={runtime}", "--on", "t4", "--batch=64", "--by=op"
    found = measure(samples / "mobilenet_v2.pt2", *flags, "--python", sys.executable, timeout=600)
    assert found["runtime_version"].startswith("PyTorch")
    assert found["peak_memory_bytes"] > 64 * 96 * 112 * 112 * 4  # its largest activation
    assert sum(kernel["macs"] for kernel in found["kernels"]) == 64 * 300_774_272


@pytest.mark.parametrize("decomposed", [False, True])
def test_a_step_takes_batch_statistics_drops_and_updates_only_what_is_trained(decomposed):
    model = nn.Sequential(nn.Linear(4, 8), nn.BatchNorm1d(8), nn.Dropout(), nn.Linear(8, 3)).eval()
    x, file = torch.randn(16, 4), io.BytesIO()
    program = torch.export.export(model, (x,))
    torch.export.save(program.run_decompositions() if decomposed else program, file)
    step = Step("adamw", "cross-entropy", 3, 2, ["3.weight", "3.bias"])
    session = load(file.getvalue(), {"input": x}, step=step)
    with torch.profiler.profile() as profile:
        session.run()
    calls = {event.key: event.count for event in profile.key_averages()}
    assert calls["aten::_log_softmax_backward_data"] == calls["aten::native_batch_norm"] == 2
    assert calls["Optimizer.step#AdamW.step"] == 1
    assert "aten::native_batch_norm_backward" not in calls
    assert ("aten::bernoulli_" in calls) != decomposed  # decomposing turns it into a copy
    assert [tuple(each.shape) for each in session.program.trained] == [(3, 8), (3,)]
    mean = model[0](x).mean(0) * (1 - 0.9**4)  # two steps of two passes
    held = session.program.function.__self__.parameters()
    assert any(each.shape == mean.shape and torch.allclose(each, mean, atol=1e-5) for each in held)


def test_measure_times_a_step_and_refuses_what_it_cannot(graphcost, samples):
    model, x = nn.Sequential(nn.Linear(1024, 2048), nn.Linear(2048, 1024)), torch.ones(8, 1024)
    options = {"runs": 2, "warmup": 1, "threads": 1, "on": "epyc-7763"}
    (found,) = package.measure(model, x, train=True, **options).to_dict()["measurements"]
    # Weights, gradients and two moments, in float32.
    assert found["peak_memory_bytes"] > 4 * 4 * 2 * 1024 * 2048
    predicted = package.predict(model, x, train=True, on="epyc-7763", threads=1).to_dict()
    assert found["predicted_ms"] == predicted["predictions"][0]["latency_ms"]
    assert ".pt2" in graphcost.refusal("measure", samples / "resnet50.onnx", "--train")
    flags = "--train", "--runtime", "onnxruntime"
    assert "PyTorch itself" in graphcost.refusal("measure", samples / "mobilenet_v2.pt2", *flags)
