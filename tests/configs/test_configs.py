"""Configs in each command, their quantization, and the ones that are refused."""

import pytest

import graphcost as package

HIDDEN, MLP, VOCABULARY, LAYERS = 256, 512, 1000, 2
LLAMA = {
    "model_type": "llama",
    "architectures": ["LlamaForCausalLM"],
    "hidden_size": HIDDEN,
    "intermediate_size": MLP,
    "vocab_size": VOCABULARY,
    "num_hidden_layers": LAYERS,
    "num_attention_heads": 4,
    "torch_dtype": "bfloat16",
}
ATTENTION, DENSE = 4 * HIDDEN * HIDDEN, 3 * HIDDEN * MLP
MATRICES = LAYERS * (ATTENTION + DENSE)
ROWS = LAYERS * (5 * HIDDEN + 2 * MLP)
OTHERS = 2 * VOCABULARY * HIDDEN + (2 * LAYERS + 1) * HIDDEN


def macs(tokens, past=0):
    scores = LAYERS * tokens * (tokens + past) * 2 * HIDDEN
    return tokens * (MATRICES + VOCABULARY * HIDDEN) + scores


def test_a_usual_length_is_taken_and_said(graphcost, written):
    result = graphcost.json(written(LLAMA))
    assert result["totals"]["macs"] == macs(128)
    assert result["totals"]["weight_bytes"] == 2 * (MATRICES + OTHERS)
    assert any("128 tokens" in note and "--dim sequence=N" in note for note in result["notes"])
    assert "usual lengths" in graphcost("predict", written(LLAMA), "--on", "l4").stdout
    assert (
        "128 tokens" in graphcost("predict", written({"model_type": "bert"}), "--on", "l4").stderr
    )


def test_a_step_reads_its_cache_and_copies_none(graphcost, written):
    short, long = (
        graphcost.json(written(LLAMA), "--dim", "sequence=1", "--dim", f"past={past}")["totals"]
        for past in (100, 1100)
    )
    assert long["macs"] == macs(1, 1100)
    assert long["moved_bytes"] - short["moved_bytes"] == 1000 * LAYERS * 2 * HIDDEN * 2


def test_python_takes_a_config(written):
    assert package.analyze(written(LLAMA) / "config.json", dim={"sequence": 9}).macs == macs(9)


def test_diff_names_the_new_layer(graphcost, written):
    done = graphcost("diff", written(LLAMA), written({**LLAMA, "num_hidden_layers": 3}, "new"))
    assert done.returncode == 0, done.stderr
    assert "model.layers.2" in done.stdout
    assert "model.layers.1" not in done.stdout


def test_a_budget_needs_its_length_stated(graphcost, written, tmp_path):
    def check(*flags):
        return graphcost("check", written(LLAMA), *flags, cwd=tmp_path)

    assert check("--max-parameters", MATRICES + OTHERS).returncode == 0
    open_length = check("--max-macs", "1T")
    assert open_length.returncode == 2
    assert "--dim sequence=N" in open_length.stdout + open_length.stderr
    assert check("--max-macs", macs(9), "--dim", "sequence=9").returncode == 0
    assert check("--max-macs", macs(9) - 1, "--dim", "sequence=9").returncode == 1


def test_learned_positions_limit_the_length(graphcost, written):
    folder = written({"model_type": "gpt2"})
    assert graphcost(folder, "--dim", "sequence=24", "--dim", "past=1000").returncode == 0
    refusal = graphcost.refusal(folder, "--dim", "sequence=25", "--dim", "past=1000")
    assert "1024 positions, and cannot take 1025 tokens" in refusal


def scheme(ignore=("lm_head",), **weights):
    groups = {"group_0": {"targets": ["Linear"], "weights": weights}}
    return {"quant_method": "compressed-tensors", "config_groups": groups, "ignore": list(ignore)}


FP8 = {"quant_method": "fp8"}
NF4 = {"quant_method": "bitsandbytes", "load_in_4bit": True}
HALF = MATRICES // 2
QUANTIZED_BYTES = [
    ({**FP8, "weight_block_size": [128, 128]}, MATRICES + 4 * MATRICES // 128**2),
    ({**FP8, "modules_to_not_convert": ["self_attn"]}, MATRICES + LAYERS * ATTENTION),
    ({**FP8, "ignored_layers": ["model.layers.1.mlp.up"]}, MATRICES),
    ({**FP8, "modules_to_not_convert": ["model.layers.*.mlp"]}, MATRICES + LAYERS * DENSE),
    ({"quant_method": "gptq", "bits": 4, "group_size": 128}, HALF + 2.5 * MATRICES / 128),
    ({"quant_method": "gptq", "bits": 8, "group_size": -1}, MATRICES + 3 * ROWS),
    ({"quant_method": "awq", "w_bit": 4, "q_group_size": 64}, HALF + 2.5 * MATRICES / 64),
    (NF4, HALF + 4 * MATRICES / 64),
    ({**NF4, "bnb_4bit_use_double_quant": True}, HALF + MATRICES / 64 * (1 + 4 / 256)),
    ({"load_in_8bit": True}, MATRICES + 4 * ROWS),
    ({"quant_method": "modelopt", "quant_algo": "NVFP4"}, HALF + MATRICES / 16),
    (scheme(num_bits=4, strategy="group", group_size=32), HALF + 2 * MATRICES / 32),
    (scheme(num_bits=8, type="float", strategy="channel"), MATRICES + 2 * ROWS),
    (
        scheme(["re:.*head$", r"re:.*layers\.\d+\.mlp\.(gate|up)_proj"], num_bits=8, type="float"),
        MATRICES + LAYERS * 2 * HIDDEN * MLP,
    ),
]


@pytest.mark.parametrize(("quantization", "matrix_bytes"), QUANTIZED_BYTES)
def test_quantized_weights_count_by_value(graphcost, written, quantization, matrix_bytes):
    totals = graphcost.json(written({**LLAMA, "quantization_config": quantization}))["totals"]
    assert totals["parameters"] == MATRICES + OTHERS
    assert totals["weight_bytes"] == matrix_bytes + 2 * OTHERS


def test_mxfp4_is_for_experts_alone(graphcost, written):
    plain = {**LLAMA, "model_type": "gpt_oss", "architectures": ["GptOssForCausalLM"]}
    plain |= {"num_local_experts": 8, "num_key_value_heads": 2}
    quantized = {**plain, "quantization_config": {"quant_method": "mxfp4"}}
    sizes = [graphcost.json(written(keys))["totals"]["weight_bytes"] for keys in (plain, quantized)]
    assert sizes[0] - sizes[1] == LAYERS * 8 * DENSE * (2 - 17 / 32)


def test_a_multimodal_model_says_what_is_left_out(graphcost, written):
    outer = {"model_type": "llava", "architectures": ["LlavaForConditionalGeneration"]}
    folder = written({**outer, "text_config": LLAMA, "vision_config": {}})
    result = graphcost.json(folder, "--by", "module", "--depth", "0", "--top", "0")
    assert result["totals"]["macs"] == macs(128)
    assert "model.language_model.layers.1.mlp.up_proj" in [row["name"] for row in result["rows"]]
    assert any("vision encoder and its projector are left out" in note for note in result["notes"])


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"model_type": "novel"}, "the model type 'novel' is not known"),
        ({"model_type": "novel", "text_config": {"model_type": "newer"}}, "'newer'"),
        ({"architectures": ["LlamaForCausalLMEagle3"]}, "LlamaForCausalLMEagle3"),
        ({"architectures": ["OtherForCausalLM"]}, "OtherForCausalLM"),
        ({"per_layer_config": {"1": {"intermediate_size": 8}}}, "'per_layer_config'"),
        ({"intermediate_size": [8, 16]}, "'intermediate_size' is a list"),
        ({"quantization_config": {"quant_method": "aqlm"}}, "'aqlm'"),
        ({"quantization_config": scheme(["re:(a+)+$"], num_bits=8)}, "'(a+)+$'"),
        ({"hidden_act": "xielu"}, "the activation 'xielu'"),
        ({"torch_dtype": "int8"}, "'int8'"),
        (
            {"model_type": "mistral", "architectures": None, "layer_types": ["chunked"] * 2},
            "the layer type 'chunked'",
        ),
        (
            {"model_type": "bert", "architectures": None, "position_embedding_type": "alibi"},
            "'position_embedding_type'",
        ),
    ],
)
def test_what_cannot_be_honoured_is_not_guessed(graphcost, written, change, cause):
    refusal = graphcost.refusal(written({**LLAMA, **change}))
    assert cause in refusal
    assert "transformers.AutoConfig.from_pretrained" in refusal


MIXTRAL = {"model_type": "mixtral", "architectures": None, "num_key_value_heads": 2}


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"hidden_size": -1}, "'hidden_size' must be a whole number from 1, not -1"),
        ({"hidden_size": "256"}, "'hidden_size' must be a whole number from 1, not text"),
        ({"num_attention_heads": 0}, "'num_attention_heads' must be a whole number from 1, not 0"),
        ({"vocab_size": 1.5}, "not 1.5"),
        ({"vocab_size": 2**62}, "the limit is 16777216"),
        ({"num_hidden_layers": 1025}, "1025 layers; the limit is 1024"),
        ({"num_key_value_heads": 3}, "3 key-value heads do not divide its 4 attention heads"),
        ({"attention_bias": "no"}, "'attention_bias' must be true or false"),
        ({"attention_dropout": 2}, "from 0 to 1"),
        ({**MIXTRAL, "num_experts_per_tok": 9}, "each token goes to 9 experts, but there are 8"),
        ({**MIXTRAL, "layer_types": ["full_attention"]}, "has 1 items, but the model has 2 layers"),
        (
            MIXTRAL | dict.fromkeys(["hidden_size", "intermediate_size", "num_experts"], 2**24),
            "overflows 64 bits",
        ),
    ],
)
def test_a_wrong_config_is_refused_with_its_cause(graphcost, capped, written, change, cause):
    assert cause in graphcost.refusal(written({**LLAMA, **change}), **capped)


@pytest.mark.parametrize("key", ["num_experts", "n_routed_experts"])
def test_two_counts_of_experts_must_agree(graphcost, written, key):
    config = {"model_type": "mixtral", "num_local_experts": 8}
    assert graphcost.json(written(config | {key: 8}))["totals"]["parameters"] == 46_702_792_704
    assert "disagree" in graphcost.refusal(written(config | {key: 4}))
