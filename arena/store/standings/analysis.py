"""Results by opponent and by seat, for every version of a ladder or a tournament at once."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from sqlalchemy import Connection

from arena.ratings.counts import count
from arena.ratings.fit import HeadToHead
from arena.ratings.results import Floats, Results
from arena.store.engine.database import Database
from arena.store.standings import cache
from arena.store.standings.leaderboard import Standings
from arena.store.standings.outcomes import load_outcomes
from arena.store.standings.scope import Scope

_TOPIC = "head to head"


@dataclass(frozen=True, slots=True)
class Rivalries:
    rows: dict[int, int]
    _ahead: list[list[int]]
    _level: list[list[int]]

    @classmethod
    def of(cls, counted: dict[str, Any]) -> "Rivalries":
        rows = {version_id: row for row, version_id in enumerate(counted["versions"])}
        return cls(rows, counted["ahead"], counted["level"])

    def between(self, version_id: int, rival_id: int) -> HeadToHead:
        """Count the rated pairs of their seats, from the first one's side."""
        if version_id not in self.rows or rival_id not in self.rows:
            return HeadToHead(0, 0, 0)
        one, other = self.rows[version_id], self.rows[rival_id]
        return HeadToHead(self._ahead[one][other], self._level[one][other], self._ahead[other][one])


class SeatResult(NamedTuple):
    seat: int
    matches: int
    win_rate: float
    """A first place that k seats share counts 1/k."""
    mean_place: float


@dataclass(frozen=True, eq=False)
class Analysis:
    rivalries: Rivalries
    _totals: Floats
    """The matches, wins and sum of places of each version in each seat."""

    def by_seat(self, version_id: int) -> list[SeatResult]:
        """Leave out the seats that it never took."""
        row = self.rivalries.rows.get(version_id)
        totals = [] if row is None else self._totals[row].tolist()
        return [
            SeatResult(seat, int(matches), wins / matches, places / matches)
            for seat, (matches, wins, places) in enumerate(totals)
            if matches
        ]


def analyse(database: Database, scope: Scope) -> Analysis:
    with database.read() as connection:
        results, counted = _count(connection, scope)
    totals = _seat_totals(results, len(counted["versions"]), scope.ladder.players)
    return Analysis(Rivalries.of(counted), totals)


def head_to_head(database: Database, standings: Standings, *, allow_lag: bool = False) -> Rivalries:
    """Count over the ladder or the tournament that the standings are of."""
    with database.read() as connection:
        if standings.tournament:
            scope = Scope.of_tournament(connection, standings.tournament.id)
        else:
            scope = Scope.of_ladder(connection, standings.ladder.id)
        if cached := cache.fetch(connection, scope, _TOPIC, allow_lag):
            return Rivalries.of(cached.value)
        _, counted = _count(connection, scope)
        cache.keep(database, scope, _TOPIC, counted)
    return Rivalries.of(counted)


def _count(connection: Connection, scope: Scope) -> tuple[Results, dict[str, Any]]:
    """Return the results with versions numbered from 0, and the counts as the cache keeps them."""
    results = load_outcomes(connection, scope).results()
    versions, rows = np.unique(results.players, return_inverse=True)
    numbered = Results(results.blocks, results.sizes, rows, results.places)
    counts = count(numbered, len(versions), scope.ladder.winner_only)
    ahead, level = counts.ahead.tolist(), counts.level.tolist()
    return numbered, {"versions": versions.tolist(), "ahead": ahead, "level": level}


def _seat_totals(results: Results, versions: int, seats: int) -> Floats:
    places = results.places.reshape(-1, seats)
    cells = (results.players.reshape(-1, seats) * seats + np.arange(seats)).ravel()
    first = places == places.min(axis=1, keepdims=True)
    weights = (None, (first / first.sum(axis=1, keepdims=True)).ravel(), results.places)
    totals = np.stack([np.bincount(cells, each, versions * seats) for each in weights], axis=1)
    return totals.astype(np.float64).reshape(versions, seats, len(weights))
