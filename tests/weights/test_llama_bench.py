"""`measure` and `calibrate` with llama.cpp: the real llama-bench, and a script in its place."""

import csv
import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
from weight_files import small_llama, write_gguf

ROOT = Path(__file__).resolve().parents[2]
MACHINE = ROOT / "calibration/data/amd-epyc.yaml"  # spares the probes
SHORT = "--prompt-tokens", 8, "--new-tokens", 5

# Prompts take 3 ms a token and decoding 7 ms, in the second of three runs.
SCRIPT = """\
import json, os, sys
words = [word for word in sys.argv[1:] if word not in ("--verbose", "--no-warmup")]
flags = dict(zip(words[::2], words[1::2]))
print(json.dumps(flags), file=open(sys.argv[0] + ".log", "a"))
tests = [(int(p), 0) for p in flags["--n-prompt"].split(",")] + [(0, int(flags["--n-gen"]))]
scales = [0.99, 1, 1.02][: int(flags["--repetitions"])]
print(json.dumps([
    {"build_commit": "abc", "backends": "Metal", "cpu_info": "Accelerate, Apple M2 Ultra",
     "gpu_info": os.environ.get("GPU", ""), "n_threads": int(flags.get("--threads", 2)),
     "n_prompt": p, "n_gen": n, "samples_ns": [round((3e6 * p + 7e6 * n) * s) for s in scales]}
    for p, n in tests if p + n
]))
"""


@pytest.fixture
def model(tmp_path):
    return write_gguf(tmp_path / "tiny.gguf", *small_llama())


@pytest.fixture
def real(monkeypatch):
    program = ROOT / ".deps/llama/bin/llama-bench"
    if not program.exists():
        pytest.skip("needs scripts/setup --all")
    monkeypatch.setenv("GRAPHCOST_LLAMA_BENCH", str(program))


@pytest.fixture
def scripted(tmp_path, monkeypatch):
    program = tmp_path / "llama-bench"
    program.write_text(f"#!{sys.executable} -S\n{SCRIPT}")
    program.chmod(0o755)
    monkeypatch.setenv("GRAPHCOST_LLAMA_BENCH", str(program))
    return program


def commands(program):
    return [json.loads(line) for line in Path(f"{program}.log").read_text().splitlines()]


@pytest.mark.usefixtures("real")
@pytest.mark.parametrize("cache", ["fp16", "q8_0"])
def test_the_real_program_times_a_file_of_any_name(graphcost, model, cache):
    model = model.rename(model.with_name("-a,b $(c).gguf"))
    flags = *SHORT, "--threads", 1, "--kv-precision", cache, "--on", MACHINE
    (timed,) = graphcost.json("measure", model, *flags)["measurements"]
    assert (timed["threads"], timed["runs"], timed["kv_precision"]) == (1, 3, cache)
    assert timed["flash_attention"] or cache == "fp16"
    assert timed["measured_ms"] > timed["time_to_first_token"]["min_ms"] > 0
    (predicted,) = graphcost.json("predict", model, *flags)["predictions"]
    for key in "time_to_first_token", "time_per_token":
        assert timed[key]["predicted_ms"] == pytest.approx(predicted[f"{key}_ms"], rel=1e-3)


@pytest.mark.usefixtures("real")
def test_with_no_gpu_the_cpu_is_probed(graphcost, model):
    (timed,) = graphcost.json("measure", model, *SHORT, "--threads", 1)["measurements"]
    assert (timed["threads"], timed["precision"]) == (1, "fp32")


@pytest.mark.usefixtures("real")
def test_llama_cpp_s_reason_for_refusing_a_file_is_shown(graphcost, tmp_path):
    metadata, shapes = small_llama()
    del shapes["blk.1.ffn_norm.weight"]
    broken = write_gguf(tmp_path / "broken.gguf", metadata, shapes)
    assert "blk.1.ffn_norm" in graphcost.refusal("measure", broken, *SHORT, "--on", MACHINE)


@pytest.mark.usefixtures("real")
def test_a_kept_calibration_is_fitted_again(graphcost, model, tmp_path):
    kept, first, out = tmp_path / "kept", tmp_path / "first.yaml", tmp_path / "again.yaml"
    flags = *SHORT, "--threads", 1, "--on", MACHINE, "--seconds", 2, "--keep", kept
    report = graphcost.json("calibrate", model, *flags, "--out", first)
    assert [own["inputs"] for own in report["models"]] == [
        "first token after 8",
        "each token after 8",
    ]
    table = "--from", kept / "timings.csv", "--on", kept / "device.yaml"
    assert graphcost("calibrate", *table, "--out", out).returncode == 0
    (again,) = graphcost.json("predict", model, *SHORT, "--on", out)["predictions"]
    assert again["time_per_token_ms"] == pytest.approx(
        report["models"][1]["predicted_ms"], rel=0.02
    )


def test_a_request_is_its_prompt_and_each_later_token(graphcost, model, scripted):
    (timed,) = graphcost.json("measure", model, *SHORT, "--on", MACHINE)["measurements"]
    assert timed["time_to_first_token"]["measured_ms"] == pytest.approx(8 * 3)
    assert timed["time_per_token"]["measured_ms"] == pytest.approx(7)
    assert timed["measured_ms"] == pytest.approx(8 * 3 + 4 * 7)
    assert timed["processor"] == "Apple M2 Ultra"
    assert "--prompt-tokens 8 --new-tokens 5 --runtime llama.cpp" in timed["calibrate_command"]
    decoding = commands(scripted)[-1]
    assert (decoding["--n-gen"], decoding["--n-depth"], decoding["--device"]) == ("4", "8", "none")

    done = graphcost("measure", model, *SHORT, "--on", MACHINE, "--format", "csv")
    times = {row["time"]: row["measured_ms"] for row in csv.DictReader(done.stdout.splitlines())}
    assert {key: float(ms) for key, ms in times.items()} == pytest.approx(
        {"time_to_first_token": 24, "time_per_token": 7, "request": 52}
    )


@pytest.mark.usefixtures("scripted")
def test_one_new_token_has_no_later_ones(graphcost, model):
    flags = "--prompt-tokens", 8, "--new-tokens", 1, "--on", MACHINE
    (timed,) = graphcost.json("measure", model, *flags)["measurements"]
    assert (timed["measured_ms"], timed["time_per_token"]) == (24, None)


@pytest.mark.parametrize(
    ("name", "device"),
    [("Apple M2 Ultra", "apple-m2-ultra-gpu"), ("Apple M2", "apple-m2-gpu"), ("Apple M0", None)],
)
def test_a_gpu_that_it_reports_is_the_device(graphcost, model, scripted, monkeypatch, name, device):
    monkeypatch.setenv("GPU", name)
    (timed,) = graphcost.json("measure", model, *SHORT)["measurements"]
    assert (timed["device"], timed["processor"], timed["threads"]) == (device, name, None)
    assert (timed["predicted_ms"] is None, timed["measured_ms"]) == (device is None, 52)
    assert "--device" not in commands(scripted)[-1]


@pytest.mark.usefixtures("scripted")
@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--batch", 2], "--batch: llama-bench runs one request at a time"),
        (["--precision", "q4_0"], "llama-quantize"),
        (["--kv-precision", "fp8"], "has no cache of fp8"),
        (["--device", "cuda"], "finds no GPU"),
        (["--on", "l4"], "finds no GPU"),
        (["--runtime", "onnxruntime"], "only llama.cpp is timed on a generation"),
    ],
)
def test_what_it_cannot_time_is_refused(graphcost, model, flags, message):
    assert message in graphcost.refusal("measure", model, *SHORT, *flags)


def test_a_missing_or_strange_program(graphcost, model, samples, scripted):
    other = samples / "resnet50.onnx"
    assert "only GGUF files" in graphcost.refusal("measure", other, "--runtime", "llama.cpp")
    scripted.write_text("#!/bin/sh\necho '[{\"n_prompt\": 1}]'\n")
    assert "no timings that can be read" in graphcost.refusal("measure", model)
    scripted.unlink()
    assert "conda install -c conda-forge llama.cpp" in graphcost.refusal("measure", model)


@pytest.mark.usefixtures("scripted")
def test_html_has_the_times_and_says_that_it_has_no_kernels(graphcost, model):
    page = graphcost("measure", model, *SHORT, "--on", MACHINE, "--format", "html").stdout
    assert "24.0 ms" in page
    assert "llama-bench does not time single kernels" in page


@pytest.mark.usefixtures("scripted")
def test_python(model):
    import graphcost

    timed = graphcost.measure(model, prompt_tokens=8, new_tokens=5, on=MACHINE)
    assert (timed.measured_ms, timed.measurements[0]["time_per_token"]["measured_ms"]) == (52, 7)
    assert "first token" in timed.render("html")


@pytest.mark.usefixtures("real")
def test_each_type_of_file_has_the_size_that_llama_quantize_gives(graphcost, tmp_path):
    metadata, shapes = small_llama()
    sizes = {"block_count": 32, "embedding_length": 4096, "feed_forward_length": 14336}
    sizes |= {"attention.head_count": 32, "attention.head_count_kv": 8, "vocab_size": 128256}
    metadata |= {f"llama.{key}": size for key, size in sizes.items()}
    larger = {96: 128256, 128: 1024, 256: 4096, 320: 14336}
    shapes["output.weight"] = shapes["token_embd.weight"]
    shapes = {
        name.replace("blk.0", f"blk.{layer}"): [larger[size] for size in shape]
        for layer in range(32)
        for name, shape in shapes.items()
        if not name.startswith("blk.1")
    }
    hollow = write_gguf(tmp_path / "8b.gguf", metadata, shapes)
    kinds = "q8_0,q6_k,q5_k_m,q5_k_s,q5_0,q4_k_m,q4_k_s,q4_0,iq4_xs,q3_k_l,q3_k_m,q3_k_s,iq3_m,q2_k"
    answer = graphcost.json("predict", hollow, *SHORT, "--on", "l4", "--precision", kinds)
    assert len(answer["predictions"]) == len(kinds.split(","))
    for predicted in answer["predictions"]:
        command = [ROOT / ".deps/llama/bin/llama-quantize", "--dry-run", hollow]
        command += [predicted["precision"]]
        log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
        mebibytes = float(re.findall(r"quant size += +([\d.]+) MiB", log)[0])
        assert predicted["memory"]["weights"] == pytest.approx(mebibytes * 2**20, rel=0.001)
