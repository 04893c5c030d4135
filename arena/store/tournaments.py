"""A tournament's life in the database: its creation, its rounds, its heartbeat and its end."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from enum import StrEnum
from itertools import count
from typing import Any

from sqlalchemy import ColumnElement, Connection, exists, select

from arena.errors import InputError
from arena.games.contract import AnyGame
from arena.referee.job import Clock
from arena.store.bots import Version, versions_by_id
from arena.store.engine.database import Database
from arena.store.engine.values import equals, insert_rows, now
from arena.store.ladders import COUNTS, Ladder, ensure_ladder, list_ladders, select_ladders
from arena.store.tables import entrants, ladders, rounds, tournaments

HEARTBEAT_S = 5
"""A run calls `beat` or records matches at least this often."""

_SILENCE = timedelta(seconds=6 * HEARTBEAT_S)


class Kind(StrEnum):
    ORDINARY = "ordinary"
    COMPARE = "compare"
    TUNE = "tune"
    """A search for parameters, kept as rounds, and then a comparison of its winner."""
    CONTINUOUS = "continuous"
    """A hosted ladder, which plays on with no planned end."""
    GRADING = "grading"
    """A competition's entries, each against the same baselines on the same deals."""


COMMANDS = {Kind.ORDINARY: "tournament", Kind.COMPARE: "compare", Kind.TUNE: "tune"}


class Status(StrEnum):
    RUNNING = "running"
    INTERRUPTED = "interrupted"
    FINISHED = "finished"


@dataclass(frozen=True, slots=True)
class Tournament:
    id: int
    kind: Kind
    ladder: Ladder
    seed: bytes = field(repr=False)
    """Secret until the tournament has finished."""
    schedule: str
    settings: Mapping[str, Any]
    conclusion: Mapping[str, Any]
    """What was given to `finish_tournament`, such as a champion or a verdict."""
    rated: bool
    excluded: bool
    status: Status
    planned: int | None
    """How many matches it will have, if that is known."""
    matches: int
    moves: int
    asked: int
    started_at: datetime
    played_at: datetime | None
    finished_at: datetime | None

    @property
    def uncounted(self) -> str | None:
        """Why its matches do not count on the ladder, in a word; None if they do."""
        return why_uncounted(self.kind, self.rated, self.excluded)

    @property
    def command(self) -> str | None:
        """The `arena` command whose --resume takes it, if any does."""
        return COMMANDS.get(self.kind)


def why_uncounted(kind: str, rated: bool, excluded: bool) -> str | None:
    words = {Kind.COMPARE: "comparison", Kind.TUNE: "tuning", Kind.GRADING: "grading"}
    return "excluded" if excluded else None if rated else words.get(Kind(kind), "unrated")


def create_tournament(
    database: Database,
    *,
    game: AnyGame,
    clock: Clock,
    seed: bytes,
    schedule: str,
    settings: Mapping[str, Any],
    entrant_ids: Sequence[int],
    planned: int | None,
    rated: bool = True,
    kind: Kind = Kind.ORDINARY,
) -> Tournament:
    """Store a running tournament. `entrant_ids` are versions' ids, in seeding order."""
    row: dict[str, Any] = {"kind": kind.value, "seed": seed, "schedule": schedule}
    row |= {"planned": planned, "matches": 0, "moves": 0, "asked": 0}
    row |= {"settings": dict(settings), "conclusion": {}, "rated": rated, "excluded": False}
    row |= {"started_at": now(), "heartbeat_at": now()}
    with database.write() as connection:
        row["ladder_id"] = ensure_ladder(connection, game, clock)
        insert = tournaments.insert().returning(tournaments.c.id)
        tournament_id = connection.execute(insert, row).scalar_one()
        insert_rows(connection, entrants, [(tournament_id, *e) for e in enumerate(entrant_ids)])
        return tournament_by_id(connection, tournament_id)


def get_tournament(database: Database, tournament_id: int) -> Tournament:
    with database.read() as connection:
        return tournament_by_id(connection, tournament_id)


def list_tournaments(database: Database) -> list[Tournament]:
    """Return every tournament, the newest first."""
    with database.read() as connection:
        return _select(connection)


def find_resumable(
    database: Database, command: str, tournament_id: int | None = None, *, undecided: bool = False
) -> Tournament:
    """Return the run with this id, or else the latest that `arena COMMAND` left unfinished.

    With `undecided`, one that ran out of matches before its verdict will do too.
    """
    if tournament_id is None:
        for each in list_tournaments(database):
            is_open = undecided and each.conclusion.get("verdict") == "undecided"
            if each.command == command and (is_open or not each.finished_at):
                return each
        raise InputError(f"No run of arena {command} in {database.location} is unfinished.")
    found = get_tournament(database, tournament_id)
    if found.command is None:
        raise InputError(f"Tournament {found.id} is a {found.kind} run, which cannot be resumed.")
    if found.command != command:
        raise InputError(
            f"Tournament {found.id} was begun by another command. To go on with it: "
            f"arena {found.command} --resume {found.id}"
        )
    return found


def list_entrants(database: Database, tournament_id: int) -> list[Version]:
    """Return a tournament's entrants in seeding order."""
    query = select(entrants.c.version_id).where(equals(entrants.c.tournament_id, tournament_id))
    with database.read() as connection:
        ids = connection.scalars(query.order_by(entrants.c.position)).all()
        found = versions_by_id(connection, ids)
    return [found[version_id] for version_id in ids]


def ladders_entered(database: Database, version_ids: Collection[int]) -> list[Ladder]:
    """Return the ladders that any of the versions may be rated on, the one played last first."""
    entered = exists().where(
        entrants.c.tournament_id == tournaments.c.id, entrants.c.version_id.in_(version_ids)
    )
    # A continuous ladder takes in versions as they come, so any of them may have played there.
    open_to_all = tournaments.c.kind == Kind.CONTINUOUS.value
    query = select(tournaments.c.ladder_id).where(COUNTS, entered | open_to_all)
    with database.read() as connection:
        ids = set(connection.scalars(query))
    return [ladder for ladder in list_ladders(database) if ladder.id in ids]


def versions_entered(database: Database, game: str, most: int) -> list[Version]:
    """Return those that have entered any run of a game, the newest first."""
    query = select(entrants.c.version_id).select_from(entrants.join(tournaments).join(ladders))
    query = query.distinct()
    query = query.where(equals(ladders.c.game, game)).order_by(entrants.c.version_id.desc())
    with database.read() as connection:
        ids = connection.scalars(query.limit(most)).all()
        found = versions_by_id(connection, ids)
    return [found[each] for each in ids]


def add_entrants(database: Database, tournament_id: int, version_ids: Iterable[int]) -> None:
    """Add to a tournament with no fixed field those versions that it does not list yet."""
    listed = select(entrants.c.version_id).filter_by(tournament_id=tournament_id)
    with database.write() as connection:
        known = set(connection.scalars(listed))
        new = enumerate(sorted(set(version_ids) - known), len(known))
        insert_rows(connection, entrants, [(tournament_id, *each) for each in new])


def store_round(database: Database, tournament_id: int, number: int, plan: Any) -> Any:
    """Keep a round's plan, which is any JSON but null. Return the plan that stands: the first."""
    key = {"tournament_id": tournament_id, "number": number}
    stored = select(rounds.c.plan).filter_by(**key)
    with database.write() as connection:
        if connection.scalar(stored) is None:
            connection.execute(rounds.insert(), {**key, "plan": plan})
        return connection.scalar(stored)


def load_round(database: Database, tournament_id: int, number: int) -> Any:
    """Return a round's plan, or None if it is not stored."""
    query = select(rounds.c.plan).filter_by(tournament_id=tournament_id, number=number)
    with database.read() as connection:
        return connection.scalar(query)


def load_rounds(database: Database, tournament_id: int) -> Iterator[Any]:
    """Yield the stored plans from round 0 on, holding one at a time."""
    for number in count():
        if (plan := load_round(database, tournament_id, number)) is None:
            return
        yield plan


def beat(database: Database, tournament_id: int) -> None:
    """Show readers that the tournament is running."""
    _update(database, tournament_id, heartbeat_at=now())


def pause_tournament(database: Database, tournament_id: int) -> None:
    """Show readers at once that the run has stopped short."""
    _update(database, tournament_id, heartbeat_at=None)


def finish_tournament(
    database: Database, tournament_id: int, conclusion: Mapping[str, Any] | None = None
) -> Tournament:
    """End the tournament, which lifts the secrecy of its seed. Only the first call counts."""
    change = tournaments.update().filter_by(id=tournament_id, finished_at=None)
    with database.write() as connection:
        connection.execute(change, {"finished_at": now(), "conclusion": dict(conclusion or {})})
        return tournament_by_id(connection, tournament_id)


def reopen_tournament(
    database: Database, tournament_id: int, settings: Mapping[str, Any]
) -> Tournament:
    """Change some settings of a run that is to go on, even if it had finished."""
    change = tournaments.update().filter_by(id=tournament_id)
    with database.write() as connection:
        merged = {**tournament_by_id(connection, tournament_id).settings, **settings}
        connection.execute(change, {"settings": merged, "finished_at": None, "conclusion": {}})
        return tournament_by_id(connection, tournament_id)


def set_excluded(database: Database, tournament_id: int, excluded: bool) -> bool:
    """Take a tournament out of the ratings, or put it back. Return whether that is a change."""
    with database.write() as connection:
        tournament = tournament_by_id(connection, tournament_id)
        if not tournament.rated:
            raise InputError(f"Tournament {tournament_id} was played unrated, so it never counts.")
        connection.execute(tournaments.update().filter_by(id=tournament_id), {"excluded": excluded})
    return tournament.excluded != excluded


def tournament_by_id(connection: Connection, tournament_id: int) -> Tournament:
    for tournament in _select(connection, equals(tournaments.c.id, tournament_id)):
        return tournament
    raise InputError(f"There is no tournament {tournament_id}. To list them: arena tournaments")


def _update(database: Database, tournament_id: int, **values: object) -> None:
    with database.write() as connection:
        connection.execute(tournaments.update().filter_by(id=tournament_id), values)


def _select(connection: Connection, *conditions: ColumnElement[bool]) -> list[Tournament]:
    ladders = {each.id: each for each in select_ladders(connection)}
    query = select(tournaments).where(*conditions).order_by(tournaments.c.id.desc())
    found = []
    for row in connection.execute(query):
        values: dict[str, Any] = row._asdict()
        values |= {"kind": Kind(row.kind), "ladder": ladders[row.ladder_id]}
        del values["ladder_id"], values["heartbeat_at"]
        found.append(Tournament(**values, status=_status(row.finished_at, row.heartbeat_at)))
    return found


def _status(finished_at: datetime | None, heartbeat_at: datetime | None) -> Status:
    if finished_at:
        return Status.FINISHED
    alive = heartbeat_at and now() - heartbeat_at < _SILENCE
    return Status.RUNNING if alive else Status.INTERRUPTED
