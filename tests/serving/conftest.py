"""Configs whose sizes are easy to reckon with."""

import json

import pytest

DENSE = {
    "model_type": "llama",
    "architectures": ["LlamaForCausalLM"],
    "torch_dtype": "bfloat16",
    "hidden_size": 4096,
    "intermediate_size": 12288,
    "num_hidden_layers": 30,
    "num_attention_heads": 32,
    "num_key_value_heads": 4,
    "vocab_size": 65536,
    "max_position_embeddings": 1 << 20,
}


@pytest.fixture
def llm(tmp_path):
    def write(**changes):
        folder = tmp_path / f"llm{len(list(tmp_path.iterdir()))}"
        folder.mkdir()
        (folder / "config.json").write_text(json.dumps(DENSE | changes))
        return folder

    return write


@pytest.fixture
def serve_all(graphcost):
    def ask(model, *flags, prompt=1000, new=200):
        lengths = ("--prompt-tokens", prompt, "--new-tokens", new)
        return graphcost.json("predict", model, *lengths, *flags)["predictions"]

    return ask


@pytest.fixture
def serve(serve_all):
    return lambda *arguments, **lengths: serve_all(*arguments, **lengths)[0]
