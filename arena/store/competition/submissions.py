"""What teams have submitted. A team's entry is its latest accepted submission for the game.

Nothing else marks an entry, so trials may end in any order, and going back is one more submission.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from sqlalchemy import ColumnElement, Connection, func, select

from arena.bots.source.snapshot import Program
from arena.store.bots import Version, make_latest, register, versions_by_id
from arena.store.competition.teams import Team, select_teams
from arena.store.engine.database import Database
from arena.store.engine.values import equals
from arena.store.tables import submissions, teams
from arena.text import printable


class EntryKind(StrEnum):
    FILES = "files"
    REMOTE = "remote"
    """A bot that runs on the entrant's machine and dials in."""


class SubmissionStatus(StrEnum):
    PENDING = "pending"
    ACCEPTED = "accepted"
    REJECTED = "rejected"


@dataclass(frozen=True, slots=True)
class Submission:
    id: int
    team: Team
    game: str
    member: str
    kind: EntryKind
    version: Version | None
    """None if the upload was no bot at all."""
    restored: bool
    """Whether it goes back to a version that had passed its trial before."""
    status: SubmissionStatus
    report: str
    """How the trial went. It can quote the bot, so it is as private as a log."""
    submitted_at: datetime
    match_s: float | None
    """How long the bot thought in a match of its trial."""


@dataclass(frozen=True, slots=True)
class Sender:
    """Who submits, for which game, and when."""

    team: Team
    member: str
    game: str
    at: datetime


def add_submission(
    database: Database,
    sender: Sender,
    program: Program | None,
    status: SubmissionStatus = SubmissionStatus.PENDING,
    report: str = "",
    kind: EntryKind = EntryKind.FILES,
) -> Submission:
    """Store a submission together with its files. The program has the team's name."""
    with database.write() as connection:
        version_id = register(connection, program, sample=False) if program else None
        row = {"kind": kind.value, "version_id": version_id, "report": printable(report)}
        return _insert(connection, sender, status, **row, restored=False)


def restore_submission(database: Database, sender: Sender, earlier: Submission) -> Submission:
    """Make an accepted submission's version the entry again."""
    assert earlier.version and earlier.status is SubmissionStatus.ACCEPTED
    row = {"kind": earlier.kind.value, "version_id": earlier.version.id, "report": ""}
    with database.write() as connection:
        match_s = earlier.match_s
        return _insert(connection, sender, earlier.status, **row, restored=True, match_s=match_s)


def settle_submission(
    database: Database,
    submission: Submission,
    status: SubmissionStatus,
    report: str,
    match_s: float | None = None,
) -> None:
    change = submissions.update().filter_by(id=submission.id, status=SubmissionStatus.PENDING.value)
    with database.write() as connection:
        verdict = {"status": status.value, "report": printable(report), "match_s": match_s}
        connection.execute(change, verdict)
        _show_entry(connection, submission.team, submission.game)


def get_submission(database: Database, submission_id: int) -> Submission | None:
    with database.read() as connection:
        return next(iter(_select(connection, equals(submissions.c.id, submission_id))), None)


def team_submissions(database: Database, team: Team) -> list[Submission]:
    """Return them all, the newest first."""
    with database.read() as connection:
        return _select(connection, submissions.c.team_id == team.id)[::-1]


def pending_submissions(database: Database) -> list[Submission]:
    """Return those that await their trial, the oldest first."""
    with database.read() as connection:
        return _select(connection, submissions.c.status == SubmissionStatus.PENDING.value)


def count_pending(database: Database, before: Submission | None = None) -> int:
    query = select(func.count()).where(submissions.c.status == SubmissionStatus.PENDING.value)
    with database.read() as connection:
        return (
            connection.scalar(query.where(submissions.c.id < before.id) if before else query) or 0
        )


def submission_times(
    database: Database, team: Team, since: datetime, *, restored: bool
) -> Sequence[datetime]:
    """Return when the team has submitted, or else gone back, since then, the earliest first."""
    at = submissions.c.submitted_at
    query = select(at).filter_by(team_id=team.id, restored=restored).where(at > since)
    with database.read() as connection:
        return connection.scalars(query.order_by(at)).all()


def list_entries(
    database: Database, game: str, closes: datetime, kind: EntryKind | None = None
) -> list[Submission]:
    """Return each team's entry: the last accepted of what it submitted by its deadline."""
    at = submissions.c.submitted_at
    conditions = [equals(submissions.c.game, game), (at <= closes) | (at <= teams.c.extended_to)]
    if kind:
        conditions.append(submissions.c.kind == kind.value)
    with database.read() as connection:
        return _latest_accepted(connection, *conditions)


def latest_submissions(
    database: Database, game: str, status: SubmissionStatus | None = None
) -> list[Submission]:
    """Return each team's last, in time or not."""
    wanted = [submissions.c.status == status.value] if status else []
    with database.read() as connection:
        return _latest(connection, equals(submissions.c.game, game), *wanted)


def show_entries(database: Database, closes: datetime) -> None:
    """Have the leaderboards list the entries, after a deadline has moved."""
    with database.all_or_nothing(), database.write() as connection:
        games = connection.scalars(select(submissions.c.game).distinct()).all()
        entries = [each for game in games for each in list_entries(database, game, closes)]
        for entry in sorted(entries, key=lambda each: each.submitted_at):
            assert entry.version
            make_latest(connection, entry.version)


def _latest_accepted(connection: Connection, *conditions: ColumnElement[bool]) -> list[Submission]:
    return _latest(connection, submissions.c.status == SubmissionStatus.ACCEPTED.value, *conditions)


def _latest(connection: Connection, *conditions: ColumnElement[bool]) -> list[Submission]:
    newest_first = (submissions.c.submitted_at.desc(), submissions.c.id.desc())
    nth = func.row_number().over(partition_by=submissions.c.team_id, order_by=newest_first)
    ranked = select(submissions.c.id, nth.label("nth")).join(teams).where(*conditions).subquery()
    return _select(connection, submissions.c.id.in_(select(ranked.c.id).where(ranked.c.nth == 1)))


def _insert(
    connection: Connection, sender: Sender, status: SubmissionStatus, **row: object
) -> Submission:
    row |= {"team_id": sender.team.id, "game": sender.game, "member": sender.member}
    row |= {"status": status.value, "submitted_at": sender.at}
    submission_id = connection.scalar(submissions.insert().returning(submissions.c.id), row)
    if status is SubmissionStatus.ACCEPTED:
        _show_entry(connection, sender.team, sender.game)
    return _select(connection, submissions.c.id == submission_id)[0]


def _show_entry(connection: Connection, team: Team, game: str) -> None:
    """Leaderboards list a bot's latest version, so that must be the entry."""
    own = (submissions.c.team_id == team.id, submissions.c.game == game)
    for entry in _latest_accepted(connection, *own):
        assert entry.version
        make_latest(connection, entry.version)


def _select(connection: Connection, *conditions: ColumnElement[bool]) -> list[Submission]:
    query = select(submissions).where(*conditions)
    rows = connection.execute(query.order_by(submissions.c.submitted_at, submissions.c.id)).all()
    if not rows:
        return []
    versions = versions_by_id(connection, (row.version_id for row in rows if row.version_id))
    theirs = select_teams(connection, teams.c.id.in_({row.team_id for row in rows}))
    team_of = {team.id: team for team in theirs}
    return [
        Submission(
            id=row.id,
            team=team_of[row.team_id],
            game=row.game,
            member=row.member,
            kind=EntryKind(row.kind),
            version=versions.get(row.version_id),
            restored=row.restored,
            status=SubmissionStatus(row.status),
            report=row.report,
            submitted_at=row.submitted_at,
            match_s=row.match_s,
        )
        for row in rows
    ]
