"""Holds one workload to its size in the store, at no cost to any other."""

import sqlite3
import time

from .log import warn_once

IDLE_S = 24 * 3600  # an unfinished run may still be running until it has been silent this long
ROW_BYTES = 100  # for a row's numbers and its place in an index

_MEASURE = f"""
    INSERT INTO sizes SELECT id, {ROW_BYTES} + length(metadata) + length(memory)
        + (SELECT total({ROW_BYTES} + length(metadata) + length(slowest) + length(timeline))
           FROM spans WHERE run = id)
        + (SELECT total(length(curves)) FROM curves WHERE run = id)
        + (SELECT total(length(bins)) FROM histograms WHERE run = id)
        + (SELECT total({ROW_BYTES} + length(target) + length(totals) + length(metadata)
                        + length(operators) + length(kernels)) FROM profiles WHERE run = id)
    FROM runs WHERE id NOT IN (SELECT run FROM sizes)"""
_SHARE = "SELECT total(bytes * (workload = ?)) / total(bytes) FROM sizes JOIN runs ON run = id"
_DROP_RUN = """
    DELETE FROM runs WHERE id = (SELECT id FROM runs
        WHERE id != ? AND workload = ? AND (finished OR updated < ?) ORDER BY updated LIMIT 1)"""


def _is_over(db: sqlite3.Connection, workload: str, max_bytes: int) -> bool:
    """A workload's size is the file's, times its share of the data."""
    pages, free, page_bytes = (
        db.execute(f"PRAGMA {name}").fetchone()[0]
        for name in ("page_count", "freelist_count", "page_size")
    )
    used_bytes = (pages - free) * page_bytes
    if used_bytes <= max_bytes:
        return False
    db.execute(_MEASURE)
    return bool(used_bytes * db.execute(_SHARE, [workload]).fetchone()[0] > max_bytes)


def make_room(db: sqlite3.Connection, run: int, workload: str, max_bytes: int) -> None:
    """Drops the workload's runs that were written longest ago, but never `run`, which has grown."""
    db.execute("DELETE FROM sizes WHERE run = ?", [run])
    while (
        _is_over(db, workload, max_bytes)
        and db.execute(_DROP_RUN, [run, workload, time.time() - IDLE_S]).rowcount
    ):
        warn_once(
            "room",
            f"the runs of '{workload}' have reached max_store_bytes, {max_bytes}, "
            "so its oldest are dropped",
        )
