"""Counting outcomes by deal, and telling a real difference from noise."""

import math
from collections import defaultdict
from collections.abc import Hashable, Iterable
from statistics import NormalDist
from typing import Any, Self

from arena.ratings.payoff import mean_payoff
from arena.ratings.scale import Z_95
from arena.reports.model import Share


class Tally:
    """Outcomes from 0 to 1. Those of one deal share their luck."""

    def __init__(self) -> None:
        self._by_deal: defaultdict[Hashable, list[float]] = defaultdict(list)

    @classmethod
    def of(cls, parts: Iterable[Self]) -> Self:
        whole = cls()
        for part in parts:
            for deal, outcomes in part._by_deal.items():
                whole._by_deal[deal] += outcomes
        return whole

    def __len__(self) -> int:
        return sum(map(len, self._by_deal.values()))

    def add(self, deal: Hashable, outcome: float) -> None:
        self._by_deal[deal].append(outcome)

    def errors(self) -> dict[Hashable, float]:
        """How far each deal pulls the mean."""
        mean, count = mean_payoff(self._by_deal.values()).mean, len(self)
        return {key: (sum(its) - mean * len(its)) / count for key, its in self._by_deal.items()}

    def share(self) -> Share:
        mean, low, high = (round(each, 4) for each in mean_payoff(self._by_deal.values()))
        return Share(share=mean, low=low, high=high, count=len(self))


def _threshold(rows: int) -> float:
    """In standard errors, so that luck marks one of so many rows once in 20 tables."""
    return NormalDist().inv_cdf(1 - 0.025 / rows)


def is_noise(one: Share | None, other: Share | None, rows: int) -> bool:
    """Newcombe's test, for two shares that have no luck in common."""
    if one is None or other is None:
        return True
    lower, upper = sorted((one, other), key=lambda each: each.share)
    reach = math.hypot(lower.high - lower.share, upper.share - upper.low)
    return upper.share - lower.share <= reach * _threshold(rows) / Z_95


def against_the_rest(tallies: list[Tally]) -> list[dict[str, Any]]:
    """The fields of a `Row` for each."""
    rows = []
    for tally in tallies:
        share, rest = tally.share(), Tally.of(each for each in tallies if each is not tally)
        noise = is_noise(share, rest.share() if rest else None, len(tallies))
        if not noise:  # A deal that favours one seat is against the others, which widens the gap.
            ours, theirs = tally.errors(), rest.errors()
            error = math.hypot(*(ours.get(key, 0) - theirs.get(key, 0) for key in ours | theirs))
            noise = abs(share.share - rest.share().share) <= error * _threshold(len(tallies))
        rows.append({**dict(share), "noise": noise})
    return rows
