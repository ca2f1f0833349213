"""Times a module and its layers on this machine, for profile_model()."""

import contextlib
import functools
import statistics
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from numbers import Integral
from typing import Any

import torch
from torch import nn

from ._capture.live import example_input, open_live
from ._capture.quantized import count_of
from ._capture.state import Snapshot, fork_random_state, tensors_in
from ._capture.tensors import bytes_of, has_data
from ._library import Error
from ._local import local_target
from ._models import Example, Opened, is_a
from ._profile_report import MIB, LayerProfile, ProfileReport
from ._questions import answer
from ._results import Analysis, Prediction

_MOST_LAYER_RUNS = 5
_MOST_RESTORED_ELEMENTS = 1 << 20  # a larger buffer is a weight, not a counter or a statistic


def _shape_of(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {key: _shape_of(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_shape_of(item) for item in value]
    return tuple(value.shape) if isinstance(value, torch.Tensor) and not value.is_nested else None


def _clock_s(device: torch.device) -> float:
    if device.type == "cuda":
        torch.cuda.synchronize(device)
    return time.perf_counter()


def _time_layers(
    model: nn.Module, run: Callable[[], object], device: torch.device, runs: int
) -> list[LayerProfile]:
    """Hooks cost time, so these runs are apart from those that time the whole."""
    layers: dict[tuple[str, int], LayerProfile] = {}  # by name, and which of its calls
    times_ms: dict[tuple[str, int], list[float]] = defaultdict(list)
    calls: Counter[str] = Counter()
    innermost: list[tuple[nn.Module, Any, float]] = []

    def enter(module: nn.Module, args: Any, kwargs: Any) -> None:
        innermost[:] = [(module, _shape_of(args or kwargs), _clock_s(device))]

    def leave(name: str, module: nn.Module, args: Any, output: Any) -> None:
        end_s = _clock_s(device)
        if not innermost:  # it called another
            return
        _, input_shape, start_s = innermost.pop()
        key = name, calls[name]
        calls[name] += 1
        times_ms[key].append((end_s - start_s) * 1e3)
        size = sum(bytes_of(tensor) for _, tensor in tensors_in(output, ""))
        layers[key] = LayerProfile(
            name or type(module).__name__,
            type(module).__name__,
            input_shape,
            _shape_of(output),
            sum(map(count_of, module.parameters())),
            size / MIB,
            statistics.median(times_ms[key]),
        )

    with contextlib.ExitStack() as hooks:
        for name, module in model.named_modules():
            # A parametrization computes its layer's weight, and is part of that layer.
            if is_a(module, "torch.jit", "ScriptModule") or "parametrizations" in name.split("."):
                continue
            hooks.enter_context(module.register_forward_pre_hook(enter, with_kwargs=True))
            hooks.enter_context(module.register_forward_hook(functools.partial(leave, name)))
        for _ in range(runs):
            calls.clear()
            run()
    return list(layers.values())


@contextlib.contextmanager
def _borrowed(model: nn.Module, device: torch.device) -> Iterator[None]:
    """Has the model on the device and in evaluation mode, then as it was."""
    snapshot = Snapshot()
    for module in model.modules():
        snapshot.watch_module(module)
    learned = [t for p in model.parameters() for t in (p, p.grad) if t is not None]
    homes = [(tensor, tensor.data) for tensor in learned if tensor.device != device]
    state = [(b, b.clone()) for b in model.buffers() if b.numel() <= _MOST_RESTORED_ELEMENTS]
    try:
        if homes or any(buffer.device != device for buffer in model.buffers()):
            model.to(device)
        with torch.no_grad(), fork_random_state():
            yield
    finally:
        snapshot.restore()
        for tensor, data in homes:
            tensor.data = data
        for buffer, before in state:
            if buffer.layout == torch.strided and not torch.equal(buffer, before):
                buffer.data.copy_(before)


def _device_of(name: str | torch.device) -> torch.device:
    kind = str(name).strip().lower()
    if kind == "cpu":
        return torch.device(kind)
    if kind.partition(":")[0] != "cuda":
        raise ValueError(f"device must be 'cpu' or 'cuda', not {name!r}")
    if not torch.cuda.is_available():
        raise RuntimeError("device is 'cuda', but PyTorch finds no CUDA device")
    return torch.empty(0, device=kind).device


def _check_arguments(model: object, input_shape: object, warmup: object, runs: object) -> None:
    if not isinstance(model, nn.Module):
        raise TypeError(f"model must be an nn.Module, not {type(model).__name__}")
    if not isinstance(input_shape, tuple | list):
        raise TypeError(f"input_shape must be a tuple of sizes, not {type(input_shape).__name__}")
    if not input_shape or not all(isinstance(n, Integral) and int(n) > 0 for n in input_shape):
        raise ValueError(f"input_shape must hold positive integers, and it is {input_shape}")
    for name, count, least in ("warmup", warmup, 0), ("runs", runs, 1):
        if not isinstance(count, Integral) or int(count) < least:
            raise ValueError(f"{name} must be an integer of at least {least}, and it is {count!r}")
    weights = [*model.parameters(), *model.buffers()]
    if any(map(nn.parameter.is_lazy, weights)):
        raise Error("the model has lazy layers with no shape yet. Call it once first")
    if not all(map(has_data, weights)):
        raise Error("a model on the meta device cannot be timed. Use analyze() or predict()")


def _add_prediction(report: ProfileReport, opened: Opened, target: Mapping[str, Any]) -> None:
    try:
        found = Prediction(answer("predict", Opened(opened.handle, {**opened.options, **target})))
    except Error as error:
        report.notes.append(f"There is no prediction: {error}")
        return
    report.prediction = found.predictions[0]
    report.predicted_latency_ms = report.prediction["latency_ms"]
    report.notes += [note for note in found.notes if note not in report.notes]


def time_model(
    model: nn.Module,
    input_shape: Sequence[int],
    device: str | torch.device,
    warmup: int,
    runs: int,
    dtype: torch.dtype | None,
    on: str | None,
) -> ProfileReport:
    _check_arguments(model, input_shape, warmup, runs)
    place = _device_of(device)
    with _borrowed(model, place):
        sample = example_input(model, input_shape, dtype).to(place)
        for _ in range(warmup):
            model(sample)
        start_s = _clock_s(place)
        for _ in range(runs):
            model(sample)
        latency_ms = (_clock_s(place) - start_s) * 1e3 / runs
        eager = getattr(model, "_orig_mod", model)  # hooks would have torch.compile() start again
        layers = _time_layers(eager, lambda: eager(sample), place, min(runs, _MOST_LAYER_RUNS))
        opened = open_live(model, Example((sample,)), {})

    analysis = Analysis(answer("analyze", opened), opened.notes)
    totals = {**analysis["totals"], **analysis["at_least"]}
    if analysis.parameters is None:  # a budget would pass on the part that is known
        raise Error(
            "the model's parameters cannot be counted: an operator of unknown cost reads integer "
            "weights, which may be packed. analyze() lists it, and gives what is known"
        )
    report = ProfileReport(
        total_parameters=totals["parameters"],
        trainable_parameters=totals["trainable_parameters"],
        model_size_mb=totals["weight_bytes"] / MIB,
        average_latency_ms=latency_ms,
        device=str(place),
        input_shape=tuple(input_shape),
        layer_profiles=layers,
        max_activation_size_mb=max(
            (layer.activation_size_mb for layer in layers),
            default=totals["largest_activation_bytes"] / MIB,
        ),
        macs=analysis.macs,
        notes=analysis.notes,
    )
    runtime = "torch-eager" if eager is model else "torch-compile"
    target = {"on": on} if on else local_target(place)
    _add_prediction(report, opened, {**target, "runtime": runtime})
    return report
