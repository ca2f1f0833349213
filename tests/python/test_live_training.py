"""train=True on live modules. Expected MACs come from arithmetic, or from a real step."""

import runpy
from pathlib import Path

import pytest

import graphcost as package

torch = pytest.importorskip("torch")
nn = torch.nn
from live_support import module_of  # noqa: E402

X, LABELS = torch.ones(4, 8), torch.zeros(4, dtype=torch.long)
FIRST, SECOND = 4 * 8 * 16, 4 * 16 * 2  # the MACs of each layer


def classifier(body=lambda layer, x: layer(x)):
    def forward(self, x, labels=None):
        logits = self.head(body(self.body, x))
        return logits if labels is None else nn.functional.cross_entropy(logits, labels)

    return module_of(forward, body=nn.Linear(8, 16), head=nn.Linear(16, 2))


def macs(*arguments, **options):
    return package.analyze(*arguments, **options).to_dict()["totals"]["macs"]


def test_requires_grad_is_honoured():
    model = classifier()
    assert macs(model, X, train=True) == 2 * FIRST + 3 * SECOND
    model.body.requires_grad_(False)
    assert macs(model, X, train=True) == FIRST + 2 * SECOND
    model.requires_grad_(False)
    with pytest.raises(package.Error, match="nothing to train"):
        macs(model, X, train=True)
    assert macs(model, X, train=True, trainable="body.*") == 2 * FIRST + 2 * SECOND


def test_no_grad_inside_the_model_stops_gradients_and_a_checkpoint_does_not():
    from torch.utils.checkpoint import checkpoint

    def frozen(layer, x):
        with torch.no_grad():
            return layer(x)

    assert macs(classifier(frozen), X, train=True) == FIRST + 2 * SECOND
    for reentrant in True, False:
        model = classifier(lambda layer, x, r=reentrant: checkpoint(layer, x, use_reentrant=r))
        assert macs(model, X.clone().requires_grad_(), train=True) >= 2 * FIRST + 3 * SECOND


def test_the_training_branch_is_recorded_and_the_model_left_as_it_was():
    def forward(self, x):
        x = self.norm(self.body(x))
        return x.sum() + self.auxiliary(x).sum() if self.training else x

    layers = {"body": nn.Linear(8, 16), "norm": nn.BatchNorm1d(16), "auxiliary": nn.Linear(16, 2)}
    model = module_of(forward, **layers).eval()
    assert macs(model, X) == FIRST
    assert macs(model, X, train=True) == 2 * FIRST + 3 * SECOND
    assert macs(model, X, train=True, batch=8) == 2 * (2 * FIRST + 3 * SECOND)
    assert not any(module.training for module in model.modules())
    assert model.norm.num_batches_tracked == 0
    assert not model.norm.running_mean.any()
    assert all(parameter.grad is None for parameter in model.parameters())


def test_training_mode_with_labels_is_a_step():
    model, step = classifier(), 2 * FIRST + 3 * SECOND
    assert macs(model, X, labels=LABELS) == macs(model, X, LABELS) == step
    found = package.predict(model, X, labels=LABELS, on="t4")
    assert any("training step" in note for note in found.notes)
    assert not any("are for inference" in note for note in found.notes)
    assert macs(model, X) == macs(model, X, labels=LABELS, train=False) == FIRST + SECOND
    assert macs(model.eval(), X, labels=LABELS) == FIRST + SECOND


@pytest.mark.parametrize("train", [False, True])
def test_a_function_that_calls_backward_is_refused_by_name(train):
    model = classifier()
    with pytest.raises(package.Error, match=r"backward\(\).*train=True"):
        macs(lambda x: model(x, LABELS).backward(), X, train=train)


@pytest.mark.parametrize("checkpointed", [False, True])
def test_pefts_adapters_match_a_real_step(checkpointed):
    peft, transformers = pytest.importorskip("peft"), pytest.importorskip("transformers")
    second_step = runpy.run_path(Path(__file__).parents[1] / "oracle/torch_steps.py")["second_step"]
    config = transformers.LlamaConfig(
        vocab_size=500,
        hidden_size=64,
        intermediate_size=160,
        num_hidden_layers=3,
        num_attention_heads=4,
        use_cache=False,
    )
    base = transformers.LlamaForCausalLM(config)
    if checkpointed:
        base.gradient_checkpointing_enable({"use_reentrant": False})
    adapters = peft.LoraConfig(r=4, target_modules=["q_proj", "v_proj"], lora_dropout=0.1)
    model, tokens = peft.get_peft_model(base, adapters), torch.randint(500, (4, 64))
    found = package.analyze(model, input_ids=tokens, labels=tokens, train=True).to_dict()
    real = second_step(model, [tokens], lambda: model(input_ids=tokens, labels=tokens).loss)
    assert found["training"]["trainable_parameters"] == real.trainable_parameters == 3 * 2 * 4 * 128
    # With checkpointing, peft also asks for the gradient of the first block's input.
    unneeded = checkpointed * tokens.numel() * (3 * 64 * 64 + 2 * 4 * 64)
    assert found["totals"]["macs"] == pytest.approx(real.macs - unneeded, rel=0.002)
    assert found["training"]["peak_bytes"] == pytest.approx(real.peak_bytes, rel=0.05)
