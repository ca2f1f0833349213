"""Exported and live decoders, against the same model from its config."""

import shlex

import pytest

import graphcost as package

torch = pytest.importorskip("torch")
transformers = pytest.importorskip("transformers")

LAYERS, KV_HEADS, HEAD, HIDDEN, MLP, VOCABULARY = 1, 4, 128, 4096, 16384, 32000
SIZES = {
    "num_hidden_layers": LAYERS,
    "hidden_size": HIDDEN,
    "intermediate_size": MLP,
    "num_attention_heads": HIDDEN // HEAD,
    "num_key_value_heads": KV_HEADS,
    "vocab_size": VOCABULARY,
    "max_position_embeddings": 8192,
}
EXPERTS = {"num_experts": 16, "num_experts_per_tok": 2, "moe_intermediate_size": 1024}
TOKEN_BYTES = LAYERS * 2 * KV_HEADS * HEAD * 2
# On a slow card with long prompts, the kernels and not the host decide the times.
LOAD = {"on": "l4", "runtime": "vllm", "prompt_tokens": 4000, "new_tokens": 200}
CLOSE = {
    "time_to_first_token_ms": 0.15,  # an export keeps its sorting of tokens by expert
    "time_per_token_ms": 0.15,
    "kv_cache_bytes": 0,
    "kv_capacity_tokens": 0.02,
}


def on_meta(config, **options):
    with torch.device("meta"):
        return transformers.AutoModelForCausalLM.from_config(
            config, dtype=torch.bfloat16, **options
        )


def with_own_code(model):
    """The same arithmetic, but no longer what the config stands for."""
    norm = model.model.norm
    norm.forward = lambda x: type(norm).forward(norm, x)
    return model


def assert_close(found, expected):
    assert len(found) == len(expected) > 0
    for one, other in zip(found, expected, strict=True):
        for key, tolerance in CLOSE.items():
            assert one[key] == pytest.approx(other[key], rel=tolerance), key


@pytest.mark.parametrize(
    ("config", "attention"),
    [
        (transformers.LlamaConfig(**SIZES), "sdpa"),
        (transformers.LlamaConfig(**SIZES), "eager"),  # spelt out, with repeated key heads
        (transformers.Qwen3MoeConfig(**SIZES, **EXPERTS), "sdpa"),
    ],
    ids=["fused", "spelt-out", "experts"],
)
def test_an_exported_step_is_served_as_its_config_is(config, attention):
    model = on_meta(config, attn_implementation=attention)
    load = LOAD | {"concurrency": [1, 64], "precision": ["bf16", "fp8"]}
    built = package.predict(model, **load)
    exported = package.predict(with_own_code(model), **load)
    assert not any("exported step" in note for note in built.notes)
    assert any("the code of model.norm is not transformers' own" in n for n in exported.notes)
    assert model.training  # as it was made

    def in_order(result):
        return sorted(result["predictions"], key=lambda p: (p["precision"], p["concurrency"]))

    assert_close(in_order(exported), in_order(built))
    for found, expected in zip(in_order(exported), in_order(built), strict=True):
        assert found["kv_cache_bytes"] == found["concurrency"] * 4200 * TOKEN_BYTES
        # In FP8, the embeddings, the head and the routers keep their 16 bits.
        assert found["memory"]["weights"] == pytest.approx(expected["memory"]["weights"], abs=1000)


def test_a_live_model_is_served_as_its_saved_config(tmp_path):
    model = on_meta(transformers.LlamaConfig(**SIZES))
    model.config.architectures, model.config.dtype = ["LlamaForCausalLM"], "bfloat16"
    model.config.save_pretrained(tmp_path)
    load = {"on": "h100-sxm", "prompt_tokens": 500, "new_tokens": 20, "gpus": 2}
    assert (
        package.predict(model, **load)["predictions"]
        == (package.predict(tmp_path, **load)["predictions"])
    )


def test_a_live_model_that_differs_from_its_config_is_counted_as_it_is():
    model = on_meta(transformers.LlamaConfig(**SIZES | {"num_hidden_layers": 1}))
    whole = package.predict(model, **LOAD)["predictions"][0]
    mlp, options = model.model.layers[0].mlp, {"device": "meta", "dtype": torch.bfloat16}
    mlp.gate_proj = torch.nn.Linear(HIDDEN, MLP // 2, bias=False, **options)
    mlp.up_proj = torch.nn.Linear(HIDDEN, MLP // 2, bias=False, **options)
    mlp.down_proj = torch.nn.Linear(MLP // 2, HIDDEN, bias=False, **options)
    pruned = package.predict(model, **LOAD)
    assert any("parameters, and its config gives" in note for note in pruned.notes)
    saved = whole["memory"]["weights"] - pruned["predictions"][0]["memory"]["weights"]
    assert saved == pytest.approx(3 * HIDDEN * MLP // 2 * 2, abs=1000)


def test_what_cannot_generate_is_told_so():
    with torch.device("meta"):
        encoder = transformers.BertModel(transformers.BertConfig(num_hidden_layers=1))
    with pytest.raises(package.Error, match="BertModel generates no tokens"):
        package.predict(encoder, prompt_tokens=8, new_tokens=8)
    decoder = on_meta(transformers.LlamaConfig(**SIZES))
    with pytest.raises(package.Error, match="takes no example inputs"):
        package.predict(decoder, torch.zeros(1, 8, dtype=torch.long), new_tokens=8)


DISTILGPT2 = {"model_type": "gpt2", "n_layer": 6, "architectures": ["GPT2LMHeadModel"]}


def test_an_onnx_decoder_is_served_as_its_config_is(samples, serve_all, tmp_path):
    config = tmp_path / "config.json"
    config.write_text(transformers.GPT2Config(**DISTILGPT2).to_json_string())
    flags = "--on", "l4", "--runtime", "vllm", "--precision", "fp16", "--concurrency", "1,64"
    assert_close(
        serve_all(samples / "distilgpt2.onnx", *flags, prompt=800),
        serve_all(config, *flags, prompt=800),
    )


def test_a_graphs_own_copies_are_noted_with_an_engines_command(graphcost, samples):
    lengths = "--prompt-tokens", 900, "--new-tokens", 100, "--on", "l4"
    arguments = "predict", samples / "distilgpt2.onnx", *lengths, "--batch", 32
    note = next(line for line in graphcost(*arguments).stderr.splitlines() if "Copies" in line)
    # A copy reads and writes the cache, and attention reads it. At this batch little else counts.
    assert 40 < int(note.split("take ")[1].split("%")[0]) < 90
    command = shlex.split(note.split("avoids them: graphcost ")[1])
    served = graphcost(*command, "--on", "l4")
    assert "vllm" in served.stdout
    assert "Copies" not in served.stderr


def test_a_config_may_ask_for_an_fp8_cache(llm, serve):
    scheme = {"num_bits": 8, "type": "float", "strategy": "tensor"}
    quantization = {"quant_method": "compressed-tensors", "kv_cache_scheme": scheme}
    model, values = llm(quantization_config=quantization), 1200 * 30 * 2 * 4 * 128
    assert serve(model, "--on", "h100-sxm")["kv_cache_bytes"] == values
    for flags in (
        ("--kv-precision", "bf16"),
        ("--runtime", "llama.cpp"),
        ("--runtime", "torch-eager"),
    ):
        assert serve(model, "--on", "h100-sxm", *flags)["kv_cache_bytes"] == 2 * values
