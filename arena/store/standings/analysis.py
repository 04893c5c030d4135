"""Results by opponent and by seat, for every version of a ladder or a tournament at once."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from arena.ratings.counts import count
from arena.ratings.results import Floats, Results
from arena.store.engine.database import Database
from arena.store.standings.head_to_head import Rivalries
from arena.store.standings.outcomes import load_outcomes
from arena.store.standings.scope import Scope


class SeatResult(NamedTuple):
    seat: int
    matches: int
    win_rate: float
    """A first place that k seats share counts 1/k."""
    mean_place: float


@dataclass(frozen=True, eq=False)
class Analysis:
    rivalries: Rivalries
    _rows: dict[int, int]
    _totals: Floats
    """The matches, wins and sum of places of each version in each seat."""

    def by_seat(self, version_id: int) -> list[SeatResult]:
        """Leave out the seats that it never took."""
        totals = self._totals[self._rows[version_id]].tolist() if version_id in self._rows else []
        return [
            SeatResult(seat, int(matches), wins / matches, places / matches)
            for seat, (matches, wins, places) in enumerate(totals)
            if matches
        ]


def analyse(database: Database, scope: Scope) -> Analysis:
    with database.read() as connection:
        results = load_outcomes(connection, scope).results()
    versions, players = np.unique(results.players, return_inverse=True)
    rows = {version_id: row for row, version_id in enumerate(versions.tolist())}
    numbered = Results(results.blocks, results.sizes, players, results.places)
    counts = count(numbered, len(rows), scope.ladder.winner_only)
    rivalries = Rivalries(rows, counts.ahead.tolist(), counts.level.tolist())
    return Analysis(rivalries, rows, _seat_totals(numbered, len(rows), scope.ladder.players))


def _seat_totals(results: Results, versions: int, seats: int) -> Floats:
    places = results.places.reshape(-1, seats)
    cells = (results.players.reshape(-1, seats) * seats + np.arange(seats)).ravel()
    first = places == places.min(axis=1, keepdims=True)
    weights = (None, (first / first.sum(axis=1, keepdims=True)).ravel(), results.places)
    totals = np.stack([np.bincount(cells, each, versions * seats) for each in weights], axis=1)
    return totals.astype(np.float64).reshape(versions, seats, len(weights))
