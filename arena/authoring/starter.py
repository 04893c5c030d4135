"""Writing a new bot's folder, in any of the languages that have a starter."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from arena.bots.source.ignoring import IGNORE_FILE
from arena.bots.source.manifest import DEFAULT_MAIN
from arena.bots.source.prompt import PROMPT_FILE
from arena.bots.source.samples import sample_names
from arena.bots.source.snapshot import extract, pack
from arena.bots.source.spec import check_name
from arena.errors import InputError, did_you_mean
from arena.games.capabilities import broken, locate
from arena.games.contract import AnyGame
from arena.text import listed

_ANY_GAME = "arena.authoring:starter_files"
_IGNORED = "# Left out of the bot's snapshots, so that editing a test makes no new version.\n"
_ALIASES = {"c++": "cpp", "js": "javascript", "node": "javascript", "golang": "go", "llm": "prompt"}


class Language(NamedTuple):
    main: str
    """The file that the author edits."""
    files: Callable[[type[AnyGame]], dict[str, bytes]]
    needs: str | None = None
    """The program that builds or runs it."""


def find_language(name: str) -> Language:
    if language := LANGUAGES.get(_ALIASES.get(name.lower(), name.lower())):
        return language
    hint = did_you_mean(name[:60], LANGUAGES)
    raise InputError(f"There is no starter in {name[:60]!r}, only in {listed(LANGUAGES)}.{hint}")


def write_starter(name: str, game: type[AnyGame], language: Language) -> Path:
    """Write a new folder, and return it."""
    folder = Path(name)
    if folder.suffix.lower() in (".py", Path(language.main).suffix):
        raise InputError(
            f"NAME is a folder, which will hold {language.main}. Try {folder.with_suffix('')}."
        )
    if check_name(folder.name or name).casefold() in sample_names(game.name):
        raise InputError(f"{folder.name} is the name of a sample bot. Try my-{folder.name}.")
    extract(pack(language.files(game)), folder)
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
    return files | {IGNORE_FILE: f"{_IGNORED}test_*.py\n".encode()}


def _files_in(language: str, game: type[AnyGame]) -> dict[str, bytes]:
    """Arena's templates in a language, with the game's own in the place of any that it has."""
    from arena.authoring.starter_types import declared_types, with_types

    templates = {file.stem: file for file in (locate(_ANY_GAME) / language).iterdir()}
    if own := game.capabilities.starter:
        templates |= {file.stem: file for file in locate(own).glob(f"{language}/*.txt")}
    files, types = {}, declared_types(game)
    for name, template in templates.items():
        text = template.read_text("utf-8")
        if template.suffix == ".jinja":
            text = with_types(text, game, types)
        text = text.replace("$game", game.name).replace("$action", types.action.name)
        files[IGNORE_FILE if name == "arenaignore" else name] = text.encode()
    return files


LANGUAGES = {
    "python": Language(DEFAULT_MAIN, starter_files),
    "cpp": Language("bot.cpp", partial(_files_in, "cpp"), "g++"),
    "go": Language("bot.go", partial(_files_in, "go"), "go"),
    "java": Language("Bot.java", partial(_files_in, "java"), "javac"),
    "javascript": Language("bot.mjs", partial(_files_in, "javascript"), "node"),
    "rust": Language("bot.rs", partial(_files_in, "rust"), "rustc"),
    "prompt": Language(PROMPT_FILE, partial(_files_in, "prompt")),
}
"""What `--lang` takes."""
