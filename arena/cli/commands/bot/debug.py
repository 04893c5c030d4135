"""`arena bot debug`."""

import sys
from contextlib import ExitStack, nullcontext, redirect_stdout
from dataclasses import replace
from typing import Annotated

import typer

from arena.cli import flags
from arena.cli.flags import argument, option
from arena.errors import InputError

Seat = Annotated[
    int | None, option("--seat N", "The seat to take, from 0. By default the bot's own.")
]
Move = Annotated[
    int | None,
    option(
        "--move N",
        "Stop at this move and show the turn. Before it, prints and breakpoints are off.",
    ),
]
Pdb = Annotated[bool, option("--pdb", "Open Python's debugger where the bot crashes.")]


def debug(
    bot: Annotated[str, argument("BOT", "Your file or folder, or a stored version.")],
    match: flags.MatchId,
    seat: Seat = None,
    move: Move = None,
    post_mortem: Pdb = False,
    server: flags.Server = None,
    as_json: flags.Json = False,
    db: flags.Db = None,
) -> None:
    """Feed a bot what one seat saw in a recorded match. Exits with 1 if it faults.

    You see its crash again, or where it now plays differently. A Python bot runs in this process,
    with no clock and no sandbox, so breakpoint() and an IDE's debugger work.
    """
    from arena.authoring.debug.launched import LaunchedRerun
    from arena.authoring.debug.recording import Recording
    from arena.authoring.debug.rerun import Listener, PythonRerun, Rerun, main_file
    from arena.cli.render import debug as report
    from arena.cli.render.output import command
    from arena.entrant.logins import load_logins
    from arena.entrant.match_download import read_download, team_name
    from arena.store.matches import get_match
    from arena.store.opening import FIRST_TOURNAMENT
    from arena.tournament.field import resolve_bot
    from arena.tournament.resolve import conditions_for

    if server is None:
        try:
            with flags.open_db(db) as database:
                recording = Recording.of(get_match(database, match))
        except InputError as error:
            if not load_logins():
                raise
            remote = command("bot", "debug", bot, match, server="")
            missing = str(error).removesuffix(f" {FIRST_TOURNAMENT}")
            raise InputError(f"{missing} For a match of the competition: {remote}") from error
    else:
        from arena.entrant.client import Client

        recording = read_download(match, Client.of(server).call(f"team/matches/{match}"))
    entry = resolve_bot(bot, recording.game.name, db)
    known_as = (
        entry.program if server is None else replace(entry.program, name=team_name(recording))
    )
    seat = recording.choose_seat(known_as, seat, move)
    with ExitStack() as stack:
        rerun: Rerun
        if entry.program.snapshot.manifest.main:
            file = stack.enter_context(main_file(entry))
            rerun = PythonRerun(recording, seat, entry.program, file)
        elif post_mortem:
            raise InputError(f"--pdb is Python's debugger, and {entry.program.name} is not Python.")
        else:
            conditions = conditions_for(recording.game, recording.move_time_s, recording.bank_s)
            conditions.inspect([entry])
            rerun = LaunchedRerun(recording, seat, entry.program, conditions.setup)
        if not as_json:
            report.print_opening(rerun)
        with redirect_stdout(sys.stderr) if as_json else nullcontext():
            rerun.run(move, Listener() if as_json else report.Narrator(move))
        if as_json:
            report.print_as_json(rerun)
        else:
            report.print_ending(rerun, move, bot, db, server)
        if post_mortem and isinstance(rerun, PythonRerun):
            rerun.post_mortem()
    if rerun.failure:
        raise typer.Exit(1)
