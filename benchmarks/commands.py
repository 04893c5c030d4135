"""Running the real `arena` command for a benchmark, and watching what it uses."""

import contextlib
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import psutil

_SPIN = "import time\nuntil = time.monotonic() + 900\nwhile time.monotonic() < until: pass"


class Run(NamedTuple):
    wall_s: float
    output: str
    peak_bytes: int
    """The most memory that the command and all its descendants held at once; 0 if not watched."""

    @property
    def json(self) -> Any:
        return json.loads(self.output)


def start(folder: Path, *words: object, python: str = sys.executable) -> subprocess.Popen[bytes]:
    """Start the command in `folder`, with its database and its output there."""
    with (folder / "stdout").open("wb") as out, (folder / "stderr").open("wb") as err:
        command = [python, "-m", "arena", *map(str, words)]
        command += [] if "--help" in words else ["--db", str(folder / "arena.db")]
        return subprocess.Popen(command, cwd=folder, stdout=out, stderr=err)


def run(
    folder: Path,
    *words: object,
    watch_every_s: float | None = None,
    limit_s: float | None = None,
    python: str = sys.executable,
) -> Run:
    """Run the command to its end, or else raise TimeoutExpired after `limit_s`.

    Watching memory costs time, so it has to be asked for.
    """
    began, peak = time.perf_counter(), 0
    with start(folder, *words, python=python) as process:
        while True:
            try:
                process.wait(watch_every_s or limit_s)
                break
            except subprocess.TimeoutExpired:
                if limit_s and time.perf_counter() - began >= limit_s:
                    process.terminate()
                    raise
            peak = max(peak, summed_pss(family(process.pid)))
    wall_s = time.perf_counter() - began
    if process.returncode:
        sys.exit(f"arena {words[0]} failed:\n{(folder / 'stderr').read_text(encoding='utf-8')}")
    return Run(wall_s, (folder / "stdout").read_text(encoding="utf-8"), peak)


def run_afresh(*words: object, database: Path | None = None, **options: Any) -> Run:
    """Run the command in a new folder, which is empty or has a copy of a database."""
    with tempfile.TemporaryDirectory() as scratch:
        if database:
            shutil.copy(database, scratch)
        return run(Path(scratch), *words, **options)


@contextlib.contextmanager
def busy_machine() -> Iterator[int]:
    """Keep twice as many processes busy as there are cores, and yield how many that is."""
    # Linux may share a core by session, so each has its own.
    rivals = [
        subprocess.Popen([sys.executable, "-c", _SPIN], start_new_session=True)
        for _ in range(2 * len(os.sched_getaffinity(0)))
    ]
    try:
        yield len(rivals)
    finally:
        for rival in rivals:
            rival.kill()
            rival.wait()


def family(pid: int) -> list[psutil.Process]:
    with contextlib.suppress(psutil.Error):
        return [psutil.Process(pid), *psutil.Process(pid).children(recursive=True)]
    return []


def summed_pss(processes: Iterable[psutil.Process]) -> int:
    total = 0
    for process in processes:
        with contextlib.suppress(psutil.Error):
            total += process.memory_full_info().pss
    return total


def write_bot(folder: Path, name: str, before_each_move: str = "pass", top: str = "") -> Path:
    """Write a bot that plays at random, after running one line of code."""
    path = folder / f"{name}.py"
    path.write_text(
        f'"""{name}"""\nfrom arena_sdk import Bot\n{top}\n'
        "class Player(Bot):\n"
        "    def act(self, turn):\n"
        f"        {before_each_move}\n"
        "        return self.rng.choice(turn.legal_actions)\n",
        encoding="utf-8",
    )
    return path
