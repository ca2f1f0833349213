"""Graphs that are built from random configs, against the models that transformers builds.

GRAPHCOST_CONFIG_SEEDS=20 draws that many of each type.
"""

import collections
import inspect
import os

import pytest

torch = pytest.importorskip("torch")
transformers = pytest.importorskip("transformers")

from random_configs import TASKS, class_name, random_config  # noqa: E402
from torch.utils.flop_counter import FlopCounterMode  # noqa: E402

SEEDS = range(int(os.environ.get("GRAPHCOST_CONFIG_SEEDS", "1")))
BATCH, TOKENS, PAST = 2, 7, 9


def build(folder):
    config = transformers.AutoConfig.from_pretrained(
        folder, attn_implementation="eager", experts_implementation="eager"
    )
    return getattr(transformers, config.architectures[0])(config).eval().requires_grad_(False)


def inputs_of(model, tokens):
    config, takes = model.config, inspect.signature(model.forward).parameters
    ids = torch.full((BATCH, tokens), 2)
    inputs = {name: ids for name in ("input_ids", "decoder_input_ids") if name in takes}
    if "pixel_values" in takes:
        vision = getattr(config, "vision_config", config)
        inputs["pixel_values"] = torch.ones(BATCH, vision.num_channels, *[vision.image_size] * 2)
    if "input_features" in takes:
        frames = 2 * config.max_source_positions
        inputs["input_features"] = torch.ones(BATCH, config.num_mel_bins, frames)
    return inputs


def run(model, **inputs):
    """The result, its MACs, and those of each linear module."""
    linear = collections.Counter()

    def counter(name):
        return lambda module, given, _: linear.update(
            {name: given[0].numel() * module.out_features}
        )

    hooks = [
        module.register_forward_hook(counter(name))
        for name, module in model.named_modules()
        if isinstance(module, torch.nn.Linear)
    ]
    with FlopCounterMode(display=False) as flops:
        result = model(**inputs)
    for hook in hooks:
        hook.remove()
    return result, flops.get_total_flops() // 2, linear


def assert_macs_agree(ours, macs, linear):
    rows = {row["name"]: row["macs"] for row in ours["rows"]}
    assert {name: rows.get(name) for name in linear} == dict(linear)
    # transformers' reference code computes a recurrence in padded chunks, or without products.
    if not any(node["op"] == "layer::causal_conv" for node in ours["nodes"]):
        assert ours["totals"]["macs"] == macs


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("family", TASKS)
def test_random_config(graphcost, written, family, seed):
    folder = written(random_config(family, seed))
    model = build(folder)
    inputs = inputs_of(model, TOKENS)
    flags = [folder, "--batch", BATCH, "--by", "module", "--depth", 0, "--top", 0]
    lengths = ["--dim", f"sequence={TOKENS}"] if inputs.keys() - {"pixel_values"} else []
    ours = graphcost.json(*flags, *lengths)

    assert ours["totals"]["parameters"] == sum(p.numel() for p in model.parameters())
    expected = collections.Counter()
    for name, parameter in model.named_parameters():
        expected[name.rpartition(".")[0]] += parameter.numel()
    modules = dict(model.named_modules())
    rows = [row for row in ours["rows"] if not row["name"].startswith("(")]
    assert {row["name"] for row in rows} <= modules.keys()
    if not ours["unused"]["parameters"]:
        found = {row["name"]: row["parameters"] for row in rows if row["parameters"]}
        assert found == {name: count for name, count in expected.items() if name}
    assert_macs_agree(ours, *run(model, **inputs)[1:])

    if hasattr(model, "generate") and "past_mask" in [item["name"] for item in ours["inputs"]]:
        assert_step_agrees(graphcost, flags, model)


def assert_step_agrees(graphcost, flags, model):
    """A step after more tokens than the windows hold."""
    first = model(**inputs_of(model, PAST), use_cache=True)
    step = inputs_of(model, 1)
    lengths = ["--dim", "sequence=1", "--dim", f"past={PAST}"]
    if model.config.is_encoder_decoder:
        step = {"decoder_input_ids": step["decoder_input_ids"]}
        step["encoder_outputs"] = (first.encoder_last_hidden_state,)
        lengths += ["--dim", f"encoder_sequence={PAST}"] * (model.main_input_name == "input_ids")
    _, macs, linear = run(model, **step, cache=first.cache, use_cache=True)
    assert_macs_agree(graphcost.json(*flags, *lengths), macs, linear)


@pytest.mark.parametrize("family", TASKS)
def test_absent_keys_have_transformers_defaults(graphcost, written, family):
    config = getattr(transformers, f"{family}Config")()
    bare = {
        "model_type": config.model_type,
        "architectures": [class_name(family, TASKS[family][0])],
    }
    bare |= {"num_experts_per_tok": 2} if family == "DeepseekV2" else {}  # it has no default
    whole = {**config.to_dict(), **bare}
    ours = graphcost.json(written(bare))
    if "past_mask" in [item["name"] for item in ours["inputs"]]:
        flags = ["--dim", "sequence=2", "--dim", "past=400" if "Whisper" in family else "past=1000"]
        if getattr(config, "sliding_window", None):
            flags[-1] = "past=5000"
    else:
        flags = []
    totals = [graphcost.json(written(keys), *flags)["totals"] for keys in (bare, whole)]
    assert totals[0] == totals[1]


@pytest.mark.parametrize("family", ["Bert", "ViT", "Mixtral", "T5", "Bart", "CLIP"])
def test_a_saved_model_agrees_with_its_config(graphcost, written, family):
    """transformers saves some modules under older names than it runs them by."""
    folder = written(random_config(family, 0))
    model = build(folder)
    model.save_pretrained(folder)
    result = graphcost.json(folder)
    assert result["totals"]["parameters"] == model.num_parameters()
    assert result["totals"]["macs"]
    assert "weight files" not in " ".join(result["notes"])


@pytest.mark.parametrize(
    "name",
    [
        *(f"{family} ForQuestionAnswering" for family in ("Llama", "GPT2", "OPT")),
        *(f"{family} ForMultipleChoice" for family in ("Bert", "Roberta", "DistilBert")),
        *(f"{family} ForMultipleChoice" for family in ("ModernBert", "DebertaV2", "MPNet")),
        "Bert ForNextSentencePrediction",
    ],
)
def test_rarer_heads(graphcost, written, name):
    family, task = name.split()
    folder = written(random_config(family, 0) | {"architectures": [family + task]})
    model = build(folder)
    ids = inputs_of(model, TOKENS)["input_ids"]
    totals = graphcost.json(folder, "--batch", BATCH, "--dim", f"sequence={TOKENS}")["totals"]
    assert totals["parameters"] == model.num_parameters()
    ids = ids[None] if "Choice" in task else ids
    assert totals["macs"] == run(model, input_ids=ids, attention_mask=torch.ones_like(ids))[1]


def test_a_shared_expert_of_no_size(graphcost, written):
    keys = {"shared_expert_intermediate_size": 0, "decoder_sparse_step": 1}
    folder = written(random_config("Qwen2Moe", 0) | keys)
    assert graphcost.json(folder)["totals"]["parameters"] == build(folder).num_parameters()


@pytest.mark.parametrize("family", ["GPT2", "Bert"])
def test_cross_attention_with_no_encoder_has_weights_but_no_work(graphcost, written, family):
    keys = {"is_decoder": True, "add_cross_attention": True}
    folder = written(random_config(family, 0) | keys | {"architectures": [f"{family}LMHeadModel"]})
    model = build(folder)
    totals = graphcost.json(folder, "--batch", BATCH, "--dim", f"sequence={TOKENS}")["totals"]
    assert totals["parameters"] == model.num_parameters()
    assert totals["macs"] == run(model, **inputs_of(model, TOKENS))[1]


@pytest.mark.parametrize(
    "name",
    [
        *("HuggingFaceTB/SmolLM2-135M-Instruct", "openai-community/gpt2", "openai/whisper-tiny"),
        *("google-bert/bert-base-uncased", "google/vit-base-patch16-224"),
    ],
)
def test_published_config(graphcost, name):
    path = transformers.utils.cached_file(name, "config.json")
    with torch.device("meta"):
        model = build(path)
    assert graphcost.json(path)["totals"]["parameters"] == model.num_parameters()
