"""export(): a live model's graph as a file, for a repository to commit and gate."""

import io
import json
import os
import zipfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from . import _library, _torch
from ._models import is_live
from ._profiling.files import write_whole
from ._questions import example_of

_PROGRAM, _MARK = "live/models/model.json", "live/extra/graphcost_recorded"


def _portable(archive: bytes) -> bytes:
    """Without what differs between machines: zlib's output, and PyTorch's build ("+cu128").

    Git also stores the changes of an uncompressed file far more compactly.
    """
    buffer = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(archive)) as old, zipfile.ZipFile(buffer, "w") as new:
        for name in old.namelist():
            content = old.read(name)
            if name == _PROGRAM:
                program = json.loads(content)
                program["torch_version"] = program["torch_version"].partition("+")[0]
                content = json.dumps(program, separators=(",", ":")).encode()
            new.writestr(zipfile.ZipInfo(name), content)
    return buffer.getvalue()


def _check_path(path: Path) -> None:
    if path.suffix.lower() != ".pt2":
        raise _library.Error(f"{path}: the name must end in .pt2, by which `check` finds the file")
    if not path.is_file() or not path.stat().st_size:
        return
    try:
        with zipfile.ZipFile(path) as archive:
            is_ours = _MARK in archive.namelist()
    except zipfile.BadZipFile:
        is_ours = False
    if not is_ours:
        raise _library.Error(
            f"{path} was not written by export(), and may hold weights, so it is not replaced. "
            "Give another path, or delete it"
        )


def export(
    model: Any,
    /,
    *inputs: Any,
    path: str | os.PathLike[str],
    free_batch: bool = False,
    kwargs: Mapping[str, Any] | None = None,
    **keywords: Any,
) -> Path:
    """Writes the graph of one call of a PyTorch module or function, without weights, to `path`.

    The example `inputs` and keywords are as for analyze(). The same model and examples give the
    same bytes. With `free_batch`, the file takes any `--batch`. Only graphcost can read the file.
    """
    target = Path(path)
    _check_path(target)
    if not is_live(model) or isinstance(model, type):
        raise TypeError(
            f"export() takes a PyTorch module or function, not {type(model).__name__}. graphcost "
            "reads a saved model as it is; of an ExportedProgram, give its module()"
        )
    _torch.check_version()
    from ._capture.live import archive_of_call

    example = example_of(model, inputs, {**(kwargs or {}), **keywords})
    content = _portable(archive_of_call(model, example, free_batch=free_batch))
    _library.open_bytes(content, os.fspath(target))  # what cannot be read back is not written
    target.parent.mkdir(parents=True, exist_ok=True)
    write_whole(target, content)
    return target
