"""What is timed, and in which order. This imports no framework."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Literal


@dataclass(frozen=True)
class Model:
    """An architecture of timm's by its name, or of transformers' by its type and settings."""

    name: str
    kind: Literal["image", "encoder", "decoder"]
    model_type: str = ""
    settings: dict[str, Any] = field(default_factory=dict, hash=False)


@dataclass(frozen=True)
class Case:
    """One row of a table, or one check. A part that is resumed goes on at its next case."""

    task: str  # a function of tasks.py or commands.py
    model: Model | None = None
    mode: str = "eager"  # or cuda-graph or compiled; for a command, what it varies
    precision: str = "fp16"
    batch: int = 1
    length: int = 0  # the tokens that are read
    past: int = 0  # and those in the KV cache

    @property
    def inputs(self) -> str:
        """Names the model and its inputs, and so its graph's file."""
        sizes = {"b": self.batch, "s": self.length, "p": self.past}
        words = [f"{letter}{size}" for letter, size in sizes.items() if size]
        return "-".join([self.model.name, *words]) if self.model else ""

    @property
    def name(self) -> str:
        words = [self.task, self.inputs, self.mode, self.precision if self.model else ""]
        return " ".join(filter(None, words))


def llama(name: str, width: int, inner: int, layers: int, heads: int, **more: Any) -> Model:
    sizes = {"hidden_size": width, "intermediate_size": inner, "num_hidden_layers": layers}
    heading = {"num_attention_heads": heads, "num_key_value_heads": 8, "vocab_size": 128256}
    return Model(name, "decoder", "llama", {**sizes, **heading, **more})


def bert(name: str, width: int, layers: int, heads: int, **more: Any) -> Model:
    sizes = {"hidden_size": width, "intermediate_size": 4 * width, "num_hidden_layers": layers}
    return Model(name, "encoder", "bert", {**sizes, "num_attention_heads": heads, **more})


RESNET, MOBILENET, VIT, CONVNEXT, *OTHER_IMAGES = (
    Model(name, "image")
    for name in (
        *("resnet50", "mobilenetv2_100", "vit_base_patch16_224", "convnext_tiny"),
        *("efficientnet_b0", "swin_tiny_patch4_window7_224", "vgg16", "regnety_032"),
    )
)
BERT, BERT_LARGE = bert("bert_base", 768, 12, 12), bert("bert_large", 1024, 24, 16)
GPT2 = Model("gpt2", "decoder", "gpt2", {"n_positions": 4096})
LLAMA_1B = llama("llama_1b", 2048, 8192, 16, 32, tie_word_embeddings=True)
LLAMA_8B = llama("llama_8b", 4096, 14336, 32, 32)


def tokens_of(model: Model) -> int:
    return {"image": 0, "encoder": 128, "decoder": 512}[model.kind]


def sweep(
    task: str, models: list[Model], batches: list[int], *settings: tuple[str, str]
) -> Iterator[Case]:
    """Each model at each batch, in each mode and precision."""
    for model in models:
        for mode, precision in settings:
            for batch in batches:
                yield Case(task, model, mode, precision, batch, tokens_of(model))


def decoding(model: Model) -> Iterator[Case]:
    for length in 128, 512, 2048:
        yield Case("infer", model, "eager", "bf16", 1, length)
    for mode in "eager", "cuda-graph":
        for batch, past in (1, 128), (1, 2048), (8, 512), (32, 512):
            yield Case("infer", model, mode, "bf16", batch, 1, past)


def parts_for_a_gpu() -> dict[str, list[Case]]:
    """In the order of their worth."""
    chief = [RESNET, BERT, MOBILENET, VIT, CONVNEXT]
    half, single = ("eager", "fp16"), ("eager", "fp32")
    return {
        "tests": [
            Case("kernel_tests", mode=""),
            Case("python_tests", mode=""),
        ],
        "eager": [
            case
            for model in [*chief, BERT_LARGE, *OTHER_IMAGES]
            for case in sweep("infer", [model], [1, 4, 16, 128], half, single)
        ],
        "replay": [
            *sweep("replay", chief, [1, 32], half),
            *sweep("replay", [RESNET, BERT], [32], single),
        ],
        "decoding": [case for model in (LLAMA_1B, GPT2, LLAMA_8B) for case in decoding(model)],
        "training": [
            *sweep("train", [RESNET, BERT, VIT], [8, 64], single, ("eager", "amp-bf16")),
            *sweep("train", [GPT2, LLAMA_1B], [1, 8], ("eager", "amp-bf16")),
        ],
        "overhead": list(sweep("overhead", [RESNET, BERT], [2, 64], ("eager", "amp-bf16"))),
        "compiled": [
            *sweep("infer", [RESNET, BERT], [1, 8, 128], ("compiled", "fp16")),
            *sweep("infer", [MOBILENET, VIT], [1, 128], ("compiled", "fp16")),
        ],
        "suite": [Case("suite", mode="torch-eager")],
    }


def small_parts() -> dict[str, list[Case]]:
    """Every task once, on models that a CPU runs in milliseconds."""
    image = Model("test_resnet", "image")
    encoder = bert("small_bert", 32, 1, 2, vocab_size=99)
    decoder = llama("small_llama", 64, 96, 1, 8, num_key_value_heads=2, vocab_size=99)
    return {
        "tests": [Case("kernel_tests", mode=""), Case("python_tests", mode="")],
        "eager": [
            Case("infer", image, "eager", "fp32", 1),
            Case("infer", image, "eager", "fp32", 2),
            Case("infer", encoder, "eager", "fp32", 2, 8),
        ],
        "replay": [Case("replay", encoder, "eager", "fp32", 2, 8)],
        "decoding": [
            Case("infer", decoder, "eager", "fp32", 1, 8),
            Case("infer", decoder, "eager", "fp32", 2, 1, 8),
        ],
        "training": [
            Case("train", image, "eager", "fp32", 2),
            Case("train", decoder, "eager", "fp32", 2, 8),
        ],
        "compiled": [Case("infer", encoder, "compiled", "fp32", 2, 8)],
        # Autocast is rehearsed here, since a CPU without BF16 gets no prediction for it.
        "overhead": [Case("overhead", encoder, "eager", "amp-bf16", 2, 8)],
        "suite": [Case("suite", mode="torch-eager")],
    }
