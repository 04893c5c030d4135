"""Who faulted in a tournament, and why."""

from dataclasses import dataclass

from sqlalchemy import exists, func, literal_column, select

from arena.protocol.record import FaultKind
from arena.store.bots import Version, versions_by_id
from arena.store.engine.database import Database
from arena.store.engine.values import equals
from arena.store.tables import matches, seats


@dataclass(frozen=True, slots=True)
class FaultCount:
    """One version's faults of one kind, with the first of them as an example."""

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
    """Return the commonest first."""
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
