"""Writes one call of an operator as a torch.export archive."""

import json
import math
from typing import Any

from .._capture import schema
from .trace import Call, Tensor

RESULT = "y0"  # the name of the call's node
_ATTENTION_FACTORS = 3


class _Graph:
    def __init__(self) -> None:
        self.types: dict[str, Any] = {}
        self.specs: dict[str, schema.Json] = {}
        self.weights: schema.Json = {}
        self.nodes: list[schema.Json] = []

    def _declare(self, tensor: Tensor, spec: schema.Json) -> str:
        name = f"x{len(self.types)}"
        sizes = [{"as_int": size} for size in tensor.shape]
        self.types[name] = {"dtype": schema.DTYPES.get(tensor.dtype, 0), "sizes": sizes}
        self.specs[name] = spec
        return name

    def argument(self, value: object) -> schema.Json:
        if isinstance(value, Tensor):
            return schema.tensor(self._declare(value, {"user_input": {}}))
        if isinstance(value, tuple):
            return {"as_list": [self.argument(item) for item in value]}
        return schema.constant(value)

    def parameter(self, tensor: Tensor) -> schema.Json:
        key = f"p{len(self.weights)}"
        name = self._declare(tensor, {"parameter": {"parameter_name": key}})
        strides = [{"as_int": math.prod(tensor.shape[i + 1 :])} for i in range(len(tensor.shape))]
        layout = {"strides": strides, "storage_offset": {"as_int": 0}}
        meta = self.types[name] | layout | {"requires_grad": True}
        self.weights[key] = {"path_name": key, "tensor_meta": meta}
        return schema.tensor(name)

    def activation(self, tensor: Tensor) -> schema.Json:
        """One that needs a gradient, since a parameter has been added to it."""
        result = schema.tensor(f"a{len(self.nodes)}")
        self.add("aten::add", [self.argument(tensor), self.parameter(tensor)], {}, [result])
        return result

    def add(
        self, name: str, args: list[schema.Json], keywords: schema.Json, outputs: list[schema.Json]
    ) -> None:
        target = f"torch.ops.{name.replace('::', '.')}.default"
        inputs = schema.node_inputs(args, keywords)
        self.nodes.append({"target": target, "inputs": inputs, "outputs": outputs})


def archive_of_call(call: Call) -> bytes:
    """Of the arguments whose gradients are wanted, all but the first are weights."""
    graph, args = _Graph(), []
    activations = _ATTENTION_FACTORS if call.operator.endswith("attention") else 1
    for index, value in enumerate(call.arguments):
        if index in call.gradients and isinstance(value, Tensor):
            args.append(graph.activation(value) if index < activations else graph.parameter(value))
        else:
            args.append(graph.argument(value))
    outputs = [schema.tensor(f"y{index}") for index in range(call.results)]
    graph.add(call.operator, args, {key: graph.argument(v) for key, v in call.keywords}, outputs)
    inputs, specs = list(map(schema.tensor, graph.specs)), list(graph.specs.values())
    returned = outputs[:1] if call.gradients else outputs
    module = schema.graph_module(inputs, specs, graph.nodes, returned, graph.types)
    config = {"data/weights/model_weights_config.json": json.dumps({"config": graph.weights})}
    return schema.zipped({"graph_module": module}, config if graph.weights else {})
