"""Writing a new bot's folder from its game's starter."""

from pathlib import Path

from arena.bots.source.collecting import IGNORE_FILE
from arena.bots.source.manifest import DEFAULT_MAIN
from arena.bots.source.samples import sample_names
from arena.bots.source.snapshot import extract, pack
from arena.bots.source.spec import check_name
from arena.errors import InputError
from arena.games.capabilities import broken, locate
from arena.games.contract import AnyGame

_ANY_GAME = "arena.authoring:starter_files"
_IGNORED = "# Left out of the bot's snapshots, so that editing a test makes no new version.\n"


def write_starter(name: str, game: type[AnyGame]) -> Path:
    """Write a new folder, and return it."""
    folder = Path(name)
    if folder.suffix.lower() == ".py":
        raise InputError(f"NAME is a folder, which will hold bot.py. Try {folder.with_suffix('')}.")
    if check_name(folder.name or name).casefold() in sample_names(game.name):
        raise InputError(f"{folder.name} is the name of a sample bot. Try my-{folder.name}.")
    ignore = {IGNORE_FILE: f"{_IGNORED}test_*.py\n".encode()}
    extract(pack(starter_files(game) | ignore), folder)
    return folder


def starter_files(game: type[AnyGame]) -> dict[str, bytes]:
    """Fill in each template. They end in .txt, so that no tool takes them for the game's code."""
    reference = game.capabilities.starter or _ANY_GAME
    files = {}
    for template in locate(reference).glob("*.txt"):
        text = template.read_text("utf-8").replace("$game", game.name)
        files[template.stem] = text.replace("$players", str(game.default_players)).encode()
    if not {DEFAULT_MAIN, "test_bot.py"} <= files.keys():
        raise broken(reference, "a starter needs bot.py.txt and test_bot.py.txt.")
    return files
