"""`predict --rate` and the limits on a generation, and what is offered beside one."""

import csv
import io
import itertools
import json
import os
import shlex
import subprocess

import pytest

LENGTHS = ("--prompt-tokens", 1000, "--new-tokens", 200)
ONE, EIGHT = ("--on", "p5.4xlarge"), ("--on", "p5.48xlarge")
HUGE = {"num_hidden_layers": 300}  # 114 GB of weights


def flags_of(plan):
    words = shlex.split(plan["settings"]["command"])
    return dict(itertools.pairwise(words))


def test_a_fleet_is_the_fewest_instances_that_meet_the_limits(serve, llm):
    asked = (llm(), *ONE, "--rate", "100/s", "--max-ttft", "300ms", "--max-tpot", "15ms")
    plan = serve(*asked)
    assert plan["meets_latency"]
    assert plan["time_to_first_token_ms"] < plan["time_to_first_token_high_ms"] <= 300
    assert plan["time_per_token_ms"] < plan["time_per_token_high_ms"] <= 15
    assert plan["usd_per_month"] == pytest.approx(
        plan["instance_count"] * plan["usd_per_hour"] * 730
    )
    assert not serve(*asked, "--instances", plan["instance_count"] - 1)["meets_latency"]


def test_concurrency_follows_littles_law_and_the_closed_loop_agrees(serve, llm):
    model = llm()
    plan = serve(model, *ONE, "--rate", "12/s", "--instances", 1)
    assert plan["batch"] == pytest.approx(12 * 200 * plan["time_per_token_ms"] / 1e3, abs=1.5)
    closed = serve(model, *ONE, "--concurrency", plan["batch"])
    assert closed["output_tokens_per_second"] == pytest.approx(12 * 200, rel=0.15)


def test_max_latency_limits_the_whole_request(serve, llm):
    asked = (llm(), *ONE, "--rate", "100/s")
    loose, tight = serve(*asked), serve(*asked, "--max-latency", "3s")
    assert tight["p95_high_ms"] <= 3000 < loose["p95_high_ms"]
    assert tight["instance_count"] > loose["instance_count"]


def test_the_first_token_waits_for_room(serve, llm):
    asked = (llm(), *ONE, "--rate", "2/s", "--instances", 1)
    roomy, cramped = serve(*asked), serve(*asked, "--concurrency", 4)
    assert (cramped["max_running_requests"], flags_of(cramped)["--max-num-seqs"]) == (4, "4")
    assert cramped["time_to_first_token_ms"] > 5 * roomy["time_to_first_token_ms"]


def test_a_tight_token_limit_takes_more_gpus_for_each_replica(serve, llm):
    model = llm()
    alone = serve(model, *EIGHT, "--gpus", 1)["time_per_token_ms"]
    plan = serve(model, *EIGHT, "--rate", "1/s", "--max-tpot", f"{alone}ms")
    assert plan["meets_latency"]
    assert plan["gpus"] > 1
    assert plan["gpus"] * plan["replicas_per_instance"] == 8
    assert flags_of(plan)["--tensor-parallel-size"] == str(plan["gpus"])


def test_the_default_plan_has_instances_with_several_gpus(graphcost, llm):
    plans = graphcost.json("predict", llm(**HUGE), "--rate", "1/s")["predictions"]
    h100 = next(plan for plan in plans if plan["device"] == "h100-sxm")
    assert (h100["instance"], h100["instance_count"]) == ("p5.48xlarge", 1)
    assert h100["usd_per_month"] == pytest.approx(h100["usd_per_hour"] / h100["gpus"] * 8 * 730)
    prices = [plan["usd_per_month"] for plan in plans if plan["usd_per_month"]]
    assert prices == sorted(prices)


def test_an_impossible_limit_gives_the_closest(graphcost, serve, llm):
    asked = (llm(), "--on", "l4,p5.4xlarge", "--rate", "5/s", "--max-tpot", "1ms")
    plan = serve(*asked)
    assert (plan["instance"], plan["meets_latency"]) == ("p5.4xlarge", False)
    assert plan["when_idle"]["time_per_token_ms"] > 1
    assert "Closest: " in graphcost("predict", *asked).stdout


def test_an_overloaded_fleet_has_no_times(serve, llm):
    plan = serve(llm(), *ONE, "--rate", "1000/s", "--instances", 1)
    assert plan["utilization"] > 1
    assert not plan["meets_latency"]
    assert plan["p95_ms"] is plan["time_to_first_token_ms"] is plan["time_per_token_ms"] is None


@pytest.mark.parametrize(
    ("changes", "flags", "message"),
    [
        (HUGE, ONE, "does not fit; it would fit with"),
        ({}, (*ONE, "--runtime", "torch-eager"), "serving engine"),
        ({}, ("--max-ttft", "0ms"), "--max-ttft must be above 0"),
        ({}, ("--train", "--max-ttft", "1s"), "not training"),
        ({}, ("--concurrency", "4,8"), "one --concurrency"),
    ],
)
def test_what_cannot_be_planned_says_why(graphcost, llm, changes, flags, message):
    assert message in graphcost.refusal("predict", llm(**changes), "--rate", "1/s", *flags)


@pytest.mark.parametrize(
    ("runtime", "sequences", "length", "fraction"),
    [
        ("vllm", "--max-num-seqs", "--max-model-len", "--gpu-memory-utilization"),
        ("sglang", "--max-running-requests", "--context-length", "--mem-fraction-static"),
        (
            "tensorrt-llm",
            "--max_batch_size",
            "--max_seq_len",
            "--kv_cache_free_gpu_memory_fraction",
        ),
    ],
)
def test_the_command_has_the_plans_settings(serve, llm, runtime, sequences, length, fraction):
    model = llm()
    asked = ("--rate", "1/s", "--runtime", runtime, "--memory-fraction", 0.5)
    plan = serve(model / "config.json", *ONE, *asked, "--kv-precision", "fp8")
    flags = flags_of(plan)
    assert (int(flags[sequences]), flags[length]) == (plan["max_concurrency"], "1200")
    assert flags[fraction] == "0.5"
    assert f"{model}/" in flags
    assert "dtype fp8" in plan["settings"]["command"]


def test_the_command_says_when_it_needs_other_weights(serve, llm):
    asked = (llm(), *ONE, "--rate", "1/s", "--precision")
    assert flags_of(serve(*asked, "fp8"))["--quantization"] == "fp8"
    assert "int4" in serve(*asked, "int4")["settings"]["model"]
    flags = flags_of(serve(*asked, "q4_0", "--runtime", "llama.cpp"))
    assert flags["--model"] == "MODEL.gguf"
    assert int(flags["--ctx-size"]) == int(flags["--parallel"]) * 1200


@pytest.mark.parametrize("name", ["it's $(touch x) `y`; {gpus} *", "-rf"])
def test_a_shell_reads_the_name_as_one_word(graphcost, llm, tmp_path, name):
    llm().rename(tmp_path / name)
    asked = ("predict", "--format", "json", *ONE, "--rate", "1/s", "--", name)
    plan = json.loads(graphcost(*asked, cwd=tmp_path).stdout)["predictions"][0]
    script = f'vllm() {{ printf %s "$2"; }}; {plan["settings"]["command"]}'
    word = subprocess.check_output(["sh", "-c", script], cwd=tmp_path, text=True)
    assert word == (f"./{name}" if name.startswith("-") else name)


def test_a_hub_model_keeps_its_name_and_revision(graphcost, llm, tmp_path):
    commit, repository = "a" * 40, tmp_path / "hub/models--org--name"
    (repository / "snapshots").mkdir(parents=True)
    llm().rename(repository / "snapshots" / commit)
    offline = os.environ | {"HF_HUB_CACHE": str(tmp_path / "hub"), "HF_HUB_OFFLINE": "1"}
    found = graphcost.json("predict", f"hf:org/name@{commit}", *ONE, "--rate", "1/s", env=offline)
    flags = flags_of(found["predictions"][0])
    assert (flags["serve"], flags["--revision"]) == ("org/name", commit)


@pytest.mark.parametrize(
    ("flag", "key", "limit"),
    [("--max-tpot", "time_per_token_ms", 12), ("--max-ttft", "time_to_first_token_ms", 150)],
)
def test_a_limit_alone_finds_the_most_requests(serve, llm, flag, key, limit):
    model = llm()
    found = serve(model, *ONE, flag, f"{limit}ms")
    assert found["meets_latency"]
    assert found[key] == serve(model, *ONE, "--concurrency", found["concurrency"])[key] <= limit
    assert serve(model, *ONE, "--concurrency", found["concurrency"] + 1)[key] > limit


def test_the_search_stops_where_requests_would_wait(serve, llm):
    found = serve(llm(), "--on", "l4", "--max-tpot", "10s")
    assert found["concurrency"] == found["running_requests"] == 256  # vLLM's most on 24 GB


def test_max_latency_passes_over_refused_targets(graphcost, llm):
    asked = ("--on", "p5.4xlarge,p5.48xlarge,c7i.xlarge", "--gpus", "2,3", "--max-latency", "3s")
    found = graphcost.json("predict", llm(), *LENGTHS, *asked, "--by", "op")
    [only] = found["predictions"]
    assert (only["instance"], only["gpus"], only["meets_latency"]) == ("p5.48xlarge", 2, True)
    assert only["batch"] > 1
    assert {each["instance"] for each in found["left_out"]} >= {"p5.4xlarge", "c7i.xlarge"}


def test_generations_and_calls_have_a_table_each(graphcost, llm, samples):
    model, resnet = llm(), samples / "resnet50.onnx"
    asked = ("predict", model, resnet, *ONE)
    generating, calling = graphcost(*asked).stdout.split("One call")
    assert "first token" in generating
    assert "first token" not in calling
    first, second = csv.DictReader(io.StringIO(graphcost(*asked, "--format", "csv").stdout))
    assert (first["new_tokens"], second["new_tokens"]) == ("256", "")
    assert (first["workload"], second["workload"]) == ("Generating tokens", "One call")
    alone = graphcost.json("predict", resnet, *ONE)["predictions"][0]
    assert float(second["latency_ms"]) == pytest.approx(alone["latency_ms"])


def test_advice_for_a_generation_is_what_its_flags_predict(serve, llm):
    model, load = llm(), {"--concurrency": "16"}
    advice = serve(model, *EIGHT, "--concurrency", 16, "--by", "op", prompt=30000, new=4000)
    kinds = {change["kind"]: change for change in advice["advice"]}
    assert kinds.keys() >= {"kv_precision", "gpus", "quantization"}
    for change in kinds.values():
        flags = load | dict([change["flags"].split()])
        words = [word for pair in ({"--gpus": 1} | flags).items() for word in pair]
        again = serve(model, *EIGHT, *words, prompt=30000, new=4000)
        assert again["latency_ms"] == pytest.approx(change["latency_ms"])


def test_an_engine_is_not_for_a_model_that_generates_nothing(graphcost, samples):
    resnet = (samples / "resnet50.onnx", *ONE)
    assert "generate tokens" in graphcost.refusal("predict", *resnet, "--runtime", "vllm")
    found = graphcost.json("predict", *resnet, "--runtime", "sglang,torch-eager", "--by", "op")
    assert [each["runtime"] for each in found["left_out"]] == ["sglang"]
    [eager] = found["predictions"]
    [runtime] = [change["flags"] for change in eager["advice"] if change["kind"] == "runtime"]
    assert runtime.split()[1] not in ("vllm", "sglang", "tensorrt-llm", "llama.cpp")


def test_a_gpus_name_tries_sizes_below_the_one_with_the_cheapest_gpu(serve, llm):
    """By a hair, GCP's spot H100s are cheapest in the instance that has eight."""
    plan = serve(llm(), "--on", "h100-sxm", "--spot", "--rate", "1/s")
    assert (plan["instance"], plan["instance_count"]) == ("a3-highgpu-1g", 1)


def test_an_instance_that_is_left_out_is_named_and_not_its_gpu(graphcost, llm):
    result = graphcost.json(
        "predict", llm(**HUGE), *LENGTHS, "--rate", "1/s", "--on", "p5.4xlarge,p5.48xlarge"
    )
    (note,) = [note for note in result["notes"] if "left out" in note]
    assert note.startswith("A target is left out on p5.4xlarge:")


@pytest.mark.parametrize("flags", [("--batch", 4), ("--max-tpot", "50ms")])
def test_advice_keeps_the_gpus_and_the_batch_that_were_chosen(serve, llm, flags):
    asked = (llm(**HUGE), "--on", "h100-sxm", *flags)
    before = serve(*asked, "--by", "op")
    assert before["gpus"] > 1
    (change,) = [each for each in before["advice"] if each["kind"] == "quantization"]
    after = serve(*asked, *change["flags"].split())
    assert (after["gpus"], after["batch"]) == (before["gpus"], before["batch"])
    assert after["latency_ms"] == pytest.approx(change["latency_ms"])
