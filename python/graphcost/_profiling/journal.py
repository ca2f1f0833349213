"""A batch's records in a file beside the store, from when each is made until the batch is saved.

So a process may die in any way and lose no span, and needs no signal handler. `graphcost runs`
shows what journals hold, and the next process to save moves abandoned ones into the store.

A journal is JSON Lines: the header with a version, then the records. Its writer holds a lock on it.
"""

import fcntl
import functools
import json
import os
import stat
import time
from collections.abc import Generator
from contextlib import ExitStack, suppress
from io import FileIO
from pathlib import Path
from typing import BinaryIO

from .batch import Batch, Header, Record
from .files import create_private

VERSION = 1
MOST_BYTES = 64 * 10**6  # reached only while saving fails
HEADER_PATIENCE_S = 3600  # a new journal is neither locked nor headed for a moment

# json.dumps() makes one of these for each call, which doubles the cost after a step.
_encode = json.encoder.c_make_encoder(  # type: ignore[attr-defined]
    None, None, json.encoder.encode_basestring_ascii, None, ":", ",", False, False, True
)

# That encoder is still the dearest part of a span after a step, so the usual spans do without it.
_PLAIN_SPAN = b'["span",%b,%d,%d,%d,false,false,null,%b]\n'


@functools.lru_cache(maxsize=1024)
def _quoted(text: str) -> bytes:
    return json.dumps(text).encode()


def line_of(record: Record) -> bytes:
    if record[0] == "span":
        _, name, step, at_ns, duration_ns, profiled, failed, peak_increase, metadata = record
        if not (profiled or failed) and peak_increase is None:
            if metadata is None:
                return _PLAIN_SPAN % (_quoted(name), step, at_ns, duration_ns, b"null")
            pairs = b""
            for key, value in metadata.items():
                if type(value) is not int and type(value) is not float:
                    break
                pairs += b",%b:%r" % (_quoted(key), value)  # as_value() keeps only finite floats
            else:
                return _PLAIN_SPAN % (_quoted(name), step, at_ns, duration_ns, b"{%b}" % pairs[1:])
    return "".join(_encode(record, 0)).encode() + b"\n"


def path_of(store: Path, name: str) -> Path:
    store = store.resolve()
    return store.with_name(f"{store.name}-spans-{name}")


def names_beside(store: Path) -> list[str]:
    stem = path_of(store, "")
    found = os.listdir(stem.parent) if stem.parent.is_dir() else []
    return [name.removeprefix(stem.name) for name in found if name.startswith(stem.name)]


class Journal:
    """Raises OSError where it cannot be written."""

    _file: FileIO | None = None

    def __init__(self, store: Path, batch: Batch) -> None:
        create_private(store)
        mode = store.stat().st_mode
        if not stat.S_ISREG(mode):
            raise OSError(f"{store} is not a file")
        self.size = 0
        self._path = path_of(store, batch.name)
        # Whoever may read the store may read this.
        self._file = FileIO(self._path, "x", opener=lambda at, how: os.open(at, how, mode & 0o666))
        try:
            fcntl.flock(self._file, fcntl.LOCK_EX)
            self.write(json.dumps({"version": VERSION, **batch.header._asdict()}).encode() + b"\n")
        except OSError:
            self.remove()
            raise

    def write(self, line: bytes) -> None:
        self.size += len(line)
        if self.size > MOST_BYTES:
            raise OSError(f"{self._path} has reached {MOST_BYTES} bytes")
        if self._file and self._file.write(line) != len(line):
            raise OSError(f"{self._path} has no room to grow")

    def close(self) -> None:
        file, self._file = self._file, None
        if file:
            with suppress(OSError):
                file.close()

    __del__ = close

    def remove(self) -> None:
        with suppress(OSError):
            self._path.unlink()
        self.close()


def _read(file: BinaryIO, name: str) -> Batch | None:
    """None if it is no journal of this version. A line that was cut short is left out."""
    try:
        header = json.loads(file.readline())
        if header.pop("version") != VERSION:
            return None
        batch = Batch(Header(**header), name)
    except (ValueError, TypeError, LookupError, AttributeError):
        return None
    for line in file:
        with suppress(ValueError, TypeError, LookupError, AttributeError):
            batch.add(json.loads(line))
    batch.abandoned = True
    return batch


def _claim(path: Path, held: ExitStack) -> BinaryIO | None:
    """The user's journal, locked, unless its writer lives or another process has claimed it."""
    try:
        found = path.lstat()
        if found.st_uid != os.geteuid() or not stat.S_ISREG(found.st_mode):
            return None
        if not found.st_size and time.time() - found.st_mtime > HEADER_PATIENCE_S:
            path.unlink()
        file = held.enter_context(path.open("r+b"))
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        held.callback(fcntl.flock, file, fcntl.LOCK_UN)  # a fork may have copied the descriptor
        return file if path.exists() else None
    except OSError:
        return None


def _made_at(path: Path) -> float:
    try:
        with open(os.open(path, os.O_RDONLY | os.O_NONBLOCK), "rb") as file:
            return float(json.loads(file.readline())["started"])
    except (OSError, ValueError, TypeError, LookupError):
        return 0


def abandoned(store: Path) -> Generator[Batch, None, None]:
    """The oldest first. Each journal is removed when the caller asks for the next."""
    for name in sorted(names_beside(store), key=lambda name: _made_at(path_of(store, name))):
        with ExitStack() as held:
            path = path_of(store, name)
            if (file := _claim(path, held)) and (batch := _read(file, name)):
                yield batch
                path.unlink()
