"""The rated matches as arrays."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import Connection, select

from arena.ratings.results import Results
from arena.store.packing import outcome_layout
from arena.store.standings.scope import Scope
from arena.store.tables import matches

_ROWS_AT_ONCE = 500
"""Thousands of live rows keep waking the garbage collector, which more than doubles the time."""


@dataclass(frozen=True, eq=False)
class Outcomes:
    rows: NDArray[Any]
    """One for each rated match, oldest first, laid out as `outcome_layout` says."""

    def results(self) -> Results:
        """Matches that share a deal are one block to the ratings, also across tournaments."""
        seats = self.rows["seats"]
        return Results.from_arrays(self.rows["deal"], seats["version"], seats["place"])

    def conduct(self) -> dict[int, tuple[int, float | None]]:
        """Return the faults and the mean time a move of each version that has played."""
        seats = self.rows["seats"]
        versions = seats["version"].ravel().astype(np.intp)
        faults, asked, time_s = (
            np.bincount(versions, seats[name].ravel()) for name in ("faulted", "asked", "time_s")
        )
        return {
            each: (int(faults[each]), float(time_s[each] / asked[each]) if asked[each] else None)
            for each in np.flatnonzero(np.bincount(versions)).tolist()
        }


def load_outcomes(connection: Connection, scope: Scope) -> Outcomes:
    """Of matches with the same seed and seating, only the first within the scope is rated."""
    query = select(matches.c.outcome).where(scope.condition).order_by(matches.c.id)
    packed = bytearray()
    with connection.execute(query.execution_options(yield_per=_ROWS_AT_ONCE)) as result:
        for chunk in result.scalars().partitions():
            packed += b"".join(chunk)
    rows = np.frombuffer(packed, np.dtype(outcome_layout(scope.ladder.players)))
    firsts = np.unique(rows["repeat"], return_index=True)[1]
    return Outcomes(rows if len(firsts) == len(rows) else rows[np.sort(firsts)])
