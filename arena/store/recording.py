"""Recording played matches, and telling a resumed run which it already has."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Table, func, select, true

from arena.protocol.record import SeatRecord
from arena.referee.job import Played
from arena.store.engine.database import Database
from arena.store.engine.values import insert_rows, now
from arena.store.packing import pack_log, pack_outcome
from arena.store.tables import blocks, logs, matches, replays, seats, tournaments
from arena.text import printable


class Recorded(NamedTuple):
    """How a recorded match ended: what a schedule needs to plan its next round."""

    block: int
    rotation: int
    seating: tuple[int, ...]
    places: tuple[int, ...]
    scores: tuple[float, ...]
    faulted: tuple[bool, ...]


def record_matches(
    database: Database, tournament_id: int, played: Iterable[Played], block_sizes: Mapping[int, int]
) -> int:
    """Record a batch, all or nothing, skipping what is there already. Return how many were new.

    A seating holds versions' ids. `block_sizes` says how many matches each block has in all.
    """
    batch = {(each.block, each.rotation): each for each in played}
    if not batch:
        return 0
    with database.write() as connection:
        done = _rotations(connection, tournament_id, {block for block, _ in batch})
        new = [each for each in batch.values() if each.rotation not in done.get(each.block, ())]
        begun = {each.block: each.record.seed for each in new if each.block not in done}
        rows = [(tournament_id, block, seed, block_sizes[block]) for block, seed in begun.items()]
        insert_rows(connection, blocks, rows)
        if new:
            _insert_matches(connection, tournament_id, new)
    return len(new)


def recorded_rotations(
    database: Database, tournament_id: int, block_numbers: Collection[int] | None = None
) -> dict[int, frozenset[int]]:
    """Return the recorded rotations of each block that has any: of all blocks, or of these."""
    with database.read() as connection:
        return _rotations(connection, tournament_id, block_numbers)


def recorded_results(
    database: Database, tournament_id: int, block_numbers: Collection[int] | None = None
) -> list[Recorded]:
    """Return the results in all blocks, or in these, by block and rotation."""
    query = (
        select(matches.c.block, matches.c.rotation)
        .add_columns(seats.c.version_id, seats.c.place, seats.c.score, seats.c.fault.is_not(None))
        .join_from(matches, seats)
        .where(matches.c.tournament_id == tournament_id, _spanning(block_numbers))
        .order_by(matches.c.block, matches.c.rotation, seats.c.seat)
    )
    tables = defaultdict(list)
    with database.read() as connection:
        for block, rotation, *seat in connection.execute(query):
            if block_numbers is None or block in block_numbers:
                tables[block, rotation].append(seat)
    return [Recorded(*key, *zip(*table, strict=True)) for key, table in tables.items()]


def next_block(database: Database, tournament_id: int) -> int:
    """Return a number above that of every recorded block."""
    query = select(func.max(blocks.c.number) + 1).where(blocks.c.tournament_id == tournament_id)
    with database.read() as connection:
        return connection.scalar(query) or 0


def seats_taken(database: Database, ladder_id: int, version_id: int, most: int) -> int:
    """Count the seats that a version has had on a ladder, stopping at `most`."""
    own = select(seats.c.match_id).join(matches)
    own = own.where(seats.c.version_id == version_id, matches.c.ladder_id == ladder_id)
    with database.read() as connection:
        return connection.scalar(select(func.count()).select_from(own.limit(most).subquery())) or 0


def _rotations(
    connection: Connection, tournament_id: int, numbers: Collection[int] | None
) -> dict[int, frozenset[int]]:
    query = select(matches.c.block, matches.c.rotation).where(
        matches.c.tournament_id == tournament_id, _spanning(numbers)
    )
    found = defaultdict(set)
    for block, rotation in connection.execute(query):
        found[block].add(rotation)
    return {b: frozenset(done) for b, done in found.items() if numbers is None or b in numbers}


def _spanning(numbers: Collection[int] | None) -> ColumnElement[bool]:
    if numbers is None:
        return true()
    if len(numbers) <= 1000:
        return matches.c.block.in_(numbers)
    return matches.c.block.between(min(numbers), max(numbers))


def _insert_matches(connection: Connection, tournament_id: int, new: Sequence[Played]) -> None:
    moment = now()
    ladder_id = _add_to_totals(connection, tournament_id, new, moment)
    first_id = (connection.scalar(select(func.max(matches.c.id))) or 0) + 1
    played_at = f"{moment:%Y-%m-%d %H:%M:%S.%f}"
    rows: dict[Table, list[tuple[Any, ...]]] = {matches: [], seats: [], replays: [], logs: []}
    for match_id, (block, rotation, seating, record) in enumerate(new, first_id):
        drawn = all(seat.place == 1 for seat in record.seats)
        where = (match_id, tournament_id, ladder_id, block, rotation)
        rows[matches].append(
            (*where, record.moves, drawn, played_at, pack_outcome(seating, record))
        )
        rows[replays].append((match_id, record.replay))
        for number, seat in enumerate(record.seats):
            rows[seats].append((match_id, number, seating[number], *_seat_values(seat)))
            if seat.log:
                rows[logs].append((match_id, number, pack_log(seat.log)))
    for table, values in rows.items():
        insert_rows(connection, table, values)


def _seat_values(seat: SeatRecord) -> tuple[Any, ...]:
    played = (seat.place, float(seat.score), seat.asked, float(seat.time_s), float(seat.slowest_s))
    if seat.fault is None:
        return (*played, None, None, None)
    return (*played, seat.fault.kind.value, seat.fault.move, printable(seat.fault.reason))


def _add_to_totals(
    connection: Connection, tournament_id: int, new: Sequence[Played], moment: datetime
) -> int:
    """Count the matches in their tournament's row, and return its ladder's id."""
    change = tournaments.update().where(tournaments.c.id == tournament_id)
    change = change.values(
        matches=tournaments.c.matches + len(new),
        moves=tournaments.c.moves + sum(each.record.moves for each in new),
        asked=tournaments.c.asked + sum(seat.asked for each in new for seat in each.record.seats),
        played_at=moment,
        heartbeat_at=moment,
    )
    return int(connection.execute(change.returning(tournaments.c.ladder_id)).scalar_one())
