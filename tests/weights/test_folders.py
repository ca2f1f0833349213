"""Which files of a folder make the model, and when its config gives a graph."""

import json
import os
import textwrap

import pytest
from weight_files import write_safetensors, write_shards

TINY = {"hidden_size": 16, "intermediate_size": 32, "num_attention_heads": 2}
TINY |= {"num_hidden_layers": 2, "vocab_size": 64}
SMALL_IMAGES = {"image_size": 8, "patch_size": 4}
CLASSES = {
    "LlamaForCausalLM": TINY | {"tie_word_embeddings": True},
    "BertForMaskedLM": TINY,
    "GPT2LMHeadModel": {"n_embd": 16, "n_head": 2, "n_layer": 2, "vocab_size": 64},
    "SwinModel": SMALL_IMAGES | {"embed_dim": 8, "depths": [1], "num_heads": [2], "window_size": 2},
    "ResNetModel": {"hidden_sizes": [8], "depths": [1], "embedding_size": 8},
}
NOVEL = {"model_type": "novel", "architectures": ["NovelForCausalLM"], "vocab_size": 10}
TABLES = {"model.embed_tokens.weight": ("F16", [10, 4]), "lm_head.weight": ("F16", [10, 4])}


def built(name, **changes):
    model_class = getattr(pytest.importorskip("transformers"), name)
    return model_class(model_class.config_class(**CLASSES[name] | changes))


def parameters(graphcost, path):
    return graphcost.json("analyze", path)["totals"]["parameters"]


@pytest.mark.parametrize("name", CLASSES)
def test_weights_alone_give_the_parameters_of_transformers(graphcost, tmp_path, name):
    torch = pytest.importorskip("torch")
    model = built(name)
    model.save_pretrained(tmp_path / "saved", max_shard_size="8KB")
    (tmp_path / "saved/config.json").unlink()
    torch.save(model.state_dict(), tmp_path / "pytorch_model.bin")
    assert parameters(graphcost, tmp_path / "saved") == model.num_parameters()
    assert parameters(graphcost, tmp_path) == model.num_parameters()


def test_sharded_bin_files(graphcost, tmp_path):
    torch = pytest.importorskip("torch")
    files = {f"fc{i}.weight": f"pytorch_model-0000{i}-of-00002.bin" for i in (1, 2)}
    for name, file in files.items():
        torch.save({name: torch.zeros(3, 5)}, tmp_path / file)
    (tmp_path / "pytorch_model.bin.index.json").write_text(json.dumps({"weight_map": files}))
    (tmp_path / "training_args.bin").write_text("anything")
    assert parameters(graphcost, tmp_path) == 30


def test_a_snapshot_of_links_in_the_cache(graphcost, tmp_path):
    model = built("LlamaForCausalLM")
    model.save_pretrained(tmp_path / "blobs", max_shard_size="8KB")
    snapshot = tmp_path / "snapshots/0123"
    snapshot.mkdir(parents=True)
    for number, file in enumerate(sorted((tmp_path / "blobs").iterdir())):
        file.rename(file.with_name(str(number)))
        (snapshot / file.name).symlink_to(f"../../blobs/{number}")
    shards = sorted(snapshot.glob("*.safetensors"))
    names = ["", "config.json", "model.safetensors.index.json", shards[-1].name]
    results = [graphcost.json(snapshot / name, "--dim", "sequence=4")["totals"] for name in names]
    assert all(totals == results[0] for totals in results)
    assert results[0]["parameters"] == model.num_parameters()
    assert results[0]["file_bytes"] == sum(shard.stat().st_size for shard in shards)
    products = 2 * (4 * 16 * 16 + 3 * 16 * 32) + 64 * 16
    assert 4 * products <= results[0]["macs"] <= 4 * (products + 2 * 2 * 4 * 16 + 8)


@pytest.mark.parametrize("change", [{"intermediate_size": 33}, {"num_hidden_layers": 3}])
def test_a_config_does_not_speak_for_other_weights_beside_it(graphcost, tmp_path, change):
    model = built("LlamaForCausalLM", **change)
    model.save_pretrained(tmp_path)
    built("LlamaForCausalLM").save_pretrained(tmp_path / "other")
    (tmp_path / "other/config.json").replace(tmp_path / "config.json")
    result = graphcost.json("analyze", tmp_path / "model.safetensors")
    assert result["totals"]["parameters"] == model.num_parameters()
    assert result["totals"]["macs"] is None
    assert "config.json beside them" in result["gaps"][0]["message"]


@pytest.mark.parametrize(("tied", "count"), [(True, 40), (False, 80)])
def test_an_unknown_type_gives_what_the_weights_show(graphcost, tmp_path, tied, count):
    (tmp_path / "config.json").write_text(json.dumps(NOVEL | {"tie_word_embeddings": tied}))
    assert "transformers.NovelForCausalLM(config)" in graphcost.refusal(tmp_path)
    write_safetensors(tmp_path / "model.safetensors", TABLES)
    result = graphcost.json("analyze", tmp_path)
    assert (result["totals"]["parameters"], result["totals"]["macs"]) == (count, None)
    assert "'novel'" in result["gaps"][0]["message"]


def test_the_python_lines_for_an_unknown_type_work(graphcost, tmp_path, capsys):
    package, torch, transformers = map(pytest.importorskip, ("graphcost", "torch", "transformers"))
    folder = tmp_path / 'a "quoted" name'
    config = transformers.FNetConfig(**TINY, architectures=["FNetModel"])
    config.save_pretrained(folder)
    lines = textwrap.dedent(graphcost.refusal(folder).split("in Python:\n")[1])
    exec(lines, {"graphcost": package, "torch": torch, "transformers": transformers})
    assert f"{transformers.FNetModel(config).num_parameters():,}" in capsys.readouterr().out


def test_python_takes_a_folder(tmp_path):
    package = pytest.importorskip("graphcost")
    write_shards(tmp_path, [{name: tensor} for name, tensor in TABLES.items()])
    result = package.analyze(tmp_path)
    assert (result.parameters, result.macs) == (80, None)


def test_a_folder_with_other_names(graphcost, tmp_path):
    assert "Give the model's file" in graphcost.refusal(tmp_path)
    write_safetensors(tmp_path / "adapter_model.safetensors", TABLES)
    assert parameters(graphcost, tmp_path) == 80
    write_safetensors(tmp_path / "ema.safetensors", TABLES)
    assert "ema.safetensors" in graphcost.refusal(tmp_path)


def test_a_damaged_config_stops_the_folder_but_not_the_weights(graphcost, tmp_path):
    weights = write_safetensors(tmp_path / "model.safetensors", TABLES)
    (tmp_path / "config.json").write_text('{\n"model_type": "llama",\n}')
    assert "config.json: the JSON is malformed" in graphcost.refusal(tmp_path)
    assert "(line 3)" in graphcost.json("analyze", weights)["gaps"][0]["message"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"version": "1.0"}', "has a model_type"),
        ('{"weight_map": {}}', "lists no tensor"),
        ('{"weight_map": ["a"]}', "each tensor's file"),
        ('{"weight_map": {"a": "i.json"}}', "not a file of weights"),
        ('{"weight_map": {"a": "pipe"}}', "not a model's file"),
        ('{"weight_map": {"a": "b"', "malformed"),
    ],
)
def test_json_that_is_no_model(graphcost, tmp_path, text, cause):
    os.mkfifo(tmp_path / "pipe")
    (tmp_path / "i.json").write_text(text)
    assert cause in graphcost.refusal(tmp_path / "i.json")


def test_no_report_replaces_a_config_or_an_index(graphcost, tmp_path):
    index = write_shards(tmp_path, [TABLES])
    (tmp_path / "config.json").write_text(json.dumps(NOVEL))
    for victim in (index, tmp_path / "config.json"):
        assert "is not replaced" in graphcost.refusal("analyze", tmp_path, "--out", victim)
