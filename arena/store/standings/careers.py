"""Where a version has played, and how it has faulted there."""

from collections.abc import Collection

from sqlalchemy import exists, func, select

from arena.protocol.record import FaultKind
from arena.store.bots import Version
from arena.store.engine.database import Database
from arena.store.faults import FaultCount
from arena.store.ladders import COUNTS, Ladder, list_ladders
from arena.store.tables import entrants, matches, seats, tournaments
from arena.store.tournaments import Kind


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
