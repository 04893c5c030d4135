"""Who may still submit, and which entries stand once nobody may."""

from arena.errors import InputError
from arena.hosting.config import Competition
from arena.store.competition.submissions import (
    EntryKind,
    Submission,
    SubmissionStatus,
    latest_submissions,
    list_entries,
    pending_submissions,
)
from arena.store.competition.teams import Team, standing_teams
from arena.store.engine.database import Database
from arena.store.engine.values import now
from arena.text import counted, listed


def still_submitting(database: Database, competition: Competition) -> list[Team]:
    """Return the teams whose deadline has not passed. A retired one is not waited for."""
    playing = (team for team in standing_teams(database) if not team.retired)
    return [team for team in playing if competition.deadline(team) >= now()]


def require_close(database: Database, competition: Competition) -> None:
    late = still_submitting(database, competition)
    if competition.closes >= now():
        raise InputError(
            f"Entries are open until {competition.when(competition.closes)}. Wait for that, or "
            "move closes in the config."
        )
    if late:
        last = competition.when(max(map(competition.deadline, late)))
        raise InputError(
            f"{listed(team.name for team in late)} may still submit, until {last}. Wait for that, "
            "or end an extension, keeping what was sent: arena host extend TEAM now"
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


def left_out(database: Database, competition: Competition, game: str) -> list[str]:
    """Say which teams, and which of their uploads, the final and the grades do without."""
    entered = {entry.team for entry in settled_entries(database, competition, game)}
    said = []
    if missing := [team.name for team in standing_teams(database) if team not in entered]:
        said.append(f"With no accepted files for {game}, or retired: {listed(missing)}.")
    passed = latest_submissions(database, game, SubmissionStatus.ACCEPTED)
    if late := [s.version for s in passed if s.submitted_at > competition.deadline(s.team)]:
        said.append(f"Sent after the deadline as it now stands, and not counted: {listed(late)}.")
    return said
