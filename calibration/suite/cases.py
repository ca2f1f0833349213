"""Which graphs the suite has, in which order and in which styles."""

from dataclasses import dataclass
from itertools import chain, cycle, islice

from . import hybrid_nets, image_nets, kernels, sequence_nets
from .draws import Draws, spread
from .net import Family, Net, Storage
from .onnx_net import OnnxNet
from .script_net import ScriptNet
from .static_int8_net import FORMS, StaticInt8Net


def interleaved(count: int) -> list[Family]:
    images, sequences = cycle(image_nets.FAMILIES), cycle(sequence_nets.FAMILIES)
    lone = cycle(kernels.FAMILIES)
    return list(islice(chain.from_iterable(zip(images, lone, sequences, lone, strict=True)), count))


# A case's place is its seed and a part of its name, so timings that were kept depend on it. Cases
# that are appended to CASES leave the others as they are. Changing a list of families does not.
COMMON = interleaved(240)
MORE_NETS = spread([image_nets.MORE_FAMILIES, hybrid_nets.FAMILIES, sequence_nets.MORE_FAMILIES])
CASES = COMMON + spread([kernels.MORE_FAMILIES, MORE_NETS])

# The places in the order of timing. Any leading part is a fair sample, since a short calibration
# stops early.
ORDER = spread([range(len(COMMON)), range(len(COMMON), len(CASES))])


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
    writer = StaticInt8Net if storage in FORMS else OnnxNet
    net: Net = ScriptNet(draw, batch) if style.script else writer(draw, batch, storage)
    file_name = f"{family.name}-{index}.{'pt' if style.script else 'onnx'}"
    return Case(file_name, batch, family.lone_kernel, net.finish(family.build(net)))
