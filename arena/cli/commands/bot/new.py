"""`arena bot new`."""

import shlex
from typing import Annotated

from arena.cli import flags
from arena.cli.flags import argument
from arena.cli.render.output import command, print_hints, say


def new(
    name: Annotated[str, argument("NAME", "The bot's name, and its folder's.")],
    game: flags.Game,
) -> None:
    """Write a new folder with a short working bot and its test."""
    from arena.authoring.starter import write_starter
    from arena.games.registry import find_game

    title, folder = find_game(game).title, write_starter(name, find_game(game))
    path = f"./{folder}" if str(folder).startswith("-") else str(folder)
    say(f"Wrote {folder / 'bot.py'}, a bot for {title}, and {folder / 'test_bot.py'}.")
    say()
    print_hints(
        [
            ("Enter it", command("tournament", "--game", game, path)),
            ("Play against it", command("play", "--game", game, path)),
            ("Read the rules", command("rules", game)),
            ("Check it after an edit", command("bot", "check", path, "--game", game)),
            ("Run its tests", shlex.join(["pytest", path])),
        ]
    )
