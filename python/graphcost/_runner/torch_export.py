"""Turns the graph of a .pt2 file into a module. The format is torch/_export/serde/schema.py.

torch.fx writes the module's Python. None of the file's text goes in as code: values and weights
get new names, operators come from a list, and strings are quoted.
"""

import operator
from collections.abc import Callable
from typing import Any, BinaryIO

import torch
from torch import fx, nn

from .engine import BAD_MODEL, Job, Json, Refusal
from .torch_archive import Archive, dtype_of, require_dense
from .torch_operators import find_operator, is_sized_by_data
from .torch_step import switch_to_training
from .torch_tensors import Placement, Program, Supplier

_STORED_KINDS = "parameter", "buffer", "tensor_constant"
_LAYOUTS = "", "sparse_coo", "sparse_csr", "sparse_csc", "sparse_bsr", "sparse_bsc", "_mkldnn"
_FORMATS = "", "contiguous_format", "channels_last", "channels_last_3d", "preserve_format"
_KEYWORD = 2
_HIGHER_ORDER = "torch.ops.higher_order."
# They only say how their body is to be differentiated or compiled, so it is run in their place.
_WRAPPERS = {
    *("wrap", "wrap_with_set_grad_enabled", "wrap_activation_checkpoint"),
    *("tag_activation_checkpoint", "hints_wrapper", "invoke_subgraph", "strict_mode"),
}
# Export adds it. It would fail on another device or at another precision.
_METADATA_CHECK = "torch.ops.aten._assert_tensor_metadata.default"


def _unwrapped(argument: Any, tag: str = "") -> tuple[str, Any]:
    """Takes off the unions around a value: {"as_sym_int": {"as_int": 1}} is ("as_int", 1)."""
    while isinstance(argument, dict) and len(argument) == 1 and tag != "as_string_to_argument":
        if not (inner := next(iter(argument))).startswith("as_"):
            break
        tag, argument = inner, argument[inner]
    return tag, argument


def _name_in(tag: str, value: Any) -> str | None:
    if tag == "as_name":
        return str(value)
    is_named = isinstance(value, dict) and tag not in ("as_graph", "as_string_to_argument")
    return value.get("name") if is_named else None


def _at_size(tensor: torch.Tensor, shape: tuple[int, ...]) -> torch.Tensor:
    """Zeros are valid as indices too."""
    return tensor if tensor.shape == shape else tensor.new_zeros(shape)


class _Builder:
    """Adds the nodes of one of the file's graphs to `graph`, whose attributes are in `root`."""

    def __init__(self, graph: fx.Graph, root: nn.Module, placement: Placement) -> None:
        self.graph, self.root, self._placement = graph, root, placement
        self._values: dict[str, Any] = {}
        self.recorded_types: Json = {}  # of a recording's tensors, by name

    def attribute(self, value: torch.Tensor | nn.Module, *, is_trained: bool = False) -> fx.Node:
        name = f"held_{len(self.graph.nodes)}"
        if isinstance(value, torch.Tensor):
            self.root.register_parameter(name, nn.Parameter(value, requires_grad=is_trained))
        else:
            self.root.add_module(name, value)
        return self.graph.get_attr(name)

    def _submodule(self, described: Json) -> fx.GraphModule:
        inner = _Builder(fx.Graph(), nn.Module(), self._placement)
        inputs = [inner.graph.placeholder(f"input_{i}") for i in range(len(described["inputs"]))]
        outputs = inner.add_graph(described, inputs)
        is_single = described.get("is_single_tensor_return")
        return inner.finish(outputs[0] if is_single else outputs)

    def _constant(self, tag: str, value: Any) -> Any:
        match tag:
            case "as_scalar_type":
                return self._placement.dtype(dtype_of(value))
            case "as_device":
                return self._placement.device
            case "as_layout":
                return getattr(torch, _LAYOUTS[value]) if value < len(_LAYOUTS) else torch.strided
            case "as_memory_format":
                return getattr(torch, _FORMATS[value])
            case "as_complex":
                return complex(float(value["real"]), float(value["imag"]))
            case "as_float" | "as_floats":  # infinity is a string
                return float(value)
            case "as_operator":
                return find_operator(value)
            case "as_graph":
                return self.attribute(self._submodule(value["graph"]))
        if not isinstance(value, int | str):
            raise Refusal(f"an argument is of the unknown kind '{tag}'")
        return value

    def value(self, argument: Any, tag: str = "") -> Any:
        tag, value = _unwrapped(argument, tag)
        if tag == "as_none":
            return None
        if tag == "as_custom_obj":
            raise Refusal("the model holds a C++ object, and loading one can run code")
        if (name := _name_in(tag, value)) is not None:
            return self._values[name]
        if tag == "as_string_to_argument":
            return {key: self.value(item) for key, item in value.items()}
        if isinstance(value, list):
            return [self.value(item, tag) for item in value]
        return self._constant(tag, value)

    def _item(self, whole: Any, index: int) -> Any:
        if isinstance(whole, fx.Node):
            return self.graph.call_function(operator.getitem, (whole, index))
        return whole[index]

    def _define(self, result: Any, get: Callable[[], Any]) -> None:
        tag, value = _unwrapped(result)
        if (name := _name_in(tag, value)) is not None:
            self._values[name] = get()
        elif isinstance(value, list) and tag != "as_none":
            self._spread(value, get())

    def _spread(self, results: list[Any], whole: Any) -> None:
        for index, result in enumerate(results):
            self._define(result, lambda index=index: self._item(whole, index))  # type: ignore[misc]

    def _inline(self, node: Json) -> None:
        given = [each for each in node["inputs"] if each.get("kind") != _KEYWORD]
        at = next(i for i, each in enumerate(given) if "as_graph" in each["arg"])
        passed: list[Any] = []
        for each in given[at + 1 :]:
            value = self.value(each["arg"])
            passed += value if isinstance(value, list) else [value] * (not isinstance(value, str))
        inner = _Builder(self.graph, self.root, self._placement)
        results = inner.add_graph(given[at]["arg"]["as_graph"]["graph"], passed)
        self._spread(node["outputs"], results)

    def _arguments(self, node: Json, op: Any) -> tuple[list[Any], Json]:
        """Before PyTorch 2.7, a file does not say how an argument was passed."""
        declared = op._schema.arguments if isinstance(op, torch._ops.OpOverload) else []
        args: list[Any] = []
        kwargs: Json = {}
        for each in node["inputs"]:
            name, value = each["name"], self.value(each["arg"])
            expected = declared[len(args)] if len(args) < len(declared) else None
            is_next = expected is not None and expected.name == name and not expected.kwarg_only
            if not name or (not kwargs and is_next if declared else each.get("kind") != _KEYWORD):
                args.append(value)
            elif name.isidentifier():
                kwargs[name] = value
            else:
                raise Refusal(f"{node['target']} has an argument named {name!r}", BAD_MODEL)
        # A file from a CPU leaves out the device of a tensor that it makes.
        takes = {each.name: str(each.type) for each in declared}
        is_factory = "device" in list(takes)[len(args) :] and "Tensor" not in takes.values()
        if is_factory and kwargs.get("device") is None:
            kwargs["device"] = self._placement.device
        return args, kwargs

    def _add_node(self, node: Json) -> None:
        target, outputs = node["target"], node["outputs"]
        if target == _METADATA_CHECK:
            return
        if target.startswith(_HIGHER_ORDER) and target.removeprefix(_HIGHER_ORDER) in _WRAPPERS:
            return self._inline(node)
        op = find_operator(target)
        args, kwargs = self._arguments(node, op)
        if target == _HIGHER_ORDER + "wrap_with_autocast":
            args[0] = self._placement.device.type
        call = self.graph.call_function(op, tuple(args), kwargs)
        is_tuple = target.startswith(_HIGHER_ORDER) and not node.get("is_hop_single_tensor_return")
        if len(outputs) == 1 and not is_tuple:
            self._define(outputs[0], lambda: call)
        else:
            self._spread(outputs, call)
        if self.recorded_types and is_sized_by_data(op):
            self._restore_sizes(outputs)

    def _restore_sizes(self, results: list[Any]) -> None:
        """What follows in a recording has the sizes that the real data gave, as constants."""
        for tag, value in map(_unwrapped, results):
            if isinstance(value, list):
                self._restore_sizes(value)
            elif (name := _name_in(tag, value)) in self.recorded_types:
                shape = tuple(size.get("as_int") for size in self.recorded_types[name]["sizes"])
                if None not in shape:
                    operands = self._values[name], shape
                    self._values[name] = self.graph.call_function(_at_size, operands)

    def add_graph(self, described: Json, inputs: list[Any]) -> list[Any]:
        """Returns its outputs."""
        self._spread(described["inputs"], inputs)
        for node in described["nodes"]:
            self._add_node(node)
        return [self.value(output) for output in described["outputs"]]

    def finish(self, output: Any) -> fx.GraphModule:
        self.graph.output(tuple(output) if isinstance(output, list) else output)
        if self._placement.trains:
            switch_to_training(self.graph)
        for node in reversed(self.graph.nodes):
            if not node.users and (node.op == "get_attr" or node.target is operator.getitem):
                self.graph.erase_node(node)
        return fx.GraphModule(self.root, self.graph).eval()


def _stored_tensors(archive: Archive, job: Job) -> tuple[dict[str, torch.Tensor], set[str]]:
    """By the names that the graph has for them; and the names of those that are trained."""
    graph, stored, trained = archive.module["graph"], {}, set()
    wanted = set(job.step.trained if job.step else ())
    for argument, spec in zip(
        graph["inputs"], archive.module["signature"]["input_specs"], strict=True
    ):
        ((kind, about),) = spec.items()
        name = _name_in(*_unwrapped(argument)) or ""
        if kind in _STORED_KINDS and name in graph["tensor_values"]:
            stored[name] = archive.tensor(about[f"{kind}_name"], graph["tensor_values"][name])
            trained.update([name] * (about[f"{kind}_name"] in wanted))
    return stored, trained


def load_exported(file: BinaryIO, job: Job, placement: Placement) -> Program:
    archive = Archive(file)
    described = archive.module["graph"]
    stored, trained = _stored_tensors(archive, job)
    builder = _Builder(fx.Graph(), nn.Module(), placement)
    builder.recorded_types = described["tensor_values"] if archive.is_recorded else {}
    del archive  # so that each weight is freed once it is converted
    for each in job.inputs:
        require_dense(described["tensor_values"].get(each.name, {}))
    supplier = Supplier(stored.values(), placement)
    given = {
        each.name: builder.graph.placeholder(f"input_{i}") for i, each in enumerate(job.inputs)
    }
    inputs = [
        builder.attribute(supplier.ready(stored.pop(name)), is_trained=name in trained)
        if name in stored
        else given.get(name)
        for name in (_name_in(*_unwrapped(each)) or "" for each in described["inputs"])
    ]
    module = builder.finish(builder.add_graph(described, inputs))
    arguments = [placement.input(each) for each in job.inputs]
    parameters: list[torch.Tensor] = [each for each in module.parameters() if each.requires_grad]
    return Program(module.forward, arguments, supplier.has_supplied, trained=parameters)
