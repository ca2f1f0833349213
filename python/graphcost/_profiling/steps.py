"""What the training frameworks' callbacks share."""

from typing import Any

from .spans import Span, start_span


class Steps:
    """One span at a time, begun and ended by separate hooks."""

    def __init__(self, framework: str | None) -> None:
        self._framework = framework
        self._span: Span | None = None

    def begin(self, name: str, **metadata: object) -> None:
        self.drop()
        self._span = start_span(name, self._framework)
        for key, value in metadata.items():
            if value is not None:
                self._span.add_metadata(key, value)

    def end(self, error: BaseException | None = None) -> None:
        span, self._span = self._span, None
        if span:
            span.__exit__(type(error) if error else None, error, None)

    def drop(self) -> None:
        """Forgets a span whose end was never announced, since its duration is unknown."""
        self._span = None

    def __reduce__(self) -> tuple[Any, ...]:
        """Callbacks are pickled for spawned workers and into checkpoints."""
        return Steps, (self._framework,)
