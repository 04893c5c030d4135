"""The grades of one game as rows, one for each team."""

from arena.hosting.closing.final import settled_entries
from arena.hosting.closing.grading import Grade, GradingRun, find_or_store_grading, store_baselines
from arena.hosting.config import Competition, GameConfig
from arena.store.competition.accounts import members_by_team
from arena.store.competition.teams import list_teams
from arena.store.engine.database import Database
from arena.tournament.run import OnProgress
from arena.workers.contract import Workers

COLUMNS = (
    *("game", "team", "members", "version", "submitted"),
    *("score", "low", "high", "matches", "faults"),
)


def grade_sheet(
    database: Database,
    competition: Competition,
    game_config: GameConfig,
    workers: Workers,
    matches: int | None,
    on_progress: OnProgress,
) -> list[list[object]]:
    """Play whatever is missing. A team without an entry keeps its row, so none is overlooked."""
    entries = settled_entries(database, competition, game_config.name)
    ids = [entry.version.id for entry in entries if entry.version]
    grades: dict[int, Grade] = {}
    if ids:
        baselines = store_baselines(database, competition, game_config)
        stored = find_or_store_grading(database, game_config, ids, baselines, matches)
        grading = GradingRun(database, stored, game_config.setup)
        grading.play(workers, on_progress)
        grades = grading.grades()
    members, entry_of = members_by_team(database), {entry.team.id: entry for entry in entries}
    rows = []
    for team in list_teams(database):
        row: list[object] = [game_config.name, team.name, "; ".join(members.get(team.id, []))]
        if (entry := entry_of.get(team.id)) and entry.version:
            score, played, faults = grades[entry.version.id]
            at = entry.submitted_at.astimezone(competition.zone).isoformat(" ", "seconds")
            row += [entry.version.number, at, *(round(each, 4) for each in score), played, faults]
        rows.append(row + [None] * (len(COLUMNS) - len(row)))
    return rows
