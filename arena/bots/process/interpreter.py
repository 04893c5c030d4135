"""The Python that runs bots: its command line, its import path, and the files that it needs."""

import importlib.util
import os
import re
import site
import sys
import sysconfig
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from arena.bots.source.imports import imported_names, python_files
from arena.games.registry import ENTRY_POINT_GROUP, entry_points_of, game_versions

_OURS = ("arena", "arena_sdk")
_LIBRARIES = ("grpc", "google.protobuf", "typing_extensions", "numpy")

SAME_EVERYWHERE = {
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
    "PYTHONUNBUFFERED": "1",
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "VECLIB_MAXIMUM_THREADS": "1",
}
"""The variables that make a bot play alike on every machine."""


@dataclass(frozen=True)
class Interpreter:
    executable: Path
    stdlib: tuple[Path, ...]
    packages: tuple[Path, ...]
    """The rest of the import path. Some of these folders hold more than a bot may see."""
    needed: tuple[Path, ...]
    """The files and folders that the sandbox must show."""

    def command(self) -> list[str]:
        """Without `site`, the user's packages or the working directory: the path is all given."""
        return [str(self.executable), "-S", "-s", "-P", "-u"]

    def environment(self, libraries: Path | None = None) -> dict[str, str]:
        path = [*self.stdlib, *([libraries] if libraries else []), *self.packages]
        return {"PYTHONPATH": os.pathsep.join(map(str, path)), **SAME_EVERYWHERE}


@cache
def interpreter_for(game_name: str | None) -> Interpreter:
    """Describe the running Python, with what a plug-in game adds to it."""
    # A virtual environment's python is a link, a copy or a redirecting program.
    executable = Path(getattr(sys, "_base_executable", sys.executable)).resolve()
    stdlib, sites = _stdlib(), _site_folders()
    shown = [*stdlib, *sites]
    modules = {name: module_locations(name) for name in (*_OURS, *_LIBRARIES)}
    metadata: list[Path] = []
    if game_name is not None and entry_points_of(game_name):
        names, metadata = _plugin(game_name)
        modules |= _with_their_imports(names, shown)
    roots = [path.parents[name.count(".")] for name, paths in modules.items() for path in paths]
    roots += [folder.parent for folder in metadata]
    return Interpreter(
        executable,
        tuple(stdlib),
        _unique(root for root in (*roots, *sites) if root not in stdlib),
        _unique(
            [
                executable,
                *_shared_libraries(),
                *shown,
                *metadata,
                *(path for paths in modules.values() for path in paths),
            ]
        ),
    )


def _stdlib() -> list[Path]:
    library = Path(sysconfig.get_path("stdlib")).resolve()
    compiled = [Path(entry) for entry in sys.path if Path(entry).name in ("lib-dynload", "DLLs")]
    return [library, *(folder.resolve() for folder in compiled if folder.is_dir())]


def _shared_libraries() -> list[Path]:
    """Where libpython is, and in a conda environment what the compiled modules link to."""
    folders = (Path(sys.base_prefix, name).resolve() for name in ("lib", "lib64"))
    return [folder for folder in folders if folder.is_dir()]


def _site_folders() -> list[Path]:
    known = {Path(each).resolve() for each in (*site.getsitepackages(), site.getusersitepackages())}
    entries = (Path(entry).resolve() for entry in sys.path)
    return [
        entry
        for entry in entries
        if entry.is_dir()
        and (entry in known or entry.name in ("site-packages", "dist-packages"))
        and not (entry / "pyvenv.cfg").exists()
    ]


def module_locations(name: str) -> list[Path]:
    """Return a module's file or a package's folders, without importing it."""
    try:
        spec = importlib.util.find_spec(name)
    except (ImportError, ValueError):
        return []
    if spec is None:
        return []
    own_file = [spec.origin] if spec.has_location and spec.origin else []
    paths = map(Path, spec.submodule_search_locations or own_file)
    return [path.parent.resolve() / path.name for path in paths if path.exists()]


def _plugin(game_name: str) -> tuple[list[str], list[Path]]:
    """Return the top-level modules that offer a game, and the folders that announce it."""
    entries = entry_points_of(game_name)
    homes = {Path(str(entry.dist.locate_file(""))).resolve() for entry in entries if entry.dist}
    metadata = [
        file.parent
        for home in sorted(homes)
        for file in home.glob("*-info/entry_points.txt")
        if f"[{ENTRY_POINT_GROUP}]" in file.read_text("utf-8")
    ]
    references: list[str | None] = [entry.module for entry in entries]
    for offers in (game.capabilities for game in game_versions(game_name).values()):
        references += [offers.messages, offers.bot, offers.encoding]
    return [re.split("[.:]", each)[0] for each in references if each], metadata


def _with_their_imports(names: list[str], shown: list[Path]) -> dict[str, list[Path]]:
    """Follow imports through the modules that are editable or on PYTHONPATH."""
    modules: dict[str, list[Path]] = {}
    while names:
        name = names.pop()
        if name in modules or name in (*_OURS, *_LIBRARIES) or name in sys.stdlib_module_names:
            continue
        modules[name] = module_locations(name)
        for path in modules[name]:
            if not any(path.is_relative_to(folder) for folder in shown):
                names += [name for file in python_files(path) for name in imported_names(file)]
    return modules


def _unique(paths: Iterable[Path]) -> tuple[Path, ...]:
    return tuple(dict.fromkeys(paths))
