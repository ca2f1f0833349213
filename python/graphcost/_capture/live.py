"""Opens a module or function by recording one call of it."""

import contextlib
import functools
import inspect
import traceback
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import torch
from torch import nn

from .. import _library
from .._models import INFERENCE_NOTE, Example, Opened, is_a, with_shapes
from .._options import is_one_shape
from .._wrapper import Wrapper
from .archive import archive_of_graph
from .executors import DryRun, Executor, NeedsData, Reversible
from .generators import asks_generation, open_generator
from .gradients import Suspension
from .graph import Graph, Stored
from .hollow import Hollow
from .quantized import join_expansions
from .recorder import Recorder
from .script import archive_of_script, traced_inputs
from .segments import with_own_inputs
from .state import Snapshot, caches_restored, fork_random_state, tensors_in, with_tensors
from .sweep import BATCHES, Irregular, with_free_batch
from .tensors import has_data, parts_of
from .unseen import Lookout, fresh_tensors, mark

_OPTIONS_OF_FILES = {"dim", "shape", "dtype", "value", "assume"}
_LIBRARIES = tuple(str(Path(file).parent) for file in (torch.__file__, _library.__file__))


def name_of(model: Any) -> str:
    name = getattr(model, "original_name", None) or getattr(model, "__qualname__", None)
    return str(name or type(model).__name__).rpartition("<locals>.")[2]


def _owner(model: Any) -> nn.Module | None:
    owner = getattr(model, "__self__", model)
    return owner if isinstance(owner, nn.Module) else None


def is_training(model: Any) -> bool:
    return bool(getattr(_owner(_unwrapped(model)), "training", False))


def _unwrapped(model: Any) -> Any:
    """What torch.compile() or a wrapper holds. A parallel one would wait for its peers."""
    if isinstance(model, Wrapper | nn.DataParallel | nn.parallel.DistributedDataParallel):
        return _unwrapped(model.module)
    return _unwrapped(model._orig_mod) if hasattr(model, "_orig_mod") else model


def named_inputs(model: Any, example: Example) -> Iterator[tuple[str, torch.Tensor]]:
    try:
        parameters = list(inspect.signature(getattr(model, "forward", model)).parameters.values())
    except (TypeError, ValueError):  # a built-in or compiled function
        parameters = []
    names = [each.name for each in parameters if each.kind <= each.POSITIONAL_OR_KEYWORD]
    for i, arg in enumerate(example.args):
        yield from tensors_in(arg, names[i] if i < len(names) else f"args_{i}")
    for name, arg in example.kwargs.items():
        yield from tensors_in(arg, name)


def _record_once(
    model: Any, example: Example, executor: Executor, lookout: Lookout
) -> tuple[Graph, list[Stored]]:
    """The graph, and the tensors in it that are no input, no weight and no operator's result."""
    # A model that is in training mode may keep some of its layers out of it.
    snapshot = Snapshot(training=None if example.trains and is_training(model) else example.trains)
    recorder = Recorder(executor, snapshot, lookout)
    recorder.suspension = Suspension() if example.trains else None
    with contextlib.ExitStack() as undo:
        undo.enter_context(fork_random_state())
        undo.enter_context(caches_restored(model, Hollow))
        undo.callback(snapshot.restore)
        undo.callback(executor.restore)
        snapshot.watch([example.args, example.kwargs])
        with recorder.active():
            with recorder.unrecorded():
                for name, tensor in named_inputs(model, example):
                    recorder.add_input(tensor, name)
                if (owner := _owner(model)) is not None:
                    recorder.add_module(owner)
            output = model(*example.args, **example.kwargs)
        if isinstance(executor, DryRun) and executor.failure:
            raise executor.failure
        parts = [pair for path, tensor in tensors_in(output, "") for pair in parts_of(tensor, path)]
        paths = {recorder.value_of(part): path for path, part in parts}
        lookout.returned(output, {recorder.value_of(part): part for _, part in parts})
    graph = recorder.graph
    graph.outputs = list(paths)
    for value, path in paths.items():
        value.name = value.name or ("" if path[:1].isdigit() else path)
    return graph, recorder.strangers


class _Attempt:
    """One way to record a model, and what it came across."""

    def __init__(self, make_executor: Callable[[], Executor], *, gives_pointers: bool = False):
        self._make_executor, self._gives_pointers = make_executor, gives_pointers

    def _once(self, model: Any, example: Example) -> tuple[Graph, list[Stored]]:
        self.executor: Any = self._make_executor()
        arguments = example.args, example.kwargs
        self.lookout = Lookout(arguments, gives_pointers=self._gives_pointers)
        return _record_once(model, example, self.executor, self.lookout)

    def record(self, model: Any, example: Example) -> Graph:
        graph, strangers = self._once(model, example)
        causes = self.lookout.causes | ({"kernel"} if self._gives_pointers else set())
        fresh = fresh_tensors(strangers, self._once(model, example)[0]) if strangers else []
        graph = graph if graph.inputs else with_own_inputs(graph)
        join_expansions(graph)
        mark(graph, causes, fresh)
        return graph


def _with_ones(tensor: torch.Tensor) -> torch.Tensor:
    """Stands in for token ids or a mask on the meta device, which a model may test."""
    if has_data(tensor) or tensor.is_floating_point() or tensor.is_complex():
        return tensor
    return torch.ones(tensor.shape, dtype=tensor.dtype, device="cpu")


def _map_tensors(example: Example, change: Any) -> Example:
    def changed(arg: Any) -> Any:
        new = {id(tensor): change(tensor) for _, tensor in tensors_in(arg, "")}
        return with_tensors(arg, {old: tensor for old, tensor in new.items() if id(tensor) != old})

    kwargs = {name: changed(arg) for name, arg in example.kwargs.items()}
    return Example(tuple(map(changed, example.args)), kwargs, example.trains)


def _explain(model: Any, example: Example, error: Exception) -> _library.Error:
    frames = traceback.extract_tb(error.__traceback__)
    users = [frame for frame in frames if not frame.filename.startswith(_LIBRARIES)]
    place = f" at {users[-1].filename}:{users[-1].lineno}" if users else ""
    if isinstance(error, NeedsData):
        return _library.Error(
            f"{name_of(model)} cannot be followed{place} without data: {error}. If the inputs' "
            "shapes are right, give it real weights and inputs, not those of the meta device"
        )
    message = f"{name_of(model)} fails on these inputs{place}: {type(error).__name__}: {error}"
    if not any(named_inputs(model, example)):
        message += "\nIt was given no tensor. Give it examples, or a size as shape=(1, 3, 224, 224)"
    return _library.Error(message)


def _run(model: Any, example: Example, *, took_pointer: bool) -> Graph:
    """Records a real run. Code that cannot do without a tensor's pointer is a kernel."""
    attempt = _Attempt(Reversible, gives_pointers=took_pointer)
    try:
        graph = attempt.record(model, example)
    except Exception:
        if not attempt.lookout.hid_pointer:
            raise
        return _run(model, example, took_pointer=True)
    graph.notes.insert(0, "The model had to be run, and the figures are for these inputs' values.")
    return graph


def _guess(model: Any, example: Example) -> Graph:
    attempt = _Attempt(functools.partial(DryRun, guess=True))
    try:
        graph = attempt.record(model, _map_tensors(example, _with_ones))
    except TypeError as error:
        if attempt.lookout.hid_pointer:
            message = "it hands a tensor's pointer to a kernel"
            raise NeedsData(message).with_traceback(error.__traceback__) from error
        raise
    if any(_with_ones(tensor) is not tensor for _, tensor in named_inputs(model, example)):
        graph.notes.append(
            "The model tests its inputs' values; those with none are taken as all ones."
        )
    if guessed := attempt.executor.guessed:
        graph.notes.append(
            "The model's path depends on data that the meta device lacks. The figures are for "
            f"made-up results of {', '.join(sorted(guessed))}."
        )
    return graph


def capture(model: Any, example: Example) -> Graph:
    """Follows the shapes alone if that is enough, and otherwise runs the model."""
    dry_run = _Attempt(DryRun)
    try:
        return dry_run.record(model, example)
    except _library.Error:
        raise
    except Exception as error:
        took_pointer = "data pointer" in str(error)  # C++ has asked for it
    try:
        if dry_run.executor.all_has_data:
            return _run(model, example, took_pointer=took_pointer)
        return _guess(model, example)
    except _library.Error:
        raise
    except Exception as error:
        raise _explain(model, example, error) from error


def _open_script(model: Any, example: Example, options: Mapping[str, Any]) -> Opened:
    if not example and "shape" not in options:
        example = Example(traced_inputs(model))
    tensors = [tensor for _, tensor in named_inputs(model, example)]
    options = with_shapes(options, Example(tuple(tensors)))
    options = {"dtype": [tensor.dtype for tensor in tensors], **options}
    return Opened(_library.open_bytes(archive_of_script(model), name_of(model)), options)


def example_input(model: Any, shape: Sequence[int], dtype: torch.dtype | None) -> torch.Tensor:
    """A random input of the weights' type, or token ids if the first of them is an embedding."""
    owner = _owner(model) or nn.Module()
    first = next((m for m in owner.modules() if list(m.parameters(recurse=False))), None)
    floats = (weight.dtype for weight in owner.parameters() if weight.is_floating_point())
    is_lookup = isinstance(first, nn.Embedding | nn.EmbeddingBag)
    dtype = dtype or (torch.int64 if is_lookup else next(floats, torch.float32))
    if not (dtype.is_floating_point or dtype.is_complex):
        return torch.zeros(tuple(shape), dtype=dtype, device="cpu")
    generator = torch.Generator().manual_seed(0)
    return torch.randn(tuple(shape), dtype=dtype, device="cpu", generator=generator)


def _first_shape(model: Any, example: Example) -> tuple[int, ...]:
    shapes = []
    for name, tensor in named_inputs(model, example):
        if tensor.is_nested or tensor.layout != torch.strided:
            raise _library.Error(
                f"'{name}' is a nested or sparse tensor, whose batch cannot be changed. Give an "
                "example of the batch that you want"
            )
        shapes += [tuple(tensor.shape)] * bool(tensor.dim())
    if not shapes or not shapes[0][0]:
        raise _library.Error(f"{name_of(model)} has no example input with a batch to change")
    return shapes[0]


def _at_batch(model: Any, example: Example, batch: int, axis: int) -> Example:
    """As for a file, every input that has the first one's batch is resized.

    A time-major model's padding masks have it first.
    """
    given = _first_shape(model, example)[axis]

    def resized(tensor: torch.Tensor) -> torch.Tensor:
        for own in axis, 0:
            if tensor.shape[own : own + 1] == (given,):
                rows = torch.arange(batch, device="cpu") % given
                return tensor.detach()[:, rows] if own else tensor.detach()[rows]
        return tensor

    return _map_tensors(example, resized)


def _batch_axis(model: Any, example: Example) -> int:
    """1 if the first input reaches a layer such as nn.LSTM as [length, batch, ...]."""
    shape, owner = _first_shape(model, example), _owner(model)
    may_be = owner is None or any(
        getattr(module, "batch_first", None) is False for module in owner.modules()
    )
    if len(shape) < 2 or not may_be:
        return 0
    if shape[0] == shape[1]:  # it would look the same if the model had swapped them
        example = _at_batch(model, example, shape[0] + 1, 0)
    return int(_first_shape(model, example)[:2] in capture(model, example).time_major)


def _capture_any_batch(model: Any, example: Example, asked: object) -> Graph:
    at_batch = functools.partial(_at_batch, model, example, axis=_batch_axis(model, example))
    try:
        return with_free_batch([capture(model, at_batch(batch)) for batch in BATCHES])
    except Irregular:
        if not isinstance(asked, int) or asked < 1:
            raise _library.Error(
                f"{name_of(model)} runs other operators at another batch. Give one batch at a time"
            ) from None
        return capture(model, at_batch(asked))


def archive_of_call(model: Any, example: Example, *, free_batch: bool) -> bytes:
    model = _unwrapped(model)
    graph = _capture_any_batch(model, example, None) if free_batch else capture(model, example)
    return archive_of_graph(graph)


def _step_options(model: Any, graph: Graph, options: Mapping[str, Any]) -> Mapping[str, Any]:
    """Adds what the model itself says of how it is trained."""
    parameters = [each for each in graph.stored if each.kind == "parameter"]
    is_chosen = options.get("lora") or options.get("trainable")
    if parameters and not is_chosen and not any(each.is_trainable for each in parameters):
        raise _library.Error(
            f"no parameter of {name_of(model)} has requires_grad, so there is nothing to train. "
            "Set it, or give trainable= or lora="
        )
    owner = _owner(model) or nn.Module()
    # The flag that transformers' gradient_checkpointing_enable() sets, and timm's.
    flags = "gradient_checkpointing", "grad_checkpointing"
    if any(vars(module).get(flag) is True for module in owner.modules() for flag in flags):
        return {"recompute": True, **options}
    return options


def open_live(model: Any, example: Example, options: Mapping[str, Any]) -> Opened:
    model = _unwrapped(model)
    if is_a(model, "torch.jit", "ScriptModule"):
        is_plain = not example.kwargs and all(map(torch.is_tensor, example.args))
        # A frozen or packed module keeps its weights where saving would copy them.
        if not example or (is_plain and list(model.parameters())):
            return _open_script(model, example, options)
    if is_a(model, "transformers", "PreTrainedModel") and asks_generation(options):
        return open_generator(model, example, options)
    if not example and is_one_shape(options.get("shape")):
        example = Example(
            (example_input(model, options["shape"], options.get("dtype")),), trains=example.trains
        )
        options = {name: value for name, value in options.items() if name not in ("shape", "dtype")}
    for name in _OPTIONS_OF_FILES.intersection(options):
        raise _library.Error(
            f"this {name}= is for saved graphs. A module takes example inputs, or a shape such as "
            f"(1, 3, 224, 224); to pass it an argument of that name, use kwargs={{'{name}': ...}}"
        )
    if "prompt_tokens" in options or "new_tokens" in options:
        raise _library.Error(
            "prompt_tokens= and new_tokens= are for transformers models and saved graphs. Give "
            "torch.export's program of a step that takes its tokens and its past keys and values, "
            "with dynamic lengths"
        )
    if {"batch", "max_latency", "rate"}.intersection(options):
        graph = _capture_any_batch(model, example, options.get("batch"))
    else:
        graph = capture(model, example)
    has_loss = any("loss" in str(call.op) or "entropy" in str(call.op) for call in graph.calls)
    if example.trains:
        options = _step_options(model, graph, options)
    elif has_loss:
        graph.notes.append(INFERENCE_NOTE)
    handle = _library.open_bytes(archive_of_graph(graph), name_of(model))
    return Opened(handle, options, has_loss=has_loss)
