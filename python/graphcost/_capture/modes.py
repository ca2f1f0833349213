"""The two modes through which PyTorch shows a recorder what a model does.

Autograd is what splits `linear` or `scaled_dot_product_attention` into smaller operators, so a
dispatch mode that runs with it switched off sees each whole, as torch.export does. Unlike export,
it follows any Python, since the model simply runs.
"""

import contextlib
import functools
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import torch
import torch.nested._internal.ops
from torch import nn
from torch._ops import HigherOrderOperator
from torch.overrides import TorchFunctionMode
from torch.utils._python_dispatch import TorchDispatchMode

from .. import _library
from . import higher_order, nested
from .graph import leaves
from .tensors import is_wrapper

if TYPE_CHECKING:
    from .recorder import Recorder

_TO_ARRAY = {torch.Tensor.numpy, torch.Tensor.__array__, torch.Tensor.__dlpack__}
# These may go round the dispatcher; the last ones do when a constructor takes a list of tensors.
_READING_METHODS = _TO_ARRAY | {
    getattr(torch.Tensor, name)
    for name in ("tolist", "__float__", "__int__", "__index__", "__bool__")
}
_CONSTRUCTORS = {torch.tensor, torch.as_tensor, torch.asarray, torch.Tensor.new_tensor}
_DIFFERENTIATORS = {torch.Tensor.backward, torch.autograd.backward, torch.autograd.grad}
# Their rules can only bound the sizes in the list that they give.
_OF_NONZERO = {"aten::where", "aten::nonzero_numpy"}
_SET_DATA = torch.Tensor.data.__set__  # type: ignore[attr-defined]


@functools.cache
def _operators_with_rules() -> frozenset[str]:
    listed = _library.ask_json("ops")["operators"]
    return frozenset(f"{op['domain']}::{op['name']}" for op in listed)


@functools.cache
def _is_composite(op: Any) -> bool:
    key = torch._C.DispatchKey.CompositeImplicitAutograd
    return torch._C._dispatch_has_kernel(op.name()) and op.has_kernel_for_dispatch_key(key)


@functools.cache
def _is_split(op: Any) -> bool:
    """Whether to record the parts of an operator, because the library has no rule for it."""
    names = {op._schema.name, op._schema.name.removesuffix("_")}
    has_rule = not names.isdisjoint(_operators_with_rules()) and op.name() not in _OF_NONZERO
    return not has_rule and _is_composite(op)


def _parts(op: Any, tensors: list[torch.Tensor]) -> Any:
    """What to run in an operator's place, if anything. A subclass expects what autograd leaves."""
    has_wrapper = any(map(is_wrapper, tensors))
    if not any(tensor.is_nested for tensor in tensors):
        return op.decompose if (_is_composite(op) if has_wrapper else _is_split(op)) else None
    if not has_wrapper or op in torch.nested._internal.ops.JAGGED_OPS_TABLE:
        return None
    key = torch._C.DispatchKey.CompositeImplicitAutogradNestedTensor
    if _is_composite(op) and op.has_kernel_for_dispatch_key(key):
        return functools.partial(op._op_dk, key)
    return op.decompose if _is_composite(op) else None


class _Operators(TorchDispatchMode):
    supports_higher_order_operators = True

    def __init__(self, recorder: "Recorder") -> None:
        super().__init__()
        self.recorder = recorder

    def __torch_dispatch__(self, op: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        recorder, kwargs = self.recorder, kwargs or {}
        if not recorder.is_listening:
            return op(*args, **kwargs)
        if not isinstance(op, HigherOrderOperator):
            tensors = list(leaves((args, kwargs), torch.Tensor))
            if parts := _parts(op, tensors):
                with self:
                    return parts(*args, **kwargs)
            if any(map(is_wrapper, tensors)):
                return NotImplemented  # the subclass runs, and what it does comes back here
        return recorder.aside(recorder.record, op, args, kwargs)


class Functions(TorchFunctionMode):
    """Sees what goes round the dispatcher. Its presence also keeps nn.Transformer's layers off the
    nested tensors of their fast path, which have no single shape."""

    def __init__(self, recorder: "Recorder") -> None:
        super().__init__()
        self.recorder = recorder

    def __torch_function__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        if not self.recorder.is_listening:
            return func(*args, **(kwargs or {}))
        if isinstance(func, HigherOrderOperator) and func.name() in higher_order.CONTROL_FLOW:
            with self:
                return higher_order.CONTROL_FLOW[func.name()](*args, **(kwargs or {}))
        return self.recorder.aside(self._call, func, args, kwargs or {})

    def _call(self, func: Any, args: Any, kwargs: dict[str, Any]) -> Any:
        recorder = self.recorder
        if func in _DIFFERENTIATORS:
            raise _library.Error(
                f"the model computes gradients with {func.__name__}(), which graphcost does not "
                "follow. Give it the forward pass and the loss alone: train=True adds the backward "
                "pass and the optimizer"
            )
        if func is torch._C._set_grad_enabled and recorder.suspension:
            recorder.suspension.before_switch(args[0])
        if isinstance(func, HigherOrderOperator) and func.name() == "flex_attention":
            return higher_order.flex_attention(recorder, func, args, kwargs)
        if func is nn.functional.scaled_dot_product_attention and nested.is_given(args, kwargs):
            return nested.attention(recorder, args, kwargs)
        if func is torch.Tensor.data_ptr and recorder.lookout:
            return recorder.lookout.address_of(args[0])
        if func == _SET_DATA:
            with recorder.unrecorded():
                recorder.executor.before_new_data(args[0])
            recorder.alias(args[0], args[1])
        if func is torch.Tensor.__deepcopy__ and not isinstance(args[0], nn.Parameter):
            return args[0].clone()  # it would work on the storage
        if func in _READING_METHODS:
            recorder.read(args[0])
        if func in _CONSTRUCTORS:
            lists = [arg for arg in (*args, *kwargs.values()) if isinstance(arg, list | tuple)]
            for tensor in leaves(lists, torch.Tensor):
                recorder.read(tensor)
            if str(kwargs.get("device")) == "meta":  # the values would be dropped
                kwargs = {**kwargs, "device": "cpu"}
        result = func(*args, **kwargs)
        if recorder.lookout and func in _CONSTRUCTORS:
            recorder.lookout.converted([*args, *kwargs.values()])
        # A list of what the model has not touched is only a way to make an input.
        is_list = func is torch.Tensor.tolist and recorder.knows(args[0])
        if recorder.lookout and (func in _TO_ARRAY or is_list):
            recorder.lookout.left(args[0], result)
        return result


@contextlib.contextmanager
def operators_recorded(recorder: "Recorder") -> Iterator[None]:
    gradients = torch.enable_grad() if recorder.suspension else torch.no_grad()
    with gradients, torch._C._AutoDispatchBelowADInplaceOrView(), _Operators(recorder):
        yield


class FunctionsOfThread(Functions):
    """It sets up the rest for each call, so a thread that outlives the recording is unharmed."""

    def _call(self, func: Any, args: Any, kwargs: dict[str, Any]) -> Any:
        if func is torch._C._set_grad_enabled:
            return func(*args, **kwargs)
        with operators_recorded(self.recorder):
            return super()._call(func, args, kwargs)
