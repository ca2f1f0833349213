"""What the tests of PyTorch's files share."""

import torch
from torch import nn
from torch_records import faults, input_flags
from torch_reference import save


class Function(nn.Module):
    def __init__(self, function, **members):
        super().__init__()
        self.function = function
        for name, member in members.items():
            setattr(self, name, member)

    def forward(self, *inputs):
        return self.function(self, *inputs)


def rand(*shapes):
    return tuple(torch.rand(shape) for shape in shapes)


def checked(graphcost, folder, model, inputs, form):
    """Saves a model, and gives an answer that has been checked against PyTorch's."""
    reference = save(model, inputs, form, folder / "model")
    answer = graphcost.json("analyze", folder / "model", *input_flags(reference))
    assert not list(faults(folder / "model", answer, reference))
    return answer
