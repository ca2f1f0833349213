"""The Lightning and Hugging Face callbacks, each in a real training loop."""

import pickle
from unittest.mock import Mock

import pytest

torch = pytest.importorskip("torch")


@pytest.mark.parametrize("package", ["lightning.pytorch", "pytorch_lightning"])
@pytest.mark.filterwarnings("ignore")
def test_lightning(package, saved, logged):
    lightning = pytest.importorskip(package)
    from graphcost.profilers.pytorch_lightning import GraphcostCallback, GraphsignalCallback

    assert GraphsignalCallback is GraphcostCallback

    class Model(lightning.LightningModule):
        def __init__(self):
            super().__init__()
            self.layer = torch.nn.Linear(8, 3)

        def training_step(self, batch, index):
            if self.current_epoch == 2:
                raise FloatingPointError
            return self.layer(batch).sum()

        def predict_step(self, batch, index):
            return self.layer(batch).sum()

        validation_step = test_step = predict_step

        def configure_optimizers(self):
            return torch.optim.SGD(self.parameters(), 0.1)

    callback = pickle.loads(pickle.dumps(GraphcostCallback()))
    quiet = dict.fromkeys(["logger", "enable_checkpointing", "enable_progress_bar"], False)
    trainer = lightning.Trainer(
        accelerator="cpu", max_epochs=3, num_sanity_val_steps=0, callbacks=[callback], **quiet
    )
    model, data = Model(), torch.utils.data.DataLoader(torch.ones(12, 8), batch_size=4)
    trainer.test(model, data, verbose=False)
    trainer.predict(model, data)
    with pytest.raises(FloatingPointError):
        trainer.fit(model, data, data)

    spans = saved()["spans"]
    counts = {name: (span["count"], span["errors"]) for name, span in spans.items()}
    assert counts == {"train": (7, 1), "validate": (6, 0), "test": (3, 0), "predict": (3, 0)}
    assert spans["train"]["profiles"][0]["totals"]["macs"] == 2 * 4 * 8 * 3
    assert logged() == []


@pytest.mark.filterwarnings("ignore")
def test_hugging_face(tmp_path, saved, logged):
    transformers = pytest.importorskip("transformers")
    pytest.importorskip("accelerate")
    from graphcost.profilers.huggingface import GraphcostCallback, GraphsignalPTCallback

    assert GraphsignalPTCallback is GraphcostCallback

    class Model(torch.nn.Linear):
        def forward(self, x):
            return {"loss": super().forward(x).sum()}

    arguments = transformers.TrainingArguments(
        tmp_path,
        max_steps=4,
        per_device_train_batch_size=2,
        gradient_accumulation_steps=3,
        save_strategy="no",
        report_to=[],
        use_cpu=True,
        disable_tqdm=True,
    )
    data = [{"x": torch.ones(8)}] * 24
    trainer = transformers.Trainer(
        Model(8, 5), arguments, train_dataset=data, callbacks=[GraphcostCallback()]
    )
    assert trainer.train().global_step == 4
    train = saved()["spans"]["train"]
    assert (train["count"], train["metadata"]["step"], train["metadata"]["batch_size"]) == (4, 3, 2)
    assert train["profiles"][0]["totals"]["uncounted"] == []
    assert train["profiles"][0]["totals"]["macs"] == 3 * 2 * (2 * 8 * 5)
    assert logged() == []


def test_graphsignals_tensorflow_callback_asks_for_that_profiler(monkeypatch):
    pytest.importorskip("transformers")
    from graphcost.profilers.huggingface import GraphsignalTFCallback

    start = Mock()
    monkeypatch.setattr("graphcost._profiling.steps.start_span", start)
    GraphsignalTFCallback().on_step_begin(Mock(), Mock(), None)
    start.assert_called_once_with("train", "tensorflow")
