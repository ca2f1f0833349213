"""The folder of results. Each part has files of its own, so folders can be merged by copying."""

from __future__ import annotations

import csv
import io
import json
import tarfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
Row = dict[str, Any]


@dataclass(frozen=True)
class Setting:
    """What every case is given."""

    folder: Path
    programs: Path  # the folder of graphcost and its back ends
    device: str  # cuda or cpu
    small: bool


def entries_of(folder: Path, part: str) -> dict[str, Row]:
    """The latest entry of each case that has ended, by its name."""
    path = folder / f"{part}.jsonl"
    lines = path.read_text().splitlines() if path.exists() else []
    return {entry["case"]: entry for entry in map(json.loads, lines)}


def replace(path: Path, text: str) -> None:
    """A run that is killed leaves the old file or the new one."""
    partial = path.with_name(f".{path.name}")
    partial.write_text(text)
    partial.replace(path)


def record(folder: Path, part: str, entry: Row) -> None:
    """Adds a case to the part's journal, and writes the part's table anew from that."""
    entries = [*(entries_of(folder, part) | {entry["case"]: entry}).values()]
    replace(folder / f"{part}.jsonl", "".join(json.dumps(each) + "\n" for each in entries))
    rows = [each["row"] for each in entries if "row" in each]
    if rows:
        table = io.StringIO()
        writer = csv.DictWriter(table, list({column: 0 for row in rows for column in row}))
        writer.writeheader()
        writer.writerows(rows)
        replace(folder / f"{part}.csv", table.getvalue())


def save_archive(folder: Path, archive: Path) -> None:
    partial = archive.with_name(f".{archive.name}")
    with tarfile.open(partial, "w:gz", compresslevel=1) as tar:
        for path in sorted(folder.iterdir()):
            tar.add(path, path.name)
    partial.replace(archive)
