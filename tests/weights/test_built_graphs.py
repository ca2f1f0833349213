"""Graphs that are built from a GGUF header, or from a config with weight files beside it.

llama.cpp runs each GGUF file here, which shows that its keys and tensors are the real ones.
"""

import json
import math
import subprocess

import pytest
from weight_files import write_gguf, write_safetensors

H, MLP, VOCABULARY, LAYERS, EXPERTS, EXPERT = 256, 320, 96, 2, 4, 64
METADATA = {"block_count": LAYERS, "context_length": 512, "embedding_length": H}
METADATA |= {"vocab_size": VOCABULARY, "feed_forward_length": MLP}
METADATA |= {"attention.head_count": 4, "attention.head_count_kv": 2}
EPSILONS = {"attention.layer_norm_rms_epsilon": 1e-5, "attention.layer_norm_epsilon": 1e-5}
CONFIG = {"num_hidden_layers": LAYERS, "max_position_embeddings": 512, "hidden_size": H}
CONFIG |= {"vocab_size": VOCABULARY, "intermediate_size": MLP, "num_attention_heads": 4}
CONFIG |= {"num_key_value_heads": 2, "head_dim": 64, "tie_word_embeddings": False}

TIED = {"token_embd": [VOCABULARY, H], "output_norm": [H]}
ENDS = TIED | {"output": [VOCABULARY, H]}
NORMS = {"attn_norm": [H], "ffn_norm": [H]}
NEWER_NORMS = {"attn_norm": [H], "post_attention_norm": [H]}
ATTENTION = {"attn_q": [H, H], "attn_k": [128, H], "attn_v": [128, H], "attn_output": [H, H]}
HEAD_NORMS = {"attn_q_norm": [64], "attn_k_norm": [64]}
DENSE = {"ffn_gate": [MLP, H], "ffn_up": [MLP, H], "ffn_down": [H, MLP]}
ROUTED = {"expert_count": EXPERTS, "expert_used_count": 2, "expert_feed_forward_length": EXPERT}
ROUTED_CONFIG = {"num_experts": EXPERTS, "num_experts_per_tok": 2, "moe_intermediate_size": EXPERT}
SHARED = {"ffn_gate_shexp": [EXPERT, H], "ffn_up_shexp": [EXPERT, H], "ffn_down_shexp": [H, EXPERT]}
GPT2 = NORMS | {"attn_qkv": [3 * H, H], "attn_output": [H, H]}
GPT2 |= {"ffn_up": [MLP, H], "ffn_down": [H, MLP]}
NARROW = {"attn_q": [128, H], "attn_k": [64, H], "attn_v": [64, H], "attn_output": [H, 128]}
BERT = dict.fromkeys(ATTENTION, (H, H)) | {"ffn_up": [MLP, H], "ffn_down": [H, MLP]}
BERT |= {"attn_output_norm": [H], "layer_output_norm": [H]}

LATENT = {"attn_q_a": [96, H], "attn_q_a_norm": [96], "attn_q_b": [4 * 96, 96]}
LATENT |= {"attn_kv_a_mqa": [160, H], "attn_kv_a_norm": [128], "attn_output": [H, 4 * 32]}
LATENT |= {"attn_k_b": [4, 128, 64], "attn_v_b": [4, 32, 128]}
OLD_LATENT = {name: shape for name, shape in LATENT.items() if len(shape) < 3}
OLD_LATENT |= {"attn_kv_b": [4 * 96, 128]}
LATENT_KEYS = ROUTED | {"expert_shared_count": 1, "leading_dense_block_count": 1}
LATENT_KEYS |= {"attention.q_lora_rank": 96, "attention.kv_lora_rank": 128}
LATENT_KEYS |= {"attention.key_length": 160, "attention.value_length": 128}
LATENT_KEYS |= {"attention.key_length_mla": 96, "attention.value_length_mla": 32}
LATENT_KEYS |= {"rope.dimension_count": 32, "attention.head_count_kv": 1}
LATENT_CONFIG = {"q_lora_rank": 96, "kv_lora_rank": 128, "qk_nope_head_dim": 64}
LATENT_CONFIG |= {"qk_rope_head_dim": 32, "v_head_dim": 32, "first_k_dense_replace": 1}

DELTA = {"attn_qkv": [256, H], "attn_gate": [128, H], "ssm_conv1d": [256, 4], "ssm_dt.bias": [4]}
DELTA |= {"ssm_a.": [4], "ssm_alpha": [4, H], "ssm_beta": [4, H], "ssm_norm": [32]}
DELTA |= {"ssm_out": [H, 128]}
DELTA_KEYS = {"ssm.conv_kernel": 4, "ssm.inner_size": 128, "ssm.state_size": 32}
DELTA_KEYS |= {"ssm.time_step_rank": 4, "ssm.group_count": 2, "full_attention_interval": 2}
DELTA_CONFIG = {"linear_num_value_heads": 4, "linear_num_key_heads": 2}
DELTA_CONFIG |= {"linear_key_head_dim": 32, "linear_value_head_dim": 32}

MAMBA2 = {"attn_norm": [H], "ssm_in": [1096, H], "ssm_conv1d": [576, 4], "ssm_conv1d.bias": [576]}
MAMBA2 |= {"ssm_dt.bias": [8], "ssm_a.": [8, 1], "ssm_d.": [8, 1], "ssm_norm": [2, 256]}
MAMBA2 |= {"ssm_out": [H, 512]}
MAMBA2_KEYS = {"ssm.conv_kernel": 4, "ssm.inner_size": 512, "ssm.state_size": 16}
MAMBA2_KEYS |= {"ssm.time_step_rank": 8, "ssm.group_count": 2, "feed_forward_length": 0}
MAMBA2_KEYS |= {"attention.head_count": 8, "attention.head_count_kv": 0}


def experts(size):
    inward = {"ffn_gate_exps": [EXPERTS, size, H], "ffn_up_exps": [EXPERTS, size, H]}
    return {"ffn_gate_inp": [EXPERTS, H], **inward, "ffn_down_exps": [EXPERTS, H, size]}


def biased(tensors, *names):
    sizes = {name: tensors[name][:-1] or tensors[name] for name in names or tensors}
    return tensors | {f"{name}.bias": size for name, size in sizes.items()}


# An architecture's metadata, tensors outside the layers, tensors of each layer, and config.
CASES = {
    "llama": (
        {"expert_count": EXPERTS, "expert_used_count": 2},
        ENDS,
        [NORMS | ATTENTION | experts(MLP)] * 2,
        {"model_type": "mixtral", **ROUTED_CONFIG},
    ),
    "qwen2": (
        {},
        TIED,
        [NORMS | biased(ATTENTION, "attn_q", "attn_k", "attn_v") | DENSE] * 2,
        {"model_type": "qwen2", "tie_word_embeddings": True},
    ),
    "qwen3moe": (
        ROUTED,
        ENDS,
        [NORMS | ATTENTION | HEAD_NORMS | experts(EXPERT)] * 2,
        {"model_type": "qwen3_moe", **ROUTED_CONFIG},
    ),
    "gemma3": (
        {"attention.sliding_window": 16, "attention.sliding_window_pattern": 2},
        TIED,
        [NORMS | NEWER_NORMS | ATTENTION | HEAD_NORMS | DENSE | {"post_ffw_norm": [H]}] * 2,
        {"model_type": "gemma3_text", "sliding_window": 16, "sliding_window_pattern": 2},
    ),
    "phi3": (
        {},
        ENDS,
        [GPT2 | {"attn_qkv": [2 * H, H], "ffn_up": [2 * MLP, H]}] * 2,
        {"model_type": "phi3"},
    ),
    "gpt2": (
        {"attention.head_count_kv": 4},
        biased(TIED, "output_norm") | {"position_embd": [512, H]},
        [biased(GPT2)] * 2,
        {"model_type": "gpt2", "n_inner": MLP, "tie_word_embeddings": True},
    ),
    "gpt-oss": (
        ROUTED | {"attention.sliding_window": 16, "feed_forward_length": EXPERT},
        ENDS,
        [NEWER_NORMS | biased(ATTENTION | experts(EXPERT)) | {"attn_sinks": [4]}] * 2,
        {"model_type": "gpt_oss", **ROUTED_CONFIG, "sliding_window": 16, "intermediate_size": 64},
    ),
    "deepseek2": (
        LATENT_KEYS,
        ENDS,
        [NORMS | LATENT | DENSE, NORMS | LATENT | experts(EXPERT) | SHARED],
        {"model_type": "deepseek_v3", **ROUTED_CONFIG, **LATENT_CONFIG},
    ),
    "qwen35": (
        {**DELTA_KEYS, "rope.dimension_sections": [4, 2, 2, 0], "rope.dimension_count": 16},
        ENDS,
        [
            NEWER_NORMS | DELTA | DENSE,
            NEWER_NORMS | ATTENTION | {"attn_q": [2 * H, H]} | HEAD_NORMS | DENSE,
        ],
        {"model_type": "qwen3_5_text", "full_attention_interval": 2, **DELTA_CONFIG},
    ),
    "qwen3": (
        {"attention.key_length": 32, "attention.value_length": 32},
        TIED,
        [NORMS | NARROW | {"attn_q_norm": [32], "attn_k_norm": [32]} | DENSE] * 2,
        {"model_type": "qwen3", "head_dim": 32},
    ),
    "gemma2": (  # with no window, for which llama.cpp takes 4,096
        {"attention.key_length": 32, "attention.value_length": 32},
        TIED,
        [NORMS | NEWER_NORMS | NARROW | DENSE | {"post_ffw_norm": [H]}] * 2,
        {"model_type": "gemma2", "head_dim": 32},
    ),
    "granite": (
        {"logit_scale": 8.0, "residual_scale": 0.2, "embedding_scale": 12.0},
        TIED,
        [NORMS | ATTENTION | DENSE] * 2,
        {"model_type": "granite"},
    ),
    "granitemoe": (
        {"logit_scale": 8.0, "expert_count": EXPERTS, "expert_used_count": 2},
        TIED,
        [NORMS | ATTENTION | experts(MLP)] * 2,
        {"model_type": "granitemoe", **ROUTED_CONFIG},
    ),
    "bert": (
        {"attention.head_count_kv": 4, "pooling_type": 1},
        biased({"token_embd_norm": [H]})
        | {"token_embd": [VOCABULARY, H], "token_types": [2, H], "position_embd": [512, H]},
        [biased(BERT)] * 2,
        {"model_type": "distilbert", "hidden_dim": MLP},  # which has no pooler either
    ),
    "llama, as 3.1": (
        {"rope.dimension_count": 64},
        TIED | {"rope_freqs": [32]},
        [NORMS | ATTENTION | DENSE] * 2,
        {"model_type": "llama"},
    ),
    "phi3, with a long context": (
        {"rope.dimension_count": 64, "attention.sliding_window": 16},
        TIED | {"rope_factors_long": [32], "rope_factors_short": [32]},
        [GPT2 | {"attn_qkv": [2 * H, H], "ffn_up": [2 * MLP, H]}] * 2,
        {"model_type": "phi3"},
    ),
    "deepseek2, as first converted": (
        {key: value for key, value in LATENT_KEYS.items() if "_mla" not in key}
        | {"attention.key_length": 96, "attention.value_length": 32, "attention.head_count_kv": 4},
        ENDS,
        [NORMS | OLD_LATENT | DENSE, NORMS | OLD_LATENT | experts(EXPERT) | SHARED],
        {"model_type": "deepseek_v3", **ROUTED_CONFIG, **LATENT_CONFIG},
    ),
    "mamba2": (
        MAMBA2_KEYS,
        ENDS,
        [MAMBA2] * 2,
        {"model_type": "mamba2", "num_heads": 8, "state_size": 16, "n_groups": 2},
    ),
}


def full_name(name):
    """A final dot marks a tensor that has no ".weight"."""
    return name.removesuffix(".") if "." in name else f"{name}.weight"


def write_case(path, architecture, more_metadata=None, more_tensors=None):
    own, outer, layers, _ = CASES[architecture]
    architecture = architecture.partition(",")[0]
    keys = METADATA | EPSILONS | own | (more_metadata or {})
    metadata = {"general.architecture": architecture, "tokenizer.ggml.model": "none"}
    metadata |= {"tokenizer.ggml.token_type_count": 2}
    metadata |= {f"{architecture}.{key}": value for key, value in keys.items()}
    shapes = {full_name(name): shape for name, shape in outer.items()}
    for i, layer in enumerate(layers):
        shapes |= {f"blk.{i}.{full_name(name)}": shape for name, shape in layer.items()}
    return write_gguf(path, metadata, shapes | (more_tensors or {}))


def write_config(folder, config):
    folder.mkdir(exist_ok=True)
    (folder / "config.json").write_text(json.dumps(config))
    return folder


@pytest.mark.parametrize("architecture", CASES)
def test_a_gguf_file_gives_the_graph_of_its_config(graphcost, llama_cpp, tmp_path, architecture):
    path = write_case(tmp_path / "m.gguf", architecture)
    flags = ["-p", "1", "-n", "0", "-r", "1", "-t", "1", "-o", "json", "-v"]
    command = [llama_cpp / "bin/llama-bench", "-m", path, *flags]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr[-500:]
    (theirs,) = json.loads(done.stdout)

    lengths = ["--dim", "sequence=3"]
    lengths += {"bert": [], "gpt2": ["--dim", "past=40"]}.get(architecture, ["--dim", "past=5000"])
    ours = graphcost.json(path, *lengths)["totals"]
    config = write_config(tmp_path / "config", CONFIG | CASES[architecture][3])
    assert ours["macs"] == graphcost.json(config, *lengths)["totals"]["macs"]
    assert ours["parameters"] + ours["buffers"] == theirs["model_n_params"]
    assert ours["weight_bytes"] == theirs["model_size"]


@pytest.mark.parametrize(
    ("metadata", "tensors", "cause"),
    [
        ({}, {"blk.0.novel.weight": [8]}, "'blk.0.novel.weight' has no place"),
        ({"feed_forward_length": 64}, {}, "but its metadata describes a model of type 'qwen2'"),
        ({"feed_forward_length": [320, 64]}, {}, "differs between layers"),
        ({"attention.head_count_kv": 3}, {}, "do not divide"),
    ],
)
def test_a_gguf_file_that_its_keys_do_not_explain(graphcost, tmp_path, metadata, tensors, cause):
    result = graphcost.json(write_case(tmp_path / "m.gguf", "qwen2", metadata, tensors))
    assert result["totals"]["macs"] is None
    assert cause in json.dumps(result)


LLAMA = {**CONFIG, "model_type": "llama", "num_hidden_layers": 1, "torch_dtype": "float32"}


def llama_tensors(base="model."):
    layer = {"input_layernorm": [H], "post_attention_layernorm": [H]}
    layer |= {f"self_attn.{x}_proj": [H if x in "qo" else 128, H] for x in "qkvo"}
    layer |= {f"mlp.{name[4:]}_proj": shape for name, shape in DENSE.items()}
    shapes = {f"layers.0.{name}": shape for name, shape in layer.items()}
    shapes |= {"embed_tokens": [VOCABULARY, H], "norm": [H]}
    tensors = {f"{base}{name}.weight": ("BF16", shape) for name, shape in shapes.items()}
    return tensors | {f"{base.removesuffix('model.')}lm_head.weight": ("F32", [VOCABULARY, H])}


def with_weights(graphcost, folder, config, tensors):
    write_safetensors(write_config(folder, config) / "model.safetensors", tensors)
    result = graphcost.json(folder)
    return result["totals"], " ".join(result["notes"])


def test_each_weight_has_the_type_that_the_files_give(graphcost, tmp_path):
    totals, notes = with_weights(graphcost, tmp_path, LLAMA, llama_tensors())
    assert totals["weight_bytes"] == 2 * totals["parameters"] + 2 * VOCABULARY * H
    assert totals["file_bytes"] == (tmp_path / "model.safetensors").stat().st_size
    assert "weight files" not in notes


def values_in(tensors):
    return sum(math.prod(shape) for _, shape in tensors.values())


def layer(index):
    own = {name: tensor for name, tensor in llama_tensors().items() if ".0." in name}
    return {name.replace(".0.", f".{index}."): tensor for name, tensor in own.items()}


@pytest.mark.parametrize(
    ("keys", "change", "said"),
    [
        ({}, {"model.norm.weight": ("BF16", [H + 5])}, "'model.norm.weight' has 256 values"),
        ({}, layer(1), "Only the files have model.layers.1."),
        ({"num_hidden_layers": 2}, {}, "Only the config has model.layers.1."),
        ({}, {"model.layers.0.adapter.weight": ("BF16", [H, H])}, "layers.0.adapter.weight"),
    ],
)
def test_a_stale_config_gives_the_weights_alone(graphcost, tmp_path, keys, change, said):
    tensors = llama_tensors() | change
    write_safetensors(write_config(tmp_path, LLAMA | keys) / "model.safetensors", tensors)
    result = graphcost.json(tmp_path)
    assert (result["totals"]["parameters"], result["totals"]["macs"]) == (values_in(tensors), None)
    assert said in json.dumps(result)


@pytest.mark.parametrize("name", ["value_head.weight", "tower.layers.0.weight", "mtp.fc.weight"])
def test_a_part_that_the_config_lacks_counts_in_a_budget(graphcost, tmp_path, name):
    plain, _ = with_weights(graphcost, tmp_path, LLAMA, llama_tensors())
    grown = llama_tensors() | {name: ("F32", [H, H])}
    totals, notes = with_weights(graphcost, tmp_path, LLAMA, grown)
    assert (totals["parameters"], totals["macs"]) == (values_in(grown), plain["macs"])
    assert f"Only the files have {name}." in notes
    assert graphcost("check", tmp_path, "--max-parameters", plain["parameters"]).returncode == 1


def test_a_layer_that_predicts_further_tokens_is_noted_and_not_counted(graphcost, tmp_path):
    further = {"model.layers.1.eh_proj.weight": ("BF16", [H, 8])}
    config = LLAMA | {"num_nextn_predict_layers": 1}
    totals, notes = with_weights(graphcost, tmp_path, config, llama_tensors() | further)
    assert totals["parameters"] == values_in(llama_tensors())
    assert f"hold {totals['parameters'] + 8 * H} parameters" in notes


@pytest.mark.parametrize("left_out", ["", "lm_head.weight", "model.embed_tokens.weight"])
def test_a_tied_head_counts_once_under_either_name_or_both(graphcost, tmp_path, left_out):
    config = LLAMA | {"model_type": "gemma"}  # which ties them without saying so
    del config["tie_word_embeddings"]
    tensors = {name: tensor for name, tensor in llama_tensors().items() if name != left_out}
    totals, notes = with_weights(graphcost, tmp_path, config, tensors)
    assert totals["parameters"] == values_in(llama_tensors()) - VOCABULARY * H
    assert "weight files" not in notes


def test_a_vision_encoders_weights_count_though_it_is_not_run(graphcost, tmp_path):
    text, _ = with_weights(graphcost, tmp_path / "text", LLAMA, llama_tensors())
    config = {"model_type": "llava", "text_config": LLAMA, "vision_config": {}}
    tower = {f"vision_tower.{name}.weight": ("BF16", [10, 50]) for name in "ab"}
    whole, notes = with_weights(
        graphcost, tmp_path / "whole", config, llama_tensors("language_model.model.") | tower
    )
    assert (whole["macs"], whole["parameters"]) == (text["macs"], text["parameters"] + 1000)
    assert whole["weight_bytes"] == text["weight_bytes"] + 2000
    assert "left out of MACs and latency" in notes
    assert "weight files hold" not in notes
