"""The files that speed.py times: real architectures with random weights, and synthetic graphs."""

from collections.abc import Callable
from pathlib import Path

import onnx
import torch
import torchvision
import transformers
from onnx import TensorProto, helper


class Bert(torch.nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.bert = transformers.BertModel(transformers.BertConfig(attn_implementation="eager"))

    def forward(self, input_ids: torch.Tensor) -> torch.Tensor:
        pooled: torch.Tensor = self.bert(input_ids).pooler_output
        return pooled


def save_in_each_format(model: torch.nn.Module, example: torch.Tensor, stem: Path) -> None:
    model.eval()
    torch.onnx.export(model, (example,), f"{stem}.onnx", dynamo=False, opset_version=17)
    torch.jit.trace(model, (example,)).save(f"{stem}.pt")
    torch.export.save(torch.export.export(model, (example,)), f"{stem}.pt2")


def save_graph(
    path: Path, nodes: list[onnx.NodeProto], width: int, weights: list[TensorProto]
) -> None:
    first, last = (
        helper.make_tensor_value_info(name, TensorProto.FLOAT, [1, width])
        for name in ("t0", nodes[-1].output[0])
    )
    graph = helper.make_graph(nodes, "chain", [first], [last], weights)
    onnx.save(helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)]), path)


def save_chain(path: Path, count: int) -> None:
    """Residual layers of three nodes each, in modules of a hundred layers."""
    nodes = []
    for i in range(count):
        op, inputs = [("MatMul", ["w"]), ("Relu", []), ("Add", [f"t{i - 2}"])][i % 3]
        name = f"/block.{i // 300}/layer.{i // 3 % 100}/{op}"
        nodes.append(helper.make_node(op, [f"t{i}", *inputs], [f"t{i + 1}"], name))
    save_graph(path, nodes, 8, [helper.make_tensor("w", TensorProto.FLOAT, [8, 8], [0.0] * 64)])


def save_heavy(path: Path, with_weights: bool) -> None:
    """Forty 4096 x 4096 matrices, 2.7 GB: more than one protobuf holds, so they are external."""
    nodes, weights, size = [], [], 4096 * 4096 * 4
    for i in range(40):
        nodes.append(helper.make_node("MatMul", [f"t{i}", f"w{i}"], [f"t{i + 1}"]))
        weights.append(TensorProto(name=f"w{i}", data_type=TensorProto.FLOAT, dims=[4096, 4096]))
        weights[-1].data_location = TensorProto.EXTERNAL
        for key, value in ("location", f"{path.name}.data"), ("offset", i * size), ("length", size):
            weights[-1].external_data.add(key=key, value=str(value))
    if with_weights:
        with Path(f"{path}.data").open("wb") as data:
            data.truncate(40 * size)
    save_graph(path, nodes, 4096, weights)


def save_heavy_export(path: Path, device: str) -> None:
    """The same as torch.export, whose archive does hold its weights."""
    with torch.device(device):
        model = torch.nn.Sequential(*(torch.nn.Linear(4096, 4096, bias=False) for _ in range(40)))
        torch.export.save(torch.export.export(model, (torch.zeros(1, 4096),)), path)


def make_files(folder: Path) -> None:
    image, tokens = torch.zeros(1, 3, 224, 224), torch.ones(1, 128, dtype=torch.int64)
    makers: dict[str, Callable[[Path], None]] = {
        "resnet50.pt2": lambda path: save_in_each_format(
            torchvision.models.resnet50(), image, path.with_suffix("")
        ),
        "bert.pt2": lambda path: save_in_each_format(Bert(), tokens, path.with_suffix("")),
        "heavy.onnx": lambda path: save_heavy(path, True),
        "light.onnx": lambda path: save_heavy(path, False),
        "heavy.pt2": lambda path: save_heavy_export(path, "cpu"),
        "light.pt2": lambda path: save_heavy_export(path, "meta"),
    }
    for name, make in makers.items():
        if not (folder / name).exists():
            make(folder / name)
    for count in 10_000, 100_000, 1_000_000:
        if not (folder / f"chain{count}.onnx").exists():
            save_chain(folder / f"chain{count}.onnx", count)
