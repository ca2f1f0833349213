"""What one process has recorded between two saves, summed up from its records.

A record is one of these. Times are nanoseconds since the header's `started`.

    ("span", name, step, at, duration, profiled, failed, peak increase or None, metadata or None)
    ("values", name, at, metadata that became known after the span that began then)
    ("memory", device, at, bytes in use, peak bytes)
    ("profile", a row of the store's profiles)
    ("end", at)
"""

import os
from collections import deque
from collections.abc import Sequence
from typing import Any, NamedTuple

from .series import Metadata, Summary, Timeline

MOST_PROFILES = 32

Record = Sequence[Any]
Row = dict[str, Any]


class Header(NamedTuple):
    """The run that records belong to, as one of its processes knows it."""

    uid: str
    workload: str
    started: float
    worker: bool
    metadata: Metadata  # has a "pid" if the job's main process records too
    max_store_bytes: int


class Batch:
    def __init__(self, header: Header, name: str | None = None) -> None:
        self.header = header
        self.name = name or f"{header.uid}-{os.urandom(8).hex()}"
        self.spans: dict[str, Summary] = {}
        self.memory: dict[str, Timeline] = {}
        self.peak_bytes: dict[str, int] = {}
        self.profiles: deque[Row] = deque(maxlen=MOST_PROFILES)
        self.last_ns = 0
        self.ended = False  # the process has closed the run
        self.abandoned = False  # the process is gone

    def add(self, record: Record) -> None:
        kind = record[0]
        if kind == "span":
            summary = self.spans.get(record[1]) or Summary()
            summary.add(*record[2:])
            self.spans[record[1]] = summary
            self.last_ns = max(self.last_ns, record[3] + record[4])
        elif kind == "values":
            self.spans.setdefault(record[1], Summary()).add_values(*record[2:])
        elif kind == "memory":
            _, device, at_ns, used_bytes, peak_bytes = record
            self.peak_bytes[device] = max(self.peak_bytes.get(device, 0), peak_bytes)
            self.memory.setdefault(device, Timeline()).add(at_ns, used_bytes)
            self.last_ns = max(self.last_ns, at_ns)
        elif kind == "profile":
            self.profiles.append(record[1])
        elif kind == "end":
            self.last_ns, self.ended = max(self.last_ns, record[1]), True

    def absorb(self, later: "Batch") -> None:
        """Takes in another batch of the same process."""
        for name, summary in later.spans.items():
            self.spans.setdefault(name, Summary()).absorb(summary)
        for device, timeline in later.memory.items():
            self.memory.setdefault(device, Timeline()).absorb(timeline.points)
            self.peak_bytes[device] = max(self.peak_bytes.get(device, 0), later.peak_bytes[device])
        self.profiles += later.profiles
        self.last_ns = max(self.last_ns, later.last_ns)
