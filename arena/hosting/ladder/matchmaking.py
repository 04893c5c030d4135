"""Who sits at the ladder's next table: new versions first, then whoever has had least time."""

import math
import random
from collections.abc import Callable, Collection, Mapping, Sequence

_SAMPLE_SHARE = 0.1
"""So many tables seat a sample though no seat is empty, which ties the ratings to a known scale."""
_QUICK_S = 0.02
"""Bots that think less than this in a match cost about the same, which is mostly the referee's."""


class Matchmaker:
    """Shares time out among versions, given by their ids. It holds only the present entries."""

    def __init__(
        self,
        seats: int,
        samples: Sequence[int],
        rng: random.Random,
        match_s: Callable[[int], float] = lambda version: 0.0,
    ) -> None:
        self.guests: Sequence[int] = ()
        """Other lanes' entries, which may be given a seat and are owed none."""
        self._seats = seats
        self._samples = samples
        self._rng = rng
        self._match_s = match_s
        self._last_charge = 1
        self._owed: dict[int, int] = {}
        """The first matches that each still lacks."""
        self._first_s: dict[int, float] = {}
        """The time that each has spent on those."""
        self._share: dict[int, float] = {}
        """The time that each has had beyond those, counted from a common level."""

    def __contains__(self, version: int) -> bool:
        return version in self._share

    def __len__(self) -> int:
        return len(self._share)

    @property
    def has_newcomer(self) -> bool:
        return any(self._owed.values())

    def keep(self, present: Collection[int]) -> None:
        """Forget every version that is not among these."""
        for version in self._share.keys() - present:
            del self._share[version], self._owed[version], self._first_s[version]

    def admit(self, owed: Mapping[int, int]) -> None:
        """Add versions, each with the first matches that it lacks. None has to catch up."""
        level = min(self._share.values(), default=0)
        self._share |= dict.fromkeys(owed, level)
        self._first_s |= dict.fromkeys(owed, 0.0)
        self._owed |= owed

    def table(self) -> list[int]:
        """Choose one version for each seat. An entry takes one seat; samples take what is left.

        The first in line waits for nobody who is much slower. The slower meet it in their turn.
        """
        # Without the jitter, those who sat together would tie, and so sit together for ever.
        spread = 2 * self._last_charge * _QUICK_S

        def place(version: int) -> tuple[float, float]:
            first_s = self._first_s[version] if self._owed[version] else math.inf
            return first_s, self._share[version] + self._rng.uniform(0, spread)

        order = [*sorted(self._share, key=place), *self._rng.sample(self.guests, len(self.guests))]
        order = [each for each in order if self._cost_s(each) <= 2 * self._cost_s(order[0])]
        if len(order) <= self._seats or self._rng.random() >= _SAMPLE_SHARE:
            chosen = order[: self._seats]
        else:
            chosen = order[: self._seats - 1]
        spare = self._rng.sample(self._samples, len(self._samples)) * self._seats
        return chosen + spare[: self._seats - len(chosen)]

    def charge(self, table: Collection[int], matches: int) -> None:
        """Count matches when they are scheduled, so that jobs under way are allowed for."""
        self._last_charge = matches
        level = min(self._share.values(), default=0)
        for version in self._share.keys() & table:
            spent_s = matches * self._cost_s(version)
            if self._owed[version]:
                self._owed[version] = max(0, self._owed[version] - matches)
                self._first_s[version] += spent_s
                self._share[version] = max(self._share[version], level)
            else:
                self._share[version] += spent_s

    def _cost_s(self, version: int) -> float:
        return max(_QUICK_S, self._match_s(version))
