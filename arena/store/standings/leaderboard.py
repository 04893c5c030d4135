"""The standings of a ladder or of one tournament."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any

from sqlalchemy import Connection

from arena.errors import InputError
from arena.store.bots import (
    Version,
    latest_versions,
    split_reference,
    versions_by_id,
    versions_named,
)
from arena.store.engine.database import Database
from arena.store.ladders import Ladder
from arena.store.standings import cache
from arena.store.standings.ranking import Standing, ranks
from arena.store.standings.scope import Scope
from arena.store.tournaments import Tournament


@dataclass(frozen=True, slots=True)
class Standings:
    ladder: Ladder
    tournament: Tournament | None
    """Set when these are one tournament's standings."""
    rows: tuple[Standing, ...]
    """Group by group, best first."""
    matches: int
    """How many matches were rated."""
    repeats: int
    """How many more only repeated the seed and seating of one of those."""
    hidden: int
    """How many older or retired versions are rated but not listed."""
    anchor: Version | None
    behind: int
    """How many newer matches these lack: 0 unless `allow_lag` was given."""


@dataclass(frozen=True)
class _View:
    """What is asked of a scope."""

    all_versions: bool
    anchor: str | None

    @property
    def topic(self) -> str:
        return f"{'all' if self.all_versions else 'latest'}{' anchored' if self.anchor else ''}"

    def choose(self, connection: Connection, rated: Mapping[int, Version]) -> dict[str, Any]:
        """Say which versions are listed, and which is the anchor, by their ids."""
        active = (each for each in rated.values() if not each.retired)
        shown = rated.values() if self.all_versions else latest_versions(active)
        anchor = _find_anchor(connection, self.anchor, rated) if self.anchor else None
        return {"shown": sorted(each.id for each in shown), "anchor": anchor}


def ladder_standings(
    database: Database,
    ladder_id: int,
    *,
    all_versions: bool = False,
    anchor: str | None = None,
    allow_lag: bool = False,
) -> Standings:
    """List each active bot's latest version on the ladder, or all versions, retired or not.

    `anchor` is `name` or `name@3`. With `allow_lag`, standings that only lack the newest matches
    are returned at once, and say so in `behind`; a call without it brings them up to date.
    """
    with database.read() as connection:
        scope = Scope.of_ladder(connection, ladder_id)
        return _standings(database, connection, scope, _View(all_versions, anchor), allow_lag)


def tournament_standings(
    database: Database, tournament_id: int, *, anchor: str | None = None, allow_lag: bool = False
) -> Standings:
    """Rate one tournament's matches by themselves, and list every version that played."""
    with database.read() as connection:
        scope = Scope.of_tournament(connection, tournament_id)
        return _standings(database, connection, scope, _View(True, anchor), allow_lag)


def _standings(
    database: Database, connection: Connection, scope: Scope, view: _View, allow_lag: bool
) -> Standings:
    if cached := cache.fetch(connection, scope, view.topic, allow_lag):
        rated = versions_by_id(connection, cached.value["rated"])
        if cached.value["choice"] == view.choose(connection, rated):
            return _assemble(scope, cached.value, rated, cached.behind)
    computed, rated = _compute(connection, scope, view)
    cache.keep(database, scope, view.topic, computed)
    return _assemble(scope, computed, rated, behind=0)


def _compute(
    connection: Connection, scope: Scope, view: _View
) -> tuple[dict[str, Any], dict[int, Version]]:
    # Standings that come from the cache need not wait for numpy.
    from arena.ratings.fit import fit
    from arena.store.standings.outcomes import load_outcomes

    outcomes = load_outcomes(connection, scope)
    conduct = outcomes.conduct()
    rated = versions_by_id(connection, conduct)
    choice = view.choose(connection, rated)
    ratings = fit(outcomes.results(), winner_only=scope.ladder.winner_only, anchor=choice["anchor"])
    rows = [
        asdict(row) | dict(zip(("faults", "move_time_s"), conduct[row.player], strict=True))
        for row in ranks(ratings, {each: str(rated[each]) for each in choice["shown"]})
    ]
    computed = {"rated": list(rated), "choice": choice, "rows": rows, "matches": len(outcomes.rows)}
    return computed, rated


def _assemble(
    scope: Scope, computed: Mapping[str, Any], rated: Mapping[int, Version], behind: int
) -> Standings:
    rows = tuple(_standing(row, rated[row["player"]]) for row in computed["rows"])
    return Standings(
        ladder=scope.ladder,
        tournament=scope.tournament,
        rows=rows,
        matches=computed["matches"],
        repeats=scope.recorded - behind - computed["matches"],
        hidden=len(rated) - len(rows),
        anchor=rated.get(computed["choice"]["anchor"]),
        behind=behind,
    )


def _standing(row: Mapping[str, Any], version: Version) -> Standing:
    holder = {"bot": version.name, "version": version.number, "params": version.params}
    marks = {"sample": version.sample, "retired": version.retired, "alone": version.alone}
    return Standing(**{**row, **holder, **marks})


def _find_anchor(connection: Connection, reference: str, rated: Mapping[int, Version]) -> int:
    named = versions_named(connection, *split_reference(reference))
    if played := [each for each in named if each.id in rated]:
        return max(played, key=lambda each: (not each.sample, each.recency)).id
    raise InputError(f"{reference} has no rated match here. Anchor a bot that is in the standings.")
