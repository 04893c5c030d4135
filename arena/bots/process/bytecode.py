"""Compiled modules for bots to start from, as bots themselves may not write any.

Without these, a read-only or freshly installed Arena would compile gRPC and the game again in
every bot's process, which takes several times as long as the rest of its start.
"""

import hashlib
import json
import os
import subprocess
import tempfile
from collections.abc import Iterable, Mapping
from pathlib import Path

from arena.bots.process.interpreter import Interpreter
from arena.errors import ArenaError

_TIMEOUT_S = 300


def compile_ahead(
    python: Interpreter, game_name: str, folder: Path, environment: Mapping[str, str]
) -> None:
    """Fill `folder`, a pycache prefix, with all that a bot imports before its own file."""
    key = hashlib.sha256(repr((python, game_name)).encode()).hexdigest()[:16]
    stamp = folder / f"{key}.json"
    if _is_fresh(stamp):
        return
    files = _preload(python, game_name, folder, environment)
    with tempfile.NamedTemporaryFile("w", dir=folder, delete=False) as draft:
        json.dump(_times(files), draft)
    Path(draft.name).replace(stamp)


def _preload(
    python: Interpreter, game_name: str, folder: Path, environment: Mapping[str, str]
) -> list[str]:
    command = [*python.command(), "-X", f"pycache_prefix={folder}", "-m", "arena_sdk"]
    try:
        done = subprocess.run(
            [*command, "preload", game_name],
            env=environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=_TIMEOUT_S,
        )
    except subprocess.TimeoutExpired as error:
        raise ArenaError(f"Python took over {_TIMEOUT_S} s to import Arena's SDK.") from error
    if done.returncode:
        last_line = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise ArenaError(f"A bot's process cannot import Arena's SDK or {game_name}: {last_line}")
    return done.stdout.decode(errors="replace").splitlines()


def _is_fresh(stamp: Path) -> bool:
    try:
        times: dict[str, int] = json.loads(stamp.read_bytes())
    except (OSError, ValueError):
        return False
    return times == _times(times)


def _times(files: Iterable[str]) -> dict[str, int]:
    return {file: os.stat(file).st_mtime_ns for file in files if os.path.exists(file)}  # noqa: PTH110, PTH116
