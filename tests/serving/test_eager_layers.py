"""On eager PyTorch, a graph from a config costs what the live module's recording does."""

import pytest

import graphcost as package

torch = pytest.importorskip("torch")
transformers = pytest.importorskip("transformers")

SIZES = {
    "num_hidden_layers": 4,
    "hidden_size": 2048,
    "intermediate_size": 8192,
    "num_attention_heads": 16,
    "num_key_value_heads": 4,
    "vocab_size": 1000,
}
# The host bounds a small call on the GPU, and the kernels' traffic a large one on the CPU.
TARGETS = {"on": ["a100-sxm-80", "xeon-8375c"], "runtime": "torch-eager"}


def latencies(*arguments, **options):
    found = package.predict(*arguments, **TARGETS, **options)["predictions"]
    return {each["device"]: each["latency_ms"] for each in found}


@pytest.mark.parametrize(
    "config",
    [transformers.Qwen3Config(**SIZES), transformers.GPT2Config(n_layer=4)],
    ids=lambda config: config.model_type,
)
def test_a_built_graph_costs_what_its_module_does(config, tmp_path):
    with torch.device("meta"):
        model = transformers.AutoModelForCausalLM.from_config(config, dtype=torch.bfloat16).eval()
    config.architectures, config.dtype = [type(model).__name__], "bfloat16"
    config.save_pretrained(tmp_path)
    prompt = torch.zeros(8, 1000, dtype=torch.long, device="meta")
    assert latencies(tmp_path, batch=8, dim={"sequence": 1000}) == pytest.approx(
        latencies(model, prompt), rel=0.15
    )
    step = latencies(model, prompt[:, :1], past_key_values=model(prompt).past_key_values)
    assert latencies(tmp_path, batch=8, dim={"sequence": 1, "past": 1000}) == pytest.approx(
        step, rel=0.15
    )
    generated = package.predict(model, **TARGETS, batch=8, prompt_tokens=1000, new_tokens=2)
    found = {each["device"]: each["time_per_token_ms"] for each in generated["predictions"]}
    assert found == pytest.approx(step, rel=0.15)
    assert any("Copies of the KV cache" in note for note in generated.notes)


SMALL = {"num_hidden_layers": 2, "vocab_size": 1000}


@pytest.mark.parametrize(
    "config",
    [transformers.BertConfig(**SMALL), transformers.MPNetConfig(**SMALL)],
    ids=["with SDPA", "without"],
)
def test_an_encoder_runs_and_trains_as_its_module_does(config, tmp_path):
    with torch.device("meta"):
        model = transformers.AutoModel.from_config(config).eval()
    config.architectures = [type(model).__name__]
    config.save_pretrained(tmp_path)
    tokens = torch.zeros(16, 256, dtype=torch.long, device="meta")
    sizes = {"batch": 16, "dim": {"sequence": 256}}
    assert latencies(tmp_path, **sizes, precision="bf16") == pytest.approx(
        latencies(model, tokens, precision="bf16"), rel=0.2
    )
    step = {"on": "l4", "train": True, "precision": "amp-bf16"}
    built = package.predict(tmp_path, **sizes, **step)["predictions"][0]
    live = package.predict(model.train(), tokens, **step)["predictions"][0]
    assert built["memory"]["activations"] == pytest.approx(live["memory"]["activations"], rel=0.1)
