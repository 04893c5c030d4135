"""`arena play`."""

from typing import TYPE_CHECKING, Annotated

import typer

from arena.cli import flags
from arena.cli.flags import argument, option
from arena.cli.render.output import console, notice, say
from arena.errors import InputError
from arena.text import listed

if TYPE_CHECKING:
    from arena.tournament.seating import Seating

Web = Annotated[bool, option("--web", "Play in the browser, where you can also choose the game.")]
Bots = Annotated[
    list[str] | None, argument("[BOT]...", "Your opponents. Sample bots fill the other seats.")
]
Seat = Annotated[
    int | None, option("--seat N", "Your seat, from 0. By default it is drawn.", "The table")
]
HintsFrom = Annotated[
    str | None,
    option("--hints-from BOT", "The bot that hint asks. By default a strong sample.", "The table"),
]


def play(
    context: typer.Context,
    game: flags.OptionalGame = None,
    bots: Bots = None,
    web: Web = False,
    players: flags.Players = None,
    options: flags.Options = None,
    seed: flags.Seed = None,
    seat: Seat = None,
    hints_from: HintsFrom = None,
    move_time: flags.MoveTime = None,
    bank: flags.Bank = None,
    start_time: flags.StartTime = None,
    sandbox: flags.Sandbox = None,
    memory: flags.Memory = None,
    db: flags.Db = None,
) -> None:
    """Play a match yourself, against bots.

    Only the bots are on the clock. Nothing is rated or stored.
    """
    given = flags.settings(context) | {"bots": bots or None, "seat": seat, "hints": hints_from}
    if game is None and not (web and all(value is None for value in given.values())):
        from arena.games.registry import game_names

        raise InputError(f"Name a game with --game: {listed(game_names(), 'or')}.")
    seating = _seating(context, game, bots or [], players, seat, hints_from, db) if game else None
    if web:
        _play_in_browser(seating, db)
    elif seating:
        from arena.cli.play.interactive_match import InteractiveMatch

        InteractiveMatch(seating).play()


def _play_in_browser(seating: "Seating | None", db: str | None) -> None:
    import threading
    import webbrowser

    from arena.web import server
    from arena.web.app import create_app

    app = create_app(db)
    with server.listen("127.0.0.1", 0) as listener:
        url = f"{server.url_of(listener)}play"
        if seating:
            url += f"/{app.state.tables.open(seating, range(len(seating.bots))).id}"
        say(f"Play at {url}", "bold")
        say("Ctrl-C stops the site.", "dim")
        console().file.flush()
        # A browser that runs in the terminal keeps its caller waiting.
        threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
        server.serve(app, listener)


def _seating(
    context: typer.Context,
    game: str,
    bots: list[str],
    players: int | None,
    seat: int | None,
    hints_from: str | None,
    db: str | None,
) -> "Seating":
    from arena.tournament.request import read_request
    from arena.tournament.resolve import resolve
    from arena.tournament.seating import Seating

    players = _table_size(game, len(bots)) if players is None else players
    advisers = [] if hints_from is None else [hints_from]
    given = {"bots": [*bots, *advisers], "players": players}
    asked = resolve(read_request(flags.settings(context) | given), db)
    conditions, named = asked.conditions, [entry.program for entry in asked.bots]
    adviser = named.pop() if advisers else None
    seating = Seating(conditions.setup, asked.seed, named, seat, adviser)
    notes = asked.notes()
    if conditions.notice and not all(entry.sample for entry in asked.bots):
        notes.append(conditions.notice)
    for note in notes:
        notice(note)
    return seating


def _table_size(game_name: str, bots: int) -> int:
    """The usual size, or a larger one if the bots need it."""
    from arena.games.registry import find_game

    game = find_game(game_name)
    fitting = (size for size in game.table_sizes if size > bots and size >= game.default_players)
    return next(fitting, game.table_sizes[-1])
