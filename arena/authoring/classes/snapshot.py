"""A class's snapshot: its module, its data, and the user's modules and files that it names."""

import ast
import os
import posixpath
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from types import ModuleType

from arena.authoring.classes.module import ModuleWriter
from arena.authoring.classes.sources import tree, typed_into
from arena.bots.process.interpreter import interpreter_for, module_locations
from arena.bots.source.collecting import syntax_of
from arena.bots.source.imports import imported_names, imports_in, python_files
from arena.bots.source.manifest import DEFAULT_MAIN, MANIFEST, manifest_for
from arena.bots.source.snapshot import Snapshot, check_size, pack
from arena.errors import InputError
from arena.text import printable
from arena_sdk import Bot

_SYSTEM = ("/usr/", "/proc/", "/sys/")


def snapshot_class(cls: type, game_name: str | None) -> Snapshot:
    """The same for the same code and data, in any process."""
    if not issubclass(cls, Bot):
        raise InputError(
            f"{cls.__name__} is not a bot. Write `from arena_sdk import Bot`, "
            f"then `class {cls.__name__}(Bot):`."
        )
    shown = interpreter_for(game_name).needed
    home = getattr(sys.modules.get(cls.__module__), "__file__", None)
    if home and cls.__module__ != "__main__" and _is_within(Path(home), shown):
        heir = f"class {cls.__name__}(Base):\n    pass\n"
        source = f"from {cls.__module__} import {cls.__name__} as Base\n\n\n{heir}"
        return pack({DEFAULT_MAIN: source.encode()})
    writer = ModuleWriter(cls)
    modules = _own_modules({*writer.modules, *imports_in(ast.parse(writer.source()))}, shown)
    for module, attribute in _assigned_to(modules.values()):
        writer.assign(module, attribute)
    source = writer.source()
    modules |= _own_modules(writer.modules, shown)
    main = "_bot.py" if DEFAULT_MAIN in modules else DEFAULT_MAIN
    files = {main: source.encode()}
    if any(_is_another_bot(value, cls) for value in writer.values.values()):
        # A bot's main file may define only one bot, but its other files are free.
        importing = f"from _definitions import {cls.__name__}\n"
        files = {main: importing.encode(), "_definitions.py": source.encode()}
    if main != DEFAULT_MAIN:
        files[MANIFEST] = manifest_for(main)
    files |= _read(modules)
    texts = {node.value for node in syntax_of(files) if isinstance(node, ast.Constant)}
    folders = [Path.cwd(), *([Path(home).parent] if home else [])]
    words = {each for each in (*writer.paths, *texts) if isinstance(each, str) and each.strip("/.")}
    homes = {posixpath.dirname(name) for name in modules} - {""}
    homes |= {word for word in words if any(os.path.isdir(each / word) for each in folders)}  # noqa: PTH112
    joined = {posixpath.join(home, word.lstrip("/")) for home in homes for word in words}
    named = _named_files(cls, (words | joined) - files.keys(), folders, shown)
    return pack(_read(dict(named)) | writer.data | files)


def _assigned_to(files: Iterable[Path]) -> list[tuple[ModuleType, str]]:
    """What the script or the cells have set in these modules, as with `config.DEPTH = 5`."""
    scope, ours, found = vars(sys.modules["__main__"]), set(map(str, files)), {}
    for node in (node for source in typed_into(scope) for node in ast.walk(tree(source))):
        match node:
            case ast.Attribute(ast.Name(name), attribute, ast.Store()):
                module = scope.get(name)
                if isinstance(module, ModuleType) and vars(module).get("__file__") in ours:
                    found[module.__name__, attribute] = module
    return [(found[key], key[1]) for key in sorted(found) if hasattr(found[key], key[1])]


def _is_another_bot(value: object, cls: type) -> bool:
    if not (isinstance(value, type) and issubclass(value, Bot)):
        return False
    return value not in cls.__mro__ and not value.__module__.startswith("arena")


def _own_modules(names: Iterable[str], shown: Iterable[Path]) -> dict[str, Path]:
    """The files of the modules that a bot could not import, with those that they import."""
    found: dict[str, Path] = {}
    unread, seen = {name.partition(".")[0] for name in names}, {"__main__"}
    while unread := unread - seen:
        seen.add(name := unread.pop())
        for root in module_locations(name):
            if not _is_within(root, shown):
                for file in python_files(root):
                    found[file.relative_to(root.parent).as_posix()] = file
                    unread |= imported_names(file)
    return found


def _named_files(
    cls: type, texts: set[str], folders: list[Path], shown: Iterable[Path]
) -> Iterator[tuple[str, Path]]:
    for text in sorted(texts):
        # Path.is_file raises for a text that is too long to be a path.
        paths = (folder / text for folder in folders if os.path.isfile(folder / text))  # noqa: PTH113
        if (path := next(paths, None)) is None or text.startswith(_SYSTEM):
            continue
        if not (Path(text).is_absolute() or ".." in Path(text).parts):
            yield Path(text).as_posix(), path
        elif not _is_within(path, shown):
            raise InputError(
                f"{cls.__name__} names the file {printable(text)}, which a bot cannot reach. Read "
                "it into a variable first, or name it by a relative path within this folder."
            )


def _read(files: dict[str, Path]) -> dict[str, bytes]:
    try:
        check_size({name: file.stat().st_size for name, file in files.items()})
        return {name: file.read_bytes() for name, file in files.items()}
    except OSError as error:
        raise InputError(f"Cannot read {printable(error.filename)}: {error.strerror}.") from error


def _is_within(path: Path, folders: Iterable[Path]) -> bool:
    return any(path.resolve().is_relative_to(folder) for folder in folders)
