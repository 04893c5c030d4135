"""How a bot is run: its bot.toml and requirements.txt, or the defaults."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import NamedTuple

from arena.errors import InputError
from arena.text import printable

MANIFEST = "bot.toml"
REQUIREMENTS = "requirements.txt"
DEFAULT_MAIN = "bot.py"
KAGGLE_MAIN = "main.py"


class LineSettings(NamedTuple):
    """Those of a bot that talks in JSON lines."""

    tables: int
    max_legal: int


@dataclass(frozen=True)
class Manifest:
    main: str | None
    """The file with the bot's class, or None if the bot has a command or is a prompt."""
    command: tuple[str, ...] = ()
    game: str | None = None
    requirements: tuple[str, ...] = ()
    build: tuple[str, ...] = ()
    lines: LineSettings | None = None
    prompt: Mapping[str, object] | None = None
    """The [prompt] table, with the text of its file under "text"."""


def manifest_for(main: str) -> bytes:
    """Return the bot.toml that makes a folder of a lone file."""
    return f"main = {json.dumps(main, ensure_ascii=False)}\n".encode(errors="replace")


def read_manifest(files: Mapping[str, bytes]) -> Manifest:
    """Work out how to run the bot with these files, or raise InputError."""
    written = {None: DEFAULT_MAIN} | {manifest_for(name): name for name in files if "/" not in name}
    if REQUIREMENTS not in files and files.get(MANIFEST) in written:
        manifest = Manifest(written[files.get(MANIFEST)])
    else:
        # Its libraries are slow to load, and most bots have no bot.toml but the one that we wrote.
        from arena.bots.source.bot_toml import declared_manifest

        manifest = declared_manifest(files)
    if (main := manifest.main) is None:
        return manifest
    if main not in files or "/" in main:
        raise InputError(
            f"There is no {printable(main)} at the top of the bot's folder, or .arenaignore leaves "
            f'it out. {MANIFEST} may name another file, as in main = "mybot.py", or a command, as '
            'in command = ["node", "bot.js"].'
        )
    if PurePosixPath(main).suffix.lower() not in ("", ".py", ".pyw"):
        raise InputError(
            f"In {MANIFEST}, main names a Python file. Any other program needs a command instead, "
            'as in command = ["node", "bot.js"].'
        )
    return manifest
