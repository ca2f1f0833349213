"""Which graphs the suite has, in which order and in which styles."""

from dataclasses import dataclass
from itertools import chain, cycle, islice

from . import image_nets, kernels, sequence_nets
from .draws import Draws
from .net import Family, Storage
from .onnx_net import OnnxNet
from .script_net import ScriptNet


def interleaved(count: int) -> list[Family]:
    """Any leading part is a fair sample, since a short calibration stops early."""
    images, sequences = cycle(image_nets.FAMILIES), cycle(sequence_nets.FAMILIES)
    lone = cycle(kernels.FAMILIES)
    return list(islice(chain.from_iterable(zip(images, lone, sequences, lone, strict=True)), count))


# A case's place is its seed and a part of its name, so timings that were kept depend on it. Cases
# that are appended here leave the others as they are. Changing a list of FAMILIES does not.
CASES = interleaved(240)


@dataclass(frozen=True)
class Style:
    script: bool  # TorchScript rather than ONNX
    quantized: bool = False  # weights are stored as the family says
    large: bool = False  # batches that fill a GPU


# unpack.c knows these by their names. Only the tests use "onnx", to compare the others with.
STYLES = {
    "onnx": Style(script=False),
    "onnx-quantized": Style(script=False, quantized=True),
    "onnx-large": Style(script=False, large=True),
    "torchscript": Style(script=True),
    "torchscript-large": Style(script=True, large=True),
}


@dataclass(frozen=True)
class Case:
    file_name: str
    batch: int
    lone_kernel: bool
    file: bytes


def make_case(index: int, style: Style) -> Case:
    family, draw = CASES[index], Draws(index)
    batch = draw.choice(1, 2, 8, 16, 32, 64) if style.large else draw.choice(1, 1, 1, 1, 2, 4)
    storage = family.storage if style.quantized else Storage.FLOAT32
    net = ScriptNet(draw, batch) if style.script else OnnxNet(draw, batch, storage)
    file_name = f"{family.name}-{index}.{'pt' if style.script else 'onnx'}"
    return Case(file_name, batch, family.lone_kernel, net.finish(family.build(net)))
