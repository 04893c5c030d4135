"""What an organiser does at the close: `arena host final` and `grades`."""

import sys
from typing import TYPE_CHECKING, Annotated

from arena.cli import flags
from arena.cli.commands.host.shared import CONFIG, Config, open_hosted
from arena.cli.commands.tournament import Schedule
from arena.cli.flags import option
from arena.cli.render.output import notice, print_json
from arena.errors import InputError
from arena.text import listed

if TYPE_CHECKING:
    from arena.hosting.config import Competition
    from arena.store.competition.records import Sheet
    from arena.store.engine.database import Database
    from arena.tournament.request import Request

Game = Annotated[str | None, option("--game -g GAME", "By default, each in turn.")]


def final(
    game: Game = None,
    schedule: Schedule = None,
    matches: Annotated[
        int | None, option("--matches N", "In all. By default, 1,000 for each team.")
    ] = None,
    token_budget: flags.TokenBudget = None,
    workers: flags.Workers = None,
    cluster: flags.Cluster = None,
    config: Config = CONFIG,
    as_json: flags.Json = False,
    db: flags.Db = None,
) -> None:
    """Play the final among the frozen entries.

    Run it again to resume, or to see the standings of a final that has finished.
    """
    from arena.cli.commands.tournament import play_and_print
    from arena.hosting.change import at_the_terminal
    from arena.hosting.closing.deadlines import left_out, require_close
    from arena.hosting.closing.final import finalists, find_or_store_final, too_few
    from arena.hosting.config import read_competition
    from arena.hosting.server import require_sandbox
    from arena.store.competition.records import record_change
    from arena.tournament.launch import launch_stored
    from arena.tournament.request import read_request
    from arena.tournament.scheduled import ScheduledRun

    competition = read_competition(config)
    given = {"schedule": schedule, "matches": matches, "token-budget": token_budget}
    request = read_request(given | competition.where_to_play(workers, cluster))
    require_sandbox()
    with open_hosted(config, db) as database:
        require_close(database, competition)
        chosen = competition.chosen_games(game)
        obstacles = [too_few(g.name, finalists(database, competition, g.name)) for g in chosen]
        if all(obstacles):
            raise InputError(" ".join(filter(None, obstacles)))
        for game_config, obstacle in zip(chosen, obstacles, strict=True):
            if obstacle:
                notice(f"{obstacle} So it has none.")
                continue
            stored = find_or_store_final(database, competition, game_config, schedule, matches)
            for remark in (remarks := left_out(database, competition, game_config.name)):
                notice(remark)
            if not stored.finished_at:
                what = f"Play the final of {game_config.name}"
                record_change(database, at_the_terminal(), what, remarks)
            machine = request.model_copy(update={"models": game_config.models})
            play_and_print(
                launch_stored(database, stored, ScheduledRun, machine, notice), as_json, db
            )


def grades(
    game: Game = None,
    matches: Annotated[int | None, option("--matches N", "For each entry. By default 400.")] = None,
    by_member: Annotated[
        bool, option("--by-member", "A row for each member, with the class list's identifiers.")
    ] = False,
    regrade: Annotated[bool, option("--regrade", "Grade everyone again, on new deals.")] = False,
    sheet: Annotated[int | None, option("--sheet N", "Print an earlier sheet again.")] = None,
    token_budget: flags.TokenBudget = None,
    workers: flags.Workers = None,
    cluster: flags.Cluster = None,
    config: Config = CONFIG,
    as_json: flags.Json = False,
    db: flags.Db = None,
) -> None:
    """Play every entry against the baselines on the same deals, and print the scores as CSV.

    Run it again to resume, or to grade late entries. The others keep their grades.

    \b
    arena host grades --by-member > grades.csv
    """
    from arena.hosting.closing.sheets import find_sheet, member_rows, sheet_csv
    from arena.hosting.config import read_competition
    from arena.tournament.request import read_request

    if sheet is not None and (regrade or game or matches):
        raise InputError("A sheet is printed as it was. Leave out --regrade, --game and --matches.")
    with open_hosted(config, db) as database:
        if sheet is None:
            competition = read_competition(config)
            given = {"matches": matches, "token-budget": token_budget}
            request = read_request(given | competition.where_to_play(workers, cluster))
            found = _grade(database, competition, game, request, regrade)
        else:
            found = find_sheet(database, sheet)
    if as_json:
        print_json({"grades": member_rows(found) if by_member else found.grades, "sheet": found.id})
    else:
        sys.stdout.buffer.write(sheet_csv(found, by_member=by_member).encode())


def _grade(
    database: "Database",
    competition: "Competition",
    game: str | None,
    request: "Request",
    regrade: bool,
) -> "Sheet":
    from arena.cli.render.progress import Progress
    from arena.hosting.change import at_the_terminal
    from arena.hosting.closing.deadlines import left_out, still_submitting
    from arena.hosting.closing.grades import Grader
    from arena.hosting.closing.sheets import keep_sheet, team_rows
    from arena.hosting.server import require_sandbox
    from arena.store.engine.values import now
    from arena.workers.choosing import open_workers

    require_sandbox()
    if late := [team.name for team in still_submitting(database, competition)]:
        who = "Everyone" if now() <= competition.closes else listed(late)
        notice(f"{who} may still submit, so these are the grades of the entries as they stand.")
    chosen, rows = competition.chosen_games(game), []
    graders = [Grader(database, competition, g, request.matches, regrade=regrade) for g in chosen]
    games = [game_config.setup.game for game_config in chosen]
    with open_workers(request.workers, request.cluster, games, "on", notice) as pool:
        for game_config, grader in zip(chosen, graders, strict=True):
            for remark in (*grader.effects(), *left_out(database, competition, game_config.name)):
                notice(remark)
            with Progress() as progress:
                scores = grader.grades(pool, progress.show, notice, request.token_budget)
            rows += team_rows(database, competition, game_config.name, grader.entries, scores)
    sheet, differences = keep_sheet(database, rows, at_the_terminal())
    for remark in differences:
        notice(remark)
    notice(f"This is sheet {sheet.id}. To print it again: arena host grades --sheet {sheet.id}")
    return sheet
