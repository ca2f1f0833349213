"""What is kept of any number of spans, in bounded space."""

import math
from typing import Any

MOST_POINTS = 512
MOST_KEYS = 32
MOST_CHARACTERS = 256
SLOWEST_KEPT = 5
FOLDED_TOGETHER = 64
BINS_PER_OCTAVE = 32  # so a bin's middle is within 1.1% of all that it holds

Value = str | int | float | bool | None
Metadata = dict[str, Value]


def as_text(value: object) -> str:
    """Short, valid UTF-8 with no NUL, whatever the value's __str__ does."""
    if type(value) is str and value.isidentifier():  # most keys, at a fraction of the cost
        return value[:MOST_CHARACTERS]
    try:
        text = str(value)[:MOST_CHARACTERS]
    except Exception:
        return f"<{type(value).__name__}>"
    return text.encode(errors="replace").decode().replace("\0", "?")


def as_value(value: object) -> Value:
    """A value that JSON holds exactly, and that keeps no tensor alive."""
    if value is None or type(value) is bool:
        return value
    if isinstance(value, int) and -(2**63) <= value < 2**63:
        return int(value)
    if isinstance(value, float) and math.isfinite(value):
        return float(value)
    if getattr(type(value), "ndim", None) is not None:
        try:
            if value.ndim == 0:  # type: ignore[attr-defined]
                value = (value.item if hasattr(value, "item") else value.numpy().item)()  # type: ignore[attr-defined]
                return as_value(value)
        except Exception:
            pass
    return as_text(value)


def put(metadata: Metadata, key: str, value: Value) -> None:
    if len(metadata) < MOST_KEYS or key in metadata:
        metadata[key] = value


# When the first sample was taken, how many there are, and their sum, least and most.
Point = tuple[int, int, int, int, int]


def _join(a: Point, b: Point) -> Point:
    return a[0], a[1] + b[1], a[2] + b[2], min(a[3], b[3]), max(a[4], b[4])


class Timeline:
    """Samples in order. When it is full, neighbours are joined, so a spike is never lost."""

    __slots__ = ("points", "width")

    def __init__(self) -> None:
        self.points: list[Point] = []
        self.width = 1

    def add(self, at_ns: int, value: int) -> None:
        points = self.points
        if points and points[-1][1] < self.width:
            first_ns, count, total, least, most = points[-1]
            least, most = value if value < least else least, value if value > most else most
            points[-1] = (first_ns, count + 1, total + value, least, most)
            return
        if len(points) == MOST_POINTS:
            points[:] = map(_join, points[::2], points[1::2])
            self.width *= 2
        points.append((at_ns, 1, value, value, value))


class Series:
    """The spans of one name. Times are nanoseconds since the run began."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.count = self.errors = self.last_ns = 0
        self.peak_increase_bytes: int | None = None
        self.timeline = Timeline()
        self.bins: dict[int, int] = {}
        self.metadata: Metadata = {}
        self.slowest: list[tuple[int, int, Metadata]] = []
        self.slow_ns = -1  # what a span must exceed to be among the slowest
        self.due_ns: float = 0  # by perf_counter_ns: when to think of profiling one again
        self.profile_cost_ns: int | None = None
        self._recent: list[tuple[int, int, int, Metadata | None, bool]] = []

    def add(self, at_ns: int, duration_ns: int, metadata: Metadata | None, profiled: bool) -> None:
        """A step evicts this code from the caches, so spans are summed up many at a time."""
        self.count += 1
        self.last_ns = duration_ns
        self._recent.append((self.count, at_ns, duration_ns, metadata, profiled))
        if self.count % FOLDED_TOGETHER == 0:
            self._fold_recent()

    def _fold_recent(self) -> None:
        recent, self._recent = self._recent, []
        for span in recent:
            self._fold(*span)

    def _fold(
        self, step: int, at_ns: int, duration_ns: int, metadata: Metadata | None, profiled: bool
    ) -> None:
        self.timeline.add(at_ns, duration_ns)
        index = int(math.log2(duration_ns + 1) * BINS_PER_OCTAVE)
        self.bins[index] = self.bins.get(index, 0) + 1
        if metadata:
            for key, value in metadata.items():
                put(self.metadata, key, value)
        if duration_ns > self.slow_ns and not profiled:
            self.slowest.append((duration_ns, step, dict(metadata or {})))
            self.slowest.sort(reverse=True)
            del self.slowest[SLOWEST_KEPT:]
            if len(self.slowest) == SLOWEST_KEPT:
                self.slow_ns = self.slowest[-1][0]

    def _quantile_ns(self, fraction: float) -> float:
        """By nearest rank: exact until points have been joined."""
        rank = math.ceil(fraction * self.count)
        if self.timeline.width == 1:
            return sorted(point[2] for point in self.timeline.points)[rank - 1]
        for index in sorted(self.bins):
            rank -= self.bins[index]
            if rank <= 0:
                break
        return float(2 ** ((index + 0.5) / BINS_PER_OCTAVE) - 1)

    def row(self) -> dict[str, Any]:
        """A copy, by the store's columns."""
        self._fold_recent()
        _, _, totals, leasts, mosts = zip(*self.timeline.points, strict=True)
        least, most = min(leasts), max(mosts)
        return {
            "name": self.name,
            "count": self.count,
            "errors": self.errors,
            "total_ms": sum(totals) / 1e6,
            "min_ms": least / 1e6,
            "median_ms": min(max(self._quantile_ns(0.5), least), most) / 1e6,
            "p95_ms": min(max(self._quantile_ns(0.95), least), most) / 1e6,
            "max_ms": most / 1e6,
            "peak_increase_bytes": self.peak_increase_bytes,
            "metadata": dict(self.metadata),
            "slowest": [
                {"step": step, "duration_ms": duration_ns / 1e6, "metadata": metadata}
                for duration_ns, step, metadata in self.slowest
            ],
            "timeline": list(self.timeline.points),
        }
