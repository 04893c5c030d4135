"""An entrant's bot on their own machine. It runs as their own program does, with no limits."""

import asyncio
import contextlib
import os
import secrets
import shutil
import subprocess
import sys
import tempfile
from collections.abc import AsyncIterator, Iterator
from pathlib import Path
from typing import NamedTuple

import psutil

from arena.bots.process.commands import missing_program
from arena.bots.process.launcher import Launcher
from arena.bots.process.toolchains import toolchain_of
from arena.bots.sandbox.limits import Limits
from arena.bots.source.snapshot import Program, extract
from arena.errors import InputError
from arena.games.registry import find_game
from arena.referee.connection import Connection, Refused
from arena.referee.lines import LineConnection
from arena.referee.lobby import lobby
from arena.text import printable
from arena.tournament.field import Entry

_LOOK_EVERY_S = 0.1


class LocalBot(NamedTuple):
    program: Program
    command: list[str]
    folder: Path
    game: str


@contextlib.contextmanager
def local_bot(entry: Entry, game: str) -> Iterator[LocalBot]:
    """A bot with a path runs there, so it finds even the files that .arenaignore leaves out.

    One with a build runs in the copy that was built.
    """
    program = entry.program
    manifest = program.snapshot.manifest
    if manifest.prompt is not None:
        raise InputError(f"{program.name} is a prompt, with nothing to run here. Use arena submit.")
    with contextlib.ExitStack() as stack:
        if manifest.build:
            launcher = stack.enter_context(Launcher(Limits(), game))
            path: Path | None = launcher.folder_of(program.snapshot)
        else:
            path = entry.path
        if path is None:
            scratch = stack.enter_context(tempfile.TemporaryDirectory(prefix="arena-"))
            extract(program.snapshot, path := Path(scratch).resolve())
        folder = path if path.is_dir() else path.parent
        if manifest.main:
            file = path if path.suffix == ".py" and path.is_file() else folder / manifest.main
            command = [sys.executable, "-P", "-m", "arena_sdk", "play", game, str(file)]
        else:
            command = [_executable(manifest.command[0], folder), *manifest.command[1:]]
        yield LocalBot(program, command, folder, game)


@contextlib.asynccontextmanager
async def started(bot: LocalBot) -> AsyncIterator[Connection]:
    """Start the bot just as a referee would, and end all its processes with the block."""
    token = secrets.token_urlsafe(16)
    arrival: asyncio.Future[Connection] = asyncio.get_running_loop().create_future()

    async def admit(connection: Connection) -> None:
        if arrival.done() or connection.hello.token != token:
            raise Refused("The token is wrong or has been used. Send ARENA_TOKEN, once.")
        arrival.set_result(connection)

    async with contextlib.AsyncExitStack() as stack:
        if settings := bot.program.snapshot.manifest.lines:
            lines = await LineConnection.open(find_game(bot.game), settings)
            stack.callback(lines.close)
            process = _launch(bot, {}, *lines.pipes.stdio)
            arrival = asyncio.create_task(lines.ready())
            stack.callback(arrival.cancel)
        else:
            address = await stack.enter_async_context(lobby("127.0.0.1:0", admit))
            process = _launch(bot, {"ARENA_ADDRESS": address, "ARENA_TOKEN": token})
        stack.callback(_kill_all, process)
        while not (await asyncio.wait([arrival], timeout=_LOOK_EVERY_S))[0]:
            if (status := process.poll()) is not None:
                raise InputError(
                    f"{bot.program.name} exited with status {status} before it was ready."
                )
        if arrival.result().closed.is_set():
            raise InputError(f"{bot.program.name} {arrival.result().breach or 'ended at once'}.")
        yield arrival.result()


def _executable(word: str, folder: Path) -> str:
    if word in ("python", "python3"):
        return sys.executable
    return (Path(word).name == word and shutil.which(word)) or str(folder / word)


def _launch(
    bot: LocalBot,
    variables: dict[str, str],
    stdin: int = subprocess.DEVNULL,
    stdout: int | None = None,
) -> "subprocess.Popen[bytes]":
    try:
        # Apart from the terminal's group, since Ctrl-C must let it finish its match.
        return subprocess.Popen(
            bot.command,
            cwd=bot.folder,
            env=os.environ | {"no_grpc_proxy": "127.0.0.1", "PYTHONUNBUFFERED": "1"} | variables,
            stdin=stdin,
            stdout=stdout,
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
    except OSError as error:
        if toolchain_of(name := Path(bot.command[0]).name):
            raise missing_program(name) from None
        raise InputError(
            f"Cannot run {printable(name[:100])}: {error.strerror}. "
            "Install it, or correct the command in bot.toml."
        ) from None


def _kill_all(process: "subprocess.Popen[bytes]") -> None:
    if process.poll() is None:
        for child in psutil.Process(process.pid).children(recursive=True):
            with contextlib.suppress(psutil.Error):
                child.kill()
    process.kill()
    process.wait()
