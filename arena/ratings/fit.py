"""Elo ratings with 95% intervals from one fit over all results. See docs/ratings.md."""

import dataclasses
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from arena.errors import InputError
from arena.ratings.bradley_terry import estimate, reachable
from arena.ratings.counts import count
from arena.ratings.intervals import Variance
from arena.ratings.results import Flags, Floats, Ints, Results
from arena.ratings.scale import CENTRE_ELO, DEFAULT_PRIOR_ELO, ELO_PER_LOGIT, Rating

PROVISIONAL_BLOCKS = 30
_WIDEST_PRIOR_ELO = 10_000


class HeadToHead(NamedTuple):
    """How one player's seats finished against another's, over the pairs that are rated."""

    ahead: int
    level: int
    behind: int

    @property
    def share(self) -> float | None:
        """The share of the points, or None if the two have no rated pair."""
        return (self.ahead + self.level / 2) / sum(self) if any(self) else None


class Ratings:
    """The outcome of `fit`."""

    standings: tuple[Rating, ...]
    """Group by group, best first. A player with no match is absent."""

    def __init__(
        self, results: Results, winner_only: bool, prior_elo: float, anchor: int | None
    ) -> None:
        players = np.unique(results.players)
        self._players: list[int] = players.tolist()
        self._index = {player: index for index, player in enumerate(self._players)}
        if anchor is not None and anchor not in self._index:
            raise InputError("The anchor has no rated match here. Anchor one who has played.")
        self._anchor = None if anchor is None else self._index[anchor]
        self._prior_elo = prior_elo
        self.standings = ()
        if not len(results):
            return
        results = dataclasses.replace(results, players=np.searchsorted(players, results.players))
        self._counts = count(results, len(players), winner_only)
        scored = self._counts.points > 0
        took, gave = np.asarray(scored.any(axis=1)), np.asarray(scored.any(axis=0))
        self._unbeaten: Flags = took & ~gave
        self._winless: Flags = gave & ~took
        self._connected = reachable(scored | scored.T)
        # Who is held up by whom: a prior holds a whole group, else it takes a chain of points.
        self._held = self._connected if prior_elo else reachable(scored)
        together = self._held & self._held.T
        self._estimate = estimate(results, self._counts.points, together, winner_only, prior_elo)
        self.standings = tuple(
            rating
            for group, members in enumerate(self._groups())
            for rating in sorted(self._rate(group, members), key=lambda r: -round(r.elo, 6))
        )

    def distinguishable(self, player: int, rival: int) -> bool:
        """Whether the 95% interval of their difference leaves out zero."""
        one, other = self._index[player], self._index[rival]
        fitted = self._estimate
        if fitted.strengths[one] < fitted.strengths[other]:
            one, other = other, one
        parts = (c[one, one] + c[other, other] - 2 * c[one, other] for c in fitted.covariances)
        width = fitted.intervals.half_width(Variance(*parts), one, other)
        gap = fitted.strengths[one] - fitted.strengths[other]
        return bool(self._held[one, other] and gap > width)

    def _groups(self) -> list[Ints]:
        labels = self._connected.argmax(axis=1)
        groups = [np.flatnonzero(labels == label) for label in np.unique(labels)]
        return sorted(groups, key=lambda group: (-len(group), -self._counts.matches[group].sum()))

    def _rate(self, group: int, members: Ints) -> Iterator[Rating]:
        fitted, counts = self._estimate, self._counts
        centre = self._centre(members)
        gaps = fitted.strengths[members] - fitted.strengths[centre].mean()
        parts = (_variances_from(centre, c, members).tolist() for c in fitted.covariances)
        variances = list(map(Variance, *parts))
        has_low, has_high = self._bounded(members, centre)
        best_known = int(centre[fitted.intervals.degrees[centre].argmax()])
        for row, index in enumerate(members.tolist()):
            blocks = int(fitted.blocks[index])
            elo = CENTRE_ELO + ELO_PER_LOGIT * float(gaps[row])
            width = ELO_PER_LOGIT * fitted.intervals.half_width(variances[row], index, best_known)
            yield Rating(
                player=self._players[index],
                group=group,
                elo=elo,
                low=elo - width if has_low[row] else None,
                high=elo + width if has_high[row] else None,
                matches=int(counts.matches[index]),
                blocks=blocks,
                provisional=blocks < PROVISIONAL_BLOCKS,
                win_rate=float(counts.wins[index] / counts.seats[index]),
                unbeaten=bool(self._unbeaten[index]),
                winless=bool(self._winless[index]),
            )

    def _centre(self, members: Ints) -> Ints:
        """Whose mean is shown as 1500: the anchor, else the largest class fitted together."""
        if self._anchor is not None and self._anchor in members:
            return np.array([self._anchor])
        held = self._held[np.ix_(members, members)]
        together = held & held.T
        largest: Ints = members[together[together.sum(axis=1).argmax()]]
        return largest if len(largest) > 1 else members

    def _bounded(self, members: Ints, centre: Ints) -> tuple[Flags, Flags]:
        """Mark who has a lower bound, and who an upper one, as measured from the centre."""
        if len(members) == 1:  # It has only played itself.
            return np.array([False]), np.array([False])
        low = self._held[np.ix_(members, centre)].all(axis=1) & ~self._winless[members]
        high = self._held[np.ix_(centre, members)].all(axis=0) & ~self._unbeaten[members]
        if len(centre) > 1:
            return low, high
        is_anchor = members == centre
        low &= ~self._unbeaten[centre]
        high &= ~self._winless[centre]
        return low | is_anchor, high | is_anchor


def _variances_from(centre: Ints, covariance: Floats, members: Ints) -> Floats:
    """The variance of each member's difference from the mean of the centre."""
    shared = covariance[np.ix_(members, centre)].mean(axis=1)
    own: Floats = covariance[members, members] - 2 * shared
    return own + float(covariance[np.ix_(centre, centre)].mean())


def fit(
    results: Results,
    *,
    winner_only: bool,
    prior_elo: float = DEFAULT_PRIOR_ELO,
    anchor: int | None = None,
) -> Ratings:
    """Rate every player in `results`. A prior of 0 is no prior.

    An anchor is fixed at 1500, and the intervals in its group are of the difference from it.
    """
    if prior_elo != 0 and not 1 <= prior_elo <= _WIDEST_PRIOR_ELO:
        raise InputError(
            f"The prior must be from 1 to {_WIDEST_PRIOR_ELO:,} Elo, or 0 for none, "
            f"not {prior_elo:g}. The default is {DEFAULT_PRIOR_ELO:g}."
        )
    return Ratings(results, winner_only, prior_elo, anchor)
