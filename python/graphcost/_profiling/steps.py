"""What the training frameworks' callbacks share."""

from collections.abc import Iterator, Mapping, Sized
from typing import Any

from .spans import Span, start_span

_MOST_DEPTH = 4  # of the lists and mappings in a batch


def _first_sizes(batch: Any, depth: int) -> Iterator[int]:
    if isinstance(batch, Mapping | list | tuple):
        for part in (batch.values() if isinstance(batch, Mapping) else batch) if depth else ():
            yield from _first_sizes(part, depth - 1)
    # A strided nested tensor raises if it is asked for its shape.
    elif not getattr(batch, "is_nested", False):
        shape = getattr(batch, "shape", None)
        if isinstance(shape, Sized) and len(shape):
            yield batch.shape[0]


def samples_in(batch: object) -> int | None:
    """The first size of a batch's tensors, if they all have the same."""
    sizes = set(_first_sizes(batch, _MOST_DEPTH))
    return sizes.pop() if len(sizes) == 1 else None


class Steps:
    """One span at a time, begun and ended by separate hooks."""

    def __init__(self, framework: str | None) -> None:
        self._framework = framework
        self._span: Span | None = None
        self._ended: Span | None = None

    def begin(self, name: str, **metadata: object) -> None:
        self.drop()
        self._span = start_span(name, self._framework)
        self.add(**metadata)

    def add(self, **metadata: object) -> None:
        for key, value in metadata.items():
            if self._span and value is not None:
                self._span.add_metadata(key, value)

    def end(self, error: BaseException | None = None) -> None:
        span, self._span = self._span, None
        if span:
            span.__exit__(type(error) if error else None, error, None)
        self._ended = span

    def add_to_last(self, values: Mapping[str, object]) -> None:
        """For values that come after a span's end, or that take time to read."""
        if self._ended and values:
            self._ended._add_afterwards(values)

    def drop(self) -> None:
        """Forgets a span whose end was never announced, since its duration is unknown."""
        self._span = self._ended = None

    def __reduce__(self) -> tuple[Any, ...]:
        """Callbacks are pickled for spawned workers and into checkpoints."""
        return Steps, (self._framework,)
