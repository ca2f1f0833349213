"""Has PyTorch compile and save a module, and keeps what is the same at every run."""

import io
import zipfile
from unittest import mock

import torch
from torch import Tensor, nn

from .zip_file import zip_file

EXAMPLES = "traced_inputs.pkl"


def saved_entries(module: torch.jit.ScriptModule) -> dict[str, bytes]:
    saved = io.BytesIO()
    torch.jit.save(module, saved)
    with zipfile.ZipFile(saved) as archive:
        return {name.partition("/")[2]: archive.read(name) for name in archive.namelist()}


def compiled(source: str, weights: dict[str, Tensor]) -> dict[str, bytes]:
    module = type("Net", (nn.Module,), {"__module__": "__main__"})()
    for name, weight in weights.items():
        module.register_parameter(name, nn.Parameter(weight))
    # In the process's own unit, a class is renamed according to how many came before it.
    with mock.patch("torch.jit._state._python_cu", torch._C.CompilationUnit()):
        scripted = torch.jit.script(module.eval())
        scripted.define(source)
        return saved_entries(scripted)


class FirstInput(nn.Module):
    def forward(self, *inputs: Tensor) -> Tensor:
        return inputs[0]


def script_archive(source: str, weights: dict[str, Tensor], examples: tuple[Tensor, ...]) -> bytes:
    """A module whose `forward` is `source`. Tensors on the meta device are saved without data."""
    entries = {
        name: content
        for name, content in compiled(source, weights).items()
        if not name.endswith((".debug_pkl", "serialization_id"))
    }
    # Only a trace records the shapes of its inputs, and graphcost reads them from this entry.
    traced = torch.jit.trace(FirstInput(), examples, check_trace=False)
    entries[EXAMPLES] = saved_entries(traced)[EXAMPLES]
    return zip_file({f"net/{name}": content for name, content in entries.items()})
