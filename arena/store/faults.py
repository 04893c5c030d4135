"""Who faulted in a tournament or on a ladder, and why."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import ColumnElement, exists, func, literal_column, select

from arena.protocol.record import FaultKind
from arena.store.bots import Version, versions_by_id
from arena.store.engine.database import Database
from arena.store.engine.values import equals
from arena.store.ladders import COUNTS
from arena.store.tables import matches, seats, tournaments

_VERSION_ID = seats.c.version_id + literal_column("0")
"""The sum keeps SQLite off the index of versions: that of faults is far smaller."""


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
    its = equals(matches.c.tournament_id, tournament_id)
    return _count(database, its, func.min(seats.c.match_id))


def version_faults(database: Database, version: Version, ladder_id: int) -> list[FaultCount]:
    """Count its faults on a ladder by kind, commonest first, each with the latest as an example."""
    rated = select(tournaments.c.id).where(COUNTS, tournaments.c.ladder_id == ladder_id)
    on_ladder = matches.c.tournament_id.in_(rated)
    return _count(database, on_ladder, func.max(seats.c.match_id), equals(_VERSION_ID, version.id))


def _count(
    database: Database,
    of_match: ColumnElement[bool],
    example_id: ColumnElement[int],
    *of_seat: ColumnElement[bool],
) -> list[FaultCount]:
    # With a join, SQLite would go through every match instead of the few faults.
    in_scope = exists().where(matches.c.id == seats.c.match_id, of_match)
    alike = (_VERSION_ID, seats.c.fault)
    query = select(*alike, func.count(), func.count(seats.c.match_id.distinct()), example_id)
    query = query.where(seats.c.fault.is_not(None), in_scope, *of_seat).group_by(*alike)
    example = select(seats.c.seat, seats.c.fault_move, seats.c.fault_reason).order_by(seats.c.seat)
    found = []
    with database.read() as connection:
        rows = connection.execute(query).all()
        versions = versions_by_id(connection, (row[0] for row in rows))
        for version_id, kind, times, among, match_id in rows:
            its = example.filter_by(match_id=match_id, fault=kind)
            its = its.where(equals(_VERSION_ID, version_id))
            where = (match_id, *connection.execute(its.limit(1)).one())
            found.append(FaultCount(versions[version_id], FaultKind(kind), times, among, *where))
    return sorted(found, key=lambda each: (-each.count, each.version.id, each.kind))


def faults_json(faults: Sequence[FaultCount]) -> list[dict[str, object]]:
    return [
        {
            "bot": fault.version.name,
            "version": fault.version.number,
            "kind": fault.kind.value,
            "count": fault.count,
            "match": fault.match_id,
            "reason": fault.reason,
        }
        for fault in faults
    ]
