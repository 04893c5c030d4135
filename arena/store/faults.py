"""Who faulted in a tournament or on a ladder, and why."""

from dataclasses import dataclass

from sqlalchemy import exists, func, literal_column, select

from arena.protocol.record import FaultKind
from arena.store.bots import Version, versions_by_id
from arena.store.engine.database import Database
from arena.store.engine.values import equals
from arena.store.ladders import COUNTS
from arena.store.tables import matches, seats, tournaments


@dataclass(frozen=True, slots=True)
class FaultCount:
    """One version's faults of one kind, with one of them as an example."""

    version: Version
    kind: FaultKind
    count: int
    matches: int
    """Fewer than `count` where the version faulted in several seats of a match."""
    match_id: int
    seat: int
    move: int
    reason: str


def fault_summary(database: Database, tournament_id: int) -> list[FaultCount]:
    """Return the commonest first, each with the earliest as an example."""
    # The sum keeps SQLite off the index of versions: that of faults is far smaller.
    alike = ((seats.c.version_id + literal_column("0")).label("version_id"), seats.c.fault)
    nth = func.row_number().over(partition_by=alike, order_by=tuple(seats.primary_key))
    # On the first fault's row, this is the number of different matches.
    from_last = func.dense_rank().over(partition_by=alike, order_by=seats.c.match_id.desc())
    # With a join, SQLite would go through every match instead of the few faults.
    in_tournament = exists().where(
        matches.c.id == seats.c.match_id, equals(matches.c.tournament_id, tournament_id)
    )
    faults = (
        select(*alike, func.count().over(partition_by=alike).label("times"))
        .add_columns(from_last.label("matches"))
        .add_columns(seats.c.match_id, seats.c.seat, seats.c.fault_move, seats.c.fault_reason)
        .add_columns(nth.label("nth"))
        .where(seats.c.fault.is_not(None), in_tournament)
        .subquery()
    )
    query = select(faults).where(faults.c.nth == 1)
    query = query.order_by(faults.c.times.desc(), faults.c.version_id, faults.c.fault)
    with database.read() as connection:
        rows = connection.execute(query).all()
        versions = versions_by_id(connection, (row.version_id for row in rows))
    return [
        FaultCount(versions[version_id], FaultKind(kind), *counts_and_example)
        for version_id, kind, *counts_and_example, _ in rows
    ]


def version_faults(database: Database, version: Version, ladder_id: int) -> list[FaultCount]:
    """Count its faults on a ladder by kind, commonest first, each with the latest as an example."""
    # The sum keeps SQLite off the index of versions: that of faults is far smaller.
    its = (seats.c.fault.is_not(None), seats.c.version_id + 0 == version.id)
    rated = select(tournaments.c.id).where(COUNTS, tournaments.c.ladder_id == ladder_id)
    on_ladder = exists().where(matches.c.id == seats.c.match_id, matches.c.tournament_id.in_(rated))
    counts = (func.count(), func.count(seats.c.match_id.distinct()))
    kinds = select(seats.c.fault, *counts, func.max(seats.c.match_id))
    kinds = kinds.where(*its, on_ladder).group_by(seats.c.fault)
    example = select(seats.c.seat, seats.c.fault_move, seats.c.fault_reason).where(*its)
    found = []
    with database.read() as connection:
        for kind, times, among, match_id in connection.execute(kinds).all():
            seat, move, reason = connection.execute(
                example.filter_by(match_id=match_id, fault=kind).limit(1)
            ).one()
            found.append(
                FaultCount(version, FaultKind(kind), times, among, match_id, seat, move, reason)
            )
    return sorted(found, key=lambda each: (-each.count, each.kind))
