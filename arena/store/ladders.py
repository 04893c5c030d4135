"""Ladders: the sets of conditions under which matches are rated together."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, Connection, and_, func, not_, select

from arena.errors import InputError
from arena.games.contract import AnyGame
from arena.games.options import Value
from arena.games.registry import find_game
from arena.protocol.settings import canonical
from arena.referee.job import Clock
from arena.store.engine.database import Database
from arena.store.engine.values import equals, find_or_add
from arena.store.tables import ladders, tournaments

COUNTS = and_(tournaments.c.rated, not_(tournaments.c.excluded))
"""Whether a tournament's matches count on its ladder."""


@dataclass(frozen=True, slots=True)
class Ladder:
    id: int
    game: str
    rules_version: int
    players: int
    options: Mapping[str, Value]
    move_time_s: float
    bank_s: float
    winner_only: bool
    matches: int
    """How many matches its rated tournaments hold, repeats included."""
    played_at: datetime | None
    """When the last of them was recorded."""

    def rules(self) -> AnyGame:
        """The game as it is played on this ladder."""
        return find_game(self.game, self.rules_version)(self.players, self.options)


def list_ladders(database: Database) -> list[Ladder]:
    """Return the ladders that have rated matches, the one played last first."""
    with database.read() as connection:
        found = [each for each in select_ladders(connection) if each.matches]
    return sorted(found, key=lambda each: (each.played_at, each.id), reverse=True)


def get_ladder(database: Database, ladder_id: int) -> Ladder:
    with database.read() as connection:
        return ladder_by_id(connection, ladder_id)


def find_ladder(database: Database, game: AnyGame, clock: Clock) -> Ladder | None:
    """Return the ladder that a tournament would be played on, if it exists yet."""
    same = [ladders.c[name] == value for name, value in _identity(game, clock).items()]
    with database.read() as connection:
        return next(iter(select_ladders(connection, *same)), None)


def ladder_by_id(connection: Connection, ladder_id: int) -> Ladder:
    for ladder in select_ladders(connection, equals(ladders.c.id, ladder_id)):
        return ladder
    raise InputError(f"There is no ladder {ladder_id}. To list them: arena leaderboard")


def ensure_ladder(connection: Connection, game: AnyGame, clock: Clock) -> int:
    return find_or_add(connection, ladders, _identity(game, clock), winner_only=game.winner_only)


def select_ladders(connection: Connection, *conditions: ColumnElement[bool]) -> list[Ladder]:
    query = (
        select(ladders)
        .add_columns(func.sum(tournaments.c.matches).label("matches"))
        .add_columns(func.max(tournaments.c.played_at).label("played_at"))
        .outerjoin(tournaments, and_(tournaments.c.ladder_id == ladders.c.id, COUNTS))
        .where(*conditions)
        .group_by(ladders.c.id)
    )
    return [
        Ladder(
            **{**row, "options": json.loads(row["options"]), "matches": int(row["matches"] or 0)}
        )
        for row in connection.execute(query).mappings()
    ]


def _identity(game: AnyGame, clock: Clock) -> dict[str, Any]:
    return {
        "game": game.name,
        "rules_version": game.version,
        "players": game.players,
        "options": canonical(game.options),
        "move_time_s": float(clock.move_time_s),
        "bank_s": float(clock.bank_s),
    }
