"""What a ladder's ratings were after fewer matches."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from arena.ratings.fit import fit
from arena.store.bots import Version, versions_by_id
from arena.store.engine.database import Database
from arena.store.standings import cache
from arena.store.standings.outcomes import Outcomes, load_outcomes
from arena.store.standings.scope import Scope

_TOPIC = "history"
_FEWEST_CHECKPOINTS = 10


class Point(NamedTuple):
    """A bot's rating from the ladder's first so many rated matches."""

    matches: int
    version: int
    """The number of its latest version that had played by then."""
    elo: float
    low: float | None
    high: float | None


History = Mapping[tuple[str, bool], Sequence[Point]]
"""Each bot's past ratings, oldest first, by its name and whether it is a sample."""


def checkpoints(matches: int, block_size: int) -> range:
    """Space them so that a growing ladder keeps most: the step only ever doubles."""
    step = block_size << max((matches // block_size // _FEWEST_CHECKPOINTS).bit_length() - 1, 0)
    return range(step, matches, step)


def rating_history(database: Database, ladder_id: int) -> History:
    """Fit the ratings at each checkpoint. The present is not one: the standings give it."""
    with database.read() as connection:
        scope = Scope.of_ladder(connection, ladder_id)
        outcomes = load_outcomes(connection, scope)
        versions = versions_by_id(connection, outcomes.conduct())
        # Matches are only ever added, so a checkpoint stays true however far behind it is.
        cached = cache.fetch(connection, scope, _TOPIC, allow_lag=True)
    known = dict(cached.value if cached else ())
    fits = {
        matches: known.get(matches) or _fit(outcomes, matches, scope)
        for matches in checkpoints(len(outcomes.rows), scope.ladder.players)
    }
    if fits.keys() != known.keys():
        cache.keep(database, scope, _TOPIC, list(fits.items()))
    points: dict[tuple[str, bool], list[Point]] = {}
    for matches, rows in fits.items():
        for version, (elo, low, high) in _latest(rows, versions):
            point = Point(matches, version.number, elo, low, high)
            points.setdefault((version.name, version.sample), []).append(point)
    return points


def _fit(outcomes: Outcomes, matches: int, scope: Scope) -> list[list[Any]]:
    results = Outcomes(outcomes.rows[:matches]).results()
    ratings = fit(results, winner_only=scope.ladder.winner_only)
    return [[each.player, each.elo, each.low, each.high] for each in ratings.standings]


def _latest(
    rows: list[list[Any]], versions: Mapping[int, Version]
) -> Iterable[tuple[Version, list[Any]]]:
    rated = sorted(((versions[row[0]], row[1:]) for row in rows), key=lambda pair: pair[0].recency)
    return {version.bot_id: (version, rating) for version, rating in rated}.values()
