"""The Lightning and Hugging Face callbacks, each in a real training loop."""

import pickle
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

torch = pytest.importorskip("torch")

QUIET = dict.fromkeys(["logger", "enable_checkpointing", "enable_progress_bar"], False)


def values(span, key):
    return [point[2] for point in span["curves"][key]]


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
    trainer = lightning.Trainer(
        accelerator="cpu", max_epochs=3, num_sanity_val_steps=0, callbacks=[callback], **QUIET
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
def test_lightning_counts_each_batch_and_undoes_the_division_of_its_loss(saved):
    lightning = pytest.importorskip("lightning.pytorch")
    from graphcost.profilers.pytorch_lightning import GraphcostCallback

    class Model(lightning.LightningModule):
        def __init__(self):
            super().__init__()
            self.weight = torch.nn.Parameter(torch.zeros(()))

        def training_step(self, batch, index):
            return 0 * self.weight + batch["x"].sum()

        def configure_optimizers(self):
            return torch.optim.SGD(self.parameters(), 0.1)

    data = torch.utils.data.DataLoader([{"x": float(i), "id": "a"} for i in range(10)], 4)
    options = {"max_epochs": 1, "accumulate_grad_batches": 2, "callbacks": [GraphcostCallback()]}
    lightning.Trainer(accelerator="cpu", **options, **QUIET).fit(Model(), data)
    train = saved()["spans"]["train"]
    assert values(train, "samples") == [4, 4, 2]
    assert values(train, "loss") == [0 + 1 + 2 + 3, 4 + 5 + 6 + 7, 8 + 9]


def test_lightning_on_mocks_of_three_accelerators(saved):
    pytest.importorskip("lightning.pytorch")
    from graphcost.profilers.pytorch_lightning import GraphcostCallback

    callback, loss = GraphcostCallback(), Mock(torch.Tensor, is_cpu=False)
    loss.numel.return_value, loss.item.return_value = 1, 0.5
    trainer = Mock(current_epoch=0, log_every_n_steps=5, accumulate_grad_batches=1)
    trainer.distributed_sampler_kwargs = {"num_replicas": 3, "rank": 0}
    for index in range(10):
        trainer.fit_loop.total_batch_idx = index
        callback.on_train_batch_start(trainer, None, [torch.ones(4, 2), torch.ones(4)], index)
        callback.on_train_batch_end(trainer, None, {"loss": loss}, None, index)
    train = saved()["spans"]["train"]
    assert (values(train, "samples"), values(train, "loss")) == ([3 * 4] * 10, [0.5, 0.5])
    assert loss.item.call_count == 2


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize(
    ("options", "samples"),
    [({}, [32, 32, 8 + 3]), ({"dataloader_drop_last": True}, [32, 32, 8])],
    ids=["short", "dropped"],
)
def test_hugging_face_counts_a_steps_samples_and_keeps_the_logged_loss(
    options, samples, tmp_path, saved
):
    transformers = pytest.importorskip("transformers")
    pytest.importorskip("accelerate")
    from graphcost.profilers.huggingface import GraphcostCallback

    class Model(torch.nn.Linear):
        def forward(self, x):
            return {"loss": super().forward(x).mean()}

    arguments = transformers.TrainingArguments(
        tmp_path,
        num_train_epochs=2,
        per_device_train_batch_size=8,
        gradient_accumulation_steps=4,
        logging_steps=2,
        save_strategy="no",
        report_to=[],
        use_cpu=True,
        disable_tqdm=True,
        **options,
    )
    data = [{"x": torch.ones(8)}] * 75
    trainer = transformers.Trainer(
        Model(8, 5), arguments, train_dataset=data, callbacks=[GraphcostCallback()]
    )
    trainer.train()
    train = saved()["spans"]["train"]
    assert values(train, "samples") == 2 * samples
    assert [rate["key"] for rate in train["throughput"]] == ["samples"]
    losses = [entry["loss"] for entry in trainer.state.log_history if "loss" in entry]
    assert len(losses) == 3 and values(train, "loss") == pytest.approx(losses)


@pytest.mark.parametrize(
    ("split", "tensor_parallel", "batches", "samples"),
    [(False, 1, 2, [32, 18]), (False, 2, 4, [16, 16, 16, 2]), (True, 1, 7, [8] * 6 + [2])],
)
def test_hugging_face_on_a_mock_of_four_processes(split, tensor_parallel, batches, samples, saved):
    pytest.importorskip("transformers")
    from graphcost.profilers.huggingface import GraphcostCallback

    class Loader(list):
        dataset = range(50)

    args = SimpleNamespace(
        train_batch_size=8,
        world_size=4,
        auto_find_batch_size=False,
        accelerator_config=SimpleNamespace(split_batches=split),
        gradient_accumulation_steps=1,
        run_name=None,
    )
    callback, model = GraphcostCallback(), SimpleNamespace(_tp_size=tensor_parallel)
    callback.on_train_begin(args, None, None, model=model, train_dataloader=Loader(range(batches)))
    for step in range(batches):
        callback.on_step_begin(args, Mock(global_step=step, epoch=step / batches), None)
        callback.on_step_end(args, Mock(epoch=(step + 1) / batches), None)
    assert values(saved()["spans"]["train"], "samples") == samples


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


def test_graphsignals_profile_step(saved):
    from graphcost.profilers.pytorch import profile_step

    with profile_step(), profile_step("training", effective_batch_size=128):
        pass
    spans = saved()["spans"]
    assert (spans["step"]["count"], spans["training"]["metadata"]) == (1, {"samples": 128})
