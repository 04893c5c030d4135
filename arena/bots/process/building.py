"""Running a bot's build command, once for each version and set of compilers."""

import hashlib
import os
import shlex
import sysconfig
import tempfile
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from arena.bots.process.base import BotProcess, describe_exit
from arena.bots.process.commands import Command, find_program
from arena.bots.process.toolchains import TOOLCHAINS
from arena.bots.sandbox.limits import Limits, size_text
from arena.bots.source.snapshot import MAX_BYTES, Snapshot, pack, unpack
from arena.errors import InputError
from arena.text import printable, seconds

BUILD_TIME_S = 120
_LIMITS = Limits(memory_bytes=2 << 30, processes=64, temp_bytes=1 << 30)
_MOST_SENT = MAX_BYTES + (32 << 20)
"""The files, and room for their names."""
_CACHE_BYTES = 2 << 30
_POLL_S = 0.02
_BACKSTOP = 5
"""However busy the machine is, a build gets at most this many times its time."""


class BuildFailed(InputError):
    """The bot's own fault, which a missing compiler is not."""


def build_limits(sandbox: bool) -> Limits:
    return replace(_LIMITS, sandbox=sandbox)


def compilers() -> list[Command]:
    """All that are installed, since a build may be `make` or a script that calls any of them."""
    return [found for each in TOOLCHAINS if (found := find_program(each.programs[0]))]


def cached_build(
    snapshot: Snapshot,
    tools: Sequence[Command],
    sandbox: bool,
    cache: Path,
    start: Callable[[tuple[int, int]], BotProcess],
) -> Snapshot:
    """Return the bot's files as its build leaves them, or raise BuildFailed with all that it said.

    `start` starts the builder on these pipes. A result appears whole or not at all, so several
    processes may ask at once.
    """
    programs = [path for tool in tools for path in tool.runtime[:1]]
    stamps = [(str(path), path.stat().st_size, path.stat().st_mtime) for path in programs]
    key = repr((snapshot.digest, sysconfig.get_platform(), sandbox, stamps)).encode()
    file = cache / f"{hashlib.sha256(key).hexdigest()[:24]}.zip"
    if not file.is_file():
        try:
            built = pack(unpack(_run(start)))
        except InputError as error:
            command = printable(shlex.join(snapshot.manifest.build)[:300])
            raise BuildFailed(f"Its build failed: {command}\n{error}") from None
        with tempfile.TemporaryDirectory(prefix="draft-", dir=cache) as workplace:
            (draft := Path(workplace, file.name)).write_bytes(built.archive)
            draft.replace(file)
        _trim(cache)
    file.touch()
    return Snapshot(file.stem, file.read_bytes())


def _trim(cache: Path) -> None:
    """A small upload can build something large, so the least recently used builds are dropped."""
    with suppress(FileNotFoundError):  # Another process is doing the same.
        kept_bytes = 0
        for file in sorted(cache.glob("*.zip"), key=lambda each: -each.stat().st_mtime):
            if (kept_bytes := kept_bytes + file.stat().st_size) > _CACHE_BYTES:
                file.unlink()


def _run(start: Callable[[tuple[int, int]], BotProcess]) -> bytes:
    reading, writing = os.pipe()
    with os.fdopen(reading, "rb") as pipe, ThreadPoolExecutor(1) as reader:
        with os.fdopen(writing, "wb"), Path(os.devnull).open("rb") as nothing:
            process = start((nothing.fileno(), writing))
        try:
            sent = reader.submit(pipe.read, _MOST_SENT)
            ending = _ending(process, lambda: sent.done() and len(sent.result()) == _MOST_SENT)
        finally:
            process.kill()
    if ending != describe_exit(0):
        said = printable(process.read_output().decode(errors="replace").strip())
        raise InputError(f"{said}\nThe build {ending}.".lstrip())
    return sent.result()


def _ending(process: BotProcess, is_too_large: Callable[[], bool]) -> str:
    began_s = time.monotonic()
    while not (ending := process.exit_reason() or process.survey()):
        elapsed_s = time.monotonic() - began_s
        charged_s = max(process.cpu_s(), elapsed_s - process.waited_s(), elapsed_s / _BACKSTOP)
        if charged_s > BUILD_TIME_S:
            return f"took over its limit of {seconds(BUILD_TIME_S)}"
        if is_too_large():
            return f"left files over the limit of {size_text(MAX_BYTES)}"
        time.sleep(_POLL_S)
    return ending
