"""What an engine chooses by itself, as its source says."""

import pytest

MATRICES = 30 * 4096 * (2 * 4096 + 2 * 4 * 128 + 3 * 12288)
TABLE, NORMS = 65536 * 4096, 61 * 4096
TOKEN = 30 * 2 * 4 * 128 * 2  # bytes of one token's keys and values
H100 = ("--on", "h100-sxm")


def test_an_engine_holds_a_model_in_16_bits_that_the_gpu_has(serve, llm):
    wide = llm(torch_dtype="float32")
    for model, gpu, precision in (
        (wide, "h100-sxm", "bf16"),
        (llm(), "t4", "fp16"),
        (llm(torch_dtype="float16"), "h100-sxm", "fp16"),
    ):
        found = serve(model, "--on", gpu, "--gpus", 1)
        assert found["precision"] == precision
        assert found["memory"]["weights"] == 2 * (MATRICES + 2 * TABLE + NORMS)
        assert found["kv_cache_bytes"] == 1200 * TOKEN
    assert serve(wide, *H100, "--precision", "fp32")["kv_cache_bytes"] == 2400 * TOKEN


def test_a_cpu_takes_llama_cpp(serve_all, llm):
    found = serve_all(llm(), "--on", "c7i.4xlarge,l4")
    assert [each["runtime"] for each in found] == ["llama.cpp", "vllm"]


def test_rows_count_the_kernels_of_every_layer(serve, llm):
    rows = serve(llm(), *H100, "--by", "op")["rows"]
    assert next(row for row in rows if row["name"] == "layer::linear")["kernels"] == 4 * 30


def test_vllm_runs_more_requests_on_a_large_gpu_that_is_no_a100(serve_all, llm):
    found = serve_all(llm(), "--on=l40s,a100-sxm-80,h100-sxm", "--concurrency=max", prompt=9, new=9)
    assert [each["concurrency"] for each in found] == [256, 256, 1024]


def test_vllm_runs_gemma_2_in_fp32_where_there_is_no_bf16(graphcost, serve, llm):
    model = llm(model_type="gemma2", architectures=["Gemma2ForCausalLM"], num_hidden_layers=2)
    on_t4, on_l4 = serve(model, "--on", "t4"), serve(model, "--on", "l4")
    assert (on_t4["precision"], on_l4["precision"]) == ("fp32", "bf16")
    assert on_t4["memory"]["weights"] == 2 * on_l4["memory"]["weights"]
    assert serve(llm(num_hidden_layers=2), "--on", "t4")["precision"] == "fp16"
    assert serve(model, "--on", "l4", "--precision", "int4")["precision"] == "int4"
    for on, precision in ("l4", "fp16"), ("t4", "int4"):
        refusal = graphcost.refusal("predict", model, "--on", on, "--precision", precision)
        assert "does not run gemma2 with fp16" in refusal


def test_llama_cpps_mxfp4_is_q8_0_for_a_model_with_no_experts(serve_all, llm):
    flags = "--on", "l4", "--runtime", "llama.cpp", "--precision", "mxfp4,q8_0"
    first, second = serve_all(llm(), *flags)
    assert first["memory"]["weights"] == second["memory"]["weights"]


@pytest.mark.parametrize(
    "runtime, on", [("vllm", "p4"), ("sglang", "t4"), ("tensorrt-llm", "v100-sxm2")]
)
def test_an_engine_is_refused_on_a_gpu_that_it_does_not_support(graphcost, llm, runtime, on):
    refusal = graphcost.refusal("predict", llm(), "--on", on, "--runtime", runtime)
    assert f"{runtime} does not support the" in refusal


@pytest.mark.parametrize("context, noted", [(1 << 22, True), (4096, False)])
def test_vllm_needs_a_shorter_context_where_the_whole_does_not_fit(graphcost, llm, context, noted):
    notes = graphcost.json("predict", llm(max_position_embeddings=context), "--on", "l40s")["notes"]
    assert any("--max-model-len 1280" in note for note in notes) == noted


AWQ = {"quantization_config": {"quant_method": "awq", "bits": 4, "group_size": 128}}


def test_llama_cpp_takes_a_gguf_type_in_place_of_awq(serve, llm):
    flags = "--on", "c7i.16xlarge"
    stored, asked = serve(llm(**AWQ), *flags), serve(llm(), *flags, "--precision", "q4_k_m")
    assert (stored["precision"], stored["latency_ms"]) == ("q4_k_m", asked["latency_ms"])


def test_the_default_gpu_count_keeps_quantization_groups_whole(graphcost, serve, llm):
    flags = "--on", "l4", "--concurrency", 256
    whole, halved = (llm(**AWQ, intermediate_size=128 * groups) for groups in (96, 94))
    assert serve(whole, *flags, prompt=8000)["gpus"] > 2
    assert serve(halved, *flags, prompt=8000)["gpus"] == 2
    notes = graphcost.json("predict", halved, *flags, "--gpus", 4)["notes"]
    assert any("quantization groups" in note for note in notes)


def test_an_offline_run_takes_the_gpus_with_the_cheapest_tokens(serve, serve_all, llm):
    asked = llm(num_hidden_layers=196), "--on", "p5.48xlarge", "--concurrency", "max"
    prices = {
        each["gpus"]: each["usd_per_million_tokens"]
        for each in serve_all(*asked, "--gpus", "1,2,4,8")
    }
    assert prices[1] > 1.5 * min(prices.values())
    assert serve(*asked)["usd_per_million_tokens"] <= 1.05 * min(prices.values())


EXPERTS = {
    "model_type": "mixtral",
    "architectures": ["MixtralForCausalLM"],
    "num_local_experts": 4,
    "num_hidden_layers": 2,
}


def test_a_fine_tune_holds_experts_in_16_bits(graphcost, llm):
    def weight_bytes(model, *flags):
        step = "--train", "--lora", 8, "--on", "h100-sxm"
        return graphcost.json("predict", model, *step, *flags)["predictions"][0]["memory"][
            "weights"
        ]

    whole = weight_bytes(llm(**EXPERTS))
    attention = 2 * 4096 * (2 * 4096 + 2 * 512)
    saved = attention * (2 - 4.5 / 8)
    assert weight_bytes(llm(**EXPERTS), "--precision", "int4") == pytest.approx(whole - saved)
    assert weight_bytes(llm(**EXPERTS, quantization_config={"quant_method": "mxfp4"})) == whole
