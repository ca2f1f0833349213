"""Draws small configs of each model type, with transformers' own classes as the list of keys."""

import dataclasses
import random
from collections.abc import Sequence
from typing import Any

import transformers

DECODER = ["ForCausalLM", "ForCausalLM", "Model", "ForSequenceClassification"]
TAGGER = [*DECODER, "ForTokenClassification"]
ENCODER = [
    *("Model", "ForMaskedLM", "ForSequenceClassification"),
    *("ForTokenClassification", "ForQuestionAnswering"),
]
TEXT_TO_TEXT = ["ForConditionalGeneration", "Model"]
TASKS: dict[str, Sequence[str]] = {
    **dict.fromkeys(["Llama", "Mistral", "Ministral", "Ministral3", "Qwen2", "Qwen3"], TAGGER),
    **dict.fromkeys(["Gemma", "Gemma2", "Phi", "Phi3", "Glm", "Glm4", "SmolLM3"], TAGGER),
    **dict.fromkeys(["Starcoder2", "StableLm", "SeedOss", "Exaone4", "Mixtral", "GptOss"], TAGGER),
    **dict.fromkeys(["Qwen2Moe", "Qwen3Moe", "Qwen3Next", "GPTBigCode", "GPTNeoX"], TAGGER),
    **dict.fromkeys(["Falcon", "Bloom"], TAGGER),
    **dict.fromkeys(["DeepseekV2", "DeepseekV3", "GPTJ", "OPT"], DECODER),
    **dict.fromkeys(["Gemma3Text", "Cohere", "Cohere2", "Granite", "GraniteMoe"], DECODER[:1]),
    **dict.fromkeys(["Olmo", "Olmo2", "Olmo3", "Olmoe", "MiniMaxM2", "Glm4Moe"], DECODER[:3]),
    **dict.fromkeys(["Glm4MoeLite", "Mamba", "Mamba2", "GraniteMoeHybrid", "Lfm2"], DECODER[:3]),
    **dict.fromkeys(["NemotronH", "Qwen3_5Text", "Qwen3_5MoeText"], DECODER[:1]),
    **dict.fromkeys(["Roberta", "XLMRoberta", "Camembert", "MPNet", "DistilBert"], ENCODER),
    **dict.fromkeys(["Bert", "Electra"], (*ENCODER, "ForPreTraining")),
    **dict.fromkeys(["ViT", "Dinov2"], ("Model", "ForImageClassification")),
    **dict.fromkeys(["CLIPText", "CLIPVision"], ("Model", "ModelWithProjection")),
    **dict.fromkeys(["T5", "MT5"], (*TEXT_TO_TEXT, "EncoderModel")),
    "ModernBert": ENCODER,
    "GPT2": ["LMHeadModel", *TAGGER[2:]],
    **dict.fromkeys(["CLIP", "Siglip", "SiglipText", "SiglipVision"], ("Model",)),
    "DebertaV2": ENCODER,
    "Llama4Text": DECODER[:1],
    "Bart": [*TEXT_TO_TEXT, "ForSequenceClassification"],
    "MBart": [*TEXT_TO_TEXT, "ForSequenceClassification"],
    "Marian": ["MTModel", "Model"],
    **dict.fromkeys(["Whisper", "M2M100"], TEXT_TO_TEXT),
    **dict.fromkeys(["Phimoe", "HunYuanDenseV1"], DECODER),
    "Ernie4_5": DECODER[:3],
}

# Switches that are refused, that ask for kernels which are not installed, or that transformers
# cannot run on their own.
FIXED = {
    *("add_cross_attention", "is_decoder", "is_encoder_decoder", "use_cache", "return_dict"),
    *("output_hidden_states", "output_router_logits", "use_mambapy", "use_mamba_kernels"),
    *("use_associative_scan", "sparse_prediction", "apply_spec_augment", "reorder_and_upcast_attn"),
}


def sizes(rng: random.Random) -> dict[str, Any]:
    heads, layers = rng.choice([2, 4, 6]), rng.randint(2, 4)
    hidden = heads * rng.choice([8, 16])
    kv_heads = rng.choice([1, 2, heads])
    by_names = {
        "hidden_size n_embd d_model dim": hidden,
        "num_attention_heads n_head n_heads num_heads encoder_attention_heads mamba_n_heads": heads,
        "num_key_value_heads num_kv_heads": kv_heads,
        "num_hidden_layers n_layer n_layers num_layers encoder_layers": layers,
        "n_group topk_group": 1,
        "pad_token_id bos_token_id cls_token_id sep_token_id decoder_start_token_id": 1,
        "eos_token_id decoder_attention_heads linear_num_key_heads": 2,
        "linear_num_value_heads mamba_num_heads": 4,
        "max_position_embeddings n_positions max_target_positions": rng.randint(30, 60),
    }
    drawn: dict[str, list[Any]] = {
        "vocab_size": [50, 77, 128],
        "intermediate_size hidden_dim d_ff ffn_dim encoder_ffn_dim decoder_ffn_dim": [24, 40, 56],
        "n_inner ffn_hidden_size word_embed_proj_dim pooler_output_size q_lora_rank": [None, 24],
        "moe_intermediate_size shared_expert_intermediate_size shared_intermediate_size": [12, 20],
        "moe_shared_expert_intermediate_size embedding_size projection_dim": [12, 20],
        "head_dim d_kv qk_nope_head_dim qk_rope_head_dim v_head_dim kv_lora_rank": [8, 16, 24],
        "linear_key_head_dim linear_value_head_dim mamba_head_dim block_multiple_of": [8, 16],
        "state_size ssm_state_size mamba_d_state rotary_dim chunk_size mamba_chunk_size": [4, 8],
        "num_experts num_local_experts n_routed_experts": [4, 6],
        "num_experts_per_tok num_decoder_layers decoder_layers num_channels mlp_ratio": [1, 2, 3],
        "n_shared_experts decoder_sparse_step type_vocab_size n_groups mamba_n_groups": [1, 2],
        "first_k_dense_replace max_window_layers": [0, 1, 2],
        "conv_kernel mamba_d_conv linear_conv_kernel_dim conv_L_cache": [2, 3, 4],
        "sliding_window local_attention max_source_positions num_mel_bins": [4, 6],
        "image_size": [16, 22],
        "patch_size": [4, 8],
        "mlp_only_layers": [[], [1]],
        "full_attn_idxs": [[0], [1]],
        "time_step_rank": ["auto", 3],
        "feed_forward_proj": ["relu", "gated-gelu"],
        "classifier_pooling": ["cls", "mean"],
    }
    return {
        **{name: size for names, size in by_names.items() for name in names.split()},
        **{name: rng.choice(choices) for names, choices in drawn.items() for name in names.split()},
    }


def keys_of(config_class: Any, rng: random.Random) -> dict[str, Any]:
    drawn, keys = sizes(rng), {}
    for field in dataclasses.fields(config_class):
        if field.name in drawn:
            keys[field.name] = drawn[field.name]
        elif isinstance(field.default, bool) and field.name not in FIXED and rng.random() < 0.7:
            keys[field.name] = rng.random() < 0.5
    return keys


def make_consistent(family: str, keys: dict[str, Any], rng: random.Random) -> None:
    """What transformers needs of the keys together."""
    if "kv_lora_rank" in keys:
        keys["num_key_value_heads"] = keys["num_attention_heads"]
        keys.pop("head_dim", None)
    if family == "Falcon" and keys.get("new_decoder_architecture"):
        keys["parallel_attn"] = True
    elif family == "Falcon":
        del keys["num_kv_heads"]
    elif family == "Mamba2":
        keys["head_dim"] = 2 * keys["hidden_size"] // keys["num_heads"]
    elif family == "GraniteMoeHybrid":
        keys["layer_types"] = ["attention", *["mamba"] * (keys["num_hidden_layers"] - 1)]
        keys["num_local_experts"] = rng.choice([0, 4])
    elif family == "NemotronH":
        keys["hybrid_override_pattern"] = "M" + "".join(rng.sample("*-E", 3))
    elif family.startswith(("Qwen3Next", "Qwen3_5")):
        keys["full_attention_interval"] = 2
    elif family == "StableLm":
        keys["qk_layernorm"] = False  # transformers has a module for each head's norm
    elif family in ("Bart", "MBart", "Marian", "M2M100"):
        keys["tie_word_embeddings"] = keys["share_encoder_decoder_embeddings"] = True
    elif family == "Phimoe":
        keys["num_experts_per_tok"] = 2  # its router always takes two
    elif family == "Llama4Text":
        keys["num_experts_per_tok"] = keys["num_local_experts"]  # transformers runs them all
        keys["interleave_moe_layer_step"] = rng.choice([1, 2])
        keys |= {"intermediate_size_mlp": 28, "attention_chunk_size": 4}
        keys["no_rope_layer_interval"] = 2
    elif family == "DebertaV2":
        keys |= {"legacy": True, "relative_attention": True, "share_att_key": True}
        keys["pos_att_type"] = rng.choice(["p2c|c2p", ["c2p", "p2c"]])
        keys["position_buckets"] = rng.choice([-1, 8])
        keys["norm_rel_ebd"] = rng.choice(["none", "layer_norm"])
    elif family in ("CLIP", "Siglip"):
        text = keys["text_config"] = keys_of(getattr(transformers, f"{family}TextConfig"), rng)
        vision = keys_of(getattr(transformers, f"{family}VisionConfig"), rng)
        keys["vision_config"] = vision | {"vision_use_head": True}
        text["projection_size"] = vision["hidden_size"]


def class_name(family: str, task: str) -> str:
    return (family.removesuffix("Text") if task == "ForCausalLM" else family) + task


def random_config(family: str, seed: int) -> dict[str, Any]:
    rng = random.Random(f"{family} {seed}")
    config_class = getattr(transformers, f"{family}Config")
    keys = keys_of(config_class, rng)
    make_consistent(family, keys, rng)
    task = rng.choice(TASKS[family])
    if "Classification" in task:
        keys["id2label"] = {str(i): str(i) for i in range(rng.randint(2, 5))}
    return {
        "model_type": config_class.model_type,
        "architectures": [class_name(family, task)],
        **keys,
    }
