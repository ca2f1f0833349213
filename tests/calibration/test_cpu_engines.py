"""llama.cpp on CPUs, before any calibration."""

import json

import pytest

LLAMA_8B = {
    "architectures": ["LlamaForCausalLM"],
    "model_type": "llama",
    "hidden_size": 4096,
    "intermediate_size": 14336,
    "num_hidden_layers": 32,
    "num_attention_heads": 32,
    "num_key_value_heads": 8,
    "vocab_size": 128256,
    "max_position_embeddings": 8192,
}
# A token reads the layers at 4.8 bits for each weight, and the head at 6.56.
TOKEN_BYTES = (6.979e9 * 4.797 + 128256 * 4096 * 6.5625) / 8


@pytest.fixture
def predict(graphcost, tmp_path):
    config = tmp_path / "config.json"
    config.write_text(json.dumps(LLAMA_8B))

    def answer(on, precision="q4_k_m", prompt=128):
        flags = "--runtime", "llama.cpp", "--precision", precision, "--on", on
        lengths = "--prompt-tokens", prompt, "--new-tokens", 16
        return graphcost.json("predict", config, *flags, *lengths)["predictions"][0]

    return answer


@pytest.mark.parametrize(
    ("on", "bytes_s"),
    [("c7i.4xlarge", 307.2e9 * 8 / 48), ("graviton3", 307.2e9), ("rpi5", 17e9)],
)
def test_decoding_is_held_by_the_bandwidth(predict, on, bytes_s):
    predicted = predict(on)
    assert 1 < predicted["time_per_token_ms"] / (1e3 * TOKEN_BYTES / bytes_s) < 2
    assert predicted["evidence"] == "transferred"


def test_a_type_without_repacked_kernels_reads_a_prompt_more_slowly(predict):
    """Q4_0 and Q5_0 have the same MACs, and ggml's repack.cpp has a GEMM for the first alone."""
    first = [predict("epyc-7763", kind)["time_to_first_token_ms"] for kind in ("q4_0", "q5_0")]
    assert first[1] > 1.3 * first[0]
