"""The cases that run PyTorch. Each returns an entry for the journal, with its table's row."""

from __future__ import annotations

import dataclasses
import functools
import gc
import re
import statistics
import tempfile
import traceback
import zipfile
from pathlib import Path
from typing import Any

import torch

import graphcost
from graphcost._local import known_gpu

from . import commands, models, timing
from .plan import Case, Model
from .results import Row, Setting

_held: dict[tuple[Model, torch.dtype], Any] = {}


def suited(case: Case, setting: Setting) -> Case:
    """Before Ampere, bfloat16 is emulated, and people use float16."""
    if setting.device == "cuda" and torch.cuda.get_device_capability() < (8, 0):
        return dataclasses.replace(case, precision=case.precision.replace("bf16", "fp16"))
    return case


def release(*, model_too: bool) -> None:
    if model_too:
        _held.clear()
    torch.compiler.reset()
    gc.collect()
    torch.cuda.empty_cache()


def module_of(case: Case, setting: Setting) -> Any:
    """Cases of one model follow each other, and share it. It is alone on the device."""
    assert case.model
    key = case.model, models.dtype_of(case)
    release(model_too=key not in _held)
    if key not in _held:
        _held[key] = models.build(*key, setting.device)
    return _held[key]


@functools.cache
def device_id(setting: Setting) -> str:
    """A device that is not built in is described in device.yaml. If that fails, its timings are
    still worth having in the journal, under its name."""
    here, name = "here", "cpu"
    if setting.device == "cuda":
        gpu = torch.cuda.get_device_properties(0)
        if known := known_gpu(gpu.name, gpu.multi_processor_count, gpu.total_memory):
            return known
        here, name = "here-cuda", re.sub(r"[^a-z0-9]+", "-", gpu.name.lower())
    path = setting.folder / "device.yaml"
    try:
        if not path.exists():
            commands.run(setting.programs / "graphcost", "devices", "--on", here, "--out", path)
        return str(commands.ask(setting, "devices", "--on", path)["devices"][0]["id"])
    except RuntimeError:
        traceback.print_exc()
        return name


@functools.lru_cache(maxsize=1)
def weightless(model: Model) -> Any:
    return models.build(model, torch.float32, "meta")


def save_deflated(module: Any, arguments: models.Arguments, path: Path) -> None:
    """A graph shrinks some thirty times, and these are to be committed."""
    partial = path.with_name(f".{path.name}")
    with tempfile.TemporaryDirectory() as scratch:
        stored = Path(scratch, path.name)
        graphcost.export(module, *arguments[0], path=stored, **arguments[1])
        with zipfile.ZipFile(stored) as old, zipfile.ZipFile(partial, "w") as new:
            for name in old.namelist():
                new.writestr(zipfile.ZipInfo(name), old.read(name), zipfile.ZIP_DEFLATED)
    partial.replace(path)


def graph_of(case: Case, setting: Setting) -> str:
    """Saves the call's graph in float32, and gives its path within the folder."""
    assert case.model
    training = case.task in ("train", "overhead") and case.model.kind == "decoder"
    name = f"graphs/{case.inputs}{'-all-logits' * training}.pt2"
    path = setting.folder / name
    if not path.exists():
        path.parent.mkdir(exist_ok=True)
        module = weightless(case.model)
        args, named = (
            models.training_arguments(case, module, "meta")
            if training
            else models.arguments_of(case, module, torch.float32, "meta")
        )
        save_deflated(module, (args, named), path)
        if case.model.kind == "decoder":
            module.config.to_json_file(path.with_name(f"{case.model.name}.json"), use_diff=False)
    return name


def prediction(row: Row, setting: Setting) -> Row:
    """Fails for a row that the fit would refuse, which would cost it the whole table."""
    sheet = setting.folder / "device.yaml"
    flags = [
        f"--{name}={row[name]}"
        for name in ("runtime", "precision", "batch", "threads")
        if row[name]
    ]
    flags += ["--train", f"--optimizer={row['optimizer']}"] if "optimizer" in row else []
    on = sheet if sheet.exists() else row["device"]
    answer = commands.ask(setting, "predict", setting.folder / row["graph"], "--on", on, *flags)
    (found,) = answer["predictions"]
    if found["latency_ms"] is None:
        raise RuntimeError(f"some of the work of {row['graph']} is unknown: {answer['notes']}")
    return {"predicted_ms": found["latency_ms"], "predicted_memory_bytes": found["memory_bytes"]}


def entry(case: Case, setting: Setting, figures: Row) -> Row:
    """Figures that the fit could not read stay in the journal, and out of the table."""
    assert case.model
    row = {
        "graph": "",
        "device": device_id(setting),
        "runtime": "torch-compile" if case.mode == "compiled" else "torch-eager",
        "version": f"PyTorch {torch.__version__}",
        "precision": case.precision,
        "threads": torch.get_num_threads() if setting.device == "cpu" else "",
        "batch": case.batch,
        "tokens": case.length or "",
        "past": case.past or "",
        "includes": "cuda-graph" if case.mode == "cuda-graph" else "",
        "family": case.model.name.split("_")[0],
        "source": "borrowed",
        **figures,
    }
    try:
        row["graph"] = graph_of(case, setting)
        return {"row": row | prediction(row, setting) if case.task != "overhead" else row}
    except Exception:
        return {"figures": row, "error": traceback.format_exc()}


def inference(case: Case, setting: Setting) -> timing.Call:
    module = module_of(case, setting)
    arguments = models.arguments_of(case, module, models.dtype_of(case), setting.device)
    compiled = torch.compile(module, dynamic=False) if case.mode == "compiled" else module
    call = models.call_of(compiled, arguments)
    return timing.as_cuda_graph(call) if case.mode == "cuda-graph" else call


def infer(case: Case, setting: Setting) -> Row:
    with torch.no_grad():
        call = inference(case, setting)
        latency_ms, noise = timing.median_ms(call, setting)
        # A CUDA graph's tensors are not allocated when it is replayed.
        memory = timing.peak_memory(call, setting) if case.mode != "cuda-graph" else {}
    return entry(case, setting, {"latency_ms": latency_ms, "timing_noise": noise, **memory})


def measurement(case: Case, setting: Setting, *flags: object) -> Row:
    """`graphcost measure`, with the device to itself."""
    graph = setting.folder / graph_of(case, setting)
    release(model_too=True)
    runs = ["--runs=3", "--warmup=1"] if setting.small else ["--runs=30", "--warmup=10"]
    flags = *flags, *runs, "--precision", case.precision, "--by=op"
    answer = commands.ask(setting, "measure", graph, *flags)
    found: Row = answer["measurements"][0]
    found.pop("kernels", None)
    return found | {"notes": answer["notes"]}


def replay(case: Case, setting: Setting) -> Row:
    """Our replay beside PyTorch, both as it launches kernels and from a CUDA graph. A CPU has no
    replay, so there the Python back end takes its place."""
    on_gpu = setting.device == "cuda"
    flags: list[Any] = (
        ["--device=cuda", "--backend=cuda"] if on_gpu else commands.python_back_end(setting)
    )
    flags += [] if on_gpu else [f"--threads={torch.get_num_threads()}"]
    report = measurement(case, setting, *flags, "--runtime=torch-eager")
    figures = {"latency_ms": report["measured_ms"], "version": report["runtime_version"]}
    figures["includes"] = "replay" if report["replay"] else ""
    try:
        with torch.no_grad():
            call = inference(case, setting)
            figures["pytorch_ms"], _ = timing.median_ms(call, setting)
            if on_gpu:
                figures["pytorch_cuda_graph_ms"], _ = timing.median_ms(
                    timing.as_cuda_graph(call), setting
                )
    except RuntimeError:
        return entry(case, setting, figures) | {"report": report, "error": traceback.format_exc()}
    return entry(case, setting, figures) | {"report": report}


def training(case: Case, setting: Setting) -> timing.Call:
    assert case.model
    release(model_too=True)
    module = models.build(case.model, torch.float32, setting.device)
    return models.training_step(case, module, setting.device)


def train(case: Case, setting: Setting) -> Row:
    step = training(case, setting)
    step_ms, noise = timing.median_ms(step, setting)
    figures = {"optimizer": "adamw", "latency_ms": step_ms, "timing_noise": noise}
    return entry(case, setting, figures | timing.peak_memory(step, setting))


def overhead(case: Case, setting: Setting) -> Row:
    """A training step before any profile, under one, in a span without one, and afterwards. A
    profile can slow the rest of its process, so this one is not used again."""
    step = training(case, setting)

    def in_span(ensure_profile: bool = False) -> None:
        with graphcost.profile_span(ensure_profile=ensure_profile):
            step()

    figures = {"plain_ms": timing.median_ms(step, setting)[0]}
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        graphcost.configure(store=Path(scratch, "runs.db"))
        profiled = [timing.time_once(functools.partial(in_span, True), setting) for _ in range(3)]
        figures["first_profile_ms"] = 1e3 * profiled[0]
        figures["profiled_ms"] = 1e3 * statistics.mean(profiled[1:])
        figures["in_span_ms"] = timing.median_ms(in_span, setting)[0]
        figures["afterwards_ms"] = timing.median_ms(step, setting)[0]
        graphcost.flush()
    return entry(case, setting, figures) | {"spoils_process": True}
