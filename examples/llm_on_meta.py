"""Costs a decoder of 70 billion parameters, with no weights in memory."""

import torch
from transformers import AutoModelForCausalLM, LlamaConfig

import graphcost

config = LlamaConfig(
    hidden_size=8192,
    intermediate_size=28672,
    num_hidden_layers=80,
    num_attention_heads=64,
    num_key_value_heads=8,
    vocab_size=128256,
)
with torch.device("meta"):
    model = AutoModelForCausalLM.from_config(config, dtype=torch.bfloat16)
prompt = torch.zeros(1, 2048, dtype=torch.long)

print(graphcost.analyze(model, input_ids=prompt, by="op", top=5), end="\n\n")
print(graphcost.predict(model, input_ids=prompt, on="h100-sxm,h200-sxm,b200-sxm,mi300x"))
