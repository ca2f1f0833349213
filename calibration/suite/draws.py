"""Random sizes and an even order, the same on every machine and in every release of Python."""

import math
from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")
WORD = 0xFFFFFFFF


class Draws:
    """Marsaglia's xorshift32, seeded by Knuth's multiplicative hash."""

    def __init__(self, seed: int) -> None:
        self.state = (seed + 1) * 2654435761 & WORD

    def uniform(self) -> float:
        """From 0 up to 1."""
        self.state ^= self.state << 13 & WORD
        self.state ^= self.state >> 17
        self.state ^= self.state << 5 & WORD
        return self.state / (WORD + 1)

    def size(self, least: int, most: int, step: int = 1) -> int:
        """A multiple of `step`, log-uniform from about `least` to about `most`."""
        return step * math.floor(least * math.pow(most / least, self.uniform()) / step + 0.5)

    def choice(self, *options: T) -> T:
        return options[int(self.uniform() * len(options))]

    def coin(self) -> bool:
        return self.choice(False, True)


def spread(lists: Sequence[Sequence[T]]) -> list[T]:
    """Merges the lists so that any leading part has the same share of each, to within an item."""
    places = [
        ((place + which / len(lists)) / len(items), item)
        for which, items in enumerate(lists)
        for place, item in enumerate(items)
    ]
    return [item for _, item in sorted(places, key=lambda pair: pair[0])]
