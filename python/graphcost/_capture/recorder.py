"""Records the operators that a model runs, as its code calls them.

Autograd is what splits `linear` or `scaled_dot_product_attention` into smaller operators, so a
dispatch mode that runs with it switched off sees each whole, as torch.export does. Unlike export,
it follows any Python, since the model simply runs.
"""

import contextlib
import functools
import threading
from collections.abc import Callable, Iterator
from typing import Any

import torch
from torch import nn
from torch._ops import HigherOrderOperator
from torch.jit._fuser import optimized_execution
from torch.nn.modules.module import register_module_forward_hook, register_module_forward_pre_hook
from torch.overrides import TorchFunctionMode
from torch.utils._python_dispatch import TorchDispatchMode

from .. import _library
from .executors import Executor
from .graph import Call, Graph, Stored, StoredKind, Value, leaves, replace, written_by
from .packed import unpack
from .state import Snapshot

_READING_OPERATORS = {"aten::item", "aten::is_nonzero", "aten::_local_scalar_dense", "aten::equal"}
# torch.tensor() and tolist() call these on the way.
_FORMALITIES = {"aten::detach_", "aten::resolve_conj", "aten::resolve_neg"}
# These may go round the dispatcher; the last ones do when a constructor takes a list of tensors.
_READING_METHODS = {
    getattr(torch.Tensor, name)
    for name in ("tolist", "numpy", "__array__", "__float__", "__int__", "__index__", "__bool__")
}
_CONSTRUCTORS = {torch.tensor, torch.as_tensor, torch.asarray, torch.Tensor.new_tensor}


@functools.cache
def _operators_with_rules() -> frozenset[str]:
    listed = _library.ask_json("ops")["operators"]
    return frozenset(f"{op['domain']}::{op['name']}" for op in listed)


@functools.cache
def _is_split(op: Any) -> bool:
    """Whether to record the parts of an operator, because the library has no rule for it."""
    names = {op._schema.name, op._schema.name.removesuffix("_")}
    return names.isdisjoint(_operators_with_rules()) and op.has_kernel_for_dispatch_key(
        torch._C.DispatchKey.CompositeImplicitAutograd
    )


def _cond(test: Any, if_true: Any, if_false: Any, operands: Any) -> Any:
    return (if_true if test else if_false)(*operands)


def _while_loop(test: Any, body: Any, carried: Any, constant: Any) -> Any:
    while test(*carried, *constant):
        carried = body(*carried, *constant)
    return tuple(carried)


_CONTROL_FLOW: dict[str, Callable[..., Any]] = {"cond": _cond, "while_loop": _while_loop}


class _Operators(TorchDispatchMode):
    supports_higher_order_operators = True

    def __init__(self, recorder: "Recorder") -> None:
        super().__init__()
        self.recorder = recorder

    def __torch_dispatch__(self, op: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        if isinstance(op, HigherOrderOperator):
            parts = _CONTROL_FLOW.get(op.name())
        else:
            parts = op.decompose if _is_split(op) else None
        if not parts:
            return self.recorder.aside(self.recorder.record, op, args, kwargs or {})
        with self:
            return parts(*args, **(kwargs or {}))


class _Functions(TorchFunctionMode):
    """Sees what goes round the dispatcher. Its presence also keeps nn.Transformer's layers off the
    nested tensors of their fast path, which have no single shape."""

    def __init__(self, recorder: "Recorder") -> None:
        super().__init__()
        self.recorder = recorder

    def __torch_function__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        return self.recorder.aside(self._call, func, args, kwargs or {})

    def _call(self, func: Any, args: Any, kwargs: dict[str, Any]) -> Any:
        if func in _READING_METHODS:
            self.recorder.read(args[0])
        if func is torch.Tensor.__deepcopy__ and not isinstance(args[0], nn.Parameter):
            return args[0].clone()  # it would work on the storage
        if func in _CONSTRUCTORS:
            lists = [arg for arg in (*args, *kwargs.values()) if isinstance(arg, list | tuple)]
            for tensor in leaves(lists, torch.Tensor):
                self.recorder.read(tensor)
            if str(kwargs.get("device")) == "meta":  # the values would be dropped
                kwargs = {**kwargs, "device": "cpu"}
        return func(*args, **kwargs)


class Recorder:
    """Builds the graph of whatever this thread runs inside `with recorder.active():`.

    Given a snapshot, it adds each module that it meets to it, in evaluation mode.
    """

    def __init__(self, executor: Executor, snapshot: Snapshot | None = None) -> None:
        self.graph = Graph()
        self.breaks: list[int] = []  # the calls before which Python read a tensor's values
        self._executor, self._snapshot = executor, snapshot
        self._thread = threading.get_ident()
        self._values: dict[int, tuple[Value, object]] = {}
        self._paths: dict[int, tuple[str, nn.Module]] = {}
        self._names: set[str] = set()
        self._stack: list[tuple[str, str]] = []  # the path and the written stack of each module
        self._packed: dict[object, list[Any]] = {}

    @property
    def in_module(self) -> bool:
        return bool(self._stack)

    def pause(self) -> None:
        """Called when the user's Python hands over to PyTorch or the recorder. Calls may nest."""

    def resume(self) -> None:
        """Called when that work ends."""

    def aside(self, work: Callable[..., Any], *arguments: Any) -> Any:
        self.pause()
        try:
            return work(*arguments)
        finally:
            self.resume()

    def _bind(self, tensor: torch.Tensor, value: Value) -> Value:
        # The weak reference lets the data go, but keeps the address from being used again.
        self._values[tensor._cdata] = value, torch._C._WeakTensorRef(tensor)  # type: ignore[attr-defined]
        return value

    def _unique(self, name: str) -> str:
        stem, count = name, len(self._names)
        while name in self._names:
            name, count = f"{stem}_{count}", count + 1
        self._names.add(name)
        return name

    def _store(self, tensor: torch.Tensor, name: str, kind: StoredKind) -> None:
        is_lazy = nn.parameter.is_lazy(tensor)
        if is_lazy and self._snapshot:  # giving it a shape could not be undone
            raise _library.Error(f"'{name}' has no shape yet. Call the model once first")
        if not is_lazy and tensor._cdata not in self._values:
            self.graph.stored.append(Stored.of(tensor, self._unique(name), kind))
            self._bind(tensor, self.graph.stored[-1])
            self._executor.keep(tensor)

    def _in_scope(self, name: str) -> str:
        path = self._stack[-1][0] if self._stack else ""
        return f"{path}.{name}" if path else name

    def add_input(self, tensor: torch.Tensor, name: str) -> None:
        if tensor._cdata not in self._values:
            self.graph.inputs.append(self._bind(tensor, Value.like(tensor, name)))
            self._executor.keep(tensor)

    def add_module(self, root: nn.Module, prefix: str = "") -> None:
        for path, module in root.named_modules(prefix=prefix):
            self._paths.setdefault(id(module), (path, module))
            if self._snapshot:
                self._snapshot.watch_module(module)
        for name, parameter in root.named_parameters(prefix):
            self._store(parameter, name, "parameter")
        for name, buffer in root.named_buffers(prefix):
            self._store(buffer, name, "buffer")

    def value_of(self, tensor: torch.Tensor) -> Value:
        if tensor._cdata not in self._values:
            if isinstance(tensor, nn.Parameter):
                self._store(tensor, self._in_scope("parameter"), "parameter")
            else:
                self._store(tensor, self._in_scope("tensor"), "tensor_constant")
        return self._values[tensor._cdata][0]

    def _unpack(self, packed: torch.ScriptObject) -> list[Any]:
        key = hash(packed)  # its address
        if key not in self._packed:
            parts = unpack(packed)
            for name, part in parts.items():
                if isinstance(part, torch.Tensor):
                    self._store(part, self._in_scope(name), "parameter")
            self._packed[key] = replace(list(parts.values()), torch.Tensor, self.value_of)
        return self._packed[key]

    def _operand(self, item: Any) -> Any:
        return self.value_of(item) if isinstance(item, torch.Tensor) else self._unpack(item)

    def read(self, tensor: torch.Tensor) -> None:
        self._executor.read(tensor)
        self.breaks.append(len(self.graph.calls))

    def record(self, op: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        schema = getattr(op, "_schema", None)  # a higher-order operator has none
        name = schema.name if schema else ""
        if name == "aten::lift_fresh":  # torch.tensor() has just made it
            self.graph.stored.append(Stored.of(args[0], self._unique("tensor"), "tensor_constant"))
            self._bind(args[0], self.graph.stored[-1])
            return args[0]
        if name in _FORMALITIES and not (args[0].is_conj() or args[0].is_neg()):
            return args[0]
        operands, keywords = replace(
            (args, kwargs), (torch.Tensor, torch.ScriptObject), self._operand
        )
        results = self._executor.run(op, args, kwargs)
        if name in _READING_OPERATORS:
            self.breaks.append(len(self.graph.calls))
        written = written_by(op, args, kwargs)
        if not written and next(leaves(results, torch.Tensor), None) is None:
            return results
        unchanged = set() if written else {id(tensor) for tensor in leaves(args, torch.Tensor)}

        def define(tensor: torch.Tensor) -> Value:
            value = Value.like(tensor)
            return value if id(tensor) in unchanged else self._bind(tensor, value)

        defined = replace(results, torch.Tensor, define)
        count = len(schema.returns) if schema else 1
        outs = {each.name for each in schema.arguments if each.is_out} if written and schema else ()
        self.graph.calls.append(
            Call(
                op if schema else f"torch.ops.higher_order.{op.name()}",
                list(operands),
                {key: item for key, item in keywords.items() if key not in outs},
                list(defined) if count > 1 else [defined] * count,
                self._stack[-1][1] if self._stack else "",
            )
        )
        return results

    def _enter(self, module: nn.Module, args: object) -> None:
        path, stack = self._stack[-1] if self._stack else ("", "")
        class_name = type(module).__name__
        # One made on the spot, such as `nn.ReLU()(x)`, is part of its caller.
        if id(module) not in self._paths and (not stack or list(module.parameters())):
            self.add_module(module, self._unique(self._in_scope(class_name)))
        if id(module) in self._paths:
            path = self._paths[id(module)][0]
            written = path.translate(str.maketrans(",;()", "____"))
            stack = f"{stack}{';' if stack else ''}_,{written},{class_name}"
        self._stack.append((path, stack))

    def _leave(self, module: nn.Module, args: object, output: object) -> None:
        del self._stack[-1:]

    def _on_this_thread(self, hook: Callable[..., None]) -> Callable[..., None]:
        def filtered(*arguments: Any) -> None:
            if threading.get_ident() == self._thread:
                self.aside(hook, *arguments)

        return filtered

    @contextlib.contextmanager
    def active(self) -> Iterator[None]:
        with contextlib.ExitStack() as stack:
            stack.enter_context(torch.compiler.set_stance("force_eager"))
            # Autocast's cache would keep what is cast here.
            stack.callback(torch.set_autocast_cache_enabled, torch.is_autocast_cache_enabled())
            torch.set_autocast_cache_enabled(False)
            if torch.get_default_device().type == "meta":
                stack.enter_context(torch.device("cpu"))
            for context in (
                register_module_forward_pre_hook(self._on_this_thread(self._enter)),
                register_module_forward_hook(self._on_this_thread(self._leave), always_call=True),
                optimized_execution(False),
                torch.no_grad(),
                torch._C._AutoDispatchBelowADInplaceOrView(),
                _Operators(self),
                _Functions(self),
            ):
                stack.enter_context(context)
            yield
