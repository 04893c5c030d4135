"""A long tournament with misbehaving bots, killed again and again. See docs/measurements.md.

Run `python -m benchmarks.soak [--matches N] [--kills N]`.
"""

import argparse
import contextlib
import json
import random
import signal
import sqlite3
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from typing import Any

import psutil

from benchmarks.commands import family, run, start, summed_pss, write_bot

_BETWEEN_KILLS_S = 2.0
SOUND = ("actuary", "bluffer")
IMPORTS = "import ctypes, os, signal, subprocess, sys, time"
# Each bot's misdeeds, and the chance of one on a move. They come from its own generator, so an
# unbroken run with the same seed must have the same faults.
MISDEEDS = {
    "raiser": (0.01, ["1 / 0", "sys.exit(1)", "input()", "return None", "return 'pass'"]),
    "dier": (0.0008, ["ctypes.string_at(0)", "os._exit(3)"]),
    "staller": (
        0.0004,
        ["signal.signal(signal.SIGTERM, signal.SIG_IGN); time.sleep(60)", "sum(range(10**10))"],
    ),
    "litterer": (
        0.0008,
        [
            r"os.write(1, b'\xff\x1b[2J' * 2_000_000)",
            "subprocess.Popen(['sleep', '600'], start_new_session=True)",
        ],
    ),
}


def tournament_words(folder: Path, matches: int) -> list[object]:
    bots: list[object] = [*SOUND]
    for name, (chance, deeds) in MISDEEDS.items():
        lines = [f"deed = self.rng.randrange({len(deeds)}) if self.rng.random() < {chance} else -1"]
        lines += [f"if deed == {index}: {deed}" for index, deed in enumerate(deeds)]
        bots.append(write_bot(folder, name, "\n        ".join(lines), IMPORTS))
    table = ["--game", "perudo", "--players", 3, "--option", "lives=2", "--seed", "soak"]
    return ["tournament", *table, "--matches", matches, "--move-time", 0.4, "--bank", 0.4, *bots]


def recorded(folder: Path) -> list[dict[str, Any]]:
    lines = run(folder, "matches", "--json").output.splitlines()
    return [json.loads(line) for line in lines]


def outcome(match: dict[str, Any]) -> tuple[object, ...]:
    seats = ((s["bot"], s["place"], s["score"], s["fault"]) for s in match["seats"])
    return match["block"], match["moves"], *seats


def broken_run(folder: Path, matches: int, kills: int) -> tuple[Counter[str], int]:
    """Play with kills of several kinds. Return how many of each were dealt, and the strays."""
    words = tournament_words(folder, matches)
    due_at = sorted(random.Random(0).sample(range(1, matches * 3 // 4), kills), reverse=True)
    dealt: Counter[str] = Counter()
    strays = 0
    while True:
        process, seen = start(folder, *words), set()
        words = ["tournament", "--resume"]
        not_before = time.monotonic() + _BETWEEN_KILLS_S
        while process.poll() is None:
            time.sleep(0.3)
            seen.update(everyone := family(process.pid))
            if due_at and time.monotonic() > not_before and _count(folder) >= due_at[-1]:
                due_at.pop()
                dealt[_kill(everyone, dealt.total())] += 1
                not_before = time.monotonic() + _BETWEEN_KILLS_S
        left = psutil.wait_procs(seen, 15)[1]
        strays += sum(each.status() != psutil.STATUS_ZOMBIE for each in left)
        if process.returncode == 0:
            return dealt, strays
        if process.returncode not in (-signal.SIGKILL, 130, 143):
            sys.exit((folder / "stderr").read_text(encoding="utf-8"))


def _count(folder: Path) -> int:
    address = f"{(folder / 'arena.db').as_uri()}?mode=ro"
    with (
        contextlib.suppress(sqlite3.Error),
        contextlib.closing(sqlite3.connect(address, uri=True)) as db,
    ):
        return int(db.execute("SELECT count(*) FROM matches").fetchone()[0])
    return 0


def _kill(everyone: list[psutil.Process], count: int) -> str:
    tournament, number = everyone[0], (signal.SIGKILL, signal.SIGINT, signal.SIGTERM)[count % 4 - 1]
    if count % 4 == 0:
        with contextlib.suppress(psutil.Error, IndexError):
            tournament.children()[0].kill()
            return "SIGKILL to a worker"
    tournament.send_signal(number)
    return number.name


def unbroken_run(folder: Path, matches: int) -> list[int]:
    """Return the memory of the tournament and its workers, second by second."""
    memory = []
    with start(folder, *tournament_words(folder, matches)) as process:
        while process.poll() is None:
            with contextlib.suppress(psutil.Error):
                ours = psutil.Process(process.pid)
                memory.append(summed_pss([ours, *ours.children()]))
            time.sleep(1)
    if process.returncode:
        sys.exit((folder / "stderr").read_text(encoding="utf-8"))
    return memory


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=10_000)
    parser.add_argument("--kills", type=int, default=20)
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as whole, tempfile.TemporaryDirectory() as broken:
        memory = unbroken_run(Path(whole), given.matches)
        kills, strays = broken_run(Path(broken), given.matches, given.kills)
        expected, found = recorded(Path(whole)), recorded(Path(broken))
        run(Path(broken), "verify")
    wanted, got = (Counter(map(outcome, matches)) for matches in (expected, found))
    seats = [seat for match in expected + found for seat in match["seats"]]
    failures = {
        "kills that the run was too short for": given.kills - kills.total(),
        "matches lost or changed": (wanted - got).total(),
        "matches doubled or changed": (got - wanted).total(),
        "faults charged to sound bots": sum(s["bot"] in SOUND for s in seats if s["fault"]),
        "stray processes": strays,
    }
    faults = Counter(s["fault"] for match in found for s in match["seats"] if s["fault"])
    print(f"{len(found):,} matches, with faults {dict(faults)} and kills {dict(kills)}")
    for name, count in failures.items():
        print(f"{name}: {count}")
    quarters = [memory[len(memory) * n // 4 : len(memory) * (n + 1) // 4] for n in range(4)]
    peaks = ", ".join(f"{max(quarter) / 1e6:.0f}" for quarter in quarters)
    print(f"peak MB of the tournament and its workers in each quarter of an unbroken run: {peaks}")
    sys.exit(any(failures.values()))


if __name__ == "__main__":
    main()
