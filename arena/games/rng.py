"""A random.Random whose results do not depend on the version of Python."""

import bisect
import itertools
import math
import operator
import random
from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

T = TypeVar("T")


class StableRandom(random.Random):
    """Python promises only that `random()` keeps its sequence, so the rest is built on that here.

    The continuous distributions not defined below are Python's own formulas over `random()`.
    """

    def __init__(self, seed: bytes | int = 0) -> None:
        super().__init__(int.from_bytes(seed) if isinstance(seed, bytes) else seed)

    def _below(self, bound: int) -> int:
        if bound <= 1 << 32:  # The bias is under one in two million even at the top.
            return int(self.random() * bound)
        return self.getrandbits(bound.bit_length() + 32) % bound

    def getrandbits(self, k: int, /) -> int:
        if k < 0:
            raise ValueError("number of bits must be non-negative")
        bits = 0
        for _ in range(0, k, 32):
            bits = bits << 32 | int(self.random() * (1 << 32))
        return bits >> (-k % 32)

    def randrange(self, start: int, stop: int | None = None, step: int = 1) -> int:
        span = range(start) if stop is None else range(start, stop, step)
        if not span:
            raise ValueError(f"empty range: {span}")
        return span[self._below((span[-1] - span[0]) // span.step + 1)]

    def randint(self, a: int, b: int) -> int:
        return self.randrange(a, operator.index(b) + 1)

    def choice(self, seq: Sequence[T]) -> T:  # type: ignore[override]
        size = len(seq)
        if 0 < size <= 1 << 32:  # What _below would do, without the call.
            return seq[int(self.random() * size)]
        if not size:
            raise IndexError("cannot choose from an empty sequence")
        return seq[self._below(size)]

    def shuffle(self, x: Any) -> None:
        draw = self.random
        for last in range(len(x) - 1, 0, -1):
            other = int(draw() * (last + 1))
            x[last], x[other] = x[other], x[last]

    def sample(
        self, population: Sequence[T], k: int, *, counts: Iterable[int] | None = None
    ) -> list[T]:
        if not isinstance(population, Sequence):
            raise TypeError("population must be a sequence; for a set or dict, use sorted()")
        if counts is not None:
            pairs = zip(population, counts, strict=True)
            population = [item for item, count in pairs for _ in range(count)]
        size = len(population)
        if not 0 <= k <= size:
            raise ValueError("sample larger than population or is negative")
        moved: dict[int, int] = {}  # The swaps of a partial shuffle, without copying the items.
        picked = []
        for first in range(k):
            other = first + self._below(size - first)
            picked.append(population[moved.get(other, other)])
            moved[other] = moved.get(first, first)
        return picked

    def choices(  # type: ignore[override]
        self,
        population: Sequence[T],
        weights: Sequence[float] | None = None,
        *,
        cum_weights: Sequence[float] | None = None,
        k: int = 1,
    ) -> list[T]:
        if weights is not None:
            if cum_weights is not None:
                raise TypeError("give weights or cum_weights, not both")
            cum_weights = list(itertools.accumulate(weights))
        if cum_weights is None:
            return [self.choice(population) for _ in range(k)]
        if len(cum_weights) != len(population):
            raise ValueError("the number of weights does not match the population")
        total, last = cum_weights[-1], len(population) - 1
        if not 0 < total < math.inf:
            raise ValueError("the total of the weights must be finite and above zero")
        return [
            population[bisect.bisect(cum_weights, self.random() * total, 0, last)] for _ in range(k)
        ]

    def uniform(self, a: float, b: float) -> float:
        return a + (b - a) * self.random()

    def gauss(self, mu: float = 0.0, sigma: float = 1.0) -> float:
        radius = math.sqrt(-2 * math.log(1 - self.random()))
        return mu + sigma * radius * math.cos(math.tau * self.random())

    normalvariate = gauss
