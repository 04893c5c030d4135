"""Taking the snapshot of a bot's file, folder or archive."""

import ast
import os
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from arena.bots.source.archives import ENDINGS
from arena.bots.source.ignoring import ENVIRONMENT_MARKS, IGNORE_FILE, ignore_rules, portable
from arena.bots.source.imports import MAX_SOURCE_BYTES, imported_siblings, parse
from arena.bots.source.manifest import (
    DEFAULT_MAIN,
    KAGGLE_MAIN,
    MANIFEST,
    REQUIREMENTS,
    manifest_for,
    read_manifest,
)
from arena.bots.source.snapshot import MAX_BYTES, MAX_FILES, Snapshot, check_size, pack
from arena.bots.source.uploads import read_upload
from arena.errors import InputError
from arena.text import listed, printable
from arena.textfiles.decoding import read_bytes, read_text


class Collected(NamedTuple):
    snapshot: Snapshot
    notes: tuple[str, ...]
    """What was left out that the author may not expect."""


def snapshot_path(path: Path) -> Collected:
    """Snapshot a folder, an archive of one, or a Python file with the modules that it imports."""
    try:
        if names_an_archive(path):
            content = read_bytes(path, 2 * MAX_BYTES)
            return Collected(read_upload(content, path.name, requirements_allowed=True), ())
        return _snapshot_folder(path.resolve()) if path.is_dir() else _snapshot_file(path.resolve())
    except OSError as error:
        unread = printable(str(error.filename or path))
        raise InputError(f"Cannot read {unread}: {error.strerror}.") from error
    except InputError as error:
        raise InputError(f"{printable(str(path))}: {error}") from error


def names_an_archive(path: Path) -> bool:
    return path.name.lower().endswith(ENDINGS) and path.is_file()


def _snapshot_folder(folder: Path) -> Collected:
    is_declared = any((folder / name).is_file() for name in (DEFAULT_MAIN, MANIFEST))
    if not (is_declared or (folder / KAGGLE_MAIN).is_file()):
        scripts = sorted(file.name for file in folder.glob("*.py"))
        instead = f", or name a file in it, such as {printable(scripts[0])}" if scripts else ""
        raise InputError(f"This folder is not a bot. Give it a bot.py or a bot.toml{instead}.")
    walk = _Walk(folder)
    walk.add(folder.iterdir())
    files = walk.read() | ({} if is_declared else {MANIFEST: manifest_for(KAGGLE_MAIN)})
    read_manifest(files)
    return Collected(pack(files), (*walk.notes, *_misnamed(files)))


def _misnamed(files: Collection[str]) -> Iterator[str]:
    """Point out settings that are not read because of a capital, or a .txt that an editor added."""
    for meant in (MANIFEST, REQUIREMENTS, IGNORE_FILE):
        for name in files:
            if name.lower() in (meant, f"{meant}.txt") and meant not in files:
                yield f"{name} has no effect. Rename it to {meant}."


def _snapshot_file(file: Path) -> Collected:
    if file.suffix.lower() != ".py" or not file.is_file():
        raise InputError(
            "A bot is a .py file, or a folder or archive with bot.py or bot.toml in it."
        )
    walk = _Walk(file.parent)
    walk.add(imported_siblings(file))
    main = portable(file.name)
    walk.files[main] = file
    files = walk.read()
    if main != DEFAULT_MAIN:
        files[MANIFEST] = manifest_for(main)
    if missed := _left_behind(file, files):
        remedy = (
            "Name its folder instead"
            if main == DEFAULT_MAIN
            else f"Put them in a folder, call the bot's file {DEFAULT_MAIN}, and name that folder"
        )
        note = f"{main} is given as one file, so it plays without {listed(missed[:5])}. {remedy}."
        walk.notes.append(printable(note))
    return Collected(pack(files), tuple(walk.notes))


def _left_behind(main: Path, files: Mapping[str, bytes]) -> list[str]:
    """The files beside a lone one that its code names, and the requirements of its folder."""
    named = {REQUIREMENTS} if main.name == DEFAULT_MAIN else set()
    for node in syntax_of(files):
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            named.add(node.value.removeprefix("./"))
    paths = (name for name in named - files.keys() if not Path(name).is_absolute())
    # Path.is_file raises for a text that is too long to be a path.
    return sorted(name for name in paths if os.path.isfile(main.parent / name))  # noqa: PTH113


def syntax_of(files: Mapping[str, bytes]) -> Iterator[ast.AST]:
    """Yield every node of those Python files that parse."""
    for name, content in files.items():
        if name.lower().endswith(".py") and len(content) <= MAX_SOURCE_BYTES:
            with suppress(SyntaxError):
                yield from ast.walk(parse(content, name))


class _Walk:
    """The files to keep from one folder. None is read until all are known to fit."""

    def __init__(self, root: Path) -> None:
        self.files: dict[str, Path] = {}
        self.notes: list[str] = []
        self._root = root
        self._ignored = ignore_rules(
            read_text(file) if (file := root / IGNORE_FILE).is_file() else ""
        )
        self._folders_entered = 0

    def add(self, paths: Iterable[Path]) -> None:
        unseen = sorted(paths, reverse=True)
        while unseen and len(self.files) <= MAX_FILES:
            path = unseen.pop()
            if self._is_ignored(path) or (path.is_symlink() and not self._may_follow(path)):
                continue
            if path.is_file():
                self.files[self._name(path)] = path
            elif path.is_dir() and not _is_environment(path):
                self._count_folder()
                unseen += sorted(path.iterdir(), reverse=True)

    def read(self) -> dict[str, bytes]:
        check_size({name: file.stat().st_size for name, file in self.files.items()})
        return {name: file.read_bytes() for name, file in self.files.items()}

    def _count_folder(self) -> None:
        self._folders_entered += 1
        if self._folders_entered > MAX_FILES:
            raise InputError(
                f"The bot has more than {MAX_FILES:,} folders. List what it does not need in a "
                f"file called {IGNORE_FILE}."
            )

    def _name(self, path: Path) -> str:
        return portable(path.relative_to(self._root).as_posix())

    def _is_ignored(self, path: Path) -> bool:
        return self._ignored.match_file(self._name(path) + "/" * path.is_dir())

    def _may_follow(self, link: Path) -> bool:
        target = Path(os.path.realpath(link))
        if not target.is_relative_to(self._root):
            problem = "a link to something outside the bot's folder"
        elif any(folder.resolve().is_relative_to(target) for folder in self._above(link)):
            problem = "a link that leads back to itself"
        elif self._is_ignored(target) or not target.exists():
            problem = "a link to something that is missing or left out"
        else:
            return True
        self.notes.append(f"{printable(self._name(link))} is left out: it is {problem}.")
        return False

    def _above(self, path: Path) -> list[Path]:
        return [folder for folder in path.parents if folder.is_relative_to(self._root)]


def _is_environment(folder: Path) -> bool:
    return any((folder / mark).exists() for mark in ENVIRONMENT_MARKS)
