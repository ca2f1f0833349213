"""Random sizes that are the same on every machine, and in every release of Python."""

import math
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
