"""Moving a team's deadline, and retiring it."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from arena.errors import InputError
from arena.hosting.change import Change
from arena.hosting.config import Competition
from arena.hosting.times import read_moment
from arena.store.bots import set_retired
from arena.store.competition.records import list_sheets
from arena.store.competition.submissions import (
    Submission,
    SubmissionStatus,
    show_entries,
    team_submissions,
)
from arena.store.competition.teams import Team, set_extension
from arena.store.engine.database import Database
from arena.store.engine.values import now

NOW = "now"


def extending(
    database: Database, competition: Competition, team: Team, until: str | None
) -> Change[None]:
    """`until` is a time, or NOW to end an extension, or None to take it back altogether."""
    is_now = until is not None and until.strip().casefold() == NOW
    before = competition.deadline(team)
    if is_now and before <= max(now(), competition.closes):
        raise InputError(f"{team.name} has no extension that is still running.")
    extension = now() if is_now else None if until is None else _future(competition, until)
    deadline = max(competition.closes, extension or competition.closes)
    if is_now and deadline > competition.closes:
        what, first = f"End the extension of {team.name}", "can submit no more"
    else:
        verb = "may submit until" if deadline > now() else "had until"
        first = f"{verb} {competition.when(deadline)}"
        what = f"Extend {team.name}" if deadline > before else f"Shorten the time of {team.name}"

    sent = team_submissions(database, team)
    sent = [each for each in sent if each.status is not SubmissionStatus.REJECTED]
    entries = list(_entry_changes(sent, before, deadline))
    effects = [f"{team.name} {first}.", *(entries or ["What it has sent counts as before."])]
    if list_sheets(database) and (entries or deadline > now()):
        effects.append("If its entry changes, the next sheet grades it anew, and nobody else.")

    def make() -> None:
        set_extension(database, team.id, extension)
        show_entries(database, competition.closes)

    return Change(what, effects, make, drops_work=bool(entries) and deadline < before)


def retiring(database: Database, team: Team, *, undo: bool) -> Change[bool]:
    if undo:
        what, effect = f"Bring back {team.name}", "plays and submits again, and is graded"
    else:
        what = f"Retire {team.name}"
        effect = (
            "leaves the ladder and any final yet to begin, and cannot submit. The next sheet "
            "gives it no score. Its matches still count for the others"
        )
    return Change(
        what, [f"{team.name} {effect}."], lambda: set_retired(database, team.name, not undo)
    )


def _future(competition: Competition, until: str) -> datetime:
    try:
        deadline = read_moment(until, competition.zone)
    except ValueError as fix:
        raise InputError(f"The deadline cannot be {until!r}. {fix}") from None
    if deadline <= competition.closes:
        closes = competition.when(competition.closes)
        raise InputError(f"Entries close for everyone on {closes}. Give a later time.")
    if deadline < now() - timedelta(minutes=1):
        raise InputError(
            f"{competition.when(deadline)} is past. Give a later time, or `{NOW}` to end an "
            "extension and keep what was sent."
        )
    return deadline


def _entry_changes(sent: list[Submission], before: datetime, after: datetime) -> Iterator[str]:
    for game in sorted({each.game for each in sent}):
        old, new = (
            next((s.version for s in sent if s.game == game and s.submitted_at <= end), None)
            for end in (before, after)
        )
        if old != new:
            yield (
                f"In {game}, {old} stops counting, and {new or 'nothing'} takes its place."
                if after < before
                else f"In {game}, {new} counts again."
            )
