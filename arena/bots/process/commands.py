"""Finding the program that a bot.toml's command names."""

import os
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from arena.bots.process.interpreter import Interpreter
from arena.bots.process.toolchains import on_path, toolchain_of
from arena.errors import InputError
from arena.text import printable

# What a runtime keeps beside its bin folder. Not `share`, which under ~/.local is private.
_RUNTIME_FOLDERS = ("lib", "lib64", "libexec", "conf")
_CONDA_FOLDERS = ("bin", "include", "*-conda-*")
_GO_FOLDERS = ("pkg", "src", "go.env", "VERSION")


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
    if Path(first).name == first and (found := find_program(first)):
        return Command([*found.words, *rest], found.runtime)
    for file in (folder / first, *[folder / f"{first}.exe"] * (sys.platform == "win32")):
        if os.path.isfile(file):  # noqa: PTH113 - Path.is_file fails on a very long name
            return Command([str(file), *rest], [])
    raise missing_program(first)


def missing_program(name: str) -> InputError:
    if toolchain := toolchain_of(name):
        return InputError(
            f"It needs {name}, for {toolchain.language}, which is not installed here or not on "
            f"the PATH. To get it: {toolchain.how_to_get}"
        )
    return InputError(
        f"Its command needs {printable(name[:100])}, which is neither in the bot's folder nor "
        "on the PATH. Install it, or correct the command in bot.toml."
    )


def find_program(name: str) -> Command | None:
    toolchain = toolchain_of(name)
    home = toolchain and toolchain.home()
    found = (home and shutil.which(name, path=home / "bin")) or on_path(name)
    if not found:
        return None
    program = Path(found).resolve()
    # One program may serve under several names, and tell them apart by how it was called.
    called = program if program.name == name else Path(found).parent.resolve() / Path(found).name
    return Command([str(called)], [called, program, *_runtime_folders(program)])


def _runtime_folders(program: Path) -> list[Path]:
    prefix = program.parent.parent
    # A virtual environment may be the user's project folder too.
    if program.parent.name != "bin" or prefix == Path(sys.prefix).resolve():
        return []
    names = [*_RUNTIME_FOLDERS, *_CONDA_FOLDERS * (prefix / "conda-meta").is_dir()]
    names += _GO_FOLDERS * (prefix / "pkg" / "tool").is_dir()
    return [path for name in names for path in prefix.glob(name)]
