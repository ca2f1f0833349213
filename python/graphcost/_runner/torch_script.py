"""Loads TorchScript, to run with its optimizer off: operators are dispatched as in eager mode."""

from collections.abc import Callable, Iterator
from typing import Any, BinaryIO

import torch
from torch.fx.experimental.proxy_tensor import make_fx

from .._capture.graph import leaves, replace
from .._capture.script import unoptimized
from .engine import Job, Refusal
from .torch_tensors import Placement, Program, Supplier

_BINDINGS: Any = torch._C  # its stubs lack most of TorchScript
# A value that a module holds, and the function that replaces it.
Slot = tuple[Any, Callable[[Any], object]]


def _load(file: BinaryIO) -> Any:
    """Moving a meta tensor to the CPU would leave it without storage, so a file is first loaded as
    it is. That fails if it was saved from a GPU, and there is none."""
    if not hasattr(torch.jit, "load"):
        raise Refusal(f"PyTorch {torch.__version__} has no TorchScript")
    try:
        return torch.jit.load(file)
    except RuntimeError:
        file.seek(0)
        return torch.jit.load(file, "cpu")


def _constants(module: Any) -> Iterator[Any]:
    for name in module._c._method_names():
        yield from module._c._get_method(name).graph.findAllNodes("prim::Constant")


def _set_constant(node: Any, tensor: torch.Tensor) -> None:
    node.t_("value", tensor)
    node.output().setType(_BINDINGS.TensorType.get())


def _slots(root: Any) -> Iterator[Slot]:
    """Attributes, and the constants that a frozen module has in their place."""
    for module in root.modules():
        for name, value in _BINDINGS._jit_debug_module_iterators(module._c)["named_attributes"]:
            if any(True for _ in leaves(value, torch.Tensor)):
                yield value, lambda new, owner=module._c, name=name: owner.setattr(name, new)  # type: ignore[misc]
        for node in _constants(module):
            if node.hasAttribute("value") and node.kindOf("value") == "t":
                yield node.t("value"), lambda new, node=node: _set_constant(node, new)  # type: ignore[misc]


def _move_devices(root: Any, device: torch.device) -> None:
    """A trace names its device wherever it makes a tensor."""
    for node in (node for module in root.modules() for node in _constants(module)):
        is_text = node.hasAttribute("value") and node.kindOf("value") == "s"
        if is_text and node.output().type().kind() == "DeviceObjType":
            node.s_("value", str(device))


def _prepare_weights(module: Any, placement: Placement) -> bool:
    """Returns whether any were made up. Tensors that were one remain one."""
    slots = list(_slots(module))
    tensors = {id(each): each for value, _ in slots for each in leaves(value, torch.Tensor)}
    supplier = Supplier(tensors.values(), placement)
    ready = {key: supplier.ready(tensor) for key, tensor in tensors.items()}
    for value, store in slots:
        store(replace(value, torch.Tensor, lambda tensor: ready[id(tensor)]))
    return supplier.has_supplied


def _argument(inputs: dict[str, Any], name: str, type: Any) -> Any:
    """Rebuilds an argument from flat inputs such as "pair.0". None if there are none for it."""
    if type.kind() == "OptionalType":
        return _argument(inputs, name, type.getElementType())
    if name in inputs:
        return inputs[name]
    inner = type.containedTypes()
    paths = [each.removeprefix(f"{name}.") for each in inputs if each.startswith(f"{name}.")]
    if not paths or not inner:
        return None
    has_whole_keys = type.kind() == "DictType" and not inner[-1].containedTypes()  # with dots
    parts = list(dict.fromkeys(path if has_whole_keys else path.split(".")[0] for path in paths))
    types = inner if type.kind() == "TupleType" else inner[-1:] * len(parts)
    items = [_argument(inputs, f"{name}.{p}", t) for p, t in zip(parts, types, strict=False)]
    if type.kind() == "DictType":
        return dict(
            zip(map(int if inner[0].kind() == "IntType" else str, parts), items, strict=True)
        )
    return tuple(items) if type.kind() == "TupleType" else items


def load_script(file: BinaryIO, job: Job, placement: Placement) -> Program:
    module = _load(file)
    if module._c.hasattr("training"):
        module.eval()
    is_synthetic = _prepare_weights(module, placement)
    _move_devices(module, placement.device)
    inputs = {each.name: placement.input(each) for each in job.inputs}
    arguments = []
    for parameter in module.forward.schema.arguments[1:]:
        given = _argument(inputs, parameter.name, parameter.type)
        arguments.append(parameter.default_value if given is None else given)
    return Program(module, arguments, is_synthetic, unoptimized)


def traceable(program: Program) -> Program:
    """torch.compile() cannot look into TorchScript, so it gets the operators that one call runs."""
    if not isinstance(program.function, torch.nn.Module):
        return program

    def call(*arguments: Any) -> list[torch.Tensor]:
        return list(leaves(program.function(*arguments), torch.Tensor))

    traced = make_fx(call, _error_on_data_dependent_ops=False)(*program.arguments)
    return Program(traced.forward, program.arguments, program.is_synthetic)
