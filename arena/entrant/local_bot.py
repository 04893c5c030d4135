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

from arena.bots.source.snapshot import Program, extract
from arena.errors import InputError
from arena.referee.lobby import Connection, Refused, lobby
from arena.text import printable
from arena.tournament.field import Entry

_LOOK_EVERY_S = 0.1


class LocalBot(NamedTuple):
    program: Program
    command: list[str]
    folder: Path


@contextlib.contextmanager
def local_bot(entry: Entry, game: str) -> Iterator[LocalBot]:
    """A bot with a path runs there, so it finds even the files that .arenaignore leaves out."""
    program = entry.program
    manifest = program.snapshot.manifest
    with tempfile.TemporaryDirectory(prefix="arena-") as scratch:
        if (path := entry.path) is None:
            extract(program.snapshot, path := Path(scratch).resolve())
        folder = path if path.is_dir() else path.parent
        if manifest.main:
            file = path if path.suffix == ".py" and path.is_file() else folder / manifest.main
            command = [sys.executable, "-P", "-m", "arena_sdk", "play", game, str(file)]
        else:
            command = [_executable(manifest.command[0], folder), *manifest.command[1:]]
        yield LocalBot(program, command, folder)


@contextlib.asynccontextmanager
async def started(bot: LocalBot) -> AsyncIterator[Connection]:
    """Start the bot just as a referee would, and end all its processes with the block."""
    token = secrets.token_urlsafe(16)
    arrival: asyncio.Future[Connection] = asyncio.get_running_loop().create_future()

    async def admit(connection: Connection) -> None:
        if arrival.done() or connection.hello.token != token:
            raise Refused("The token is wrong or has been used. Send ARENA_TOKEN, once.")
        arrival.set_result(connection)

    async with lobby("127.0.0.1:0", admit) as address:
        process = _launch(bot, {"ARENA_ADDRESS": address, "ARENA_TOKEN": token})
        try:
            while not (await asyncio.wait([arrival], timeout=_LOOK_EVERY_S))[0]:
                if (status := process.poll()) is not None:
                    raise InputError(
                        f"{bot.program.name} exited with status {status} before it was ready."
                    )
            yield arrival.result()
        finally:
            _kill_all(process)


def _executable(word: str, folder: Path) -> str:
    if word in ("python", "python3"):
        return sys.executable
    return (Path(word).name == word and shutil.which(word)) or str(folder / word)


def _launch(bot: LocalBot, variables: dict[str, str]) -> "subprocess.Popen[bytes]":
    try:
        # Apart from the terminal's group, since Ctrl-C must let it finish its match.
        return subprocess.Popen(
            bot.command,
            cwd=bot.folder,
            env=os.environ | {"no_grpc_proxy": "127.0.0.1"} | variables,
            stdin=subprocess.DEVNULL,
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
    except OSError as error:
        raise InputError(
            f"Cannot run {printable(Path(bot.command[0]).name[:100])}: {error.strerror}. "
            "Install it, or correct the command in bot.toml."
        ) from None


def _kill_all(process: "subprocess.Popen[bytes]") -> None:
    if process.poll() is None:
        for child in psutil.Process(process.pid).children(recursive=True):
            with contextlib.suppress(psutil.Error):
                child.kill()
    process.kill()
    process.wait()
