"""Makes the samples in this folder. Needs torch, torchvision, transformers, onnx and onnxscript.

Each has a published architecture and random weights, which are then left out.
"""

import tempfile
import zipfile
from pathlib import Path

import onnx
import torch
import torchvision
import transformers
from torch import Tensor, nn

FOLDER = Path(__file__).parent
KEPT_METADATA = ("pkg.torch.onnx.name_scopes", "pkg.torch.onnx.class_hierarchy")
FREE = torch.export.Dim.DYNAMIC


def save_without_weights(model: onnx.ModelProto, name: str) -> None:
    """Weights stay declared, as external data that is not there. Stack traces go."""
    del model.graph.value_info[:]
    del model.graph.metadata_props[:]
    for value in (*model.graph.input, *model.graph.output, *model.graph.initializer):
        del value.metadata_props[:]
    for node in model.graph.node:
        kept = {entry.key: entry.value for entry in node.metadata_props}
        onnx.helper.set_metadata_props(node, {k: kept[k] for k in KEPT_METADATA if k in kept})
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, name)
        onnx.save(model, path, save_as_external_data=True, location=f"{name}.data")
        (FOLDER / name).write_bytes(path.read_bytes())


def export_onnx(
    model: nn.Module,
    name: str,
    inputs: dict[str, tuple[Tensor, dict[int, str]]],
    outputs: list[str],
) -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = str(Path(folder, name))
        torch.onnx.export(
            model.eval(),
            tuple(example for example, _ in inputs.values()),
            path,
            input_names=list(inputs),
            output_names=outputs,
            dynamic_axes={key: axes for key, (_, axes) in inputs.items()},
            dynamo=False,
            opset_version=17,
        )
        save_without_weights(onnx.load(path), name)


def cnn() -> None:
    """ResNet-50 (He et al., 2015), not optimized, so that it keeps its batch norms."""
    program = torch.onnx.export(
        torchvision.models.resnet50().eval(),
        (torch.zeros(2, 3, 224, 224),),
        input_names=["image"],
        output_names=["logits"],
        dynamic_shapes=({0: "batch"},),
        optimize=False,
    )
    assert program is not None
    save_without_weights(program.model_proto, "resnet50.onnx")


class Encoder(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.bert = transformers.BertModel(transformers.BertConfig(attn_implementation="eager"))

    def forward(self, input_ids: Tensor, attention_mask: Tensor) -> tuple[Tensor, Tensor]:
        out = self.bert(input_ids=input_ids, attention_mask=attention_mask)
        return out.last_hidden_state, out.pooler_output


def encoder() -> None:
    """BERT-base (Devlin et al., 2018)."""
    model = Encoder()
    randomize(model)
    tokens = torch.ones(2, 16, dtype=torch.int64), {0: "batch", 1: "sequence"}
    inputs = {"input_ids": tokens, "attention_mask": (tokens[0].clone(), tokens[1])}
    export_onnx(model, "bert_base.onnx", inputs, ["hidden", "pooled"])


class Decoder(nn.Module):
    def __init__(self, config: transformers.GPT2Config) -> None:
        super().__init__()
        self.gpt2 = transformers.GPT2LMHeadModel(config)

    def forward(self, input_ids: Tensor, attention_mask: Tensor, *past: Tensor) -> list[Tensor]:
        cache = transformers.DynamicCache()
        for layer in range(len(past) // 2):
            cache.update(past[2 * layer], past[2 * layer + 1], layer)
        out = self.gpt2(input_ids, attention_mask=attention_mask, past_key_values=cache)
        return [out.logits, *(t for layer in cache.layers for t in (layer.keys, layer.values))]


def decoder() -> None:
    """DistilGPT2 (Sanh et al., 2019), with its key-value cache as inputs and outputs."""
    config = transformers.GPT2Config(n_layer=6, attn_implementation="eager")
    model = Decoder(config)
    randomize(model)
    parts = [f"{layer}.{kind}" for layer in range(config.n_layer) for kind in ("key", "value")]
    inputs = {
        "input_ids": (torch.ones(2, 3, dtype=torch.int64), {0: "batch", 1: "sequence"}),
        "attention_mask": (torch.ones(2, 8, dtype=torch.int64), {0: "batch", 1: "total"}),
        **{f"past.{part}": (torch.zeros(2, 12, 5, 64), {0: "batch", 2: "past"}) for part in parts},
    }
    export_onnx(model, "distilgpt2.onnx", inputs, ["logits", *(f"present.{p}" for p in parts)])


def randomize(model: nn.Module) -> None:
    """The exporter would merge the norms and biases that start out equal."""
    for parameter in model.parameters():
        nn.init.normal_(parameter, std=0.02)


def exported_program() -> None:
    """MobileNetV2 (Sandler et al., 2018), by torch.export on the meta device."""
    with torch.device("meta"):
        model, image = torchvision.models.mobilenet_v2().eval(), torch.zeros(2, 3, 224, 224)
    program = torch.export.export(model, (image,), dynamic_shapes=({0: FREE},))
    for node in program.graph.nodes:
        node.meta.pop("stack_trace", None)
    with tempfile.TemporaryDirectory() as folder:
        stored = Path(folder, "mobilenet_v2.pt2")
        torch.export.save(program, stored)
        with zipfile.ZipFile(stored) as old, zipfile.ZipFile(FOLDER / stored.name, "w") as new:
            for name in old.namelist():
                new.writestr(zipfile.ZipInfo(name), old.read(name), zipfile.ZIP_DEFLATED)


if __name__ == "__main__":
    torch.manual_seed(0)
    cnn()
    encoder()
    decoder()
    exported_program()
