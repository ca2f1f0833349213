"""Small PyTorch models in the form that bundle.h describes."""

import io
import re
import warnings
import zipfile

import torch
from torch import nn


class Mixed(nn.Module):
    def __init__(self):
        super().__init__()
        self.conv, self.norm, self.linear = nn.Conv2d(3, 4, 1), nn.BatchNorm2d(4), nn.Linear(4, 4)

    def forward(self, x):
        y = self.linear(self.norm(self.conv(x)).relu_().permute(0, 2, 3, 1))
        a, b = nn.functional.scaled_dot_product_attention(y, y, y).chunk(2, -1)
        return torch.cat([a, b[:, torch.arange(4)]], 1).reshape(x.size(0), -1).softmax(1)


class Recurrent(nn.Module):
    def __init__(self):
        super().__init__()
        self.lstm = nn.LSTM(16, 2)

    def forward(self, x):
        return self.lstm(x.flatten(2))[0]


class Steered(nn.Module):
    def forward(self, x):
        if not torch.jit.is_scripting():
            with torch.no_grad():
                x = torch.cond(x.sum() > 0, torch.sin, torch.cos, (x,))
            return x[x > 0]
        parts, named = [x], {"first": x}
        for i in range(x.size(1)):
            if x.sum() > i:
                parts.append(x[:, : i + 1])
        while x.size(0) < 8:
            x = torch.cat([x, x])
        return torch.cat(parts, 1).sum() + x.sum() + named["first"]


def bundle(archive):
    """Leaves out what no reader looks at, so that changes fall on the rest."""
    parts = []
    with zipfile.ZipFile(archive) as entries:
        for path in entries.namelist():
            name = path.split("/", 1)[1]
            data = entries.read(path)
            data = re.sub(rb'"(stack_trace|from_node|torch_fn)": "(\\.|[^"\\])*"', b'"": 0', data)
            if not re.search("debug_pkl|sample_inputs|serialization_id", name):
                parts += [b"\n@@", name.encode(), b"\n", data]
    return b"".join(parts)


def quantized(model, example):
    if isinstance(model, Recurrent):
        return torch.ao.quantization.quantize_dynamic(model)
    model = torch.ao.quantization.QuantWrapper(nn.Sequential(model.conv, model.linear))
    model.qconfig = torch.ao.quantization.default_qconfig
    model = torch.ao.quantization.prepare(model)
    model(example)
    return torch.ao.quantization.convert(model)


def saved(model, form):
    file, example = io.BytesIO(), torch.rand(2, 3, 4, 4)
    if form in ("exported", "dynamic", "decomposed"):
        free = [{0: torch.export.Dim.AUTO}] if form == "dynamic" else None
        program = torch.export.export(model, (example,), dynamic_shapes=free)
        torch.export.save(program.run_decompositions() if form == "decomposed" else program, file)
    elif form == "scripted" or isinstance(model, Steered):
        torch.jit.save(torch.jit.script(model), file)
    else:
        model = quantized(model, example) if form == "quantized" else model
        traced = torch.jit.trace(model, example, check_trace=False)
        torch.jit.save(torch.jit.freeze(traced) if form == "frozen" else traced, file)
    return file


def bundles(*forms):
    warnings.simplefilter("ignore")
    return [bundle(saved(m().eval(), form)) for m in (Mixed, Recurrent, Steered) for form in forms]
