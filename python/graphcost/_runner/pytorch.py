"""PyTorch, eager and compiled, on a CPU or a GPU."""

import contextlib
import time
from collections.abc import Callable, Iterator

import torch

from .. import _library, _torch
from . import torch_profile
from .engine import Job, Json, Refusal
from .torch_export import load_exported
from .torch_script import load_script, traceable
from .torch_step import training_step
from .torch_tensors import Placement, Program

_LOADERS = {"torch-export": load_exported, "torchscript": load_script}
_PLENTY_OF_MODELS = 10_000


class Inference:
    """One forward pass without gradients. Another kind of step overrides step() and mode()."""

    def __init__(self, program: Program, job: Job, placement: Placement) -> None:
        self.program, self._threads, self._placement = program, job.threads, placement
        self.notes: list[str] = []
        self.is_synthetic = program.is_synthetic
        self._on_gpu = placement.device.type == "cuda"
        self.held_before_bytes = 0  # of a GPU's memory, by the models that were loaded earlier

    def step(self) -> object:
        return self.program.function(*self.program.arguments)

    @contextlib.contextmanager
    def mode(self) -> Iterator[None]:
        with torch.no_grad(), self._placement.autocast():
            yield

    @contextlib.contextmanager
    def settings(self) -> Iterator[None]:
        """PyTorch's are global, and several models take turns."""
        if torch.get_num_threads() != self._threads:
            torch.set_num_threads(self._threads)
        with self.mode(), self._placement.active(), self.program.context():
            yield

    def _finished_step(self) -> None:
        self.step()
        if self._on_gpu:
            torch.cuda.synchronize()

    def run(self) -> float:
        with self.settings():
            start_s = time.perf_counter()
            self._finished_step()
            return time.perf_counter() - start_s

    def peak_device_bytes(self) -> int:
        return torch.cuda.max_memory_reserved() - self.held_before_bytes

    def observe(self, runs: int) -> list[list[torch_profile.Call]]:
        return torch_profile.observe(self._finished_step, self.settings, runs, self._on_gpu)

    def profile(self, runs: int, nodes: list[Json], path: str | None, folder: str) -> Json:
        return {"calls": [[call.to_json() for call in run] for run in self.observe(runs)]}


class CompiledInference(Inference):
    """torch.compile() in its default mode, for these sizes alone."""

    def __init__(self, program: Program, job: Job, placement: Placement) -> None:
        super().__init__(program, job, placement)
        with self.settings():
            self.program = traceable(program)
        self._source = self.program.function
        self._compile({})

    def _compile(self, options: Json) -> None:
        compiled: Callable[..., object] = torch.compile(
            self._source, dynamic=False, options=options
        )
        self.program.function = compiled
        self.run()

    def profile(self, runs: int, nodes: list[Json], path: str | None, folder: str) -> Json:
        timed = self.program.function
        try:
            if not self._on_gpu:  # the profiler sees Triton's kernels, but not those in C++
                self._compile({"cpp.enable_kernel_profile": True})
            return {"kernels": torch_profile.compiled_kernels(self.observe(runs), nodes)}
        finally:
            self.program.function = timed


class Training(Inference):
    """Forward, a loss, backward and the optimizer."""

    def __init__(self, program: Program, job: Job, placement: Placement) -> None:
        super().__init__(program, job, placement)
        assert job.step
        self._step = training_step(program, job.step, placement)
        self.run()  # the first step makes the optimizer's state

    def step(self) -> object:
        return self._step()

    @contextlib.contextmanager
    def mode(self) -> Iterator[None]:
        with torch.enable_grad():
            yield

    def profile(self, runs: int, nodes: list[Json], path: str | None, folder: str) -> Json:
        raise Refusal("a training step is timed as a whole; graphcost.profile_span() splits one")


class CompiledTraining(Training):
    """The model is compiled, and the loss and the optimizer are not."""

    def __init__(self, program: Program, job: Job, placement: Placement) -> None:
        program.function = torch.compile(program.function, dynamic=False)
        super().__init__(program, job, placement)


class Eager:
    takes_onnx = False
    _SESSION, _TRAINING = Inference, Training

    def __init__(self, on_gpu: bool) -> None:
        try:
            _torch.check_version()
        except _library.Error as error:
            raise Refusal(str(error)) from None
        self.version = f"PyTorch {torch.__version__}"
        if on_gpu and not torch.cuda.is_available():
            raise Refusal(f"{self.version} cannot use this GPU")
        self._device = torch.device("cuda:0" if on_gpu else "cpu")

    def load(self, job: Job) -> Inference:
        on_gpu = self._device.type == "cuda"
        held_bytes = torch.cuda.memory_reserved() if on_gpu else 0
        torch.set_num_threads(job.threads)
        placement = Placement(job, self._device)
        with torch.no_grad(), job.open() as file:
            program = _LOADERS[job.format](file, job, placement)
        session = (self._TRAINING if job.step else self._SESSION)(program, job, placement)
        if on_gpu:
            torch.cuda.synchronize()
            torch.cuda.empty_cache()  # what loading and compiling left
            torch.cuda.reset_peak_memory_stats()
            session.held_before_bytes = held_bytes
        return session


class Compiled(Eager):
    _SESSION, _TRAINING = CompiledInference, CompiledTraining

    def __init__(self, on_gpu: bool) -> None:
        super().__init__(on_gpu)
        # Now, so that the compiler's own memory is not counted as the model's.
        import torch._inductor.compile_fx

        # Past these limits a function runs eagerly, with only a warning.
        config = torch._dynamo.config
        config.cache_size_limit = config.accumulated_cache_size_limit = _PLENTY_OF_MODELS
        config.suppress_errors = False
        if config.disable or not torch._dynamo.eval_frame.is_dynamo_supported():
            raise Refusal(f"torch.compile() is disabled or unsupported in {self.version}")
