"""Making files: whole or not at all, and for their user alone."""

import os
import shutil
from contextlib import suppress
from pathlib import Path


def write_whole(path: Path, content: str | bytes) -> None:
    binary = "b" if isinstance(content, bytes) else ""
    if path.exists() and not path.is_file():  # a pipe or a device must not be replaced
        with path.open("w" + binary) as file:
            file.write(content)
        return
    target = path.resolve()
    temporary = target.with_name(f"{target.name}.{os.urandom(4).hex()}.tmp")
    try:
        with temporary.open("x" + binary) as file:
            if target.exists():
                shutil.copymode(target, temporary)
            file.write(content)
        temporary.replace(target)
    finally:
        temporary.unlink(missing_ok=True)


def create_private(path: Path) -> None:
    """Makes an empty file that only its user can read, unless there is one.

    An existing file is not opened, since closing it would release SQLite's locks on it.
    """
    target = path.resolve()
    target.parent.mkdir(parents=True, exist_ok=True)
    with suppress(FileExistsError):
        target.touch(0o600, exist_ok=False)
