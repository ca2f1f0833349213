"""Folders with a config, an index and shards."""

import json
import sys
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "weights"))

from weight_files import framed, safetensors_header


def seeds() -> list[bytes]:
    tables = {"model.embed_tokens.weight": ("F16", [8, 4]), "lm_head.weight": ("F16", [8, 4])}
    names = {name: f"model-0000{i}-of-00002.safetensors" for i, name in enumerate(tables, 1)}
    config = {"model_type": "llama", "tie_word_embeddings": True, "vocab_size": 8}
    config |= {"hidden_size": 4, "num_attention_heads": 1, "num_hidden_layers": 1}
    files = [(names[name], framed(safetensors_header({name: tables[name]})[0])) for name in tables]
    files += [
        ("config.json", json.dumps(config).encode()),
        ("model.safetensors.index.json", json.dumps({"weight_map": names}).encode()),
    ]
    config["intermediate_size"] = 4
    layer = [f"self_attn.{x}_proj" for x in "qkvo"] + [
        f"mlp.{x}_proj" for x in ("gate", "up", "down")
    ]
    whole = {f"model.layers.0.{name}.weight": ("F16", [4, 4]) for name in layer}
    whole |= {
        f"model.layers.0.{x}_layernorm.weight": ("F16", [4]) for x in ("input", "post_attention")
    }
    whole |= tables | {f"{x}.weight": ("F32", [4]) for x in ("model.norm", "value_head", "mtp.fc")}
    fitting = [
        ("config.json", json.dumps(config).encode()),
        ("model.safetensors", framed(safetensors_header(whole)[0])),
    ]
    return [
        b"".join(f"\0@@{name}\n".encode() + content for name, content in chosen)
        for chosen in (files, files[::-1], files[:2], files[2:], fitting)
    ]
