"""Spans that PyTorch's profiler looks into."""

import functools

from .._profiling.spans import Span, start_span, start_step

__all__ = ["profile_span", "profile_step"]

profile_step = functools.partial(start_step, "pytorch")


def profile_span(span_name: str | None = None, *, ensure_profile: bool = False) -> Span:
    """As graphcost.profile_span(), with PyTorch's profiler whatever else is imported."""
    return start_span(span_name, "pytorch", ensure_profile)
