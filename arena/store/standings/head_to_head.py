"""How each version has fared against each other at the same table."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from sqlalchemy import Connection

from arena.ratings.counts import count
from arena.ratings.fit import HeadToHead
from arena.ratings.results import Results
from arena.store.engine.database import Database
from arena.store.standings import cache
from arena.store.standings.leaderboard import Standings
from arena.store.standings.outcomes import load_outcomes
from arena.store.standings.scope import Scope

_TOPIC = "head to head"


@dataclass(frozen=True, slots=True)
class Rivalries:
    _rows: dict[int, int]
    _ahead: list[list[int]]
    _level: list[list[int]]

    def between(self, version_id: int, rival_id: int) -> HeadToHead:
        """Count the rated pairs of their seats, from the first one's side."""
        if version_id not in self._rows or rival_id not in self._rows:
            return HeadToHead(0, 0, 0)
        one, other = self._rows[version_id], self._rows[rival_id]
        return HeadToHead(self._ahead[one][other], self._level[one][other], self._ahead[other][one])


def head_to_head(database: Database, standings: Standings, *, allow_lag: bool = False) -> Rivalries:
    """Count over the ladder or the tournament that the standings are of."""
    with database.read() as connection:
        if standings.tournament:
            scope = Scope.of_tournament(connection, standings.tournament.id)
        else:
            scope = Scope.of_ladder(connection, standings.ladder.id)
        if cached := cache.fetch(connection, scope, _TOPIC, allow_lag):
            value = cached.value
        else:
            value = _compute(connection, scope)
            cache.keep(database, scope, _TOPIC, value)
    rows = {version_id: row for row, version_id in enumerate(value["versions"])}
    return Rivalries(rows, value["ahead"], value["level"])


def _compute(connection: Connection, scope: Scope) -> dict[str, Any]:
    results = load_outcomes(connection, scope).results()
    versions, rows = np.unique(results.players, return_inverse=True)
    numbered = Results(results.blocks, results.sizes, rows, results.places)
    counts = count(numbered, len(versions), scope.ladder.winner_only)
    return {
        "versions": versions.tolist(),
        "ahead": counts.ahead.tolist(),
        "level": counts.level.tolist(),
    }
