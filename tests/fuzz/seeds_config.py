"""A config of each model type that the sources list, with the keys that its file reads."""

import json
import re
from pathlib import Path

SOURCES = Path(__file__).resolve().parents[2] / "parser/config"
SMALL = {"num_hidden_layers": 2, "num_experts_per_tok": 2, "encoder_layers": 1, "decoder_layers": 1}
SCHEME = {"targets": ["Linear"], "weights": {"num_bits": 4, "group_size": 32}}
QUANTIZATIONS = [
    {"quant_method": "fp8", "weight_block_size": [128, 128], "ignored_layers": ["*.mlp", "q_proj"]},
    {"quant_method": "gptq", "bits": 4, "group_size": -1},
    {"quant_method": "bitsandbytes", "load_in_4bit": True},
    {
        "quant_method": "compressed-tensors",
        "config_groups": {"a": SCHEME},
        "ignore": [r"re:.*\.\d+\.(gate|up)$"],
    },
]


def seeds() -> list[bytes]:
    configs: list[dict[str, object]] = []
    for source in sorted(SOURCES.glob("types/*.c")):
        text = source.read_text()
        sizes = re.findall(r'gcost_key_(?:count|size)\(c, "(\w+)[^"]*", (\d+)\)', text)
        flags = re.findall(r'gcost_key_flag\(c, "(\w+)[^"]*", (\w+)\)', text)
        keys = {key: int(size) for key, size in sizes} | {key: on == "true" for key, on in flags}
        for name in re.findall(r'^    \{"([\w-]+)[^"]*", "', text, re.MULTILINE):
            configs += [{"model_type": name, **more, **SMALL} for more in ({}, keys)]
    text_model = {"model_type": "mixtral", "layer_types": ["sliding_attention"] * 2, **SMALL}
    outer = {"model_type": "llava", "text_config": text_model, "vision_config": {}}
    configs += [{**outer, "quantization_config": each} for each in QUANTIZATIONS]
    relative = {"relative_attention": True, "share_att_key": True, "pos_att_type": "p2c|c2p"}
    configs.append({"model_type": "deberta-v2", "norm_rel_ebd": "layer_norm", **relative, **SMALL})
    return [json.dumps(config).encode() for config in configs]
