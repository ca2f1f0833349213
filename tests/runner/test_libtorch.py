"""`measure` on libtorch."""

import zipfile
from typing import NamedTuple, Optional

import pytest

torch = pytest.importorskip("torch")
nn = torch.nn
pytestmark = [pytest.mark.usefixtures("libtorch"), pytest.mark.filterwarnings("ignore")]


class Small(nn.Module):
    def __init__(self):
        super().__init__()
        self.conv, self.norm, self.head = nn.Conv2d(3, 16, 3), nn.BatchNorm2d(16), nn.Linear(16, 64)

    def forward(self, x):
        return self.head(self.norm(self.conv(x)).relu().mean((2, 3)))


class Shifted(nn.Linear):
    def forward(self, x):
        return super().forward(x) + torch.ones(self.out_features, device=x.device)


def traced(path):
    module = torch.jit.trace(Small().eval(), torch.ones(1, 3, 16, 16), check_trace=False)
    module.save(path)
    return module


def test_each_operator_finds_its_module(measure, tmp_path):
    traced(tmp_path / "m.pt")
    found = measure(tmp_path / "m.pt", "--by", "module")
    assert (found["runtime"], "synthetic" in found["notes"]) == ("torch-eager", False)
    scopes = {kernel["op"]: kernel["scope"] for kernel in found["kernels"]}
    operators = "aten::_convolution", "aten::batch_norm", "aten::linear"
    assert [scopes[op] for op in operators] == ["conv", "norm", "head"]
    assert sum(row["measured_ms"] for row in found["rows"]) == pytest.approx(
        found["measured_ms"], rel=1e-4
    )


def test_a_trace_from_the_meta_device_gets_weights(measure, tmp_path):
    module, x = Shifted(8, 16, device="meta"), torch.ones(1, 8, device="meta")
    torch.jit.trace(module, x, check_trace=False).save(tmp_path / "m.pt")
    assert "synthetic weights" in measure(tmp_path / "m.pt", "--batch", 2)["notes"]


class Routed(nn.Module):
    def __init__(self):
        super().__init__()
        self.table, self.router = nn.Embedding(100, 16), nn.Linear(16, 4, bias=False)
        self.register_buffer("packed", torch.zeros(64, 64, dtype=torch.int32))

    def forward(self, ids):
        experts = self.router(self.table(ids.long())).argmax(-1)
        assert experts.min() != experts.max()
        assert not torch.equal(self.packed[0], self.packed[1])
        return experts


def test_a_file_of_zeros_spreads_its_tokens_over_the_experts(measure, tmp_path):
    module = Routed()
    for parameter in module.parameters():
        nn.init.zeros_(parameter)
    torch.jit.script(module).save(tmp_path / "m.pt")
    assert "synthetic" in measure(tmp_path / "m.pt", "--shape=256", "--dtype=int32")["notes"]


@pytest.mark.parametrize("precision", ["bf16", "amp-bf16"])
def test_conversions(measure, tmp_path, precision):
    torch.jit.script(nn.Sequential(nn.Conv2d(3, 8, 1), nn.ReLU())).save(tmp_path / "m.pt")
    flags = [
        "--shape",
        "1x3x8x8",
        "--precision",
        precision,
        "--channels-last",
        "--on",
        "xeon-8488c",
    ]
    assert measure(tmp_path / "m.pt", *flags)["precision"] == precision


class Pair(NamedTuple):
    first: torch.Tensor
    second: torch.Tensor


class Nested(nn.Module):
    def forward(
        self,
        pair: Pair,
        named: dict[str, torch.Tensor],
        times: int,
        bias: Optional[torch.Tensor] = None,  # noqa: UP045
    ):
        assert bias is None
        x = pair.first @ pair.second
        for _ in range(times):
            x = torch.tanh(x @ named["weight"])
        return x


def test_nested_arguments_and_a_loop(measure, tmp_path):
    torch.jit.script(Nested()).save(tmp_path / "m.pt")
    shapes = ["pair.first:2x3", "pair.second:3x4", "named.weight:4x4"]
    flags = [f"--shape={shape}" for shape in shapes]
    kernels = measure(tmp_path / "m.pt", *flags, "--value", "times=3", "--by", "node")["kernels"]
    assert all(kernel["nodes"] for kernel in kernels)
    assert sum(kernel["macs"] for kernel in kernels) == 2 * 3 * 4 + 3 * 2 * 4 * 4


class Raising(nn.Module):
    def forward(self, x):
        return torch.linalg.cholesky(-x)


def test_a_failure_names_its_cause_and_not_its_traceback(graphcost, tmp_path):
    torch.jit.script(Raising()).save(tmp_path / "m.pt")
    message = graphcost.refusal("measure", tmp_path / "m.pt", "--shape", "3x3")
    assert "not positive-definite" in message
    assert "Traceback" not in message


@pytest.mark.parametrize("frozen", [False, True])
def test_weights_stay_at_home(measure, hosts, tmp_path, frozen):
    module = traced(tmp_path / "m.pt")
    if frozen:
        torch.jit.freeze(module).save(tmp_path / "m.pt")
    found = measure(tmp_path / "m.pt", "--shape", "1x3x16x16", "--host", "near", env=hosts.env)
    assert "synthetic weights" in found["notes"]
    sent = hosts.received.read_bytes()
    (tmp_path / "sent.zip").write_bytes(sent[sent.index(b"PK\3\4") : sent.rindex(b"PK\5\6") + 22])
    with zipfile.ZipFile(tmp_path / "sent.zip") as archive:
        entries = [archive.read(name) for name in archive.namelist()]
    weight = module.head.weight.detach().numpy().tobytes()
    assert bytes(len(weight)) in entries
    assert not any(weight[:16] in entry for entry in entries)
