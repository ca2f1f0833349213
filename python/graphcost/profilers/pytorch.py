"""Spans that PyTorch's profiler looks into."""

from .._profiling.spans import Span, start_span

__all__ = ["profile_span"]


def profile_span(span_name: str | None = None, *, ensure_profile: bool = False) -> Span:
    """As graphcost.profile_span(), with PyTorch's profiler whatever else is imported."""
    return start_span(span_name, "pytorch", ensure_profile)
