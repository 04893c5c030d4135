"""`arena bot check`."""

from typing import Annotated

import typer

from arena.cli import flags
from arena.cli.render.output import notice, say
from arena.text import printable, seconds


def check(
    context: typer.Context,
    bot: Annotated[
        str, typer.Argument(metavar="BOT", help="A file, a folder, a sample or a stored version.")
    ],
    game: flags.OptionalGame = None,
    server: flags.Server = None,
    players: flags.Players = None,
    options: flags.Options = None,
    seed: Annotated[
        str,
        typer.Option(
            "--seed", metavar="TEXT", rich_help_panel="The table", help="Try other deals."
        ),
    ] = "0",
    move_time: flags.MoveTime = None,
    bank: flags.Bank = None,
    start_time: flags.StartTime = None,
    sandbox: flags.Sandbox = None,
    memory: flags.Memory = None,
    as_json: flags.Json = False,
    db: flags.Db = None,
) -> None:
    """Play a bot through every kind of move. Exits with 1 if it faults.

    It plays real matches against the sample bots, then plays them again to see whether it is
    deterministic. Nothing is stored. With --server, the table and the limits are a competition's.
    """
    from arena.authoring.check import check_bot
    from arena.authoring.misnamed import misnamed_methods
    from arena.bots.source.snapshot import unpack
    from arena.cli.render import check as report
    from arena.cli.render.progress import Progress
    from arena.tournament.request import read_request
    from arena.tournament.resolve import resolve

    given = flags.settings(context)
    if server is not None:
        given = _as_hosted(server, bot, given, db)
    asked = resolve(read_request(given | {"bots": [bot]}), db)
    conditions, [entry] = asked.conditions, asked.bots
    files = unpack(entry.program.snapshot.archive)
    is_python = entry.program.snapshot.manifest.main is not None
    misnamed = misnamed_methods(files, conditions.game.name) if is_python else []
    for note in filter(None, (*entry.notes, *misnamed, conditions.notice)):
        notice(note)

    name = entry.program.name
    say(f"Checking {printable(name)}…", "dim", stderr=True)
    with Progress() as progress:
        trial = check_bot(entry.program, conditions.setup, asked.seed, progress.show)
    if as_json:
        report.print_as_json(name, trial, conditions.setup.clock)
    else:
        report.print_report(name, trial, conditions.setup.clock, is_python=is_python)
    if trial.faults:
        raise typer.Exit(1)


def _as_hosted(
    server: str, bot: str, given: dict[str, object], db: str | None
) -> dict[str, object]:
    from arena.bots.sandbox.limits import size_text
    from arena.entrant.choosing import choose_game, hosted_settings
    from arena.entrant.client import Client, check_upload
    from arena.games.registry import find_game
    from arena.tournament.field import resolve_bot

    terms = Client.of(server).competition()
    game = choose_game(str(given["game"]) if given["game"] else None, terms["games"])
    hosted = terms["games"][game]
    settings = hosted_settings(hosted, given | {"game": game})
    check_upload(resolve_bot(bot, game, db).program, terms)
    if find_game(game).version != hosted["rules_version"]:
        notice(f"The server plays other rules of {game}. Install the release of Arena that it has.")
    limits = f"{seconds(hosted['move_time_s'])} a move and {size_text(hosted['memory_bytes'])}"
    say(f"As in {terms['name']}: {hosted['players']} players, {limits}.", "dim", stderr=True)
    return settings
