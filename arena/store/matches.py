"""Reading matches: a page of them, a stream of them, or one in full."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from typing import Any, Literal

from sqlalchemy import ColumnElement, Connection, Row, exists, func, select

from arena.errors import ArenaError, InputError
from arena.games.contract import AnyGame
from arena.games.match import Match
from arena.protocol.logs import LogEntry
from arena.protocol.record import Fault, FaultKind, MatchRecord, SeatRecord
from arena.store.bots import Version, versions_by_id, versions_meant
from arena.store.engine.database import Database
from arena.store.engine.values import equals
from arena.store.faults import reasons_like
from arena.store.ladders import COUNTS, Ladder, ladder_by_id, select_ladders
from arena.store.packing import unpack_log
from arena.store.tables import blocks, logs, matches, replays, seats, tournaments, versions
from arena.store.tournaments import Kind, tournament_by_id, why_uncounted

MATCHES_A_QUERY = 100
_STREAM_BATCH = 200
_FIRST_SPAN = 400


@dataclass(frozen=True, slots=True)
class MatchFilter:
    """Which matches are wanted. Naming a tournament, ladder or bot that is unknown is an error."""

    tournament_id: int | None = None
    ladder_id: int | None = None
    bot: str | None = None
    """As a user names it: `name`, `name@3` or `name@latest`."""
    version: int | None = None
    """A number of `bot`'s; by default any."""
    opponent: str | None = None
    result: Literal["won", "lost"] | None = None
    """`bot` won if one of its seats came first, and lost if none did. A draw is neither."""
    faulted: bool = False
    """Only those in which `bot` faulted, or anyone if no bot is named."""
    graded_bot_ids: frozenset[int] | None = None
    """Of a grading's matches, only those in which one of these bots sat. By default all."""
    rated: bool = False
    """Only those that count on their ladder."""
    not_excluded: bool = False
    fault_like: int | None = None
    """A match's id: only where `bot` had the kind of fault that it had in that one."""
    same_cause: bool = True
    """Whether that fault's reason must be alike too."""


@dataclass(frozen=True, slots=True)
class MatchSummary:
    id: int
    tournament_id: int
    ladder: Ladder
    block: int
    rotation: int
    moves: int
    played_at: datetime
    versions: tuple[Version, ...]
    """Who sat in each seat."""
    seats: tuple[SeatRecord, ...]
    """Their logs are empty unless logs were asked for."""
    uncounted: str | None = None
    """Why it does not count on its ladder, in a word."""

    def finishers(self) -> list[tuple[int, Version, SeatRecord]]:
        """Each seat's number, bot and result, best first."""
        seats = zip(range(len(self.seats)), self.versions, self.seats, strict=True)
        return sorted(seats, key=lambda each: each[2].place)

    def seats_json(self) -> list[dict[str, Any]]:
        """What the command line and the API both tell of every seat."""
        return [
            {"bot": version.name, "version": version.number, "place": seat.place}
            | {"score": seat.score, "fault": seat.fault and seat.fault.kind}
            for version, seat in zip(self.versions, self.seats, strict=True)
        ]


@dataclass(frozen=True, slots=True)
class MatchPage:
    matches: tuple[MatchSummary, ...]
    """The newest first."""
    older: int | None
    """The `before` that gives the next page, if there is one."""


@dataclass(frozen=True, slots=True)
class WholeMatch:
    summary: MatchSummary
    game: AnyGame
    record: MatchRecord

    def check_seat(self, seat: int | None) -> None:
        if seat is not None and seat not in range(self.game.players):
            raise InputError(
                f"Match {self.summary.id} has seats 0 to {self.game.players - 1}, not {seat}."
            )

    def ending(self) -> Match:
        with self.replaying():
            return self.record.ending(self.game)

    @contextmanager
    def replaying(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # From a damaged record, or from a plug-in's own code.
            raise ArenaError(
                f"Match {self.summary.id} no longer replays ({type(error).__name__}: {error}). Its "
                f"record is damaged, or the rules of {self.game.name} changed with no new version."
            ) from error


def page_of_matches(
    database: Database,
    wanted: MatchFilter,
    *,
    before: int | None = None,
    size: int = 50,
    with_logs: bool = False,
) -> MatchPage:
    """Return the newest matches with ids below `before`. New matches never shift a page."""
    rows: list[Row[Any]] = []
    with database.read() as connection:
        for ids in _ever_older(connection, before):
            query = select(matches).where(*_conditions(connection, wanted, ids))
            rows += connection.execute(query.order_by(matches.c.id.desc()).limit(size + 1))
            if len(rows) > size:
                break
        page = _Reader(connection, with_logs).summaries(rows[:size])
    return MatchPage(tuple(page), page[-1].id if len(rows) > size else None)


def sought_ids(database: Database, wanted: MatchFilter) -> list[int]:
    """The ids of the versions that the filter's `bot` means."""
    with database.read() as connection:
        return _ids(connection, wanted.bot, wanted.version) if wanted.bot else []


def count_matches(database: Database, wanted: MatchFilter) -> int:
    with database.read() as connection:
        query = select(func.count()).select_from(matches).where(*_conditions(connection, wanted))
        return connection.execute(query).scalar_one()


def ladders_played(database: Database, version_id: int) -> list[Ladder]:
    """Where a version has matches, rated or not, the one that it played last first."""
    query = select(matches.c.ladder_id).join(seats).where(seats.c.version_id == version_id)
    query = query.group_by(matches.c.ladder_id).order_by(func.max(matches.c.id).desc())
    with database.read() as connection:
        ladders = {each.id: each for each in select_ladders(connection)}
        return [ladders[each] for each in connection.scalars(query)]


def stream_matches(
    database: Database, wanted: MatchFilter, *, with_logs: bool = False
) -> Iterator[MatchSummary]:
    """Yield every match in flat memory, in schedule order, which no interruption changes."""
    order = (matches.c.tournament_id, matches.c.block, matches.c.rotation)
    with database.read() as connection:
        reader = _Reader(connection, with_logs)
        for rows in _batches(connection, wanted, *order):
            yield from reader.summaries(rows)


def stream_whole_matches(database: Database, wanted: MatchFilter) -> Iterator[WholeMatch]:
    """Yield every match with all that replays it, logs aside, oldest first, in flat memory."""
    with database.read() as connection:
        reader = _Reader(connection, with_logs=False)
        for rows in _batches(connection, wanted, matches.c.id):
            yield from reader.whole(rows)


def stream_match_ids(database: Database, wanted: MatchFilter) -> Iterator[int]:
    """Yield the ids alone, in order. They can be read even where a match is damaged."""
    with database.read() as connection:
        query = select(matches.c.id).where(*_conditions(connection, wanted)).order_by(matches.c.id)
        yield from connection.scalars(query.execution_options(yield_per=_STREAM_BATCH))


def get_match(database: Database, match_id: int) -> WholeMatch:
    """Return a match with its seed and logs. Ask `deals.deal_is_sealed` before publishing it."""
    with database.read() as connection:
        rows = connection.execute(select(matches).where(equals(matches.c.id, match_id))).all()
        if not rows:
            raise InputError(f"There is no match {match_id}. To list them: arena matches")
        return _Reader(connection, with_logs=True).whole(rows)[0]


def get_matches(database: Database, ids: Sequence[int]) -> Iterator[WholeMatch]:
    """Yield these matches, logs aside, a batch at a time. One that is missing is a KeyError."""
    for start in range(0, len(ids), MATCHES_A_QUERY):
        batch = list(ids[start : start + MATCHES_A_QUERY])
        with database.read() as connection:
            found = connection.execute(select(matches).where(matches.c.id.in_(batch)))
            rows = {row.id: row for row in found}
            whole = _Reader(connection, with_logs=False).whole([rows[each] for each in batch])
        yield from whole


def _batches(
    connection: Connection, wanted: MatchFilter, *order: ColumnElement[int]
) -> Iterator[Sequence[Row[Any]]]:
    query = select(matches).where(*_conditions(connection, wanted)).order_by(*order)
    with connection.execute(query.execution_options(yield_per=_STREAM_BATCH)) as result:
        yield from result.partitions()


def _ever_older(connection: Connection, before: int | None) -> Iterator[range]:
    """Yield widening spans of ids, so that a page of a busy bot's matches looks at few of them."""
    stop = (connection.scalar(select(func.max(matches.c.id))) or 0) + 1
    if before is not None:
        stop = max(min(stop, before), 1)
    width = _FIRST_SPAN
    while stop > width:
        yield range(stop - width, stop)
        stop, width = stop - width, width * 8
    yield range(stop)


def _conditions(
    connection: Connection, wanted: MatchFilter, ids: range | None = None
) -> Iterator[ColumnElement[bool]]:
    if wanted.tournament_id is not None:
        yield matches.c.tournament_id == tournament_by_id(connection, wanted.tournament_id).id
    if wanted.ladder_id is not None:
        yield matches.c.ladder_id == ladder_by_id(connection, wanted.ladder_id).id
    if wanted.rated or wanted.not_excluded:
        left_out = select(tournaments.c.id).where(
            ~COUNTS if wanted.rated else tournaments.c.excluded
        )
        yield matches.c.tournament_id.not_in(left_out)
    if wanted.graded_bot_ids is not None:
        yield from _ungraded_or_of(connection, wanted.graded_bot_ids)
    if wanted.bot is None and wanted.result:
        raise InputError(f"Say which bot {wanted.result} the matches, with --bot NAME.")
    own = select(seats.c.match_id)
    if wanted.bot is not None:
        # For faults, the sum keeps SQLite off the index of versions: theirs is far smaller.
        version_id = seats.c.version_id + 0 if wanted.faulted else seats.c.version_id
        own = own.where(version_id.in_(_ids(connection, wanted.bot, wanted.version)))
    sought = own.where(seats.c.fault.is_not(None)) if wanted.faulted else own
    if wanted.fault_like is not None and wanted.bot is not None:
        its = _ids(connection, wanted.bot, wanted.version)
        sought = sought.where(reasons_like(connection, its, wanted.fault_like, wanted.same_cause))
    if wanted.opponent is not None:
        other = seats.alias()
        sought = sought.where(
            exists().where(
                other.c.match_id == seats.c.match_id,
                other.c.seat != seats.c.seat,
                other.c.version_id.in_(_ids(connection, wanted.opponent)),
            )
        )
    if sought.whereclause is not None:
        within = [seats.c.match_id.between(ids[0], ids[-1])] if ids else []
        yield matches.c.id.in_(sought.where(*within))
    elif ids:
        yield matches.c.id.between(ids[0], ids[-1])
    if wanted.result:
        came_first = exists(own.where(seats.c.match_id == matches.c.id, seats.c.place == 1))
        yield came_first & ~matches.c.drawn if wanted.result == "won" else ~came_first


def _ungraded_or_of(
    connection: Connection, bot_ids: frozenset[int]
) -> Iterator[ColumnElement[bool]]:
    graded = select(tournaments.c.id).filter_by(kind=Kind.GRADING.value)
    if gradings := connection.scalars(graded).all():
        theirs = select(versions.c.id).where(versions.c.bot_id.in_(bot_ids))
        sat = select(seats.c.match_id).where(seats.c.version_id.in_(theirs))
        yield matches.c.tournament_id.not_in(gradings) | matches.c.id.in_(sat)


def _ids(connection: Connection, reference: str, number: int | None = None) -> list[int]:
    meant = versions_meant(connection, reference if number is None else f"{reference}@{number}")
    return [each.id for each in meant]


class _Reader:
    """Fills out rows of the matches table, remembering the versions and games that it has met."""

    def __init__(self, connection: Connection, with_logs: bool) -> None:
        self._connection = connection
        self._with_logs = with_logs
        self._ladders = {each.id: each for each in select_ladders(connection)}
        self._versions: dict[int, Version] = {}
        self._game = cache(lambda ladder_id: self._ladders[ladder_id].rules())

    def summaries(self, rows: Sequence[Row[Any]]) -> list[MatchSummary]:
        seated = self._seats([row.id for row in rows])
        runs = select(*tournaments.c["id", "kind", "rated", "excluded"])
        runs = runs.where(tournaments.c.id.in_({row.tournament_id for row in rows}))
        uncounted = {run[0]: why_uncounted(*run[1:]) for run in self._connection.execute(runs)}
        return [
            MatchSummary(
                id=row.id,
                tournament_id=row.tournament_id,
                ladder=self._ladders[row.ladder_id],
                block=row.block,
                rotation=row.rotation,
                moves=row.moves,
                played_at=row.played_at,
                versions=tuple(version for version, _ in seated[row.id]),
                seats=tuple(seat for _, seat in seated[row.id]),
                uncounted=uncounted[row.tournament_id],
            )
            for row in rows
        ]

    def whole(self, rows: Sequence[Row[Any]]) -> list[WholeMatch]:
        in_block = (blocks.c.tournament_id == matches.c.tournament_id) & (
            blocks.c.number == matches.c.block
        )
        query = select(matches.c.id, blocks.c.seed, replays.c.replay)
        query = query.select_from(matches.join(replays).join(blocks, in_block))
        found = self._connection.execute(query.where(matches.c.id.in_([row.id for row in rows])))
        stored = {row.id: row for row in found}
        return [
            WholeMatch(
                each,
                self._game(each.ladder.id),
                MatchRecord(stored[each.id].seed, each.moves, stored[each.id].replay, each.seats),
            )
            for each in self.summaries(rows)
        ]

    def _seats(self, ids: list[int]) -> dict[int, list[tuple[Version, SeatRecord]]]:
        query = select(seats).where(seats.c.match_id.in_(ids)).order_by(*seats.primary_key)
        rows = self._connection.execute(query).all()
        unmet = {row.version_id for row in rows} - self._versions.keys()
        self._versions |= versions_by_id(self._connection, unmet)
        written = self._logs(ids) if self._with_logs else {}
        seated = defaultdict(list)
        for match_id, seat, version_id, place, score, asked, time_s, slowest_s, *why in rows:
            fault = Fault(FaultKind(why[0]), *why[1:]) if why[0] else None
            log = written.get((match_id, seat), ())
            record = SeatRecord(place, score, asked, time_s, slowest_s, fault, log)
            seated[match_id].append((self._versions[version_id], record))
        return seated

    def _logs(self, ids: list[int]) -> dict[tuple[int, int], tuple[LogEntry, ...]]:
        rows = self._connection.execute(select(logs).where(logs.c.match_id.in_(ids)))
        return {(match_id, seat): unpack_log(entries) for match_id, seat, entries in rows}
