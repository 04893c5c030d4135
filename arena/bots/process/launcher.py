"""Unpacking bots and starting their processes."""

import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Self

from arena.bots.process.base import BotProcess
from arena.bots.process.building import build_limits, cached_build, compilers
from arena.bots.process.bytecode import compile_ahead
from arena.bots.process.commands import Command, resolve_command
from arena.bots.process.interpreter import interpreter_for
from arena.bots.process.launch import SANDBOX_HOME, Launch
from arena.bots.process.orphan_reaper import OrphanReaper
from arena.bots.process.portable import PortableProcess
from arena.bots.process.scratch import Scratch
from arena.bots.sandbox.limits import Limits
from arena.bots.source.requirements import installed
from arena.bots.source.snapshot import Snapshot, extract
from arena.bots.system import is_linux, writable_cache
from arena.errors import ArenaError

if TYPE_CHECKING:
    from arena.bots.process.forks import ForkServer

_NEEDED_TO_RUN = ("SYSTEMROOT", "PATHEXT", "COMSPEC", "LD_LIBRARY_PATH")
_WINDOWS_HOMES = ("USERPROFILE", "LOCALAPPDATA", "TEMP", "TMP")


@dataclass(frozen=True)
class _Prepared:
    folder: Path
    run: str | Command
    """A Python bot's file, or any other's command."""
    libraries: Path | None


class Launcher:
    """Starts bots for one game. Leaving the context kills them all and removes their files.

    Whatever it raises is an ArenaError, and no bot's fault in a match.
    """

    def __init__(self, limits: Limits, game_name: str) -> None:
        self._limits = limits
        self._game_name = game_name
        self._python = interpreter_for(game_name)
        self._prepared: dict[str, _Prepared] = {}
        self._running: dict[BotProcess, Path | None] = {}
        """Each process with its temporary folder, if that is not the sandbox's."""
        self._cleanup = ExitStack()
        self._may_fork = True

    def __enter__(self) -> Self:
        if self._limits.sandbox and not is_linux():
            raise ArenaError("The sandbox needs Linux.")
        with _ours_to_blame("make a temporary folder"):
            scratch = Scratch()
        self._cleanup.callback(scratch.remove)
        self.private_dir = scratch.path
        """A short path that only this user can enter, for the referee's socket."""
        return self

    def __exit__(self, *_: object) -> None:
        for process in self._running:
            self._cleanup.callback(process.kill)
        self._cleanup.close()

    def get_ready(self) -> None:
        """Do now what the first Python bot would have to wait for."""
        if is_linux():
            with suppress(OSError):
                _ = self._fork_server

    def prepare(self, snapshot: Snapshot) -> None:
        """Do the slow work that is not the bot's: unpack it, install for it and build it."""
        if snapshot.digest not in self._prepared and snapshot.manifest.prompt is None:
            with _ours_to_blame("prepare a bot"):
                self._prepared[snapshot.digest] = self._unpacked(snapshot)

    def launch(self, snapshot: Snapshot, address: str, token: str) -> BotProcess:
        """Start a bot that will dial `address`. In the sandbox that must be a unix socket."""
        sockets = []
        if address.startswith("unix:"):
            sockets = [Path(address.removeprefix("unix:"))]
        elif self._limits.sandbox:
            raise ArenaError(f"The sandbox has no network, so a bot cannot reach {address}.")
        variables = {"ARENA_ADDRESS": address, "ARENA_TOKEN": token}
        self.prepare(snapshot)
        return self._start(self._prepared[snapshot.digest], "play", variables, sockets)

    def launch_on_pipes(self, snapshot: Snapshot, stdio: tuple[int, int]) -> BotProcess:
        """Start a bot that talks on its standard input and output."""
        self.prepare(snapshot)
        return self._start(self._prepared[snapshot.digest], "", {}, [], stdio)

    def folder_of(self, snapshot: Snapshot) -> Path:
        """Where the bot's files are, with all that its build has made."""
        self.prepare(snapshot)
        return self._prepared[snapshot.digest].folder

    def launch_inspection(self, snapshot: Snapshot, token: str) -> BotProcess:
        """Start a Python bot that is only imported; it prints the token and a line of JSON."""
        self.prepare(snapshot)
        return self._start(self._prepared[snapshot.digest], "inspect", {"ARENA_TOKEN": token}, [])

    def _unpacked(self, snapshot: Snapshot) -> _Prepared:
        manifest = snapshot.manifest
        folder, libraries = unpack_bot(snapshot, self.private_dir)
        _ = self._bytecode
        if manifest.build:
            built = self._built(snapshot, folder, libraries)
            shutil.rmtree(folder)
            extract(built, folder)
        run = manifest.main or resolve_command(manifest.command, folder, self._python)
        return _Prepared(folder, run, libraries)

    def _built(self, snapshot: Snapshot, folder: Path, libraries: Path | None) -> Snapshot:
        build = resolve_command(snapshot.manifest.build, folder, self._python)
        first, *rest = build.words
        if Path(first).is_relative_to(folder):  # The builder has a copy of the folder.
            first = os.path.join(os.curdir, os.path.relpath(first, folder))  # noqa: PTH118
        builder = [*self._python.command(), "-B", "-m", "arena.bots.process.builder"]
        tools = [build, *compilers()]
        command = Command([*builder, first, *rest], [p for tool in tools for p in tool.runtime])
        folders = [str(program.parent) for tool in tools for program in tool.runtime[:1]]
        path = os.pathsep.join([*folders, self._environment(folder)["PATH"]])
        variables = {"PATH": path, "GOTOOLCHAIN": "local"}
        limits = build_limits(self._limits.sandbox)

        def start(stdio: tuple[int, int]) -> BotProcess:
            bot = _Prepared(folder, command, libraries)
            return self._start(bot, "", variables, [], stdio, limits)

        cache = writable_cache("builds", self.private_dir)
        return cached_build(snapshot, tools, limits.sandbox, cache, start)

    @cached_property
    def _bytecode(self) -> Path:
        folder = writable_cache("bytecode", self.private_dir)
        compile_ahead(self._python, self._game_name, folder, self._environment(self.private_dir))
        return folder

    @cached_property
    def _reaper(self) -> OrphanReaper:
        reaper = OrphanReaper()
        self._cleanup.callback(reaper.close)
        return reaper

    def _start(
        self,
        bot: _Prepared,
        task: str,
        variables: dict[str, str],
        sockets: list[Path],
        stdio: tuple[int, int] | None = None,
        limits: Limits | None = None,
    ) -> BotProcess:
        self._clear_ended()
        with _ours_to_blame("start a bot's process"):
            home = None
            if not self._limits.sandbox:
                home = Path(tempfile.mkdtemp(prefix="home-", dir=self.private_dir))
            environment = self._environment(home or SANDBOX_HOME) | variables
            launch = self._plan(bot, task, environment, sockets)
            process = self._process(replace(launch, stdio=stdio, limits=limits or self._limits))
        self._running[process] = home
        return process

    def _plan(
        self, bot: _Prepared, task: str, environment: dict[str, str], sockets: list[Path]
    ) -> Launch:
        libraries = [bot.libraries] if bot.libraries else []
        shown = [*self._python.needed, self._bytecode, bot.folder, *libraries, *sockets]
        if isinstance(bot.run, Command):
            arguments = bot.run.words
            shown += bot.run.runtime
            folders = [str(program.parent) for program in bot.run.runtime[:1]]
            environment |= self._python.environment(bot.libraries)
            environment["PATH"] = os.pathsep.join([*folders, environment["PATH"]])
        else:
            arguments = [task, self._game_name, bot.run, *map(str, libraries)]
        return Launch(
            python=[*self._python.command(), "-B", "-X", f"pycache_prefix={self._bytecode}"],
            is_python_bot=not isinstance(bot.run, Command),
            arguments=arguments,
            folder=bot.folder,
            environment=environment,
            limits=self._limits,
            shown=shown,
        )

    def _process(self, launch: Launch) -> BotProcess:
        if not is_linux():
            return PortableProcess(launch, self._reaper)
        from arena.bots.process.linux import LinuxProcess

        if launch.is_python_bot and self._may_fork:
            try:
                return LinuxProcess(launch, self._fork_server)
            except (OSError, ArenaError):  # A security module may forbid joining a sandbox.
                self._may_fork = False
        return LinuxProcess(launch)

    @cached_property
    def _fork_server(self) -> "ForkServer":
        from arena.bots.process.forks import ForkServer

        nobody = _Prepared(Path("/"), "", None)
        like = self._plan(nobody, "", self._environment(SANDBOX_HOME), [])
        server = ForkServer(replace(like, shown=self._python.needed), self._game_name)
        self._cleanup.callback(server.close)
        return server

    def _environment(self, home: Path) -> dict[str, str]:
        homes = _WINDOWS_HOMES if sys.platform == "win32" else ("HOME", "TMPDIR")
        own_path = os.environ.get("PATH", os.defpath)
        return {
            **{name: os.environ[name] for name in _NEEDED_TO_RUN if name in os.environ},
            **self._python.environment(),
            **dict.fromkeys(homes, str(home)),
            "PATH": "/usr/local/bin:/usr/bin:/bin" if self._limits.sandbox else own_path,
            "LANG": "C.UTF-8",
            "USERNAME" if sys.platform == "win32" else "USER": "bot",
        }

    def _clear_ended(self) -> None:
        """A long run starts thousands of processes, and must not keep them all."""
        for process in [process for process in self._running if process.is_killed]:
            if home := self._running.pop(process):
                shutil.rmtree(home, ignore_errors=True)


def unpack_bot(snapshot: Snapshot, scratch: Path) -> tuple[Path, Path | None]:
    """Return a new folder with the bot's files, and the one with its requirements if it has any."""
    folder = Path(tempfile.mkdtemp(prefix="bot-", dir=scratch))
    extract(snapshot, folder)
    if not (requirements := snapshot.manifest.requirements):
        return folder, None
    return folder, installed(requirements, writable_cache("requirements", scratch))


@contextmanager
def _ours_to_blame(task: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise ArenaError(f"Cannot {task}: {error.strerror or error}.") from error
