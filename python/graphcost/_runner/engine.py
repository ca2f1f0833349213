"""What an engine is given and what it does. Each drives one framework."""

import ctypes
import io
from dataclasses import dataclass
from typing import Any, BinaryIO, Protocol

Json = dict[str, Any]

BAD_MODEL, UNSUPPORTED, NO_MEMORY = 2, 3, 4  # gcost_status


class Refusal(Exception):
    """A failure whose message is for the user. From a greeting, the next back end is tried."""

    def __init__(self, message: str, status: int = UNSUPPORTED) -> None:
        super().__init__(message)
        self.status = status


@dataclass(frozen=True)
class Input:
    """One of the graph's flat inputs. Its data is there only while the job loads."""

    name: str
    dtype: str
    onnx_type: int
    shape: list[int]
    is_number: bool
    address: int
    size: int

    def copy_to(self, address: int) -> None:
        ctypes.memmove(address, self.address, self.size)


@dataclass(frozen=True)
class Step:
    """The training step to run in place of one call."""

    optimizer: str
    loss: str  # "own", "cross-entropy" or "sum"
    classes: int  # the last axis of the logits, under cross-entropy
    passes: int  # to an update
    trained: list[str]  # the parameters' names


@dataclass(frozen=True)
class Job:
    """A model that has been read and checked, and how to run it."""

    format: str
    path: str | None  # None if it was sent as bytes
    address: int
    size: int
    precision: str
    has_halves: bool  # it stores 16-bit floats
    channels_last: bool
    threads: int
    inputs: list[Input]
    step: Step | None
    folder: str = ""  # for temporary files while it loads, if the engine takes ONNX

    @staticmethod
    def of(described: Json) -> "Job":
        fields: Json = {**described, "inputs": [Input(**each) for each in described["inputs"]]}
        fields["step"] = fields["step"] and Step(**fields["step"])
        return Job(**fields)

    def open(self) -> BinaryIO:
        if self.path is None:
            return io.BytesIO(ctypes.string_at(self.address, self.size))
        return open(self.path, "rb")


class Session(Protocol):
    """A loaded model with its inputs."""

    notes: list[str]
    is_synthetic: bool  # the engine made up its weights

    def run(self) -> float:
        """The seconds of one call, to the end of its last kernel."""

    def peak_device_bytes(self) -> int:
        """Of a GPU's memory; 0 if unknown."""

    def profile(self, runs: int, nodes: list[Json], path: str | None, folder: str) -> Json:
        """One of the answers that bridge.h lists."""


class Engine(Protocol):
    """Its constructor takes `on_gpu`, and raises a Refusal if it cannot run there."""

    version: str
    takes_onnx: bool

    def load(self, job: Job) -> Session: ...
