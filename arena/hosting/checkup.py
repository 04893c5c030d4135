"""Checking a machine for what Arena needs of it, with a remedy for each problem."""

import os
import platform
import shutil
import sqlite3
import sys
from collections.abc import Callable, Iterator
from datetime import timedelta
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from arena import __version__
from arena.bots.process.toolchains import TOOLCHAINS, on_path
from arena.bots.sandbox.mode import sandbox_obstacle, sandbox_remedy
from arena.bots.source.requirements import installer
from arena.bots.system import is_linux
from arena.errors import DOCTOR, ArenaError
from arena.hosting.config import Competition, read_competition
from arena.hosting.remote.certificate import valid_until
from arena.store.engine import sqlite_file
from arena.store.engine.location import locate
from arena.store.engine.values import now
from arena.store.opening import examine
from arena.text import listed
from arena.tournament.field import resolve_bot
from arena.workers.cluster.client import require_dask

_RENEW_WITHIN = timedelta(days=14)


class Status(StrEnum):
    OK = "ok"
    NOTE = "note"
    """It matters only for some uses."""
    PROBLEM = "problem"


class Finding(NamedTuple):
    check: str
    status: Status
    found: str
    remedy: str = ""
    """Commands for this system, where `found` does not say what to do."""


def check_up(db: str | None, config: Path | None) -> Iterator[Finding]:
    """It makes no database."""
    system = f"Python {platform.python_version()} on {platform.system()} {platform.release()}"
    yield Finding("Arena", Status.OK, f"{__version__}, with {system}.")
    yield _sandbox(is_needed=config is not None)
    yield _tried("Database", lambda: _database(db))
    yield _tried("Requirements", lambda: installer() and "They can be installed.", Status.NOTE)
    for each in TOOLCHAINS:
        if program := on_path(each.programs[0]):
            yield Finding(each.language, Status.OK, program)
        else:
            found = f"There is no {each.programs[0]}, which only bots in this language need."
            yield Finding(each.language, Status.NOTE, found, each.how_to_get)
    if config:
        try:
            competition = read_competition(config)
        except ArenaError as error:
            yield Finding("Competition", Status.PROBLEM, str(error))
        else:
            yield from _competition(competition, db)


def _tried(check: str, attempt: Callable[[], object], failure: Status = Status.PROBLEM) -> Finding:
    try:
        return Finding(check, Status.OK, str(attempt()))
    except ArenaError as error:
        return Finding(check, failure, str(error).removesuffix(f" {DOCTOR}"))


def _sandbox(is_needed: bool) -> Finding:
    if (obstacle := sandbox_obstacle()) is None:
        return Finding("Sandbox", Status.OK, "It works.")
    if not is_linux():
        found = (
            "There is none on this system, so bots are trusted like your own programs. To run "
            "other people's, or to host, use Linux"
        )
        status = Status.PROBLEM if is_needed else Status.NOTE
        if sys.platform == "win32":
            return Finding("Sandbox", status, f"{found}, such as WSL.", "wsl --install")
        return Finding("Sandbox", status, f"{found} in a virtual machine.")
    if shutil.which("bwrap") is None:
        ways = {"dnf": "dnf install", "pacman": "pacman -S", "zypper": "zypper install"}
        install = next((ways[name] for name in ways if shutil.which(name)), "apt install")
        return Finding(
            "Sandbox", Status.PROBLEM, "There is no bwrap.", f"sudo {install} bubblewrap"
        )
    found = obstacle.removesuffix(f" {DOCTOR}")
    return Finding("Sandbox", Status.PROBLEM, found, sandbox_remedy()[1])


def _database(db: str | None) -> str:
    location, state = locate(db), examine(db)
    if isinstance(location.target, Path):
        if not location.target.exists():
            sqlite_file.check_folder(location.target)
        return f"{location} {state} (SQLite {sqlite3.sqlite_version})."
    return f"{location} {state}."


def _competition(competition: Competition, db: str | None) -> Iterator[Finding]:
    closes = competition.when(competition.closes)
    yield Finding(
        "Competition", Status.OK, f"{listed(competition.game_configs)}, closing {closes}."
    )
    if sys.platform != "win32" and os.geteuid() == 0:
        yield Finding("User", Status.NOTE, "This is root. Host as an ordinary user.")
    for name, game_config in competition.game_configs.items():

        def baselines(game: str = name, bots: tuple[str, ...] = game_config.baselines) -> str:
            found = [resolve_bot(bot, game, db, competition.folder).program.name for bot in bots]
            return f"For {game}: {listed(found) or 'the competent samples'}."

        yield _tried("Baselines", baselines)
    if competition.cluster:
        yield _tried("Cluster", _dask)
    if (remote := competition.remote) and remote.is_exposed_without_tls:
        found = "The port for remote bots has none, so tokens cross the network in the clear."
        yield Finding(
            "Certificate", Status.PROBLEM, f"{found} Add certificate and key to [remote]."
        )
    elif remote and remote.tls and is_linux():
        yield _certificate(*remote.tls)


def _dask() -> str:
    require_dask()
    return "Dask is installed."


def _certificate(certificate: Path, key: Path) -> Finding:
    try:
        ends = valid_until(certificate, key)
    except ArenaError as error:
        return Finding("Certificate", Status.PROBLEM, str(error))
    is_due = ends - now() < _RENEW_WITHIN
    found = f"It is valid until {ends:%d %b %Y}.{' Renew it soon.' * is_due}"
    return Finding("Certificate", Status.NOTE if is_due else Status.OK, found)
