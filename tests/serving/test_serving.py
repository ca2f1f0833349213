"""A language model on an engine: its memory, GPUs, loads and limits, against arithmetic."""

import csv
import io
import itertools

import pytest

HIDDEN, MLP, LAYERS, VOCABULARY, HEAD = 4096, 12288, 30, 65536, 128
MATRICES = LAYERS * HIDDEN * (2 * HIDDEN + 2 * 4 * HEAD + 3 * MLP)
TABLE = VOCABULARY * HIDDEN
NORMS = (2 * LAYERS + 1) * HIDDEN
TOKEN = LAYERS * 2 * 4 * HEAD * 2  # bytes of one token's keys and values
H100 = ("--on", "h100-sxm")
H100_BYTES_S, H100_FLOPS = 3350e9, 989.4e12
EXPERTS = {
    "model_type": "mixtral",
    "architectures": ["MixtralForCausalLM"],
    "intermediate_size": 1024,
    "num_local_experts": 64,
    "num_experts_per_tok": 2,
}
LATENT = {
    "model_type": "deepseek_v3",
    "architectures": ["DeepseekV3ForCausalLM"],
    "num_key_value_heads": 32,
    "first_k_dense_replace": 30,
    "kv_lora_rank": 512,
    "qk_rope_head_dim": 64,
}


def test_a_config_generates_on_vllm_at_usual_lengths_and_says_so(graphcost, llm):
    found = graphcost.json("predict", llm(), *H100)["predictions"][0]
    assert (found["runtime"], found["prompt_tokens"], found["new_tokens"]) == ("vllm", 1024, 256)
    assert "usual lengths" in graphcost("predict", llm(), *H100).stdout


@pytest.mark.parametrize(
    ("flags", "layers", "table", "head"),
    [
        ((), 2, 2, 2),
        (("--precision", "fp8"), 1, 2, 2),
        (("--precision", "int8"), 1, 2, 2),
        (("--precision", "int4"), (64 + 2.5) / 128, 2, 2),
        (("--precision", "nvfp4"), 9 / 16, 2, 2),
        (("--precision", "q4_0", "--runtime", "llama.cpp"), 18 / 32, 18 / 32, 210 / 256),
        (("--precision", "q8_0", "--runtime", "llama.cpp"), 34 / 32, 34 / 32, 34 / 32),
    ],
)
def test_a_precision_converts_what_its_quantizer_does(serve, llm, flags, layers, table, head):
    expected = MATRICES * layers + TABLE * (table + head) + 2 * NORMS
    assert serve(llm(), *H100, *flags)["memory"]["weights"] == pytest.approx(expected, rel=1e-3)


def test_mxfp4_converts_only_the_experts(serve, llm):
    whole, narrow = (serve(llm(**EXPERTS), *H100, "--precision", p) for p in ("bf16", "mxfp4"))
    saved = LAYERS * 64 * 3 * HIDDEN * 1024 * (2 - 17 / 32)
    assert whole["memory"]["weights"] - narrow["memory"]["weights"] == pytest.approx(saved)


def test_a_quantized_config_can_be_asked_for_in_another_format(serve, llm):
    stored = llm(quantization_config={"quant_method": "fp8", "activation_scheme": "dynamic"})
    assert serve(stored, *H100)["precision"] == "fp8"
    again, direct = (serve(model, *H100, "--precision", "int4") for model in (stored, llm()))
    assert again["memory"]["weights"] == pytest.approx(direct["memory"]["weights"], rel=1e-3)


@pytest.mark.parametrize(
    ("changes", "flags", "bytes_of_a_request"),
    [
        ({}, (), 1200 * TOKEN),
        ({}, ("--kv-precision", "fp8"), 1200 * TOKEN / 2),
        ({}, ("--kv-precision", "q8_0", "--runtime", "llama.cpp"), 1200 * TOKEN / 2 * 34 / 32),
        ({}, ("--gpus", 4), 1200 * TOKEN),
        ({}, ("--gpus", 8), 1200 * TOKEN * 2),  # two GPUs hold each of the four heads
        (LATENT, (), 1200 * LAYERS * 576 * 2),
        (LATENT, ("--gpus", 4), 1200 * LAYERS * 576 * 2 * 4),
        (
            {"model_type": "mistral", "architectures": None, "sliding_window": 256},
            (),
            256 * TOKEN,
        ),
    ],
)
def test_the_cache_that_requests_need(serve, llm, changes, flags, bytes_of_a_request):
    found = serve(llm(**changes), *H100, "--concurrency", 5, *flags)
    assert found["kv_cache_bytes"] == 5 * bytes_of_a_request
    assert found["memory"]["kv_cache"] * found["gpus"] == found["kv_cache_bytes"]


def test_vllm_gives_the_cache_what_its_fraction_leaves(serve, llm):
    found = serve(llm(), *H100, "--memory-fraction", 0.5)
    memory = found["memory"]
    pool = 0.5 * memory["available"] - (found["memory_bytes"] - memory["kv_cache"])
    assert found["kv_capacity_tokens"] == pytest.approx(pool / TOKEN, abs=1)
    assert found["max_concurrency"] == found["kv_capacity_tokens"] // 1200


def test_tensorrt_llm_takes_its_fraction_of_what_is_free(serve, llm):
    half, most = (
        serve(llm(), *H100, "--runtime", "tensorrt-llm", "--memory-fraction", fraction)
        for fraction in (0.45, 0.9)
    )
    assert most["kv_capacity_tokens"] == pytest.approx(2 * half["kv_capacity_tokens"], abs=2)


def test_the_fewest_gpus_that_hold_the_requests_and_their_price(serve, llm):
    model = llm(num_hidden_layers=300)  # 114 GB
    found = serve(model, *H100)
    assert (found["gpus"], found["instance"]) == (2, "p5.48xlarge")
    all_eight = serve(model, "--on", "p5.48xlarge", "--gpus", 8)
    assert found["usd_per_hour"] == pytest.approx(all_eight["usd_per_hour"] / 4)
    tokens_an_hour = found["output_tokens_per_second"] * 3600
    assert found["usd_per_million_tokens"] == pytest.approx(
        found["usd_per_hour"] / tokens_an_hour * 1e6
    )
    crowded = serve(model, *H100, "--concurrency", found["max_concurrency"] + 1)
    assert crowded["gpus"] == 4


@pytest.mark.parametrize("load", ["--batch", "--concurrency"])
def test_requests_that_the_cache_cannot_hold_wait(serve, llm, load):
    flags = (llm(), *H100, "--gpus", 1, "--runtime", "tensorrt-llm")
    most = serve(*flags, prompt=50000)["max_concurrency"]
    full, double = (serve(*flags, load, n, prompt=50000) for n in (most, 2 * most))
    assert double["running_requests"] == most
    assert double["fits_memory"]
    assert double["time_per_token_ms"] == pytest.approx(full["time_per_token_ms"])
    assert double["latency_ms"] == pytest.approx(2 * full["latency_ms"], rel=0.1)


def test_an_offline_run_takes_as_many_as_fit(serve, llm):
    found = serve(llm(), *H100, "--runtime", "tensorrt-llm", "--concurrency", "max", prompt=8000)
    assert found["concurrency"] == found["max_concurrency"] > 1


def test_no_load_beats_the_bandwidth_or_the_peak(serve_all, llm):
    engines = ("--runtime", "vllm,sglang,tensorrt-llm,llama.cpp", "--gpus", "1,2,8")
    for load, prompt, new in itertools.product(("--batch", "--concurrency"), (1, 6000), (1, 900)):
        for found in serve_all(llm(), *H100, *engines, load, "1,7,200", prompt=prompt, new=new):
            gpus, requests = found["gpus"], found["concurrency"]
            read = 2 * (MATRICES + TABLE) + min(requests, found["running_requests"]) * TOKEN
            assert found["time_per_token_ms"] / 1e3 > read / gpus / H100_BYTES_S
            flops = 2 * MATRICES * (prompt + new - 1) * requests
            assert found["latency_ms"] / 1e3 > flops / gpus / H100_FLOPS
            assert found["output_tokens_per_second"] == pytest.approx(
                requests * new / found["latency_ms"] * 1e3
            )
            assert found["latency_ms"] == pytest.approx(
                found["time_to_first_token_ms"] + (new - 1) * found["time_per_token_ms"]
            )
            assert all(low < found[key] < high for key, (low, high) in found["ranges"].items())


def test_more_load_trades_time_per_token_for_throughput(serve_all, llm):
    curve = serve_all(llm(), *H100, "--concurrency", "1,2,4,8,16,32,64,128,256")
    for key in ("time_per_token_ms", "time_to_first_token_ms", "output_tokens_per_second"):
        figures = [point[key] for point in curve]
        assert figures == sorted(set(figures)), key


def test_a_step_reads_only_the_experts_in_use(graphcost, llm):
    expert = 3 * HIDDEN * 1024 * 2

    def read(batch):
        flags = ("--prompt-tokens=8", "--new-tokens=2", "--batch", batch, "--explain", "--top=0")
        found = graphcost.json("predict", llm(**EXPERTS), *H100, *flags)["predictions"][0]
        kernels = found["explanation"]["kernels"]
        return sum(k["weight_bytes"] for k in kernels if "layer::expert_linear" in k["ops"])

    assert read(1) == pytest.approx(2 * expert)
    assert 2 * expert < read(16) < 32 * expert
    assert 0.85 * 64 * expert < read(1000) < 64 * expert


def test_a_slower_link_costs_time(serve, llm, tmp_path):
    slow = tmp_path / "slow.yaml"
    slow.write_text(
        "version: 1\ndevices:\n"
        "  slow: {like: h100-sxm, link: {kind: pcie, bandwidth: 10 GB/s, gpus: 8}}\n"
    )
    sent = 2 * LAYERS * 1000 * HIDDEN * 2 * (2 * 3 / 4)  # by each of four GPUs, for the prompt
    found = serve(llm(), "--on", slow, "--gpus", 4)
    assert found["time_to_first_token_ms"] / 1e3 > sent / 10e9
    assert serve(llm(), *H100, "--gpus", 4)["time_to_first_token_ms"] / 1e3 < sent / 10e9


def test_what_does_not_fit_says_by_how_much_and_what_would(graphcost, serve, llm):
    model, card = llm(num_hidden_layers=50), ("--on", "g6.xlarge")  # 20 GB of weights, on 24
    found = serve(model, *card, prompt=100000)
    assert found["fits_memory"] is False
    assert found["max_concurrency"] == 0
    ways = found["would_fit"].removeprefix("it would fit with ").split(", or with ")
    assert ways[:2] == ["--on l4 --gpus 2", "--precision fp8"]
    assert serve(model, *ways[0].split(), prompt=100000)["fits_memory"]
    assert serve(model, *card, *ways[1].split(), prompt=100000)["fits_memory"]
    assert serve(model, *card, prompt=int(ways[2].split()[0]) - 1, new=1)["fits_memory"]
    done = graphcost("predict", model, *card, "--prompt-tokens=100000", "--new-tokens=200")
    lacking = (found["memory_bytes"] - found["memory"]["available"]) / 1e9
    assert f"it lacks {lacking:.3g} GB" in done.stderr


@pytest.mark.parametrize("runtime", ["vllm", "sglang", "tensorrt-llm", "llama.cpp"])
@pytest.mark.parametrize(("layers", "prompt"), [(1000, 1000), (30, 100_000_000)])
def test_what_is_many_times_too_large_lacks_all_but_the_card(
    graphcost, llm, runtime, layers, prompt
):
    flags = ("--on=g6.xlarge", f"--runtime={runtime}", f"--prompt-tokens={prompt}")
    answer = graphcost.json("predict", llm(num_hidden_layers=layers), *flags, "--new-tokens=1")
    (found,) = answer["predictions"]
    assert found["fits_memory"] is False
    assert 0 < found["memory"]["available"] <= 23034 * 2**20


STATES = {  # a request keeps as much after one token as after a thousand
    "model_type": "mamba2",
    "architectures": ["Mamba2ForCausalLM"],
}


def test_a_cache_that_does_not_grow_has_no_room_for_more_halfway(serve, llm):
    window = {"model_type": "mistral", "architectures": ["MistralForCausalLM"]}
    for model in llm(**STATES), llm(**window, sliding_window=2048):
        found = serve(model, "--on=l4", "--concurrency=max", prompt=4000, new=4000)
        assert found["running_requests"] == found["max_concurrency"]


@pytest.mark.parametrize(
    ("flags", "flops"),
    [((*H100, "--runtime=vllm"), 67e12), (("--on=rpi5", "--runtime=llama.cpp"), 153.6e9)],
)
def test_a_recurrence_runs_near_the_rate_of_vector_arithmetic(graphcost, llm, flags, flops):
    question = "predict", llm(**STATES), *flags, "--dim=sequence=1000", "--by=op"
    (found,) = graphcost.json(*question)["predictions"]
    scan = next(row for row in found["rows"] if row["name"] == "layer::scan")
    macs = LAYERS * 1000 * 2 * HIDDEN * 128 * 2  # twice for each token and element of the state
    assert 1 < scan["latency_ms"] / 1e3 / (2 * macs / flops) < 20


def test_the_default_comparison_shows_what_can_hold_it(graphcost, llm):
    answer = graphcost.json("predict", llm(num_hidden_layers=600))  # 227 GB
    assert all(found["fits_memory"] for found in answer["predictions"])
    assert "it lacks" in next(out for out in answer["left_out"] if out["device"] == "t4")["reason"]


def test_narrow_weights_run_without_narrow_arithmetic_where_the_engine_widens_them(
    graphcost, serve, llm
):
    flags = (llm(), "--on", "a100-sxm-80", "--precision", "fp8")
    narrow, wide = serve(*flags), serve(*flags[:3])
    assert narrow["time_per_token_ms"] < wide["time_per_token_ms"]
    assert narrow["time_to_first_token_ms"] / 1e3 > 2 * MATRICES * 1000 / 312e12
    assert "no fp8 arithmetic" in graphcost.refusal("predict", *flags, "--runtime=tensorrt-llm")


def test_csv_has_every_figure_of_the_json(graphcost, serve, llm):
    flags = (llm(), *H100, "--concurrency", 3)
    lengths = ("--prompt-tokens=1000", "--new-tokens=200")
    text = graphcost("predict", *flags, *lengths, "--format=csv").stdout
    (row,), found = csv.DictReader(io.StringIO(text)), serve(*flags)
    for key in ("gpus", "time_per_token_ms", "output_tokens_per_second", "max_concurrency"):
        assert float(row[key]) == pytest.approx(found[key], rel=1e-3)


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ((*H100, "--gpus", 3), "heads"),
        (("--on", "p5.4xlarge", "--gpus", 2), "the instance has 1 GPU"),
        ((*H100, "--gpus", 16), "at most 8 GPUs"),
        ((*H100, "--gpus", 2, "--runtime", "torch-eager"), "on one GPU"),
        ((*H100, "--batch", 2, "--concurrency", 2), "not both"),
        ((*H100, "--concurrency", "many"), "`max`"),
        ((*H100, "--concurrency", 0), "from 1 up"),
        ((*H100, "--memory-fraction", 90), "up to 1"),
        ((*H100, "--kv-precision", "q4_0"), "vllm has no KV cache in q4_0"),
        ((*H100, "--precision", "q4_k_m"), "vllm has no q4_k_m"),
        (("--on", "c7i.xlarge", "--runtime", "vllm"), "does not run on a CPU"),
        (("--on", "apple-m2-ultra-gpu"), "nvidia or amd"),
    ],
)
def test_refusals_name_their_cause(graphcost, llm, flags, cause):
    assert cause in graphcost.refusal("predict", llm(), *flags)


def test_a_users_engine_changes_the_built_in_one(graphcost, serve, llm, tmp_path):
    mine = tmp_path / "mine.yaml"
    engine = "version: 1\nruntimes:\n  vllm:\n    gpu:\n      engine: {defaults: [%s]}\n"
    mine.write_text(engine % "{most_sequences: 4}")
    assert serve(llm(), "--on", f"{mine},h100-sxm", "--concurrency", 9)["running_requests"] == 4
    mine.write_text(engine % "{from_memory: 2 GB}, {from_memory: 1 GB}")
    assert "must grow" in graphcost.refusal("predict", llm(), "--on", f"{mine},h100-sxm")


def test_a_calls_length_is_refused_in_a_generation(graphcost, llm):
    message = graphcost.refusal("predict", llm(), "--dim", "sequence=64", "--concurrency", 4)
    assert "give --prompt-tokens and --new-tokens instead" in message


def test_the_past_is_given_in_tokens(graphcost, llm):
    def inputs(*flags):
        lines = graphcost("analyze", llm(), "--dim=sequence=8", *flags).stdout.splitlines()
        return next(line for line in lines if line.startswith("Inputs")).split(None, 1)[1]

    assert inputs() == "input_ids int64 1x8"
    assert inputs("--dim=past=40") == "input_ids int64 1x8, 40 tokens in the KV cache"


@pytest.mark.parametrize(
    ("typed", "offered"),
    [("inf2.xlarge", None), ("trn1.2xlarge", None), ("g5.xlarg", "g5.xlarge")],
)
def test_an_instance_of_another_family_is_not_taken_for_a_typo(graphcost, llm, typed, offered):
    message = graphcost.refusal("predict", llm(), "--on", typed)
    assert f"did you mean '{offered}'" in message if offered else "did you mean" not in message


@pytest.mark.parametrize("task, noted", [("MaskedLM", True), ("SequenceClassification", False)])
def test_a_pretraining_head_is_named(graphcost, llm, task, noted):
    bert = llm(model_type="bert", architectures=[f"BertFor{task}"], num_hidden_layers=2)
    notes = graphcost.json("predict", bert, "--on", "l4")["notes"]
    assert any("such as BertForSequenceClassification" in note for note in notes) == noted


def test_an_exported_decoder_without_sizes_is_offered_a_generation(graphcost, samples):
    for name, offered in ("distilgpt2.onnx", True), ("bert_base.onnx", False):
        assert ("--prompt-tokens" in graphcost.refusal("predict", samples / name)) == offered
