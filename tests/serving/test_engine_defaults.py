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
