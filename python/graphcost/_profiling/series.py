"""What is kept of any number of spans, in bounded space."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

MOST_NAMES = 256
OTHER_NAMES = "(other)"
MOST_POINTS = 512
MOST_KEYS = 32
MOST_CURVES = 16
LARGEST_IN_CURVE = 1e100  # so that no sum overflows
MOST_CHARACTERS = 256
SLOWEST_KEPT = 5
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
Point = tuple[int, int, float, float, float]


def _join(a: Point, b: Point) -> Point:
    return a[0], a[1] + b[1], a[2] + b[2], min(a[3], b[3]), max(a[4], b[4])


class Timeline:
    """Samples in order. When it is full, neighbours are joined, so a spike is never lost."""

    __slots__ = ("points", "width")

    def __init__(self) -> None:
        self.points: list[Point] = []
        self.width = 1

    def add(self, at_ns: int, value: float) -> None:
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

    def absorb(self, others: Iterable[Sequence[Any]], shift_ns: int = 0) -> None:
        """Takes in points that may lie anywhere in time, as another process's do."""
        points = self.points + [(max(p[0] + shift_ns, 0), p[1], p[2], p[3], p[4]) for p in others]
        points.sort(key=lambda point: point[0])
        while len(points) > MOST_POINTS:
            self.width *= 2
            joined = points[:1]
            for point in points[1:]:
                if joined[-1][1] + point[1] <= self.width:
                    joined[-1] = _join(joined[-1], point)
                else:
                    joined.append(point)
            points = joined
        self.points = points


class Series:
    """What a process knows of one name's spans, so as to number them and choose some to profile."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.count = self.last_ns = 0
        self.due_ns: float = 0  # by perf_counter_ns: when to think of profiling one again
        self.profile_cost_ns: int | None = None


def larger(a: int | None, b: int | None) -> int | None:
    return b if a is None else a if b is None else max(a, b)


class Summary:
    """Some spans of one name. Times are nanoseconds since the run began.

    runs/unsaved.c adds a journal's spans to a stored summary by the same rules.
    """

    def __init__(self) -> None:
        self.errors = 0
        self.peak_increase_bytes: int | None = None
        self.timeline = Timeline()
        self.bins: Counter[int] = Counter()
        self.metadata: Metadata = {}
        self.curves: dict[str, Timeline] = {}  # of the keys whose values are numbers
        self.slowest: list[dict[str, Any]] = []
        self._slow_ms = -1.0  # what a span must exceed to be among the slowest

    @staticmethod
    def from_row(row: dict[str, Any]) -> "Summary":
        summary = Summary()
        summary.errors, summary.peak_increase_bytes = row["errors"], row["peak_increase_bytes"]
        summary.metadata, summary.slowest = row["metadata"], row["slowest"]
        summary.timeline.points = list(map(tuple, row["timeline"]))
        summary.bins.update({int(index): count for index, count in row["bins"].items()})
        for key, points in (row["curves"] or {}).items():
            summary.curves.setdefault(key, Timeline()).points = list(map(tuple, points))
        return summary

    def _curve(self, key: str) -> Timeline | None:
        if key not in self.curves and len(self.curves) < MOST_CURVES:
            self.curves[key] = Timeline()
        return self.curves.get(key)

    def add(
        self,
        step: int,
        at_ns: int,
        duration_ns: int,
        profiled: bool,
        failed: bool,
        peak_increase_bytes: int | None,
        metadata: Metadata | None,
    ) -> None:
        self.bins[int(math.log2(duration_ns + 1) * BINS_PER_OCTAVE)] += 1
        self.timeline.add(at_ns, duration_ns)
        self.errors += failed
        if peak_increase_bytes is not None:
            self.peak_increase_bytes = larger(self.peak_increase_bytes, peak_increase_bytes)
        if metadata:
            self.add_values(at_ns, metadata)
        if (duration_ms := duration_ns / 1e6) > self._slow_ms and not profiled:
            span = {"step": step, "duration_ms": duration_ms, "metadata": dict(metadata or {})}
            self._keep_slowest([span])

    def add_values(self, at_ns: int, metadata: Metadata) -> None:
        for key, value in metadata.items():
            put(self.metadata, key, value)
            if (
                (type(value) is float or type(value) is int)
                and abs(value) <= LARGEST_IN_CURVE
                and (curve := self._curve(key))
            ):
                curve.add(at_ns, float(value))

    def _keep_slowest(self, spans: list[dict[str, Any]]) -> None:
        spans = sorted(self.slowest + spans, key=lambda span: -span["duration_ms"])
        self.slowest = spans[:SLOWEST_KEPT]
        if len(spans) >= SLOWEST_KEPT:
            self._slow_ms = self.slowest[-1]["duration_ms"]

    def absorb(self, later: "Summary", shift_ns: int = 0) -> None:
        self.bins.update(later.bins)
        self.timeline.absorb(later.timeline.points, shift_ns)
        self.errors += later.errors
        self.peak_increase_bytes = larger(self.peak_increase_bytes, later.peak_increase_bytes)
        for key, value in later.metadata.items():
            put(self.metadata, key, value)
        for key, theirs in later.curves.items():
            if curve := self._curve(key):
                curve.absorb(theirs.points, shift_ns)
        self._keep_slowest(later.slowest)

    def _quantile_ns(self, fraction: float, count: int) -> float:
        """By nearest rank: exact until points have been joined."""
        rank = math.ceil(fraction * count)
        if len(self.timeline.points) == count:
            return sorted(point[2] for point in self.timeline.points)[rank - 1]
        for index in sorted(self.bins):
            rank -= self.bins[index]
            if rank <= 0:
                break
        return float(2 ** ((index + 0.5) / BINS_PER_OCTAVE) - 1)

    def row(self) -> dict[str, Any]:
        """By the store's columns."""
        _, counts, totals, leasts, mosts = zip(*self.timeline.points, strict=True)
        count, least, most = sum(counts), min(leasts), max(mosts)
        return {
            "count": count,
            "errors": self.errors,
            "total_ms": sum(totals) / 1e6,
            "min_ms": least / 1e6,
            "median_ms": min(max(self._quantile_ns(0.5, count), least), most) / 1e6,
            "p95_ms": min(max(self._quantile_ns(0.95, count), least), most) / 1e6,
            "max_ms": most / 1e6,
            "peak_increase_bytes": self.peak_increase_bytes,
            "metadata": self.metadata,
            "slowest": self.slowest,
            "timeline": self.timeline.points,
        }
