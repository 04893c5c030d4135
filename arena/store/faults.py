"""Who faulted in a tournament or on a ladder, and why."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from sqlalchemy import ColumnElement, Connection, exists, false, func, literal_column, select

from arena.protocol.record import FaultKind
from arena.store.bots import Version, versions_by_id
from arena.store.engine.database import Database
from arena.store.engine.values import equals
from arena.store.ladders import COUNTS
from arena.store.tables import matches, seats, tournaments

_VERSION_ID = seats.c.version_id + literal_column("0")
"""The sum keeps SQLite off the index of versions: that of faults is far smaller."""
_DETAILS = re.compile(
    r"(?:10|[2-9JQKA])[♦♣♥♠]|\b(?:diamond|club|heart|spade)s?\b|\d[\d.]*(?: m?s\b)?", re.IGNORECASE
)
_MOST_REASONS = 5000


@dataclass(frozen=True, slots=True)
class FaultCount:
    """One version's faults of one kind or one cause, with one of them as an example."""

    version: Version
    kind: FaultKind
    count: int
    matches: int
    """Fewer than `count` where the version faulted in several seats of a match."""
    match_id: int
    seat: int
    move: int
    reason: str


def cause_of(reason: str) -> str:
    """Reasons that differ only in their numbers, times, cards and suits have one cause."""
    return re.sub(r"_(?:[ ,]+(?:and |or )?_)+", "_", _DETAILS.sub("_", reason))


def _never(version: Version) -> bool:
    return False


def fault_summary(
    database: Database, tournament_id: int, by_cause: Callable[[Version], bool] = _never
) -> list[FaultCount]:
    """Return the commonest first, each with the earliest as an example.

    The versions that `by_cause` picks get a count for each cause, and the others for each kind.
    """
    return _count(database, equals(matches.c.tournament_id, tournament_id), min, by_cause)


def version_faults(database: Database, version: Version, ladder_id: int) -> list[FaultCount]:
    """Count its faults on a ladder by kind, commonest first, each with the latest as an example."""
    rated = select(tournaments.c.id).where(COUNTS, tournaments.c.ladder_id == ladder_id)
    on_ladder = matches.c.tournament_id.in_(rated)
    return _count(database, on_ladder, max, _never, equals(_VERSION_ID, version.id))


def reasons_like(
    connection: Connection, version_ids: Sequence[int], match_id: int, same_cause: bool
) -> ColumnElement[bool]:
    """A condition on seats: a fault like those that these versions had in a match."""
    theirs = select(seats.c.fault, seats.c.fault_reason).distinct()
    theirs = theirs.where(seats.c.fault.is_not(None), _VERSION_ID.in_(version_ids))
    if not (found := connection.execute(theirs.where(equals(seats.c.match_id, match_id))).all()):
        return false()
    of_the_kind = seats.c.fault.in_({kind for kind, _ in found})
    if not same_cause:
        return of_the_kind
    causes = {cause_of(reason) for _, reason in found}
    reasons = [r for _, r in connection.execute(theirs.where(of_the_kind)) if cause_of(r) in causes]
    return of_the_kind & seats.c.fault_reason.in_(reasons[-_MOST_REASONS:])


def _count(
    database: Database,
    of_match: ColumnElement[bool],
    pick: Callable[..., int],
    by_cause: Callable[[Version], bool],
    *of_seat: ColumnElement[bool],
) -> list[FaultCount]:
    # With a join, SQLite would go through every match instead of the few faults.
    in_scope = exists().where(matches.c.id == seats.c.match_id, of_match)
    alike = (_VERSION_ID, seats.c.fault, *[seats.c.fault_reason] * (by_cause is not _never))
    example_id = (func.min if pick is min else func.max)(seats.c.match_id)
    query = select(func.count(), func.count(seats.c.match_id.distinct()), example_id, *alike)
    query = query.where(seats.c.fault.is_not(None), in_scope, *of_seat).group_by(*alike)
    example = select(seats.c.seat, seats.c.fault_move, seats.c.fault_reason).order_by(seats.c.seat)
    groups: defaultdict[tuple[int, str, str], list[tuple[int, int, int]]] = defaultdict(list)
    found = []
    with database.read() as connection:
        rows = connection.execute(query).all()
        versions = versions_by_id(connection, (row[3] for row in rows))
        for times, among, match_id, version_id, kind, *reason in rows:
            cause = cause_of(reason[0]) if by_cause(versions[version_id]) else ""
            groups[version_id, kind, cause].append((times, among, match_id))
        for (version_id, kind, cause), counts in groups.items():
            times, among, ids = zip(*counts, strict=True)
            its = example.filter_by(match_id=pick(ids), fault=kind)
            seated = connection.execute(its.where(equals(_VERSION_ID, version_id)))
            where = pick(ids), *next(row for row in seated if cause in ("", cause_of(row[2])))
            version = versions[version_id]
            found.append(FaultCount(version, FaultKind(kind), sum(times), sum(among), *where))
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
