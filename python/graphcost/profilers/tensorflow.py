"""Spans that TensorFlow's profiler looks into."""

import functools

from .._profiling.spans import Span, start_span, start_step

__all__ = ["profile_span", "profile_step"]

profile_step = functools.partial(start_step, "tensorflow")


def profile_span(span_name: str | None = None, *, ensure_profile: bool = False) -> Span:
    """As graphcost.profile_span(), with TensorFlow's profiler whatever else is imported."""
    return start_span(span_name, "tensorflow", ensure_profile)
