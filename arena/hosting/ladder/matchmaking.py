"""Who sits at the ladder's next table: new versions first, then whoever has played least."""

import random
from collections.abc import Collection, Mapping, Sequence

_SAMPLE_SHARE = 0.1
"""So many tables seat a sample though no seat is empty, which ties the ratings to a known scale."""


class Matchmaker:
    """Shares matches out among versions, given by their ids. It holds only the present entries."""

    def __init__(self, seats: int, samples: Sequence[int], rng: random.Random) -> None:
        self._seats = seats
        self._samples = samples
        self._rng = rng
        self._last_charge = 1
        self._owed: dict[int, int] = {}
        """The first matches that each still lacks."""
        self._share: dict[int, int] = {}
        """The matches that each has had beyond those, counted from a common level."""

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
            del self._share[version], self._owed[version]

    def admit(self, owed: Mapping[int, int]) -> None:
        """Add versions, each with the first matches that it lacks. None has to catch up."""
        level = min(self._share.values(), default=0)
        self._share |= dict.fromkeys(owed, level)
        self._owed |= owed

    def table(self) -> list[int]:
        """Choose one version for each seat. An entry takes one seat; samples take what is left."""
        # Without the jitter, those who sat together would tie, and so sit together for ever.
        spread = 2 * self._last_charge
        order = sorted(
            self._share,
            key=lambda each: (-self._owed[each], self._share[each] + self._rng.uniform(0, spread)),
        )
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
            if self._owed[version]:
                self._owed[version] = max(0, self._owed[version] - matches)
                self._share[version] = max(self._share[version], level)
            else:
                self._share[version] += matches
