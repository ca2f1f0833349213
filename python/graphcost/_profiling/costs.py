"""Asks the C library what an operator costs, as a torch.export archive of one node."""

import functools
import re
from typing import Any, NamedTuple

from .. import _library
from .._capture import schema
from .trace import Call, Tensor, Work

Settings = tuple[_library.Setting, ...]

# What a job runs and no model file holds: optimizers, loss scaling, collectives and housekeeping.
_TRAINING_WITHOUT_MACS = re.compile(
    r"aten::(_fused_(adam|adagrad|sgd)|_amp_|record_stream|is_pinned|_pin_memory|set_$)"
    r"|(c10d|_c10d_functional|profiler)::|record_param_comms|inductor::_reinterpret_tensor"
)


class Cost(NamedTuple):
    macs: int | None = None
    latency_ms: float | None = None


def _archive(call: Call) -> bytes:
    types: dict[str, Any] = {}

    def argument(value: object) -> schema.Json:
        if isinstance(value, Tensor):
            name = f"x{len(types)}"
            sizes = [{"as_int": size} for size in value.shape]
            types[name] = {"dtype": schema.DTYPES.get(value.dtype, 0), "sizes": sizes}
            return schema.tensor(name)
        if isinstance(value, tuple):
            return {"as_list": [argument(item) for item in value]}
        return schema.constant(value)

    args = [argument(arg) for arg in call.arguments]
    outputs = [schema.tensor(f"y{index}") for index in range(call.results)]
    node = {
        "target": f"torch.ops.{call.operator.replace('::', '.')}.default",
        "inputs": schema.node_inputs(args, {key: argument(arg) for key, arg in call.keywords}),
        "outputs": outputs,
    }
    inputs = [schema.tensor(name) for name in types]
    module = schema.graph_module(inputs, [{"user_input": {}}] * len(inputs), [node], outputs, types)
    return schema.zipped({"graph_module": module}, {})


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


@functools.lru_cache(maxsize=4096)
def _cost_of_call(call: Call, target: Settings) -> Cost:
    try:
        model = _library.open_bytes(_archive(call), call.operator)
        if target:
            answer = _library.ask_json("predict", model, settings=(*target, ("by", "node")))
            # Other rows hold what a call of a whole model costs.
            rows = [row for row in answer["predictions"][0]["rows"] if row["name"] == "y0"]
            latency_ms = rows[0]["latency_ms"] if rows else None
        else:
            answer, latency_ms = _library.ask_json("analyze", model), None
    except _library.Error:
        return Cost(_macs_by_name(call.operator))
    if answer["certainty"]["macs"] != "exact":
        return Cost(_macs_by_name(call.operator))
    return Cost(answer["totals"]["macs"], latency_ms)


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
    model = _library.open_bytes(_archive(Call("aten::mm", (square, square))), "mm")
    prediction = _library.ask_json("predict", model, settings=target)["predictions"][0]
    return {key: prediction[key] for key in ("device", "runtime", "threads", "evidence")}
