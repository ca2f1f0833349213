"""`calibrate --from` with a table of served requests."""

import json

import pytest

HEADER = "model,device,runtime,load,concurrency,prompt_tokens,new_tokens,metric,value\n"
CONFIG = {
    "architectures": ["LlamaForCausalLM"],
    "model_type": "llama",
    "torch_dtype": "bfloat16",
    "hidden_size": 2048,
    "intermediate_size": 8192,
    "num_hidden_layers": 16,
    "num_attention_heads": 32,
    "num_key_value_heads": 8,
    "vocab_size": 32000,
    "max_position_embeddings": 4096,
}


@pytest.fixture
def table(tmp_path):
    (tmp_path / "config.json").write_text(json.dumps(CONFIG))
    return tmp_path / "times.csv"


def test_an_engine_that_is_a_third_slower_is_fitted(graphcost, table):
    def predict(on, batch):
        flags = "--prompt-tokens", 512, "--new-tokens", 64, "--batch", batch, "--on", on
        return graphcost.json("predict", table.parent / "config.json", *flags)["predictions"][0]

    rows = HEADER
    for batch in 1, 4, 32:
        before, start = predict("l4", batch), f"config.json,l4,vllm,static,{batch},512,64"
        rows += f"{start},ttft_ms,{1.3 * before['time_to_first_token_ms']}\n"
        rows += f"{start},tpot_ms,{1.3 * before['time_per_token_ms']}\n"
        rows += f"{start},output_tokens_per_s,{before['output_tokens_per_second'] / 1.3}\n"
    table.write_text(rows)
    mine = table.with_name("mine.yaml")
    assert graphcost("calibrate", "--from", table, "--out", mine).returncode == 0
    before, after = predict("l4", 8), predict(mine, 8)
    for key in "time_to_first_token_ms", "time_per_token_ms":
        assert after[key] == pytest.approx(1.3 * before[key], rel=0.06)


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("config.json,l4,vllm,open,1,8,8,tpot_ms,5", "load: 'open' is not"),
        ("config.json,l4,vllm,,4,8,8,tpot_ms,5", "load: write static"),
        ("config.json,l4,vllm,static,1.5,8,8,tpot_ms,5", "concurrency: '1.5' is not a whole"),
        ("config.json,l4,vllm,static,1,2.000,8,tpot_ms,5", "prompt_tokens: '2.000' is not"),
        ("config.json,l4,vllm,static,1,8,,tpot_ms,5", "new_tokens: a count is needed"),
        ("config.json,l4,vllm,static,1,8,8,itl_ms,5", "metric: 'itl_ms' is not ttft_ms"),
        ("config.json,l4,vllm,static,1,8,8,tpot_ms,0", "value: a number above 0"),
        ("config.json,l4,,static,1,8,8,tpot_ms,5", "runtime: name the engine"),
        ("suite:none,l4,llama.cpp,static,1,8,8,tpot_ms,5", "the suite has no model 'none'"),
    ],
)
def test_a_bad_cell_is_named_with_its_line(graphcost, table, row, message):
    table.write_text(HEADER + row)
    assert f"times.csv:2: {message}" in graphcost.refusal(
        "calibrate", "--from", table, "--out", "-"
    )


@pytest.mark.parametrize("heading", ["max_concurrency", "batch"])
def test_a_column_of_requests_is_not_ignored(graphcost, table, heading):
    row = "config.json,l4,vllm,closed,16,8,8,tpot_ms,5"
    table.write_text(HEADER.replace("concurrency", heading) + row)
    assert "would be ignored" in graphcost.refusal("calibrate", "--from", table, "--out", "-")
