"""One of several bots that live in one interpreter, and take turns at having it to themselves."""

import builtins
import os
import sys
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from arena.protocol.v1 import referee_pb2 as pb
from arena_sdk import _loader
from arena_sdk._project import Project
from arena_sdk._responder import Responder


class _Imports(NamedTuple):
    """All that decides what an import statement finds, apart from the modules themselves."""

    path: list[str]
    finders: dict[str, Any]
    hook: Any
    project: Project | None

    @classmethod
    def present(cls) -> "_Imports":
        return cls(sys.path, sys.path_importer_cache, builtins.__import__, _loader.project)

    def install(self) -> None:
        sys.path, sys.path_importer_cache, builtins.__import__, _loader.project = self


class Resident:
    """A bot that has its own modules, import path and working directory whenever it is called.

    Libraries are shared, since a compiled one cannot be loaded twice. The working directory is
    not put back.
    """

    def __init__(self, main: Path, libraries: Path | None, game_name: str) -> None:
        """Load the bot, or raise NotABot."""
        self._folder = str(main.parent)
        self._modules: dict[str, ModuleType] = {}
        self._module_count = 0
        self._outside = _Imports.present()
        path = list(sys.path)
        if libraries:  # After the standard library, as in a bot's own process.
            installed = (n for n, entry in enumerate(path) if entry.endswith("-packages"))
            path.insert(next(installed, len(path)), str(libraries))
        self._inside = self._outside._replace(path=path, finders={}, project=None)
        with self:
            self._responder = Responder(_loader.load_to_play(main, game_name))
        self.start = self._responder.start

    def move(self, turn: pb.Turn) -> pb.Move:
        with self:
            return self._responder.move(turn)

    def end(self, end: pb.MatchEnd) -> set[str] | None:
        with self:
            return self._responder.end(end)

    def __enter__(self) -> None:
        self._inside.install()
        sys.modules.update(self._modules)
        self._module_count = len(sys.modules)
        os.chdir(self._folder)

    def __exit__(self, *_: object) -> None:
        if len(sys.modules) != self._module_count:
            self._modules = {name: m for name, m in sys.modules.copy().items() if self._owns(m)}
        for name in self._modules:
            sys.modules.pop(name, None)
        self._inside = _Imports.present()
        self._outside.install()

    def _owns(self, module: object) -> bool:
        attributes = getattr(module, "__dict__", {})
        # A folder without an __init__.py is a package that has no file.
        place = attributes.get("__file__") or next(iter(attributes.get("__path__", ())), "")
        return f"{place}{os.sep}".startswith(self._folder + os.sep)
