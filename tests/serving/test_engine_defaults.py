"""What an engine chooses by itself, as its source says."""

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
