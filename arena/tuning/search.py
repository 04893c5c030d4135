"""A search's duels, round by round: which candidates meet next, and what the results show."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from arena.games.chance import derive
from arena.protocol.settings import Scalar
from arena.ratings.comparison import Evidence
from arena.ratings.scale import ELO_PER_LOGIT
from arena.tuning.findings import Effect, Estimate, Findings
from arena.tuning.optimiser import Candidates, Dimension, Gap, Optimiser, round_size
from arena.tuning.ranges import Range

_SURE = 3.0
"""An effect counts at this many deviations, since it is the largest among many values."""
_CHANCES = 4
"""A value is dropped once it has had a fault in this many duels, and never one without."""

Pair = list[list[int]]
"""Two candidates, each as the number of its value for every parameter."""


class Duel(NamedTuple):
    """One block between two candidates, as it is stored."""

    pair: Pair
    places: list[list[int]]
    """By rotation and seat."""
    faults: list[int]
    """In how many matches each of the two had one."""
    faulted: int
    """In how many either did."""


class Search:
    """A round's pairs depend only on the seed and the rounds before, so a search can resume."""

    def __init__(self, ranges: Sequence[Range], seed: bytes) -> None:
        self.ranges, self._seed = ranges, seed
        self.duels = self.matches = self._faulted = 0
        self._weight = 0.0
        self._optimiser = Optimiser([Dimension(len(each.values), each.ordered) for each in ranges])
        self._sound = [np.zeros(len(each.values), dtype=bool) for each in ranges]
        """The values that have played without a fault. No other can win."""
        self._tries = [np.zeros(len(each.values), dtype=int) for each in ranges]
        self._hopeful = [~sound for sound in self._sound]
        self._favourites: list[tuple[int, Candidates]] = []
        self._round: list[tuple[Pair, float]] = []

    def upcoming(self) -> dict[int, Pair]:
        """The rest of this round, by the duels' numbers."""
        start = self.duels - len(self._round)
        size = round_size(start)
        rng = np.random.default_rng(int.from_bytes(derive(self._seed, "candidates", start)))
        pairs = self._optimiser.propose(2 * size, rng, self._hopeful).reshape(size, 2, -1).tolist()
        return {number: pairs[number - start] for number in range(self.duels, start + size)}

    def hear(self, duel: Duel, evidence: Evidence) -> None:
        self.duels += 1
        self.matches += len(duel.places)
        self._faulted += duel.faulted
        self._weight += evidence.weight
        for candidate, faults in zip(duel.pair, duel.faults, strict=True):
            for column, number in enumerate(candidate):
                self._sound[column][number] |= not faults
                self._tries[column][number] += 1
        self._round.append((duel.pair, evidence.lead))
        if len(self._round) == round_size(self.duels - len(self._round)):
            self.learn()

    def learn(self) -> None:
        """End the round. Before it is full, that is only for a search that goes no further."""
        if self._round:
            pairs, leads = map(np.array, zip(*self._round, strict=True))
            self._optimiser.learn(pairs[:, 0], pairs[:, 1], leads)
            self._favourites.append((self.matches, self._optimiser.best(self._sound)))
            tried = zip(self._sound, self._tries, strict=True)
            self._hopeful = [sound | (tries < _CHANCES) for sound, tries in tried]
            self._round = []

    def params(self, candidate: Sequence[int]) -> dict[str, Scalar]:
        return {r.name: r.values[n] for r, n in zip(self.ranges, candidate, strict=True)}

    def findings(self) -> Findings | None:
        """As of the last round that ended."""
        if not self._favourites:
            return None
        matches, favourites = zip(*self._favourites, strict=True)
        progress = self._estimates(matches, self._optimiser.gap(np.concatenate(favourites)))
        effects = [self._effect(column, favourites[-1]) for column in range(len(self.ranges))]
        return Findings(self.matches, self._faulted, effects, progress)

    def _effect(self, column: int, best: Candidates) -> Effect:
        name, values, ordered = self.ranges[column]
        varied = np.repeat(best, len(values), axis=0)
        varied[:, column] = np.arange(len(values))
        gap = self._optimiser.gap(varied, best)
        mattered = bool((gap.mean < -_SURE * gap.deviation).any())
        dropped = [values[n] for n in np.flatnonzero(~self._hopeful[column]).tolist()]
        curve = self._estimates(values, gap)
        return Effect(name, values[best[0, column]], ordered, mattered, dropped, curve)

    def _estimates(self, places: Sequence[Scalar], gap: Gap) -> list[Estimate]:
        leads = gap.mean[:, None] + gap.deviation[:, None] * [0, -1.96, 1.96]
        # The slope of Elo at an even match. Leads add up here, so its curve would run away.
        elos = 2 * ELO_PER_LOGIT * leads * self.duels / max(self._weight, 1)
        return [
            Estimate(at, *(round(elo, 1) for elo in row))
            for at, row in zip(places, elos.tolist(), strict=True)
        ]
