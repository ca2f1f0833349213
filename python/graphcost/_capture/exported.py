"""An ExportedProgram as an archive. PyTorch writes the graph; the weights stay where they are."""

import json

import torch
from torch._export.serde import serialize
from torch.export.graph_signature import InputKind

from .._library import Error
from . import schema
from .archive import pack
from .graph import Stored, StoredKind
from .tensors import bytes_of, is_wrapper

_KINDS: dict[InputKind, StoredKind] = {
    InputKind.PARAMETER: "parameter",
    InputKind.BUFFER: "buffer",
    InputKind.CONSTANT_TENSOR: "tensor_constant",
}


def archive_of_program(program: torch.export.ExportedProgram) -> bytes:
    # With no call graph, the classes of the inputs and outputs need no registered names.
    serializer = serialize.GraphModuleSerializer(program.graph_signature, [])
    try:
        module = serialize._dataclass_to_dict(serializer.serialize(program.graph_module))
    except serialize.SerializeError as error:
        raise Error(f"PyTorch cannot write this exported program: {error}") from error
    tensors = {**program.constants, **program.state_dict}
    stored = [
        Stored.of(tensor, spec.target, _KINDS[spec.kind])
        for spec in program.graph_signature.input_specs
        if spec.kind in _KINDS
        and spec.target
        and isinstance(tensor := tensors.get(spec.target), torch.Tensor)
    ]
    module = json.loads(json.dumps(module, cls=serialize.EnumEncoder))
    listed = {weight.name for weight in stored}
    for name, tensor in program.state_dict.items():
        if name not in listed:  # before PyTorch 2.8, a graph lacks the weights it never reads
            kind: StoredKind = "parameter" if isinstance(tensor, torch.nn.Parameter) else "buffer"
            stored.append(Stored.of(tensor, name, kind))
            module["graph"]["inputs"].append(schema.tensor(f"unread:{name}"))
            module["signature"]["input_specs"].append({kind: {f"{kind}_name": name}})
    for weight in stored:
        if is_wrapper(weight.tensor):
            weight.bytes = bytes_of(weight.tensor)
    return pack(module, stored, recorded=False)
