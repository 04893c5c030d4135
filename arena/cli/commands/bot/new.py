"""`arena bot new`."""

import shlex
from typing import Annotated

from arena.cli import flags
from arena.cli.flags import argument, option
from arena.cli.render.output import command, print_hints, say


def new(
    name: Annotated[str, argument("NAME", "The bot's name, and its folder's.")],
    game: flags.Game,
    lang: Annotated[str, option("--lang LANGUAGE", "The bot's language: python.")] = "python",
) -> None:
    """Write a new folder with a short working bot."""
    from arena.authoring.starter import find_language, write_starter
    from arena.games.registry import find_game

    rules, language = find_game(game), find_language(lang)
    folder = write_starter(name, rules, language)
    path = f"./{folder}" if str(folder).startswith("-") else str(folder)
    hints = [
        ("Enter it", command("tournament", "--game", game, path)),
        ("Play against it", command("play", "--game", game, path)),
        ("Read the rules", command("rules", game)),
        ("Check it after an edit", command("bot", "check", path, "--game", game)),
    ]
    written = f"{folder / language.main}, a bot for {rules.title}"
    if (tests := folder / "test_bot.py").exists():
        written += f", and {tests}"
        hints.append(("Run its tests", shlex.join(["pytest", path])))
    say(f"Wrote {written}.")
    say()
    print_hints(hints)
