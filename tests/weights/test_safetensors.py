"""Safetensors files, whole and sharded, plain and quantized."""

import json
import shutil
import struct
import subprocess

import pytest
from weight_files import LAYOUTS, framed, write_safetensors, write_shards

NET = {
    "stem.conv.weight": ("F16", [8, 3, 3, 3]),
    "stem.bn.weight": ("F32", [8]),
    "stem.bn.running_var": ("F32", [8]),
    "stem.bn.num_batches_tracked": ("I64", []),
    "fc.weight": ("BF16", [10, 8]),
    "fc.bias": ("BF16", [10]),
}


@pytest.fixture
def net(tmp_path):
    return write_safetensors(tmp_path / "net.safetensors", NET)


def rows(result):
    return {r["name"]: (r["type"], r["parameters"], r["weight_bytes"]) for r in result["rows"]}


def test_parameters_bytes_and_types(graphcost, net):
    result = graphcost.json("analyze", net, "--depth", 1)
    totals = result["totals"]
    assert (totals["parameters"], totals["buffers"]) == (216 + 8 + 80 + 10, 8 + 1)
    assert (totals["weight_bytes"], totals["file_bytes"]) == (504 + 180, net.stat().st_size)
    assert rows(result) == {"stem": ("float16, float32", 224, 504), "fc": ("bfloat16", 90, 180)}
    assert rows(graphcost.json("analyze", net, "--by", "op"))["float32"] == (None, 8, 64)
    by_tensor = rows(graphcost.json("analyze", net, "--by", "node"))
    assert (list(by_tensor), by_tensor["fc.bias"]) == (list(NET), ("bfloat16", 10, 20))
    with net.open("rb") as piped:
        assert graphcost.json("analyze", "-", stdin=piped)["totals"] == totals


def test_without_a_graph_work_is_unknown_and_passes_no_budget(graphcost, net):
    result = graphcost.json("analyze", net)
    for key in ("macs", "flops", "activation_bytes", "peak_activation_bytes"):
        assert (result["totals"][key], result["certainty"][key]) == (None, "incomplete")
    assert {row["macs"] for row in result["rows"]} == {None}
    assert [gap["kind"] for gap in result["gaps"]] == ["graph"]
    for words in (
        "check --max-macs 1T",
        "check --max-memory 1TB",
        "check --max-latency 10s --on t4",
        "check --target server_cpu",
        "predict",
        "predict --on l4 --prompt-tokens 8 --new-tokens 8",
    ):
        command, *flags = words.split()
        assert "hold no graph" in graphcost.refusal(command, net, *flags), words
    assert "alone" in graphcost.refusal("measure", net)
    assert graphcost("check", net, "--max-parameters", 314).returncode == 0
    assert graphcost("check", net, "--max-parameters", 313).returncode == 1


def test_diff_names_the_layer(graphcost, net, tmp_path):
    wider = write_safetensors(tmp_path / "b.safetensors", NET | {"fc.weight": ("BF16", [12, 8])})
    table = graphcost("diff", net, wider, "--format", "csv").stdout.splitlines()
    (row,) = (dict(zip(table[0].split(","), line.split(","), strict=True)) for line in table[1:])
    assert (row["name"], row["change_parameters"], row["change_macs"]) == ("fc", "16", "")


def test_every_type_that_the_library_writes(graphcost, tmp_path):
    torch = pytest.importorskip("torch")
    writer = pytest.importorskip("safetensors.torch")
    names = "float64 float32 float16 bfloat16 float8_e4m3fn float8_e5m2 float8_e8m0fnu complex64"
    names += " int8 uint8 int16 uint16 int32 uint32 int64 uint64 bool"
    tensors = {name: torch.empty(3, 4, dtype=getattr(torch, name)) for name in names.split()}
    tensors["float4_e2m1fn"] = torch.empty(3, 4, dtype=torch.float4_e2m1fn_x2)
    writer.save_file(tensors, tmp_path / "all.safetensors")
    found = graphcost.json("analyze", tmp_path / "all.safetensors", "--by", "op")["rows"]
    assert {row["name"]: row["weight_bytes"] for row in found} == {
        name: tensor.nbytes for name, tensor in tensors.items()
    }


def data_bytes(path):
    return path.stat().st_size - 8 - struct.unpack("<Q", path.read_bytes()[:8])[0]


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("order", [1, -1])
def test_packed_weights_count_by_value(graphcost, tmp_path, layout, order):
    tensors = {f"fc.{name}": tensor for name, tensor in list(LAYOUTS[layout].items())[::order]}
    path = write_safetensors(tmp_path / "model.safetensors", tensors)
    if "MLX" in layout:
        config = {"model_type": "novel", "quantization": {"group_size": 64, "bits": 4}}
        (tmp_path / "config.json").write_text(json.dumps(config))
    result = graphcost.json("analyze", path, "--by", "module")
    assert rows(result) == {"fc": (layout.split()[0], 96 * 256, data_bytes(path))}
    assert result["totals"]["buffers"] == 0


@pytest.mark.parametrize(("kind", "storage"), [("nf4", "uint8"), ("fp4", "bfloat16")])
def test_what_bitsandbytes_saves(graphcost, tmp_path, kind, storage):
    torch = pytest.importorskip("torch")
    bnb = pytest.importorskip("bitsandbytes")
    writer = pytest.importorskip("safetensors.torch")
    layer = bnb.nn.Linear4bit(128, 64, quant_type=kind, quant_storage=getattr(torch, storage))
    state = torch.nn.Sequential(layer).to("cpu").state_dict()
    writer.save_file(state, tmp_path / "model.safetensors")
    size = sum(tensor.nbytes for tensor in state.values())
    ((types, *figures),) = rows(graphcost.json("analyze", tmp_path)).values()
    assert (kind in types, figures) == (True, [128 * 64 + 64, size])


@pytest.mark.parametrize(
    "tensors",
    [
        {"fc.W_q": ("U8", [32, 256]), "fc.scale": ("F16", [1, 256])},
        {"fc.weight": ("U8", [24, 256]), "fc.weight_scale": ("BF16", [1])},
        {"fc.weight": ("U32", [96, 32]), "fc.scales": ("F16", [96, 4])},
        {"fc.qweight": ("I32", [32, 96])},
    ],
)
def test_an_unknown_packing_is_not_counted_as_its_containers(graphcost, tmp_path, tensors):
    path = write_safetensors(tmp_path / "q.safetensors", tensors)
    totals = graphcost.json("analyze", path)["totals"]
    assert (totals["parameters"], totals["weight_bytes"]) == (None, data_bytes(path))
    assert "incomplete" in graphcost.refusal("check", path, "--max-parameters", "1G")


def layers(first, last):
    return {f"layers.{i}.weight": ("F16", [16, 16]) for i in range(first, last)}


def test_any_shard_or_the_index_gives_the_whole(graphcost, tmp_path):
    index = write_shards(tmp_path, [layers(0, 2), layers(2, 3), layers(3, 7)])
    shards = sorted(tmp_path.glob("*.safetensors"))
    whole = (7 * 256, sum(shard.stat().st_size for shard in shards))

    def figures(path):
        totals = graphcost.json("analyze", path)["totals"]
        return totals["parameters"], totals["file_bytes"]

    assert {figures(path) for path in (tmp_path, index, *shards)} == {whole}
    write_safetensors(shards[2], layers(3, 6))
    assert "'layers.6.weight'" in graphcost.refusal(tmp_path)
    shards[2].write_bytes(shards[2].read_bytes()[:-1])
    assert f"{shards[2].name}: the file is truncated" in graphcost.refusal(tmp_path)
    write_safetensors(shards[2], layers(3, 7))
    text = index.read_text()
    index.unlink()
    assert {figures(path) for path in (tmp_path, shards[1])} == {whole}
    shards[1].unlink()
    assert f"'{shards[1].name}' is missing" in graphcost.refusal(shards[0])
    index.write_text(text)
    assert f"'{shards[1].name}' is missing" in graphcost.refusal(tmp_path)


def test_an_index_cannot_lead_out_of_its_folder(graphcost, net, tmp_path):
    (tmp_path / "inner").mkdir()
    for name in ("../net.safetensors", str(net)):
        (tmp_path / "inner/i.json").write_text(json.dumps({"weight_map": {"fc.bias": name}}))
        assert "is missing" in graphcost.refusal(tmp_path / "inner/i.json")


def test_a_terabyte_in_140_000_tensors_takes_under_64_mb(graphcost, tmp_path):
    """61 layers of 384 experts in FP8, the shape of the largest open models."""
    time = shutil.which("time") or pytest.skip("needs GNU time")
    parts = {"weight": ("F8_E4M3", [2048, 7168]), "weight_scale_inv": ("F32", [16, 56])}
    shards = [
        {
            f"model.layers.{layer}.mlp.experts.{expert}.{role}_proj.{leaf}": tensor
            for expert in range(384)
            for role in ("gate", "up", "down")
            for leaf, tensor in parts.items()
        }
        for layer in range(61)
    ]
    write_shards(tmp_path, shards)
    command = [time, "--format=%M", graphcost, "analyze", tmp_path, "--format", "json"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    totals = json.loads(done.stdout)["totals"]
    assert totals["file_bytes"] > totals["parameters"] == 61 * 384 * 3 * 2048 * 7168 > 10**12
    with open(graphcost, "rb") as program:
        assert int(done.stderr.split()[-1]) * 1024 < 64e6 or b"__asan_init" in program.read()


def entry(shape, begin, end, dtype="F32"):
    return {"dtype": dtype, "shape": shape, "data_offsets": [begin, end]}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (framed({"a": entry([4], 0, 16)}) + bytes(15), "truncated: tensor 'a' ends 1 bytes past"),
        (framed({"a": entry([4], 0, 16)})[:-3], "within its safetensors header"),
        (b"abc", "truncated"),
        (
            framed({"a": entry([2], 0, 8), "b": entry([2], 4, 12)}) + bytes(12),
            "'a' and 'b' overlap",
        ),
        (framed({"a": entry([2], 0, 4)}) + bytes(8), "shape and type take 8 bytes"),
        (framed({"a": entry([2], 8, 0)}) + bytes(8), "offsets 8 to 0"),
        (framed({"a": entry([2], -8, 0)}), "offsets -8 to 0"),
        (framed({"a": entry([2], 2**64 - 8, 2**64)}), "too big"),
        (framed({"a": entry([2**40, 2**40], 0, 8)}), "overflows 64 bits"),
        (framed({"a": entry([-1], 0, 8)}), "negative dimension"),
        (framed({"a": entry([1] * 13, 0, 4)}), "the limit is 12"),
        (framed({"a": entry([1.5], 0, 4)}), "a shape of integers"),
        (framed({"a": entry([1], 0, 4, "F24")}), "the type 'F24'"),
        (framed({"a": 3}), "lacks a dtype"),
        (framed({"a" * 5000: entry([0], 0, 0)}), "limit of 4096 bytes"),
        (framed({}), "no tensors"),
        (framed(b'{"a" 1}'), "malformed"),
        (framed(b"[1]"), "not a JSON object"),
        (struct.pack("<Q", 2**63) + b"{}", "limit of 256 MiB"),
        (b"version https://git-lfs.github.com/spec/v1\n", "git lfs pull"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_damaged_file_is_refused(graphcost, capped, tmp_path, content, cause):
    (tmp_path / "model.safetensors").write_bytes(content)
    assert cause in graphcost.refusal(tmp_path / "model.safetensors", **capped)


@pytest.mark.parametrize("length", [0x7B, 0x0280, 0x213C, 0x8B1F])
def test_a_length_that_looks_like_another_format(graphcost, tmp_path, length):
    header = json.dumps({"a": entry([2], 0, 8)}).encode().ljust(length)
    (tmp_path / "blob").write_bytes(framed(header) + bytes(8))
    assert graphcost.json("analyze", tmp_path / "blob")["totals"]["parameters"] == 2
