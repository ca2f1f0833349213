"""The SQLite file of runs, which `graphcost runs` reads.

A write is one transaction on a connection of its own, so no connection lives across a fork. The
journal is SQLite's default, since WAL fails on the network file systems that clusters use.
"""

import json
import os
import sqlite3
import threading
import time
from contextlib import closing
from pathlib import Path
from typing import Any

from . import journal
from .batch import Batch, Row
from .files import create_private
from .room import make_room
from .series import MOST_NAMES, OTHER_NAMES, Summary, Timeline

APPLICATION_ID = 0x47435354  # "GCST"
VERSION = 1
PROFILES_PER_NAME = 4

SCHEMA = (
    """CREATE TABLE runs (
        id INTEGER PRIMARY KEY AUTOINCREMENT, uid TEXT NOT NULL UNIQUE, workload TEXT NOT NULL,
        started REAL NOT NULL, updated REAL NOT NULL, finished INTEGER NOT NULL,
        peak_bytes INTEGER, metadata JSON NOT NULL, memory JSON NOT NULL)""",
    """CREATE TABLE spans (
        run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE, name TEXT NOT NULL,
        count INTEGER NOT NULL, errors INTEGER NOT NULL, total_ms REAL NOT NULL,
        min_ms REAL NOT NULL, median_ms REAL NOT NULL, p95_ms REAL NOT NULL, max_ms REAL NOT NULL,
        peak_increase_bytes INTEGER, metadata JSON NOT NULL, slowest JSON NOT NULL,
        timeline JSON NOT NULL, PRIMARY KEY (run, name))""",
    """CREATE TABLE profiles (
        run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE, name TEXT NOT NULL,
        step INTEGER NOT NULL, at_s REAL NOT NULL, duration_ms REAL NOT NULL,
        framework TEXT NOT NULL, target JSON NOT NULL, totals JSON NOT NULL,
        metadata JSON NOT NULL, operators JSON NOT NULL, kernels JSON NOT NULL,
        PRIMARY KEY (run, name, step))""",
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {VERSION}",
)

# Writers' own records. A store is whole without them, so they are no part of its version.
BOOKKEEPING = (
    """CREATE TABLE histograms (
        run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE, name TEXT NOT NULL,
        bins JSON NOT NULL, PRIMARY KEY (run, name)) WITHOUT ROWID""",
    """CREATE TABLE sizes (
        run INTEGER PRIMARY KEY REFERENCES runs ON DELETE CASCADE, bytes INTEGER NOT NULL)""",
    # Journals that are in the store, and whose files may not have been removed yet.
    "CREATE TABLE saved_journals (name TEXT PRIMARY KEY) WITHOUT ROWID",
)

# Numeric metadata over time. A store may lack the table, and a reader may ignore it.
CURVES = """CREATE TABLE IF NOT EXISTS curves (
    run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE, name TEXT NOT NULL,
    curves JSON NOT NULL, PRIMARY KEY (run, name))"""

_JSON_COLUMNS = {"metadata", "memory", "slowest", "timeline", "bins", "curves"}
_PROFILE_COLUMNS = (
    *("name", "step", "at_s", "duration_ms", "framework", "target", "totals", "metadata"),
    *("operators", "kernels"),
)

# Held while a connection is open, and across a fork.
_connected = threading.RLock()


def _forget_lock() -> None:
    global _connected
    _connected = threading.RLock()


os.register_at_fork(
    before=lambda: _connected.acquire(),
    after_in_parent=lambda: _connected.release(),
    after_in_child=_forget_lock,
)


class StoreError(Exception):
    pass


class BusyError(StoreError):
    pass


def _users_own_path() -> Path:
    folder = os.path.expanduser(os.environ.get("XDG_DATA_HOME") or "~/.local/share")
    return Path(folder, "graphcost/runs.db")


def default_path() -> Path:
    return Path(os.environ.get("GRAPHCOST_STORE") or _users_own_path())


def _one(db: sqlite3.Connection, query: str, *values: object) -> Any:
    return db.execute(query, values).fetchone()[0]


def _check_schema(db: sqlite3.Connection, path: Path) -> None:
    application, version = _one(db, "PRAGMA application_id"), _one(db, "PRAGMA user_version")
    if application == version == _one(db, "SELECT count(*) FROM sqlite_master") == 0:
        for statement in SCHEMA:
            db.execute(statement)
    elif application != APPLICATION_ID:
        raise StoreError("it is another program's database")
    elif version != VERSION:
        raise StoreError(f"its schema is version {version}, and this release writes {VERSION}")
    if not _one(db, "SELECT count(*) FROM sqlite_master WHERE name = 'histograms'"):
        for statement in BOOKKEEPING:
            db.execute(statement)
        if path == _users_own_path() and path.stat().st_uid == os.geteuid():
            path.chmod(0o600)
    db.execute(CURVES)


def _select(db: sqlite3.Connection, query: str, *values: object) -> Row | None:
    cursor = db.execute(query, values)
    row = cursor.fetchone()
    return row and {
        key: json.loads(value) if key in _JSON_COLUMNS and value is not None else value
        for (key, *_), value in zip(cursor.description, row, strict=True)
    }


def _encoded(row: Row) -> Row:
    return {
        key: json.dumps(value, separators=(",", ":"), allow_nan=False)
        if isinstance(value, dict | list)
        else value
        for key, value in row.items()
    }


def _upsert(db: sqlite3.Connection, table: str, row: Row) -> None:
    db.execute(
        f"REPLACE INTO {table} ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})",
        list(_encoded(row).values()),
    )


def _add_to_run(db: sqlite3.Connection, run: Row, batch: Batch, shift_ns: int) -> None:
    """runs/unsaved.c follows the same rules."""
    header, has_main = batch.header, "pid" in run["metadata"]
    if not header.worker:
        run["finished"] = batch.ended or (has_main and run["finished"])
        run["metadata"] = header.metadata
    elif not has_main:
        run["finished"] = batch.ended or batch.abandoned
    run["updated"] = max(run["updated"], header.started + batch.last_ns / 1e9)
    devices = {memory["device"]: memory for memory in run["memory"]}
    for device, samples in batch.memory.items():
        memory = devices.setdefault(device, {"device": device, "peak_bytes": 0, "timeline": []})
        timeline = Timeline()
        timeline.absorb(memory["timeline"])
        timeline.absorb(samples.points, shift_ns)
        memory["timeline"] = timeline.points
        memory["peak_bytes"] = max(memory["peak_bytes"], batch.peak_bytes[device])
        if device.startswith("cpu"):
            run["peak_bytes"] = max(run["peak_bytes"] or 0, memory["peak_bytes"])
    run["memory"] = list(devices.values())
    settings = ", ".join(f"{key} = :{key}" for key in run if key != "id")
    db.execute(f"UPDATE runs SET {settings} WHERE id = :id", _encoded(run))


def _add_spans(db: sqlite3.Connection, run: int, name: str, spans: Summary, shift_ns: int) -> None:
    query = (
        "SELECT * FROM spans JOIN histograms USING (run, name) LEFT JOIN curves USING (run, name) "
        "WHERE run = ? AND name = ?"
    )
    stored = _select(db, query, run, name)
    if not stored and _one(db, "SELECT count(*) FROM spans WHERE run = ?", run) >= MOST_NAMES:
        name = OTHER_NAMES
        stored = _select(db, query, run, name)
    summary = Summary.from_row(stored) if stored else Summary()
    summary.absorb(spans, shift_ns)
    if not summary.timeline.points:  # values, whose span the store has lost
        return
    _upsert(db, "spans", {"run": run, "name": name, **summary.row()})
    _upsert(db, "histograms", {"run": run, "name": name, "bins": summary.bins})
    if curves := {key: curve.points for key, curve in summary.curves.items()}:
        _upsert(db, "curves", {"run": run, "name": name, "curves": curves})


def _add_batch(db: sqlite3.Connection, run: Row, batch: Batch) -> None:
    shift_s = batch.header.started - run["started"]
    _add_to_run(db, run, batch, round(shift_s * 1e9))
    for name, spans in batch.spans.items():
        _add_spans(db, run["id"], name, spans, round(shift_s * 1e9))
    for profile in batch.profiles:
        row = {key: profile[key] for key in _PROFILE_COLUMNS}
        _upsert(db, "profiles", {"run": run["id"], **row, "at_s": max(row["at_s"] + shift_s, 0)})
        db.execute(
            "DELETE FROM profiles WHERE rowid IN (SELECT rowid FROM profiles "
            "WHERE run = ? AND name = ? ORDER BY at_s DESC, step DESC LIMIT -1 OFFSET ?)",
            [run["id"], row["name"], PROFILES_PER_NAME],
        )


def _is_new(db: sqlite3.Connection, batch: Batch, journals: list[str]) -> bool:
    """Notes that the batch is saved, so that one whose journal outlives the save counts once."""
    saved = {name for (name,) in db.execute("SELECT name FROM saved_journals")}
    gone = saved - {*journals, batch.name}
    db.executemany("DELETE FROM saved_journals WHERE name = ?", [[name] for name in gone])
    db.execute("REPLACE INTO saved_journals VALUES (?)", [batch.name])
    return batch.name not in saved


def _transact(db: sqlite3.Connection, path: Path, batch: Batch, earlier: Batch | None) -> None:
    db.execute("PRAGMA foreign_keys = ON")
    if _one(db, "PRAGMA page_count") == 0:
        db.execute("PRAGMA auto_vacuum = FULL")
    db.execute("BEGIN IMMEDIATE")
    _check_schema(db, path)
    header, journals = batch.header, journal.names_beside(path)
    if not _is_new(db, batch, journals):
        return
    query, batches = "SELECT * FROM runs WHERE uid = ?", [batch]
    if not (run := _select(db, query, header.uid)):
        batches = [earlier, batch] if earlier else batches
        has_workers = any(name.startswith(header.uid) and name != batch.name for name in journals)
        if not (any(each.spans for each in batches) or (has_workers and not header.worker)):
            return
        new = {key: getattr(header, key) for key in ("uid", "workload", "started", "metadata")}
        _upsert(db, "runs", {**new, "updated": header.started, "finished": False, "memory": []})
        run = _select(db, query, header.uid)
        assert run
    for each in batches:
        _add_batch(db, run, each)
    make_room(db, run["id"], run["workload"], header.max_store_bytes)
    db.execute("COMMIT")


def write(path: Path, batch: Batch, patience_s: float, earlier: Batch | None = None) -> None:
    """Adds all of the batch to its run, or none.

    `earlier` is what the process has saved before. It is added too if the store has lost the run.
    """
    create_private(path)
    deadline = time.monotonic() + patience_s
    while True:
        try:
            # SQLite waits only briefly, so that a fork never waits long.
            with (
                _connected,
                closing(sqlite3.connect(path, timeout=0.1, isolation_level=None)) as db,
            ):
                return _transact(db, path, batch, earlier)
        except sqlite3.OperationalError as error:
            if "locked" not in str(error):
                raise
            if time.monotonic() > deadline:
                raise BusyError(str(error)) from None
            time.sleep(0.02)
