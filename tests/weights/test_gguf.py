"""GGUF files, against llama.cpp's own figures."""

import ctypes
import json
import struct
import subprocess

import pytest
from weight_files import gguf_header, small_llama, write_gguf

NOVEL = {"general.architecture": "novel"}


def run(prefix, program, *arguments):
    command = [prefix / "bin" / program, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


@pytest.mark.parametrize("quantization", ["Q4_K_M", "IQ4_XS"])
def test_the_count_and_size_that_llama_cpp_prints(graphcost, llama_cpp, tmp_path, quantization):
    floats, whole = write_gguf(tmp_path / "f32.gguf", *small_llama()), tmp_path / "whole.gguf"
    run(llama_cpp, "llama-quantize", floats, whole, quantization, 1)
    flags = ["-p", 1, "-n", 0, "-r", 1, "-t", 1, "-o", "json"]
    (printed,) = json.loads(run(llama_cpp, "llama-bench", "-m", whole, *flags))
    (tmp_path / "split").mkdir()
    run(llama_cpp, "llama-gguf-split", "--split-max-tensors", 8, whole, tmp_path / "split/m")
    parts = sorted((tmp_path / "split").iterdir())
    for path in (whole, parts[0], parts[2], tmp_path / "split"):
        totals = graphcost.json("analyze", path)["totals"]
        assert totals["parameters"] == printed["model_n_params"]
        assert totals["weight_bytes"] == printed["model_size"]
    assert totals["file_bytes"] == sum(part.stat().st_size for part in parts)

    parts[1].rename(tmp_path / "second.gguf")
    assert f"'{parts[1].name}' is missing" in graphcost.refusal(parts[0])
    assert "this is part 2 of a split" in graphcost.refusal(tmp_path / "second.gguf")
    assert "split into 3 parts" in graphcost.refusal(parts[0].rename(tmp_path / "first.gguf"))


def test_every_ggml_type_has_the_size_that_ggml_gives(graphcost, llama_cpp, tmp_path):
    ggml = ctypes.CDLL(str(llama_cpp / "lib/libggml-base.so"))
    ggml.ggml_type_name.restype = ctypes.c_char_p
    kinds = [kind for kind in range(42) if ggml.ggml_blck_size(kind)]
    tensors = [(f"t{kind}.weight", [3, 512], kind, i << 14) for i, kind in enumerate(kinds)]
    (tmp_path / "m.gguf").write_bytes(gguf_header(NOVEL, tensors) + bytes(len(kinds) << 14))
    rows = graphcost.json("analyze", tmp_path / "m.gguf", "--by", "node")["rows"]
    assert len(rows) == 34
    for kind, row in zip(kinds, rows, strict=True):
        block = ggml.ggml_blck_size(kind)
        assert row["parameters"] == 3 * 512
        assert row["weight_bytes"] == 3 * 512 // block * ggml.ggml_type_size(kind)
        assert block == 1 or row["type"] == ggml.ggml_type_name(kind).decode().lower()


@pytest.mark.parametrize("order", "<>")
def test_an_unknown_architecture_gives_its_weights(graphcost, tmp_path, order):
    vocabulary = {"tokens": [f"token {i}" for i in range(40_000)], "scores": [0.5] * 40_000}
    shapes = {"blk.0.w.weight": [8, 32], "rope_freqs.weight": [16]}
    result = graphcost.json(write_gguf(tmp_path / "m.gguf", NOVEL | vocabulary, shapes, order))
    totals = result["totals"]
    assert (totals["parameters"], totals["buffers"], totals["macs"]) == (256, 16, None)


def test_a_file_cut_anywhere_is_called_truncated(graphcost, tmp_path):
    content = write_gguf(tmp_path / "m.gguf", NOVEL | {"a": ["b"]}, {"w": [8]}).read_bytes()
    for length in range(4, len(content), 3):
        (tmp_path / "m.gguf").write_bytes(content[:length])
        assert "truncated" in graphcost.refusal(tmp_path / "m.gguf"), length


def one_key(value):
    return b"GGUF" + struct.pack("<IQQQ", 3, 0, 1, 1) + b"k" + value


@pytest.mark.parametrize(
    ("header", "cause"),
    [
        (gguf_header({}, [("a", [16], 0, 0), ("b", [8], 0, 32)]), "'a' and 'b' overlap"),
        (gguf_header({}, [("a", [8], 0, 2**63 - 8)]), "offset of tensor 'a' overflows"),
        (gguf_header({}, [("a", [8], 0, 2**64 - 8)]), "offset of tensor 'a' overflows"),
        (gguf_header({}, [("a", [2**40, 2**40], 0, 0)]), "size of tensor 'a' overflows"),
        (gguf_header({}, [("a", [1] * 5, 0, 0)]), "GGUF allows 4"),
        (gguf_header({}, [("a", [33], 2, 0)]), "not whole q4_0 blocks"),
        (gguf_header({}, [("a", [32], 4, 0)]), "ggml type 4"),
        (gguf_header({}, [("a", [32], 999, 0)]), "ggml type 999"),
        (gguf_header({}, [("a", [8], 0, 0), ("a", [4], 0, 32)]), "are named 'a'"),
        (gguf_header({"general.alignment": 0}, []), "power of two"),
        (gguf_header(NOVEL, []), "no tensors"),
        (b"GGUF" + struct.pack("<IQQ", 1, 0, 0), "version 1"),
        (b"GGUF" + struct.pack("<IQQ", 3, 2**60, 0), "the limits are"),
        (one_key(struct.pack("<IQ", 8, 2**64 - 1)), "runs past its end"),
        (one_key(struct.pack("<IIQ", 9, 8, 2**35)), "limit of 256 MiB"),
        (one_key(struct.pack("<IIQ", 9, 9, 1)), "the type 9"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_damaged_file_is_refused(graphcost, capped, tmp_path, header, cause):
    with (tmp_path / "m.gguf").open("wb") as file:
        file.write(header)
        file.truncate(1 << 40)
    assert cause in graphcost.refusal(tmp_path / "m.gguf", **capped)
