"""Who may still submit, and which entries stand once nobody may."""

from datetime import datetime

from arena.errors import InputError
from arena.hosting.config import Competition
from arena.hosting.times import read_moment
from arena.store.competition.submissions import (
    EntryKind,
    Submission,
    list_entries,
    pending_submissions,
)
from arena.store.competition.teams import Team, list_teams
from arena.store.engine.database import Database
from arena.store.engine.values import now
from arena.text import counted, listed


def read_extension(competition: Competition, until: str) -> datetime:
    try:
        deadline = read_moment(until, competition.zone)
    except ValueError as fix:
        raise InputError(f"The deadline cannot be {until!r}. {fix}") from None
    if deadline <= competition.closes:
        closes = competition.when(competition.closes)
        raise InputError(f"Entries close for everyone on {closes}. Give a later time.")
    return deadline


def still_submitting(database: Database, competition: Competition) -> list[Team]:
    """Return the teams whose deadline has not passed. A retired one is not waited for."""
    playing = (team for team in list_teams(database) if not team.retired)
    return [team for team in playing if competition.deadline(team) >= now()]


def require_close(database: Database, competition: Competition) -> None:
    late = still_submitting(database, competition)
    if competition.closes >= now():
        raise InputError(
            f"Entries are open until {competition.when(competition.closes)}. Wait for that, or "
            "move closes in the config and restart the server."
        )
    if late:
        last = competition.when(max(map(competition.deadline, late)))
        raise InputError(
            f"{listed(team.name for team in late)} may still submit, until {last}. Wait for that, "
            "or take the extension back with: arena host extend TEAM --cancel"
        )


def settled_entries(database: Database, competition: Competition, game: str) -> list[Submission]:
    """Return the entries that this machine can play, once no trial can change them any more."""
    if waiting := [each for each in pending_submissions(database) if each.game == game]:
        raise InputError(
            f"The trials of {counted(len(waiting), 'submission')} for {game} are still to come. "
            "Leave the server running until they are done."
        )
    entries = list_entries(database, game, competition.closes, EntryKind.FILES)
    return [entry for entry in entries if not entry.team.retired]


def teams_without_entry(database: Database, competition: Competition, game: str) -> list[Team]:
    entered = {entry.team for entry in settled_entries(database, competition, game)}
    return [team for team in list_teams(database) if team not in entered]
