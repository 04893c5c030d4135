"""How fast a large database records, and answers. The figures stand in docs/database.md.

Run `python -m benchmarks.leaderboard [--matches N] [--bots N] [--db EMPTY] [--listing]`.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median

import numpy as np
import psutil

from arena.bots.source.snapshot import Program, Snapshot
from arena.games.chance import derive
from arena.games.registry import find_game
from arena.protocol.record import Fault, FaultKind, MatchRecord, SeatRecord
from arena.referee.job import Clock, Played
from arena.store.bots import register_versions
from arena.store.deals import deal_is_sealed
from arena.store.engine.database import Database
from arena.store.matches import MatchFilter, count_matches, get_match, page_of_matches
from arena.store.opening import open_database
from arena.store.recording import record_matches
from arena.store.standings.leaderboard import ladder_standings
from arena.store.tournaments import create_tournament

SEATS = 4
BLOCKS_A_BATCH = 250
REPLAY = bytes(600)
FAULT = Fault(FaultKind.TIMEOUT, 1, "ran out of time")


def invented_batches(bots: int, matches: int) -> Iterator[list[Played]]:
    """Blocks of one line-up in each rotation, placed by strength and luck; 1 in 1,000 faults."""
    rng = np.random.default_rng(0)
    strengths = rng.normal(size=bots + 1)
    placed = [SeatRecord(place + 1, 0, 30, 0.03, 0.002) for place in range(SEATS)]
    faulted = SeatRecord(SEATS, 0, 1, 6.0, 6.0, FAULT)
    blocks = matches // SEATS
    for first in range(0, blocks, BLOCKS_A_BATCH):
        batch = []
        for block in range(first, min(first + BLOCKS_A_BATCH, blocks)):
            line_up = (rng.choice(bots, SEATS, replace=False) + 1).tolist()
            seatings = [tuple(line_up[turn:] + line_up[:turn]) for turn in range(SEATS)]
            merits = strengths[np.array(seatings)] + rng.gumbel(size=(SEATS, SEATS))
            for rotation, order in enumerate((-merits).argsort().argsort().tolist()):
                last = faulted if block == first and not rotation else placed[-1]
                seats = tuple(placed[place] if place < SEATS - 1 else last for place in order)
                record = MatchRecord(derive(b"", "deal", block), 120, REPLAY, seats)
                batch.append(Played(block, rotation, seatings[rotation], record))
        yield batch


def fill(database: Database, bots: int, matches: int) -> None:
    programs = [Program(f"bot-{n}", Snapshot(str(n), b"")) for n in range(bots)]
    versions = register_versions(database, [(program, False) for program in programs])
    if versions[0].id != 1:
        sys.exit("Give the benchmark an empty database.")
    tournament = create_tournament(
        database,
        game=find_game("partners")(SEATS),
        clock=Clock(),
        seed=b"",
        schedule="round-robin",
        settings={},
        entrant_ids=[version.id for version in versions],
        planned=matches,
    )
    wall_s = cpu_s = 0.0
    for batch in invented_batches(bots, matches):
        sizes = {each.block: SEATS for each in batch}
        wall, cpu = timed(partial(record_matches, database, tournament.id, batch, sizes))
        wall_s, cpu_s = wall_s + wall, cpu_s + cpu
    report("recording a match", wall_s / matches, cpu_s / matches)


def time_queries(database: Database, matches: int) -> None:
    def page(wanted: MatchFilter) -> object:
        return page_of_matches(database, wanted), count_matches(database, wanted)

    middle = matches // 2
    queries: dict[str, Callable[[], object]] = {
        "standings from the cache": lambda: ladder_standings(database, 1),
        "a match and its secrecy": lambda: (
            get_match(database, middle),
            deal_is_sealed(database, middle),
        ),
        "a page and count: all": partial(page, MatchFilter(tournament_id=1)),
        "  a bot's losses": partial(page, MatchFilter(ladder_id=1, bot="bot-1", result="lost")),
        "  two bots": partial(page, MatchFilter(ladder_id=1, bot="bot-1", opponent="bot-2")),
        "  faults": partial(page, MatchFilter(tournament_id=1, faulted=True)),
    }
    for name, query in queries.items():
        walls, cpus = zip(*(timed(query) for _ in range(5)), strict=True)
        report(name, median(walls), median(cpus))


def time_command(name: str, db: str, *words: str) -> float:
    """Run a whole command, start-up included."""
    before, start = os.times(), time.perf_counter()
    peak = 0
    with subprocess.Popen(
        [sys.executable, "-m", "arena", *words, "--db", db], stdout=subprocess.DEVNULL
    ) as process:
        watched = psutil.Process(process.pid)
        while process.poll() is None:
            peak = max(peak, watched.memory_info().rss)
            time.sleep(0.01)
    if process.returncode:
        sys.exit(f"arena {words[0]} failed.")
    wall_s, after = time.perf_counter() - start, os.times()
    report(name, wall_s, sum(after[2:4]) - sum(before[2:4]), f"{peak / 1e6:,.0f} MB")
    return wall_s


def timed(action: Callable[[], object]) -> tuple[float, float]:
    wall, cpu = time.perf_counter(), time.process_time()
    action()
    return time.perf_counter() - wall, time.process_time() - cpu


def report(name: str, wall_s: float, cpu_s: float, note: str = "") -> None:
    print(f"{name:34}{wall_s * 1000:12,.3f} ms{cpu_s * 1000:12,.3f} ms of CPU  {note}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=1_000_000)
    parser.add_argument("--bots", type=int, default=1000)
    parser.add_argument("--db", help="by default a temporary SQLite file")
    parser.add_argument("--listing", action="store_true", help="also time listing every match")
    given = parser.parse_args()
    print(f"{given.matches:,} matches of {SEATS} seats among {given.bots:,} bots")
    with tempfile.TemporaryDirectory() as folder:
        db = given.db or str(Path(folder, "arena.db"))
        with open_database(db, create=True) as database:
            fill(database, given.bots, given.matches)
        if database.is_sqlite:
            size = Path(str(database.location.target)).stat().st_size / given.matches
            print(f"a match with {len(REPLAY)} bytes of replay takes {size:,.0f} bytes")
        fresh_s = time_command("arena leaderboard, fresh", db, "leaderboard")
        again = partial(time_command, "arena leaderboard, unchanged", db, "leaderboard")
        cached_s = median(again() for _ in range(5))
        print(f"the median is {cached_s:.2f} s: {fresh_s / cached_s:.1f} times as fast as fresh")
        with open_database(db) as database:
            time_queries(database, given.matches)
        if given.listing:
            time_command("arena matches --json", db, "matches", "--json")


if __name__ == "__main__":
    main()
