"""Asks the C library what an operator, its gradients or an optimizer's kernel cost."""

import functools
import re
from typing import Any, NamedTuple

from .. import _library
from .call_archive import RESULT, archive_of_call
from .trace import Call, Tensor, Update, Work

Settings = tuple[_library.Setting, ...]

# What a job runs and no model file holds: optimizers, loss scaling, collectives and housekeeping.
_TRAINING_WITHOUT_MACS = re.compile(
    r"aten::(_fused_(adam|adagrad|sgd)|_amp_|record_stream|is_pinned|_pin_memory|set_$)"
    r"|(c10d|_c10d_functional|profiler)::|record_param_comms|inductor::_reinterpret_tensor"
)


class Cost(NamedTuple):
    macs: int | None = None
    latency_ms: float | None = None


@functools.cache
def _operators_without_macs() -> frozenset[str]:
    known = _library.ask_json("ops")["operators"]
    return frozenset(f"{op['domain']}::{op['name']}" for op in known if not op["has_macs"])


@functools.lru_cache(maxsize=4096)
def _macs_by_name(name: str) -> int | None:
    """Zero for an operator that holds no contraction, and for its gradient and list forms."""
    if _TRAINING_WITHOUT_MACS.match(name):
        return 0
    domain, _, name = name.partition("::")
    name = name.removeprefix("_foreach_").removesuffix("_").partition("_backward")[0]
    names = {f"{domain}::{stem}" for stem in (name, name.removesuffix("_dense"))}
    return 0 if names & _operators_without_macs() else None


def _ask(call: Call, target: Settings, step: Settings, phase: str) -> Cost:
    """The call's own row, or with a `step` one phase of it. The MACs are None if unknown."""
    try:
        model = _library.open_bytes(archive_of_call(call), call.operator)
        settings = *target, *step, ("by", "node")
        answer = _library.ask_json("predict" if target else "analyze", model, settings=settings)
    except _library.Error:
        return Cost()
    if answer["certainty"]["macs"] != "exact":
        return Cost()
    # Other rows hold the loss, and what a call of a whole model costs.
    rows = answer["predictions"][0]["rows"] if target else answer["rows"]
    row: dict[str, Any] = next((row for row in rows if row["name"] == RESULT), {})
    if not step:
        return Cost(answer["totals"]["macs"], row.get("latency_ms"))
    part = row.get("phases", {}).get(phase, {})
    return Cost(part.get("macs", 0), part.get("latency_ms"))


def _step(optimizer: str) -> Settings:
    return ("train", None), ("optimizer", optimizer), ("loss", "sum")


@functools.lru_cache(maxsize=4096)
def _cost_of_call(call: Call | Update, target: Settings) -> Cost:
    if isinstance(call, Update):
        reader = Call("aten::mul", (call.parameter, call.parameter), gradients=(1,))
        return Cost(0, _ask(reader, target, _step(call.optimizer), "optimizer").latency_ms)
    cost = _ask(call, target, _step("none") if call.gradients else (), "backward")
    return Cost(_macs_by_name(call.operator)) if cost.macs is None else cost


def _sum(values: list[Any]) -> Any:
    return None if None in values else sum(values)


def cost_of(work: Work, target: Settings) -> Cost:
    """With no target, the MACs alone."""
    if work.opaque is not None:
        return Cost(_macs_by_name(work.opaque))
    if work.call and not work.parts:
        return _cost_of_call(work.call, target)
    parts = [cost_of(part, target) for part in work.parts]
    total = Cost(_sum([part.macs for part in parts]), _sum([part.latency_ms for part in parts]))
    if work.call and total.macs is None:
        return _cost_of_call(work.call, target)
    return total if target else Cost(total.macs)


@functools.lru_cache(maxsize=16)
def describe_target(target: Settings) -> dict[str, Any]:
    """Raises graphcost.Error if the library cannot predict for it."""
    square = Tensor("float32", (256, 256))
    model = _library.open_bytes(archive_of_call(Call("aten::mm", (square, square))), "mm")
    prediction = _library.ask_json("predict", model, settings=target)["predictions"][0]
    return {key: prediction[key] for key in ("device", "runtime", "threads", "evidence")}
