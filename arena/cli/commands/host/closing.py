"""What an organiser does at the close: `arena host extend`, `final` and `grades`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from arena.cli import flags
from arena.cli.commands.tournament import Schedule
from arena.cli.flags import argument, option
from arena.cli.render.output import notice, print_json, say
from arena.errors import InputError
from arena.text import listed

if TYPE_CHECKING:
    from arena.hosting.config import Competition
    from arena.store.engine.database import Database

Config = Annotated[Path, option("--config FILE", "The competition's file.")]
Game = Annotated[str | None, option("--game -g GAME", "By default, each in turn.")]

_CONFIG = Path("competition.toml")


def extend(
    team: Annotated[str, argument("TEAM", "The team's name.")],
    until: Annotated[str | None, argument("[TIME]", 'Such as "2027-03-14 17:00".')] = None,
    cancel: Annotated[bool, option("--cancel", "Take the extension back.")] = False,
    config: Config = _CONFIG,
    db: flags.Db = None,
) -> None:
    """Give one team a later deadline. A running server takes it up at once."""
    from arena.hosting.closing.deadlines import read_extension
    from arena.hosting.config import read_competition
    from arena.store.competition.teams import find_team, set_extension

    if cancel == (until is not None):
        raise InputError('Give either a time, such as "2027-03-14 17:00", or --cancel.')
    competition = read_competition(config)
    deadline = None if until is None else read_extension(competition, until)
    with flags.open_db(db) as database:
        found = find_team(database, team)
        set_extension(database, found.id, deadline)
    say(f"{found.name} may submit until {competition.when(deadline or competition.closes)}.")


def final(
    game: Game = None,
    schedule: Schedule = None,
    matches: Annotated[
        int | None, option("--matches N", "In all. By default, 1,000 for each team.")
    ] = None,
    token_budget: flags.TokenBudget = None,
    workers: flags.Workers = None,
    cluster: flags.Cluster = None,
    config: Config = _CONFIG,
    as_json: flags.Json = False,
    db: flags.Db = None,
) -> None:
    """Play the final among the frozen entries.

    Run it again to resume, or to see the standings of a final that has finished.
    """
    from arena.cli.commands.tournament import play_and_print
    from arena.hosting.closing.deadlines import require_close
    from arena.hosting.closing.final import find_or_store_final
    from arena.hosting.config import read_competition
    from arena.hosting.server import require_sandbox
    from arena.tournament.launch import launch_stored
    from arena.tournament.request import read_request
    from arena.tournament.scheduled import ScheduledRun

    competition = read_competition(config)
    given = {"schedule": schedule, "matches": matches, "token-budget": token_budget}
    request = read_request(given | competition.where_to_play(workers, cluster))
    require_sandbox()
    with flags.open_db(db) as database:
        require_close(database, competition)
        for game_config in competition.chosen_games(game):
            stored = find_or_store_final(database, competition, game_config, schedule, matches)
            _say_who_is_missing(database, competition, game_config.name)
            machine = request.model_copy(update={"models": game_config.models})
            launch = launch_stored(database, stored, ScheduledRun, machine, notice)
            play_and_print(launch, as_json, db)


def grades(
    game: Game = None,
    matches: Annotated[int | None, option("--matches N", "For each entry. By default 400.")] = None,
    token_budget: flags.TokenBudget = None,
    workers: flags.Workers = None,
    cluster: flags.Cluster = None,
    config: Config = _CONFIG,
    as_json: flags.Json = False,
    db: flags.Db = None,
) -> None:
    """Play every entry against the baselines on the same deals, and print the scores as CSV.

    Run it again to resume, or to print the same scores again.

    \b
    arena host grades > grades.csv
    """
    from arena.cli.render.progress import Progress
    from arena.hosting.closing.deadlines import still_submitting
    from arena.hosting.closing.grading import COLUMNS, grade_sheet
    from arena.hosting.config import read_competition
    from arena.hosting.server import require_sandbox
    from arena.store.engine.values import now
    from arena.textfiles.tables import csv_text
    from arena.tournament.request import read_request
    from arena.workers.choosing import open_workers

    competition = read_competition(config)
    request = read_request(
        {"matches": matches, "token-budget": token_budget}
        | competition.where_to_play(workers, cluster)
    )
    require_sandbox()
    rows, games = [], [game_config.setup.game for game_config in competition.chosen_games(game)]
    with (
        flags.open_db(db) as database,
        open_workers(request.workers, request.cluster, games, "on", notice) as pool,
    ):
        if late := [team.name for team in still_submitting(database, competition)]:
            who = "Everyone" if now() <= competition.closes else listed(late)
            notice(f"{who} may still submit, so these are the grades of the entries as they stand.")
        for game_config in competition.chosen_games(game):
            with Progress() as progress:
                rows += grade_sheet(
                    database, competition, game_config, pool, matches, progress.show, token_budget
                )
            _say_who_is_missing(database, competition, game_config.name)
    if as_json:
        print_json({"grades": [dict(zip(COLUMNS, row, strict=True)) for row in rows]})
    else:
        sys.stdout.buffer.write(csv_text([COLUMNS, *rows]).encode())


def _say_who_is_missing(database: "Database", competition: "Competition", game: str) -> None:
    from arena.hosting.closing.deadlines import teams_without_entry

    if missing := [team.name for team in teams_without_entry(database, competition, game)]:
        notice(f"With no accepted files for {game}, or retired: {listed(missing)}.")
