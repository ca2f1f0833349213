"""Frees the batch of a recorded graph, so that the library can resolve it at any other.

A recording has a number wherever the model's code had `x.shape[0]`. Each number that differs
between recordings at two batches is a line in the batch, and a third recording checks that.
"""

from collections.abc import Sequence
from typing import Any

import torch

from .graph import Call, Graph, Number, Value

BATCHES = 2, 3, 7  # 1 broadcasts, and is squeezed away


class Irregular(Exception):
    """The model does something else at another batch."""


class _Merger:
    def __init__(self, graphs: Sequence[Graph]) -> None:
        self.graphs = graphs
        self.calls: list[Call] = []
        self.twins: dict[Value, Sequence[Value]] = {}
        self.lines: dict[tuple[int, int], Number] = {}

    def emit(self, op: Any, *args: Any) -> Number:
        self.calls.append(Call(op, list(args), {}, [Number()], ""))
        result: Number = self.calls[-1].results[0]
        return result

    def line(self, slope: int, offset: int) -> Number:
        if (slope, offset) not in self.lines:
            if offset:
                number = self.emit("_operator.add", self.line(slope, 0), offset)
            elif slope != 1:
                number = self.emit("_operator.mul", self.line(1, 0), slope)
            else:
                batched = next(each for each in self.graphs[0].inputs if "batch" in each.shape)
                number = self.emit(
                    torch.ops.aten.sym_size.int, batched, batched.shape.index("batch")
                )
            self.lines[slope, offset] = number
        return self.lines[slope, offset]

    def number(self, sizes: Sequence[int]) -> Number:
        slope = sizes[1] - sizes[0]
        offset = sizes[0] - slope * BATCHES[0]
        if sizes[2] != slope * BATCHES[2] + offset:
            raise Irregular
        return self.line(slope, offset)

    def pair(self, values: Sequence[Value], free: str) -> None:
        if len({len(value.shape) for value in values}) > 1:
            raise Irregular
        if len({(value.values, value.bytes) for value in values}) > 1:
            raise Irregular
        axes = zip(*(value.shape for value in values), strict=True)
        values[0].shape = tuple(sizes[0] if len(set(sizes)) == 1 else free for sizes in axes)
        self.twins[values[0]] = values

    def merge(self, items: Sequence[Any]) -> Any:
        first = items[0]
        if isinstance(first, float):  # a scale, which changes no shape
            return first
        if len({type(item) for item in items}) > 1:
            raise Irregular
        if isinstance(first, dict):
            self.merge([list(item) for item in items])
            return {key: self.merge([item[key] for item in items]) for key in first}
        if isinstance(first, list | tuple):
            if len(set(map(len, items))) > 1:
                raise Irregular
            return [self.merge(parts) for parts in zip(*items, strict=True)]
        if isinstance(first, Value):
            if first not in self.twins:
                self.pair(items, "")
            elif list(self.twins[first]) != list(items):
                raise Irregular
        elif any(item != first for item in items):
            if type(first) is not int:
                raise Irregular
            return self.number(items)
        return first


def with_free_batch(graphs: Sequence[Graph]) -> Graph:
    """Takes recordings at BATCHES, and changes the first."""
    first, merger = graphs[0], _Merger(graphs)
    outlines = {(len(g.inputs), len(g.calls), tuple(s.shape for s in g.stored)) for g in graphs}
    if len(outlines) > 1:
        raise Irregular
    for inputs in zip(*(graph.inputs for graph in graphs), strict=True):
        merger.pair(inputs, "batch")
    for calls in zip(*(graph.calls for graph in graphs), strict=True):
        op, args, kwargs, results = merger.merge(
            [(call.op, call.args, call.kwargs, call.results) for call in calls]
        )
        merger.calls.append(Call(op, args, kwargs, results, calls[0].modules))
    return Graph(first.inputs, first.stored, merger.calls, first.outputs, first.notes)
