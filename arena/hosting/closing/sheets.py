"""Sheets of grades: by team or by member, and kept so that each can be printed again."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from arena.errors import InputError
from arena.hosting.closing.grading import Grade
from arena.hosting.config import Competition
from arena.store.competition.accounts import list_members, members_by_team
from arena.store.competition.records import Sheet, add_sheet, list_sheets, record_change
from arena.store.competition.submissions import Submission, SubmissionStatus, latest_submissions
from arena.store.competition.teams import Team, standing_teams
from arena.store.engine.database import Database
from arena.text import counted
from arena.textfiles.tables import csv_text

COLUMNS = (
    *("game", "team", "members", "version", "submitted"),
    *("score", "low", "high", "matches", "faults", "status"),
)

Rows = list[dict[str, Any]]


def team_rows(
    database: Database,
    competition: Competition,
    game: str,
    entries: Sequence[Submission],
    grades: Mapping[int, Grade],
) -> Rows:
    """A team without an entry keeps its row, so that none is overlooked."""
    members, entry_of = members_by_team(database), {entry.team.id: entry for entry in entries}
    sent = {each.team.id: each for each in latest_submissions(database, game)}
    sent |= {s.team.id: s for s in latest_submissions(database, game, SubmissionStatus.ACCEPTED)}
    rows = []
    for team in standing_teams(database):
        row: list[object] = [game, team.name, "; ".join(members.get(team.id, []))]
        if (entry := entry_of.get(team.id)) and entry.version:
            score, played, faults = grades[entry.version.id]
            at = entry.submitted_at.astimezone(competition.zone).isoformat(" ", "seconds")
            scores = (round(each, 4) for each in score)
            row += [entry.version.number, at, *scores, played, faults, "graded"]
        else:
            row += [None] * (len(COLUMNS) - len(row) - 1)
            row.append(_why_not(competition, team, sent.get(team.id)))
        rows.append(dict(zip(COLUMNS, row, strict=True)))
    return rows


def keep_sheet(database: Database, rows: Rows, who: str) -> tuple[Sheet, list[str]]:
    """Store it, unless it is the same as before. Also return which scores have changed."""
    members = [
        {"member": each.member, "team": each.team.name, "details": each.details}
        for each in list_members(database)
        if each.team and any(row["team"] == each.team.name for row in rows)
    ]
    with database.all_or_nothing():
        earlier, games = list_sheets(database), _games(rows)
        last = next((each for each in earlier if _games(each.grades) == games), None)
        if last and (last.grades, last.members) == (rows, members):
            return last, []
        differences = list(_differences(earlier, rows))
        sheet = add_sheet(database, rows, members)
        record_change(database, who, f"Print sheet {sheet.id} of the grades", differences)
    return sheet, differences


def find_sheet(database: Database, number: int) -> Sheet:
    sheets = list_sheets(database)
    for sheet in sheets:
        if sheet.id == number:
            return sheet
    raise InputError(f"There is no sheet {number}: {counted(len(sheets), 'sheet')} so far.")


def member_rows(sheet: Sheet) -> Rows:
    """The class list's own columns come first, where a gradebook looks for them."""
    games = _games(sheet.grades)
    grade_of = {(row["game"], row["team"]): row for row in sheet.grades}
    headings = dict.fromkeys(heading for each in sheet.members for heading in each["details"])
    rows = []
    for each in sheet.members:
        row = headings | each["details"] | {"member": each["member"], "team": each["team"]}
        for game in games:
            prefix = f"{game} " * (len(games) > 1)
            row |= {prefix + key: grade_of[game, each["team"]][key] for key in ("score", "status")}
        rows.append(row)
    return rows


def sheet_csv(sheet: Sheet, *, by_member: bool) -> str:
    rows = member_rows(sheet) if by_member else sheet.grades
    headings = (list(rows[0]) if rows else ["member", "team"]) if by_member else COLUMNS
    return csv_text([headings, *([row[key] for key in headings] for row in rows)])


def _games(rows: Rows) -> list[str]:
    return list(dict.fromkeys(row["game"] for row in rows))


def _why_not(competition: Competition, team: Team, best: Submission | None) -> str:
    if team.retired or best is None:
        return "retired" if team.retired else "never submitted"
    if best.status is SubmissionStatus.REJECTED:
        return "no upload passed"
    return "too late" if best.submitted_at > competition.deadline(team) else "remote only"


def _differences(earlier: Sequence[Sheet], rows: Rows) -> Iterator[str]:
    before = {(row["game"], row["team"]): row for s in reversed(earlier) for row in s.grades}
    for row in rows:
        if (old := before.get((row["game"], row["team"]))) and old["score"] != row["score"]:
            was, now = (r["status"] if r["score"] is None else r["score"] for r in (old, row))
            yield f"In {row['game']}, {row['team']} goes from {was} to {now}."
