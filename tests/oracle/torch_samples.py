"""Turns the sample inputs of PyTorch's own operator tests (OpInfo) into models."""

import itertools
import random

import torch
from torch.utils._pytree import tree_flatten, tree_leaves, tree_unflatten


class Calls(torch.nn.Module):
    """Calls an operator on each sample. Every other one is given its tensors with their axes in
    another order in memory. A scalar tensor, which may be a size or a position, is a constant."""

    def __init__(self, op, samples):
        super().__init__()
        self.op, self.calls, self.inputs = op, [], []
        chance = random.Random(0)
        for index, sample in enumerate(samples):
            leaves, layout = tree_flatten((sample.input, sample.args, sample.kwargs))
            orders = {}
            for place, leaf in enumerate(leaves):
                if isinstance(leaf, torch.Tensor) and leaf.ndim:
                    order = list(range(leaf.ndim))
                    if index % 2:
                        chance.shuffle(order)
                    dense = leaf.permute(order).clone(memory_format=torch.contiguous_format)
                    orders[place] = [order.index(axis) for axis in range(leaf.ndim)]
                    self.inputs.append(dense)
            self.calls.append((leaves, layout, orders))

    def forward(self, *inputs):
        given, results = iter(inputs), []
        for leaves, layout, orders in self.calls:
            filled = [
                next(given).permute(orders[place]) if place in orders else leaf
                for place, leaf in enumerate(leaves)
            ]
            first, arguments, keywords = tree_unflatten(filled, layout)
            results += tree_leaves(self.op(first, *arguments, **keywords))
        return tuple(result for result in results if isinstance(result, torch.Tensor))


def runs(op, sample):
    tensors = [t for t in tree_leaves((sample.input, sample.args)) if isinstance(t, torch.Tensor)]
    if any(t.layout != torch.strided for t in tensors) or getattr(sample.input, "shape", 0) == (0,):
        return False
    model = Calls(op, [sample, sample])
    try:
        return bool(model(*model.inputs))
    except (RuntimeError, TypeError, ValueError, IndexError):
        return False


def model_of(info, dtypes, count):
    """Up to `count` samples for each of `dtypes` that the operator takes; None if there is none."""
    samples = []
    for dtype in dtypes:
        if info.supports_dtype(dtype, "cpu"):
            offered = list(itertools.islice(info.sample_inputs("cpu", dtype), 10 * count))
            chosen = random.Random(0).sample(offered, min(count, len(offered)))
            samples += [sample for sample in chosen if runs(info.op, sample)]
    return Calls(info.op, samples) if samples else None


def facts(model):
    """What PyTorch makes of each result: its dtype, shape and strides, and whether it is a view of
    an input."""
    storages = {t.untyped_storage()._cdata for t in model.inputs}
    return [
        {
            "dtype": str(t.dtype).removeprefix("torch."),
            "shape": list(t.shape),
            "strides": list(t.stride()),
            "view": t.untyped_storage()._cdata in storages,
        }
        for t in model(*model.inputs)
    ]
