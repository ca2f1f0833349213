"""Reads the graph and the tensors of a .pt2 file, and nothing else of it.

torch.export.load() unpickles the example inputs, weights and objects, has SymPy evaluate each
symbolic size, and executes the guards' source. A file can run any code through those, so none of
that is done here. An entry that torch.save() wrote is read with `weights_only`.
"""

import ctypes
import functools
import io
import json
import pickle
import zipfile
from importlib import import_module
from typing import Any, BinaryIO

import torch

from .._capture.schema import DTYPES
from .engine import BAD_MODEL, Json, Refusal
from .torch_tensors import extent_of

_OLD_PROGRAM = "serialized_exported_program.json"  # before PyTorch 2.8
_STRIDED = 7
_CHUNK_BYTES = 4 << 20
_FAKE_TENSOR = "torch._export.serde.serialize._reconstruct_fake_tensor"
# The first name of each code, since the quantized types come after those that they are stored as.
_DTYPE_NAMES = {code: name for name, code in reversed(DTYPES.items())}


def dtype_of(code: int) -> torch.dtype:
    dtype = getattr(torch, _DTYPE_NAMES.get(code, ""), None)
    if not isinstance(dtype, torch.dtype):
        raise Refusal(f"the file has a type, number {code}, that this PyTorch lacks")
    return dtype


def _numbers(sizes: list[Json]) -> list[int]:
    return [size["as_int"] for size in sizes]


def require_dense(described: Json) -> None:
    if described.get("layout", _STRIDED) != _STRIDED:
        raise Refusal("the time of a sparse tensor depends on its values, which cannot be made up")


def _hollow(described: Json) -> torch.Tensor:
    """A tensor on the meta device, from the schema's TensorMeta."""
    require_dense(described)
    shape, dtype = _numbers(described["sizes"]), dtype_of(described["dtype"])
    if "strides" not in described:
        return torch.empty(shape, dtype=dtype, device="meta")
    return torch.empty_strided(shape, _numbers(described["strides"]), dtype=dtype, device="meta")


class Archive:
    def __init__(self, file: BinaryIO) -> None:
        self._zip = zipfile.ZipFile(file)
        names = self._zip.namelist()
        is_old = _OLD_PROGRAM in names
        self._entries = {name if is_old else name.partition("/")[2]: name for name in names}
        programs = [n for n in self._entries if n.startswith("models/") and n.endswith(".json")]
        # The same one as the C reader takes.
        entry = next(
            n for n in (_OLD_PROGRAM, "models/model.json", *programs) if n in self._entries
        )
        self._name = entry.removeprefix("models/").removesuffix(".json")
        self.module: Json = json.loads(self._read(entry))["graph_module"]
        self.is_recorded = "extra/graphcost_recorded" in self._entries  # by _capture/
        self._storages: dict[str, torch.Tensor] = {}

    def _read(self, entry: str) -> bytes:
        return self._zip.read(self._entries[entry])

    def _size(self, entry: str) -> int:
        return self._zip.getinfo(self._entries[entry]).file_size if entry in self._entries else 0

    @functools.cached_property
    def _payloads(self) -> dict[str, tuple[str, Json]]:
        """Each tensor's entry and description, from PyTorch 2.9 on."""
        found = {}
        for kind in "weights", "constants":
            if self._size(config := f"data/{kind}/{self._name}_{kind}_config.json"):
                for name, payload in json.loads(self._read(config))["config"].items():
                    found[name] = f"data/{kind}/{payload['path_name']}", payload
        return found

    @functools.cached_property
    def _saved(self) -> dict[str, Any]:
        """Before PyTorch 2.9, all weights are one entry, and all constants another."""
        entries = [f"data/{kind}/{self._name}.pt" for kind in ("weights", "constants")]
        entries += ["serialized_state_dict.pt", "serialized_constants.pt"]
        loaded = (self._unpickle(entry) or {} for entry in entries if self._size(entry))
        return {name: tensor for each in loaded for name, tensor in each.items()}

    def _unpickle(self, entry: str) -> Any:
        """None if it holds fake tensors, or if --host has blanked it."""
        data = self._read(entry)
        if not data.strip(b"\0"):
            return None
        named = torch.serialization.get_unsafe_globals_in_checkpoint(io.BytesIO(data))
        if _FAKE_TENSOR in named:
            return None
        if any(name.startswith("torchao.") for name in named):
            import_module("torchao")  # which declares its tensors' classes safe
        try:
            return torch.load(io.BytesIO(data), "cpu", weights_only=True)
        except pickle.UnpicklingError:
            raise Refusal(
                f"'{entry}' is a pickle that can run code ({', '.join(named) or 'unnamed'}), so it "
                "was not loaded. Export the model with plain tensors, as run_decompositions() "
                "leaves them"
            ) from None

    def _storage(self, entry: str) -> torch.Tensor:
        """In PyTorch's own memory, which is aligned as its kernels like."""
        if entry not in self._storages:
            storage = torch.empty(self._size(entry), dtype=torch.uint8)
            target = memoryview((ctypes.c_ubyte * len(storage)).from_address(storage.data_ptr()))
            with self._zip.open(self._entries[entry]) as source:
                for start in range(0, len(storage), _CHUNK_BYTES):
                    target.cast("B")[start : start + _CHUNK_BYTES] = source.read(_CHUNK_BYTES)
            self._storages[entry] = storage
        return self._storages[entry]

    def tensor(self, name: str, recorded: Json) -> torch.Tensor:
        """A stored tensor; on the meta device if it has no data. `recorded` is its graph's type."""
        entry, payload = self._payloads.get(name, ("", {}))
        described = payload.get("tensor_meta") or recorded
        if not payload:
            found = self._saved.get(name)
        elif not self._size(entry):
            found = None
        elif payload.get("use_pickle"):
            found = self._unpickle(entry)
            if found is None:
                raise Refusal(
                    f"'{name}' is a tensor subclass with no data, which cannot be made up"
                )
        else:
            like, offset = _hollow(described), described["storage_offset"]["as_int"]
            end = (offset + extent_of(like.shape, like.stride())) * like.itemsize
            if end > self._size(entry):
                raise Refusal(f"the data of '{name}' is cut short", BAD_MODEL)
            flat = self._storage(entry)[:end].view(like.dtype)
            found = flat.as_strided(like.shape, like.stride(), offset)
        return found if isinstance(found, torch.Tensor) else _hollow(described)
