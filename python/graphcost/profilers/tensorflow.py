"""Spans that TensorFlow's profiler looks into."""

from .._profiling.spans import Span, start_span

__all__ = ["profile_span"]


def profile_span(span_name: str | None = None, *, ensure_profile: bool = False) -> Span:
    """As graphcost.profile_span(), with TensorFlow's profiler whatever else is imported."""
    return start_span(span_name, "tensorflow", ensure_profile)
