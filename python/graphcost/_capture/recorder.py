"""Builds a graph of the operators that a model runs, as its code calls them."""

import contextlib
import threading
from collections.abc import Callable, Iterator
from typing import Any

import torch
from torch import nn
from torch.nn.modules.module import register_module_forward_hook, register_module_forward_pre_hook

from .. import _library
from . import nested, offloaded, quantized, threads
from .executors import Executor
from .gradients import Suspension
from .graph import Call, Graph, Stored, StoredKind, Value, leaves, replace, written_by
from .modes import Functions, FunctionsOfThread, operators_recorded
from .packed import unpack
from .script import unoptimized
from .state import Snapshot
from .tensors import is_wrapper, parts_of, unbatched
from .unseen import Lookout

_READING_OPERATORS = {"aten::item", "aten::is_nonzero", "aten::_local_scalar_dense", "aten::equal"}
# torch.tensor() and tolist() call these on the way.
_FORMALITIES = {"aten::detach_", "aten::resolve_conj", "aten::resolve_neg"}


class _Thread(threading.local):
    """Where a thread is in the model."""

    def __init__(self) -> None:
        self.is_followed = False
        self.job = 0  # 0 for the thread that called the model
        self.stack: list[tuple[str, str]] = []  # the path and the written stack of each module


class Recorder:
    """Builds the graph of whatever runs inside `with recorder.active():`.

    Given a snapshot, it adds each module that it meets to it.
    """

    def __init__(
        self, executor: Executor, snapshot: Snapshot | None = None, lookout: Lookout | None = None
    ) -> None:
        self.graph = Graph()
        self.breaks: list[int] = []  # the calls before which Python read a tensor's values
        self.strangers: list[Stored] = []  # tensors that were found, and belong to no module
        self.executor, self.lookout, self._snapshot = executor, lookout, snapshot
        self.suspension: Suspension | None = None  # set for training
        self._is_active = False
        self._thread = _Thread()
        self._jobs = 0
        self._turns: dict[Call, tuple[int, bool]] = {}
        self._undo = contextlib.ExitStack()
        self._values: dict[int, tuple[Value, object]] = {}
        self._paths: dict[int, tuple[str, nn.Module]] = {}
        self._names: set[str] = set()
        self._packed: dict[object, list[Any]] = {}
        self._loadable: set[int] = set()
        executor.on_stray = self._record_stray

    @property
    def in_module(self) -> bool:
        return bool(self._thread.stack)

    @property
    def is_listening(self) -> bool:
        return self._is_active and self._thread.is_followed

    def pause(self) -> None:
        """Called when the user's Python hands over to PyTorch or the recorder. Calls may nest."""

    def resume(self) -> None:
        """Called when that work ends."""

    def aside(self, work: Callable[..., Any], *arguments: Any) -> Any:
        if self._thread.job:
            return work(*arguments)
        self.pause()
        try:
            return work(*arguments)
        finally:
            self.resume()

    @contextlib.contextmanager
    def _following(self, is_followed: bool) -> Iterator[None]:
        before, self._thread.is_followed = self._thread.is_followed, is_followed
        try:
            yield
        finally:
            self._thread.is_followed = before

    @contextlib.contextmanager
    def unrecorded(self) -> Iterator[None]:
        """Operators that this thread runs meanwhile are left alone."""
        with self._following(False), contextlib.ExitStack() as stack:
            if not self._thread.job:
                self.pause()
                stack.callback(self.resume)
            yield

    def _bind(self, tensor: torch.Tensor, value: Value) -> Value:
        # The weak reference lets the data go, but keeps the address from being used again.
        self._values[tensor._cdata] = value, torch._C._WeakTensorRef(tensor)  # type: ignore[attr-defined]
        return value

    def knows(self, tensor: torch.Tensor) -> bool:
        return any(part._cdata in self._values for _, part in parts_of(tensor))

    def _is_new(self, tensor: torch.Tensor | None) -> bool:
        if tensor is None or tensor._cdata not in self._values:
            return False
        value = self._values[tensor._cdata][0]
        if isinstance(value, Stored):
            return value.kind == "tensor_constant" and value not in self.strangers
        return value not in self.graph.inputs

    def alias(self, tensor: torch.Tensor, original: torch.Tensor) -> None:
        for (_, part), (_, old) in zip(parts_of(tensor), parts_of(original), strict=False):
            self._bind(part, self.value_of(old))

    def _unique(self, name: str) -> str:
        stem, count = name, len(self._names)
        while name in self._names:
            name, count = f"{stem}_{count}", count + 1
        self._names.add(name)
        return name

    def _store_part(self, tensor: torch.Tensor, name: str, kind: StoredKind) -> Stored | None:
        if tensor._cdata in self._values:
            return None
        stored = Stored.of(tensor, self._unique(name), kind)
        if self._values.setdefault(tensor._cdata, (stored, tensor))[0] is not stored:
            return None  # another thread came first
        self.graph.stored.append(stored)
        if tensor._cdata not in self._loadable:
            self.executor.keep(tensor)
        return stored

    def _store(self, tensor: torch.Tensor, name: str, kind: StoredKind) -> Stored | None:
        """Gives what is new of it, unless it is a wrapper."""
        if nn.parameter.is_lazy(tensor):
            if self._snapshot:  # giving it a shape could not be undone
                raise _library.Error(f"'{name}' has no shape yet. Call the model once first")
            return None
        tensor = unbatched(tensor)
        if not is_wrapper(tensor):
            return self._store_part(tensor, name, kind)
        values = quantized.values_part(tensor)
        if values is not None and (stored := self._store_part(values, name, kind)):
            stored.values, stored.is_trainable = tensor.numel(), tensor.requires_grad
        for part_name, part in parts_of(tensor, name):
            is_learned = values is None and part.is_floating_point()
            if stored := self._store_part(part, part_name, kind if is_learned else "buffer"):
                stored.is_trainable = tensor.requires_grad
        return None

    def _in_scope(self, name: str) -> str:
        path = self._thread.stack[-1][0] if self.in_module else ""
        return f"{path}.{name}" if path else name

    def add_input(self, tensor: torch.Tensor, name: str) -> None:
        for part_name, part in parts_of(tensor, name):
            if part._cdata not in self._values:
                self.graph.inputs.append(self._bind(part, Value.like(part, part_name)))
                self.executor.keep(part)

    def add_module(self, root: nn.Module, prefix: str = "") -> None:
        """It has a prefix if it is met in the course of the call."""
        modules = list(root.named_modules(prefix=prefix))
        for path, module in modules:
            if id(module) not in self._paths:
                self._paths[id(module)] = path, module
                if self._snapshot and prefix:
                    self._snapshot.watch_running_module(module, self._is_new)
                elif self._snapshot:
                    self._snapshot.watch_module(module)
                nested.follow_layer(module, self._undo)
                quantized.follow_layer(self, module, self._undo)
                offloaded.follow_layer(self, module, self._undo)
        ties = []
        if loadable := {part._cdata for part in offloaded.placeholders(root)}:
            self._loadable |= loadable
            self.graph.note(offloaded.NOTE)
            ties = list(offloaded.ties(root))
        twins = {id(twin) for twin, _ in ties}
        for path, module in modules:
            for name, weight in module.named_parameters(path, recurse=False):
                if id(weight) not in twins and (stored := self._store(weight, name, "parameter")):
                    quantized.describe_bitsandbytes(module, stored)
        for name, buffer in root.named_buffers(prefix):
            self._store(buffer, name, "buffer")
        for twin, first in ties:
            self.alias(twin, first)

    def value_of(self, tensor: torch.Tensor) -> Value:
        if tensor._cdata not in self._values:
            if isinstance(tensor, nn.Parameter):
                stored = self._store_part(tensor, self._in_scope("parameter"), "parameter")
            else:
                stored = self._store_part(tensor, self._in_scope("tensor"), "tensor_constant")
            if stored and tensor.numel() > 1:
                self.strangers.append(stored)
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
        for _, part in parts_of(tensor):
            self.executor.read(part)
        self.breaks.append(len(self.graph.calls))

    def _append(self, op: Any, args: Any, kwargs: dict[str, Any], results: list[Any]) -> Call:
        thread = self._thread
        call = Call(op, list(args), kwargs, results, thread.stack[-1][1] if thread.stack else "")
        self._turns[call] = thread.job or self._jobs, not thread.job
        self.graph.calls.append(call)
        return call

    def emit(self, op: Any, args: list[Any], result: torch.Tensor | Value, **kwargs: Any) -> Value:
        """Records a call in place of what really ran."""
        operands = replace(args, torch.Tensor, lambda tensor: self.value_of(unbatched(tensor)))
        if isinstance(result, torch.Tensor):
            result = self._bind(unbatched(result), Value.like(unbatched(result)))
        self._append(op, operands, kwargs, [result])
        return result

    def _constant(self, tensor: torch.Tensor) -> torch.Tensor:
        self.graph.stored.append(Stored.of(tensor, self._unique("tensor"), "tensor_constant"))
        self._bind(tensor, self.graph.stored[-1])
        return tensor

    def record(self, op: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        was_followed, self._thread.is_followed = self._thread.is_followed, False
        try:
            return self._record(op, args, kwargs)
        finally:
            self._thread.is_followed = was_followed

    def _record(self, op: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        schema = getattr(op, "_schema", None)  # a higher-order operator has none
        name = schema.name if schema else ""
        if name == "aten::lift_fresh":  # torch.tensor() has just made it
            if self.lookout:
                self.lookout.made(args[0])
            return self._constant(args[0])
        if name in nested.SIZE_QUERIES:
            return self._constant(op(*args, **kwargs))
        if name == "aten::_nested_get_jagged_dummy":
            return op(*args, **kwargs)
        if name in _FORMALITIES and not (args[0].is_conj() or args[0].is_neg()):
            return args[0]
        operands, keywords = replace(
            (args, kwargs), (torch.Tensor, torch.ScriptObject), self._operand
        )
        tensors = {self.value_of(tensor): tensor for tensor in leaves((args, kwargs), torch.Tensor)}
        results = self.executor.run(op, args, kwargs)
        if name in _READING_OPERATORS:
            self.breaks.append(len(self.graph.calls))
        written = list(map(self.value_of, written_by(op, args, kwargs)))
        if not written and next(leaves(results, torch.Tensor), None) is None:
            return results
        if schema and nested.record(self, op, args, kwargs, results):
            return results
        unchanged = set() if written else {id(tensor) for tensor in leaves(args, torch.Tensor)}

        def define(tensor: torch.Tensor) -> Value:
            value = Value.like(tensor)
            return value if id(tensor) in unchanged else self._bind(tensor, value)

        defined = replace(results, torch.Tensor, define)
        if self.suspension and not written and not self._thread.job:
            operands, keywords = self.suspension.detached(self, (operands, keywords))
            self.suspension.made(defined)
        count = len(schema.returns) if schema else 1
        outs = {each.name for each in schema.arguments if each.is_out} if written and schema else ()
        call = self._append(
            op if schema else f"torch.ops.higher_order.{op.name()}",
            operands,
            {key: item for key, item in keywords.items() if key not in outs},
            list(defined) if count > 1 else [defined] * count,
        )
        # What a function that takes no tensor makes, outside its modules, is its input.
        if self.lookout and schema and (tensors or self.graph.inputs or self.in_module):
            self.lookout.ran(call, tensors, written)
        return results

    def _record_stray(self, op: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        """A thread that was there before the call has been handed a tensor with no data."""
        if not self._is_active:
            raise RuntimeError(
                "this tensor has no data: it was made while graphcost followed a model's shapes, "
                "and a hook or a global cache kept it"
            )
        with self._following(True), operators_recorded(self):
            return op(*args, **kwargs)

    def _enter(self, module: nn.Module, args: tuple[Any, ...]) -> None:
        first = args[0] if args and getattr(module, "batch_first", None) is False else None
        if isinstance(first, torch.Tensor) and first.dim() == 3 and not first.is_nested:
            self.graph.time_major.add(tuple(first.shape[:2]))
        path, stack = self._thread.stack[-1] if self.in_module else ("", "")
        class_name = type(module).__name__
        # One made on the spot, such as `nn.ReLU()(x)`, is part of its caller.
        if id(module) not in self._paths and (not stack or list(module.parameters())):
            self.add_module(module, self._unique(self._in_scope(class_name)))
        if id(module) in self._paths:
            path = self._paths[id(module)][0]
            written = path.translate(str.maketrans(",;()", "____"))
            stack = f"{stack}{';' if stack else ''}_,{written},{class_name}"
        self._thread.stack.append((path, stack))

    def _leave(self, module: nn.Module, args: object, output: object) -> None:
        del self._thread.stack[-1:]

    def _if_listening(self, hook: Callable[..., None]) -> Callable[..., None]:
        def filtered(*arguments: Any) -> None:
            if self.is_listening:
                with self.unrecorded():
                    hook(*arguments)

        return filtered

    def _as_job(self, work: Callable[..., Any]) -> Callable[..., Any]:
        """Work that another thread will do for the model."""
        if not self.is_listening:
            return work
        self._jobs += 1
        job, stack = self._jobs, list(self._thread.stack)

        def run(*args: Any, **kwargs: Any) -> Any:
            self._thread.job, self._thread.stack = job, stack
            with self._following(True), FunctionsOfThread(self):
                return work(*args, **kwargs)

        return run

    @contextlib.contextmanager
    def active(self) -> Iterator[None]:
        with self._undo as stack:
            stack.enter_context(torch.compiler.set_stance("force_eager"))
            # Autocast's cache would keep what is cast here.
            stack.callback(torch.set_autocast_cache_enabled, torch.is_autocast_cache_enabled())
            torch.set_autocast_cache_enabled(False)
            if torch.get_default_device().type == "meta":
                stack.enter_context(torch.device("cpu"))
            for context in (
                register_module_forward_pre_hook(self._if_listening(self._enter)),
                register_module_forward_hook(self._if_listening(self._leave), always_call=True),
                threads.following(self._as_job),
                unoptimized(),
                operators_recorded(self),
                Functions(self),
                self._following(True),
            ):
                stack.enter_context(context)
            self._is_active = True
            try:
                yield
            finally:
                self._is_active = False
        if self._jobs:
            # Job by job, if that is an order in which they can run, so that the graph repeats.
            self.graph.reorder(self._turns)
