"""Budgets on a generation, and `diff` of two. Expected times are those of `predict`."""

import json
import subprocess
from xml.etree import ElementTree

import pytest

import graphcost as package

LOAD = ("--prompt-tokens", 1000, "--new-tokens", 200)
H100 = ("--on", "h100-sxm")
KEYS = {"ttft": "time_to_first_token_ms", "tpot": "time_per_token_ms", "latency": "latency_ms"}
REQUEST_BYTES = 1200 * 30 * 2 * 4 * 128 * 2
ENTRY = {"prompt_tokens": 1000, "new_tokens": 200, "concurrency": 16, "device": "h100-sxm"}


@pytest.fixture
def check(graphcost, tmp_path):
    def run(*arguments):
        done = graphcost("check", *arguments, "--format", "json", cwd=tmp_path)
        assert done.returncode in (0, 1), done.stderr
        result = json.loads(done.stdout)
        assert result["passed"] is (done.returncode == 0)
        return result | {"lines": {line["metric"]: line for line in result["checks"]}}

    return run


def write_budget(model, **entry):
    text = json.dumps({"models": [{"path": model.name} | ENTRY | entry]})
    (model.parent / "graphcost.yaml").write_text(text)


def commit(folder):
    who = ["-c", "user.name=test", "-c", "user.email=test@example.com"]
    for command in (["init"], ["add", "--all"], [*who, "commit", "--message=base"]):
        subprocess.run(["git", *command], cwd=folder, check=True, capture_output=True)


@pytest.mark.parametrize("key", KEYS)
@pytest.mark.parametrize("load", [(), ("--concurrency", 16), ("--batch", 4, "--gpus", 2)])
def test_a_time_is_held_to_its_budget(check, serve, llm, key, load):
    model = llm()
    predicted = serve(model, *H100, *load)[KEYS[key]]
    asked = (model, *LOAD, *H100, *load, f"--max-{key}")
    line = check(*asked, f"{predicted * 1.001}ms")["lines"][key]
    assert (line["passed"], line["value"]) == (True, pytest.approx(predicted))
    assert line["low_ms"] < predicted < line["high_ms"]
    assert not check(*asked, f"{predicted * 0.999}ms")["passed"]


def test_fitting_needs_room_for_every_request(check, serve, llm):
    model = llm()
    most = serve(model, *H100)["max_concurrency"]
    asked = (model, *LOAD, *H100, "--fits", "--concurrency")
    assert check(*asked, most)["passed"]
    assert check(*asked, "max")["passed"]
    over = check(*asked, most + 1)["lines"]["kv_cache"]
    assert (over["passed"], over["value"]) == (False, (most + 1) * REQUEST_BYTES)
    assert check(*asked, most + 1, "--kv-precision", "fp8")["passed"]


def test_a_model_cannot_pass_by_taking_another_gpu(check, llm):
    asked = (llm(num_hidden_layers=300), *LOAD, "--max-tpot", "1s")
    assert not check(*asked, *H100)["lines"]["device_memory"]["passed"]
    assert check(*asked, *H100, "--gpus", 2)["passed"]
    assert check(*asked, "--on", "p5.48xlarge")["lines"]["tpot"]["gpus"] == 2


def test_fitting_holds_one_call_too(check, samples):
    asked = (samples / "resnet50.onnx", "--on", "t4", "--fits", "--batch")
    assert check(*asked, 1)["lines"]["device_memory"]["passed"]
    assert not check(*asked, 8192)["passed"]


def test_an_exported_decoder_needs_only_its_lengths(graphcost, check, serve, samples):
    model = samples / "distilgpt2.onnx"
    asked = ("--on", "t4", "--prompt-tokens", 50, "--new-tokens", 9)
    expected = serve(model, "--on", "t4", prompt=50, new=9)["time_per_token_ms"]
    line = check(model, *asked, "--max-tpot", "1s")["lines"]["tpot"]
    assert line["value"] == pytest.approx(expected)
    [pair] = graphcost.json("diff", model, model, *asked)["generations"]
    assert pair["new"]["time_per_token_ms"] == pytest.approx(expected)


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ((*H100, "--max-ttft", "1s"), "--prompt-tokens and --new-tokens"),
        ((*H100, "--fits"), "--prompt-tokens and --new-tokens"),
        ((*H100, "--concurrency", 4, "--max-latency", "9s"), "its prompt and output lengths"),
        ((*LOAD, "--max-tpot", "1s"), "needs a device"),
        ((*LOAD, *H100, "--fits", "--concurrency", "1,2"), "one value"),
        ((*LOAD, *H100, "--fits", "--gpus", 3), "cannot run on"),
        ((*LOAD, "--on", "rtx-4090", "--max-price", "$9"), "has none"),
        ((*LOAD, *H100, "--fits", "--measured", "fits=true"), "no figure"),
        ((*LOAD, *H100, "--max-ttft", "1s", "--train"), "training step"),
    ],
)
def test_what_cannot_be_told_never_passes(graphcost, llm, flags, message):
    assert message in graphcost.refusal("check", llm(), *flags)


def test_unknown_memory_is_no_fit(graphcost, llm, tmp_path):
    device = {"kind": "gpu", "vendor": "nvidia", "bandwidth": "1000 GB/s", "units": 80}
    device["peak"] = {"fp32": "20 TFLOPS", "bf16": "100 TFLOPS"}
    (tmp_path / "gpu.yaml").write_text(json.dumps({"devices": {"mine": device}}))
    asked = (llm(), *LOAD, "--on", tmp_path / "gpu.yaml", "--fits")
    assert "memory is not known" in graphcost.refusal("check", *asked)


def test_a_model_that_generates_nothing_has_no_such_budget(graphcost, samples):
    resnet = (samples / "resnet50.onnx", *H100)
    assert "cache" in graphcost.refusal("check", *resnet, *LOAD, "--max-ttft", "1s")
    for asked in ("check", "--max-latency", "1s"), ("diff", resnet[0]):
        assert "generate tokens" in graphcost.refusal(*asked, *resnet, "--runtime", "vllm")


def test_a_measured_time_needs_no_lengths(check):
    assert not check("--measured", "ttft=2s", "--max-ttft", "1s")["passed"]


def test_growth_since_the_base_fails_and_reaches_junit(graphcost, check, serve, llm, tmp_path):
    model, deeper = llm(), llm(num_hidden_layers=36)
    old, new = (serve(each, *H100, "--concurrency", 16)[KEYS["tpot"]] for each in (model, deeper))
    write_budget(model, budget={"fits": True, "growth": {"tpot": "5%"}})
    commit(tmp_path)
    assert check("--base", "HEAD")["passed"]
    (model / "config.json").write_text((deeper / "config.json").read_text())
    line = check("--base", "HEAD")["lines"]["growth.tpot"]
    assert (line["passed"], line["value"]) == (False, pytest.approx(new - old))
    junit = graphcost("check", "--base", "HEAD", "--format", "junit", cwd=tmp_path).stdout
    [failure] = ElementTree.fromstring(junit).iter("failure")
    assert "growth.tpot" in failure.get("message")


@pytest.mark.parametrize(
    ("change", "keys"),
    [
        ({"prompt_tokens": 500}, ["prompt_tokens"]),
        ({"new_tokens": 400}, ["new_tokens"]),
        ({"concurrency": 8}, ["concurrency"]),
        ({"gpus": 2}, ["gpus"]),
        ({"kv_precision": "fp8"}, ["kv_precision"]),
        ({"memory_fraction": 0.97}, ["memory_fraction"]),
        ({"budget": {"ttft": "2s"}}, ["ttft", "fits"]),
        ({"prompt_tokens": 2000, "concurrency": 32}, []),
    ],
)
def test_an_easier_workload_is_a_loosening(check, llm, tmp_path, change, keys):
    model, budget = llm(), {"budget": {"ttft": "1s", "fits": True}}
    write_budget(model, **budget)
    commit(tmp_path)
    write_budget(model, **budget | change)
    assert [each["key"] for each in check("--base", "HEAD")["loosened"]] == keys


def test_init_budgets_each_generation(check, serve, llm, samples):
    model, load = llm(), (*H100, "--concurrency", 16, "--gpus", 2, "--kv-precision", "fp8")
    check("--init", model, samples / "resnet50.onnx", *LOAD, *load)
    lines, predicted = check()["lines"], serve(model, *load)
    for key in "ttft", "tpot":
        assert lines[key]["budget"] == pytest.approx(1.1 * predicted[KEYS[key]], rel=0.01)
    assert lines["kv_cache"]["value"] == 16 * REQUEST_BYTES / 2


def test_diff_compares_generations_on_the_same_gpus(graphcost, serve, llm):
    small, large, load = llm(), llm(num_hidden_layers=300), (*H100, "--concurrency", 8)
    [pair] = graphcost.json("diff", small, large, *LOAD, *load)["generations"]
    old, new = (serve(each, *load, "--gpus", 2) for each in (small, large))
    assert pair["old"]["gpus"] == pair["new"]["gpus"] == 2
    for key in "time_to_first_token_ms", "time_per_token_ms", "max_concurrency":
        assert pair["change"][key] == pytest.approx(new[key] - old[key])
    assert pair["change"]["kv_cache_bytes"] == 8 * 9 * REQUEST_BYTES
    done = graphcost("diff", small, large, *LOAD, *load, "--gpus", 1)
    assert "each later token" in done.stdout
    assert "The new model does not fit" in done.stderr


def test_python_takes_the_same_keywords(llm):
    model, load = llm(), {"on": "h100-sxm", "prompt_tokens": 1000, "new_tokens": 200}
    assert package.check(model, max_ttft="1s", fits=True, **load)
    assert not package.check(model, max_tpot="1ms", **load)
    assert package.diff(model, model, **load)["generations"][0]["change"]["time_per_token_ms"] == 0


@pytest.mark.parametrize(("flags", "guessed"), [((), True), (("--dim", "sequence=64"), False)])
def test_init_calls_only_an_assumed_length_a_guess(graphcost, llm, tmp_path, flags, guessed):
    assert graphcost("check", "--init", llm(), *flags, cwd=tmp_path).returncode == 0
    assert ("# guesses" in (tmp_path / "graphcost.yaml").read_text()) == guessed
