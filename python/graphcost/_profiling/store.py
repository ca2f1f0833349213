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
from dataclasses import dataclass
from pathlib import Path
from typing import Any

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

Row = dict[str, Any]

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


@dataclass
class Update:
    run: Row
    spans: list[Row]
    profiles: list[Row]


def default_path() -> Path:
    if path := os.environ.get("GRAPHCOST_STORE"):
        return Path(path)
    return Path(os.environ.get("XDG_DATA_HOME") or "~/.local/share") / "graphcost/runs.db"


def _one(db: sqlite3.Connection, query: str, *values: object) -> Any:
    return db.execute(query, values).fetchone()[0]


def _check_schema(db: sqlite3.Connection) -> None:
    application, version = _one(db, "PRAGMA application_id"), _one(db, "PRAGMA user_version")
    if application == version == _one(db, "SELECT count(*) FROM sqlite_master") == 0:
        for statement in SCHEMA:
            db.execute(statement)
    elif application != APPLICATION_ID:
        raise StoreError("it is another program's database")
    elif version != VERSION:
        raise StoreError(f"its schema is version {version}, and this release writes {VERSION}")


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
        list(row.values()),
    )


def _make_room(db: sqlite3.Connection, run: int, max_bytes: int) -> None:
    """Drops the runs that were written longest ago, and then this run's oldest profiles."""
    most_pages = max_bytes // _one(db, "PRAGMA page_size")
    while _one(db, "PRAGMA page_count") - _one(db, "PRAGMA freelist_count") > most_pages:
        oldest_run = "SELECT id FROM runs WHERE id != ? ORDER BY updated LIMIT 1"
        oldest_profile = "SELECT rowid FROM profiles WHERE run = ? ORDER BY at_s LIMIT 1"
        if not (
            db.execute(f"DELETE FROM runs WHERE id = ({oldest_run})", [run]).rowcount
            or db.execute(f"DELETE FROM profiles WHERE rowid = ({oldest_profile})", [run]).rowcount
        ):
            raise StoreError(f"this run alone needs more than max_store_bytes, {max_bytes}")


def _transact(db: sqlite3.Connection, update: Update, max_bytes: int) -> bool:
    db.execute("PRAGMA foreign_keys = ON")
    if _one(db, "PRAGMA page_count") == 0:
        db.execute("PRAGMA auto_vacuum = FULL")
    db.execute("BEGIN IMMEDIATE")
    _check_schema(db)
    run = update.run
    settings = ", ".join(f"{key} = :{key}" for key in run)
    found = db.execute(f"UPDATE runs SET {settings} WHERE uid = :uid", run).rowcount > 0
    if not found:
        _upsert(db, "runs", run)
    run_id = _one(db, "SELECT id FROM runs WHERE uid = ?", run["uid"])
    for row in update.spans:
        _upsert(db, "spans", {"run": run_id, **row})
    for row in update.profiles:
        _upsert(db, "profiles", {"run": run_id, **row})
        db.execute(
            "DELETE FROM profiles WHERE rowid IN (SELECT rowid FROM profiles "
            "WHERE run = ? AND name = ? ORDER BY step DESC LIMIT -1 OFFSET ?)",
            [run_id, row["name"], PROFILES_PER_NAME],
        )
    _make_room(db, run_id, max_bytes)
    db.execute("COMMIT")
    return found


def write(path: Path, update: Update, max_bytes: int, patience_s: float) -> bool:
    """Writes all of the update or none. False if the store did not hold the run before."""
    update = Update(
        _encoded(update.run),
        list(map(_encoded, update.spans)),
        list(map(_encoded, update.profiles)),
    )
    path.parent.mkdir(parents=True, exist_ok=True)
    deadline = time.monotonic() + patience_s
    while True:
        try:
            # SQLite waits only briefly, so that a fork never waits long.
            with (
                _connected,
                closing(sqlite3.connect(path, timeout=0.1, isolation_level=None)) as db,
            ):
                return _transact(db, update, max_bytes)
        except sqlite3.OperationalError as error:
            if "locked" not in str(error) or time.monotonic() > deadline:
                raise
            time.sleep(0.02)
