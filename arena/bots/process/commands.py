"""Finding the program that a bot.toml's command names."""

import os
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from arena.bots.process.interpreter import Interpreter
from arena.errors import InputError
from arena.text import printable

# What a runtime keeps beside its bin folder. Not `share`, which under ~/.local is private.
_RUNTIME_FOLDERS = ("lib", "lib64", "libexec", "conf")


class Command(NamedTuple):
    words: list[str]
    runtime: list[Path]
    """What the sandbox must show for it to run, the program first."""


def resolve_command(words: Sequence[str], folder: Path, python: Interpreter) -> Command:
    """Make a command's first word absolute, or raise InputError.

    Only a program on our own PATH is ever shown to the sandbox: the command is the bot's to
    write, and must not be a way to name any file that it would like to read.
    """
    first, *rest = words
    if first in ("python", "python3"):
        return Command([str(python.executable), "-S", "-s", "-B", *rest], [])
    if Path(first).name == first and (found := shutil.which(first, path=_absolute_path())):
        program = Path(found).resolve()
        # One program may serve under several names, and tell them apart by how it was called.
        called = program if program.name == first else Path(found).parent.resolve() / first
        return Command([str(called), *rest], [called, program, *_runtime_folders(program)])
    if os.path.isfile(folder / first):  # noqa: PTH113 - Path.is_file fails on a very long name
        return Command([str(folder / first), *rest], [])
    raise InputError(
        f"Its command needs {printable(first[:100])}, which is neither in the bot's folder nor "
        "on the PATH. Install it, or correct the command in bot.toml."
    )


def _absolute_path() -> str:
    return os.pathsep.join(entry for entry in os.get_exec_path() if Path(entry).is_absolute())


def _runtime_folders(program: Path) -> list[Path]:
    prefix = program.parent.parent
    # A virtual environment may be the user's project folder too.
    if program.parent.name != "bin" or prefix == Path(sys.prefix).resolve():
        return []
    return [prefix / name for name in _RUNTIME_FOLDERS if (prefix / name).is_dir()]
