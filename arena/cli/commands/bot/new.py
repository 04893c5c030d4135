"""`arena bot new`."""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from arena.cli import flags
from arena.cli.render.output import command, print_hints, say
from arena.errors import InputError

_STARTERS = Path(__file__).with_name("starters")
_IGNORED = "# Left out of the bot's snapshots, so that editing a test makes no new version.\n"


def new(
    name: Annotated[str, typer.Argument(metavar="NAME", help="The bot's name, and its folder's.")],
    game: flags.Game,
) -> None:
    """Write a new folder with a short working bot and its test."""
    from arena.bots.source.collecting import IGNORE_FILE
    from arena.bots.source.snapshot import extract, pack
    from arena.games.registry import BUILT_IN, find_game

    title, folder = find_game(game).title, _folder(name)
    starter = _STARTERS / (game.replace("-", "_") if game in BUILT_IN else "any")
    files = {file.stem: _filled(file, game) for file in starter.glob("*.py.txt")}
    extract(pack(files | {IGNORE_FILE: f"{_IGNORED}test_*.py\n".encode()}), folder)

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


def _folder(name: str) -> Path:
    from arena.bots.source.samples import sample_names
    from arena.bots.source.spec import check_name

    folder = Path(name)
    if folder.suffix.lower() == ".py":
        raise InputError(f"NAME is a folder, which will hold bot.py. Try {folder.with_suffix('')}.")
    if check_name(folder.name or name).casefold() in sample_names():
        raise InputError(f"{folder.name} is the name of a sample bot. Try my-{folder.name}.")
    return folder


def _filled(template: Path, game: str) -> bytes:
    from arena.games.registry import find_game

    text = template.read_text("utf-8").replace("$game", game)
    return text.replace("$players", str(find_game(game).default_players)).encode()
