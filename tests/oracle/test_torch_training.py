"""`analyze --train` against the steps that PyTorch takes on a CPU."""

import copy
import functools

import pytest

torch = pytest.importorskip("torch")
transformers = pytest.importorskip("transformers")

from torch import nn  # noqa: E402
from torch_steps import second_step  # noqa: E402

SIZES = {
    "hidden_size": 64,
    "intermediate_size": 192,
    "num_hidden_layers": 3,
    "num_attention_heads": 4,
    "vocab_size": 600,
    "max_position_embeddings": 128,
}
BATCH, LENGTH, RANK = 4, 48, 4
IDS = torch.arange(BATCH * LENGTH).reshape(BATCH, LENGTH)


class Adapted(nn.Module):
    """A linear layer with a LoRA adapter, computed as peft's is."""

    def __init__(self, base):
        super().__init__()
        self.base = base
        self.down = nn.Linear(base.in_features, RANK, bias=False)
        self.up = nn.Linear(RANK, base.out_features, bias=False)

    def forward(self, x):
        result = self.base(x)
        return (result + self.up(self.down(x.to(self.down.weight.dtype))) * 2).to(result.dtype)


def adapt(model):
    model.requires_grad_(False)
    head = model.get_output_embeddings()
    for module in list(model.modules()):
        for name, child in list(module.named_children()):
            if isinstance(child, nn.Linear) and child is not head:
                setattr(module, name, Adapted(child))


class Logits(nn.Module):
    def __init__(self, model):
        super().__init__()
        self.model = model

    def forward(self, ids):
        return self.model(ids).logits


def exported(model, inputs, path):
    torch.export.save(torch.export.export(model.eval(), inputs), path)
    return path


def agree(answer, step, tolerance=0.05):
    assert answer["totals"]["macs"] == step.macs
    assert answer["training"]["trainable_parameters"] == step.trainable_parameters
    assert answer["training"]["peak_bytes"] == pytest.approx(step.peak_bytes, rel=tolerance)


@pytest.fixture(scope="module", params=["bert", "llama"])
def language_model(request, tmp_path_factory):
    """A model, and the flags that name its export and its config."""
    folder = tmp_path_factory.mktemp(request.param)
    if request.param == "bert":
        # An export in evaluation mode loses the dropout inside attention.
        config = transformers.BertConfig(**SIZES, attention_probs_dropout_prob=0)
        model = transformers.BertForMaskedLM(config)
    else:
        config = transformers.LlamaConfig(**SIZES, num_key_value_heads=2, use_cache=False)
        model = transformers.LlamaForCausalLM(config)
    config.architectures = [type(model).__name__]
    config.dtype = "float32"
    config.save_pretrained(folder)
    export = exported(Logits(model), (IDS,), tmp_path_factory.mktemp("export") / "model.pt2")
    return (
        model,
        [export],
        [folder / "config.json", "--batch", BATCH, "--dim", f"sequence={LENGTH}"],
    )


@pytest.mark.parametrize("recompute", [False, True], ids=["saved", "checkpointed"])
@pytest.mark.parametrize("lora", [False, True], ids=["whole", "lora"])
def test_language_models(graphcost, language_model, lora, recompute):
    model, *files = language_model
    model = copy.deepcopy(model)
    if lora:
        adapt(model)
    if recompute:
        model.gradient_checkpointing_enable({"use_reentrant": False})
        model.disable_input_require_grads()  # which only the reentrant form needs
    step = second_step(model, [IDS], lambda: model(IDS, labels=IDS).loss)
    flags = ["--train", *["--lora", RANK] * lora, *["--recompute"] * recompute]
    for file in files:
        answer = graphcost.json("analyze", *file, *flags)
        assert answer["training"]["loss"] == "cross-entropy"
        agree(answer, step)


def test_mixed_precision(graphcost, language_model):
    model, export, _ = language_model

    def loss():
        with torch.autocast("cpu", torch.bfloat16):
            return model(IDS, labels=IDS).loss

    flags = ["--train", "--precision", "amp-bf16", "--device", "cpu"]
    agree(graphcost.json("analyze", *export, *flags), second_step(model, [IDS], loss))


class Block(nn.Module):
    def __init__(self):
        super().__init__()
        self.depthwise = nn.Conv2d(16, 16, 3, padding=1, groups=16, bias=False)
        self.norm = nn.BatchNorm2d(16)
        self.activation = nn.SiLU(inplace=True)
        self.gate = nn.Conv2d(16, 16, 1)
        self.dropout = nn.Dropout(0.1)

    def forward(self, x):
        y = self.activation(self.norm(self.depthwise(x)))
        y = self.dropout(y * self.gate(y.mean((2, 3), keepdim=True)).sigmoid())
        y += x
        return y


IMAGES = torch.ones(8, 3, 32, 32)


@pytest.fixture(scope="module")
def cnn(tmp_path_factory):
    model = nn.Sequential(
        nn.Conv2d(3, 16, 3, padding=1),
        nn.ReLU(inplace=True),
        nn.MaxPool2d(2),
        Block(),
        Block(),
        nn.ConvTranspose2d(16, 8, 2, stride=2),
        nn.Flatten(),
        nn.Linear(8 * 32 * 32, 40),
    )
    folder = tmp_path_factory.mktemp("cnn")
    torch.jit.trace(model.eval(), IMAGES).save(folder / "model.pt")
    return model, exported(model, (IMAGES,), folder / "model.pt2"), folder / "model.pt"


@pytest.mark.parametrize(
    ("name", "optimizer"),
    [
        ("adamw", torch.optim.AdamW),
        ("adam-fused", functools.partial(torch.optim.Adam, fused=True)),
        ("sgd", torch.optim.SGD),
        ("momentum", functools.partial(torch.optim.SGD, momentum=0.9)),
        ("rmsprop", torch.optim.RMSprop),
        ("adagrad", torch.optim.Adagrad),
        ("adafactor", torch.optim.Adafactor),
    ],
)
def test_optimizers(graphcost, cnn, name, optimizer):
    model, *files = cnn
    step = second_step(model, [IMAGES], lambda: model(IMAGES).sum(), optimizer)
    for file in files:
        flags = ["--train", "--optimizer", name, "--shape", "8x3x32x32"]
        agree(graphcost.json("analyze", file, *flags), step)


def test_frozen_layers_and_accumulation(graphcost, cnn):
    model = copy.deepcopy(cnn[0]).requires_grad_(False)
    model[4].gate.requires_grad_(True)
    model[7].requires_grad_(True)
    step = second_step(model, [IMAGES], lambda: model(IMAGES).sum(), torch.optim.SGD, passes=3)
    flags = ["--train", "--optimizer", "sgd", "--trainable", "4.gate.*,7.*", "--accumulate", 3]
    agree(graphcost.json("analyze", cnn[1], *flags), step)


@pytest.mark.parametrize("activation", [nn.GELU, nn.SiLU, nn.Hardswish])
def test_activations_that_onnx_spells_out(graphcost, tmp_path, activation):
    pytest.importorskip("onnx")
    layers = [
        (nn.Linear(32, 32), activation(), nn.LayerNorm(32), nn.ZeroPad1d(0)) for _ in range(4)
    ]
    model, x = nn.Sequential(*(each for layer in layers for each in layer)), torch.ones(512, 32)
    for parameter in model.parameters():  # or the exporter would keep equal ones once
        nn.init.normal_(parameter)
    torch.onnx.export(model, (x,), tmp_path / "model.onnx", dynamo=False, opset_version=17)
    step = second_step(model, [x], lambda: model(x).sum())
    agree(graphcost.json("analyze", tmp_path / "model.onnx", "--train"), step)
    agree(graphcost.json("analyze", exported(model, (x,), tmp_path / "model.pt2"), "--train"), step)


class Overwriting(nn.Module):
    """The gradient reaches `first` only through a write into part of a tensor."""

    def __init__(self):
        super().__init__()
        self.first, self.second = nn.Linear(32, 16), nn.Linear(32, 8)
        self.frozen = nn.Linear(8, 8)

    def forward(self, x):
        whole = x.clone()
        whole[:, :16] = self.first(x)
        y = self.second(whole)
        return y + self.frozen(y).detach()


def test_writes_into_views_and_detach(graphcost, tmp_path):
    model, x = Overwriting(), torch.ones(64, 32)
    answer = graphcost.json("analyze", exported(model, (x,), tmp_path / "model.pt2"), "--train")
    assert answer["totals"]["macs"] == second_step(model, [x], lambda: model(x).sum()).macs
    assert any("'frozen.weight'" in note for note in answer["notes"])
