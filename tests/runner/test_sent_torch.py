"""What `measure --host` sends of a PyTorch archive."""

import io
import json
import struct
import zipfile
from typing import Final

import pytest

torch = pytest.importorskip("torch")
nn = torch.nn
pytestmark = [pytest.mark.usefixtures("libtorch"), pytest.mark.filterwarnings("ignore")]
SECRET = "SECRET"
LEARNED = [1234.5 + i for i in range(16)]


def entries_in(received):
    """Fails if the secret or a learned value is among them."""
    request, _, rest = received.partition(b"\n")
    with zipfile.ZipFile(io.BytesIO(rest[: json.loads(request)["bytes"]])) as archive:
        entries = {name: archive.read(name) for name in archive.namelist()}
    learned = [struct.pack(form, LEARNED[1]) for form in ("<f", ">d")] + [b"1235.5"]
    for name, content in entries.items():
        assert SECRET not in name
        assert not any(mark in content for mark in [SECRET.encode(), *learned]), name
    return entries


@pytest.fixture
def send(measure, hosts, tmp_path):
    def run(module, *flags):
        path = tmp_path / f"{SECRET}.pt"
        module.save(path, _extra_files={"config.json": SECRET, "notes.py": SECRET})
        found = measure(path, "--host", "near", *flags, env=hosts.env)
        assert "synthetic weights" in found["notes"]
        return found, entries_in(hosts.received.read_bytes())

    return run


class Annotated(nn.Module):
    """SECRET"""

    licence: Final[str] = SECRET
    offsets: Final[list[float]] = LEARNED

    def __init__(self):
        super().__init__()
        self.layer, self.save = nn.Linear(16, 16), [4, 6]
        self.layer.bias.data = torch.tensor(LEARNED)
        self.token, self.words, self.ids = SECRET, {f"{SECRET}{i}": i for i in range(3)}, [98765]
        self.table, self.labels = LEARNED, [SECRET, f"{SECRET} too"]
        self.equation, self.mode, self.factor = "b i, b j -> b i j", "nearest", 2.0
        self.register_buffer("order", torch.arange(16).flip(0))

    def forward(self, x):
        """SECRET"""
        if x.size(0) > 99:
            raise ValueError("see /home/SECRET/model.py")
        x = self.layer(x)[:, self.order] + torch.tensor(self.table) + torch.tensor(self.offsets)
        x = torch.einsum(self.equation, [x, x[:, : self.save[0]]])
        return nn.functional.interpolate(x, scale_factor=self.factor, mode=self.mode), self.labels


@pytest.mark.parametrize("frozen", [False, True])
def test_text_tables_and_extra_files_stay_and_settings_go(send, frozen):
    module = Annotated().eval()
    module.labels = ["two words"] if frozen else module.labels  # freezing puts words in the code
    module = torch.jit.script(module)
    found, entries = send(torch.jit.freeze(module) if frozen else module, "--shape=2x16", "--top=9")
    assert "aten::upsample_nearest1d" in [kernel["op"] for kernel in found["kernels"]]
    assert torch.arange(16).flip(0).numpy().tobytes() in entries.values()
    assert struct.pack("<i", 98765) not in entries["model/data.pkl"]


class Quantized(nn.Module):
    def __init__(self):
        super().__init__()
        self.stem = torch.ao.quantization.QuantWrapper(nn.Conv1d(8, 80, 3, stride=2))
        self.recurrent, self.head = nn.LSTM(80, 16), nn.Linear(16, 32)

    def forward(self, x):
        return self.head(self.recurrent(self.stem(x).permute(2, 0, 1))[0])


class Responsive(nn.Module):
    """Fails if any layer's weights are zeros, since the input then makes no difference."""

    def __init__(self, inner):
        super().__init__()
        self.inner = inner

    def forward(self, x):
        assert not torch.equal(self.inner(x), self.inner(x * 0))
        return x


def test_packed_weights_get_stand_ins(send):
    quantization, x = torch.ao.quantization, torch.rand(1, 8, 9)
    model = Quantized().eval()
    model.stem.qconfig = quantization.get_default_qconfig(torch.backends.quantized.engine)
    model = quantization.prepare(model)
    model(x)
    model = quantization.quantize_dynamic(quantization.convert(model))
    _, entries = send(torch.jit.script(Responsive(torch.jit.trace(model, x))), "--shape=1x8x9")
    weight = model.stem.module.weight()
    for own in weight.int_repr(), weight.q_per_channel_scales():
        assert own.numpy().tobytes() not in entries.values()


class Named(nn.Module):
    def __init__(self):
        super().__init__()
        self.kind = f"{SECRET} wide"

    def forward(self, x):
        return x.repeat(1, len(self.kind))


def test_a_model_whose_work_would_change_is_not_sent(graphcost, hosts, tmp_path):
    torch.jit.script(Named()).save(tmp_path / "m.pt")
    hosts.received.write_bytes(b"")
    flags = ["--shape=1x2", "--host=near"]
    message = graphcost.refusal("measure", tmp_path / "m.pt", *flags, env=hosts.env)
    assert "depends on stored values" in message
    assert not hosts.received.read_bytes()


def test_an_exported_program_loses_its_stack_traces(alone, tmp_path):
    """An ssh that only records stands in for the host."""
    layer = nn.Linear(4, 16)
    layer.bias.data = torch.tensor(LEARNED)
    program = torch.export.export(layer, (torch.tensor([LEARNED[:4]]),))
    for node in program.graph.nodes:
        node.meta |= {"stack_trace": SECRET, "custom": {"note": SECRET}}
    torch.export.save(program, tmp_path / f"{SECRET}.pt2", extra_files={"config.json": SECRET})
    (tmp_path / "ssh").write_text(
        """#!/bin/sh\necho '{"graphcost": 1}'; echo '{"error": "no GPU"}'\n"""
        f"exec /bin/cat > '{tmp_path}/received'\n"
    )
    (tmp_path / "ssh").chmod(0o755)
    alone("measure", tmp_path / f"{SECRET}.pt2", "--device=cuda", "--host=box")
    entries = entries_in((tmp_path / "received").read_bytes())
    assert b"aten.linear" in entries["model/models/model.json"]
