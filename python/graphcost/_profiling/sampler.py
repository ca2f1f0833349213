"""Chooses the spans to profile in depth, so that profiling takes a fixed share of the job."""

from .series import Series

SHARE = 0.0025
ADVANCES = 4  # profiles that may be taken before they are earned, so that a short job has some
SECOND_NS = 10**9
LEAST_GAP_NS = 10 * SECOND_NS
LONGEST_ADVANCED_NS = 2 * SECOND_NS
LONGEST_NS = 30 * SECOND_NS  # a profiler holds every event in memory until it stops
FIRST_COST_NS = SECOND_NS // 2  # of a process's first profile, as bench/span_overhead.py finds
MOST_TURNS = 8


class Sampler:
    def __init__(self, start_ns: int, in_advance: bool = True) -> None:
        self.busy_ns = 0  # the sum of all spans' durations
        self._start_ns = start_ns
        self._spent_ns = 0 if in_advance else FIRST_COST_NS
        self._advances = ADVANCES if in_advance else 0
        self._names = 0

    def admits(self, series: Series, now_ns: int) -> bool:
        """Whether to profile the span that begins now. It is asked only once series.due_ns is past.

        A name's first span is passed over: it holds the warm-up, and nothing says how long it is.
        """
        if not series.count:
            return False
        cost_ns = series.profile_cost_ns
        if cost_ns is None and self._advances and series.last_ns <= LONGEST_ADVANCED_NS:
            return True
        # An idle server earns nothing, and nested spans earn no more than the time that passed.
        earned_ns = SHARE * min(self.busy_ns, now_ns - self._start_ns) - self._spent_ns
        if series.last_ns <= LONGEST_NS and earned_ns >= (cost_ns or series.last_ns):
            return True
        if series.count > 1:  # after a slow warm-up, the very next span may be short enough
            series.due_ns = now_ns + SECOND_NS
        return False

    def charge(self, series: Series, cost_ns: int, now_ns: int) -> None:
        if series.profile_cost_ns is None:
            self._advances = max(self._advances - 1, 0)
            self._names += 1
        series.profile_cost_ns = cost_ns
        self._spent_ns += cost_ns
        # Long enough for each other name to earn a turn.
        turns = min(self._names, MOST_TURNS)
        series.due_ns = max(series.due_ns, now_ns + max(LEAST_GAP_NS, turns * cost_ns / SHARE))
