"""How fast the site's pages answer on a large database: at rest, and while matches are added.

Run `python -m benchmarks.pages [--matches N] [--bots N]...`. It fails if a page misses the target.
"""

import argparse
import dataclasses
import multiprocessing
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median

import httpx

from arena.games.chance import derive
from arena.store.opening import open_database
from arena.store.recording import record_matches
from benchmarks.leaderboard import SEATS, fill, invented_batches

TARGET_S = 0.2
REPEATS = 9
ADDED_A_SECOND = 1000


def addresses(matches: int) -> list[str]:
    return [
        "/",
        "/ladders/1",
        "/bots/bot-1",
        "/tournaments",
        "/tournaments/1",
        "/matches",
        f"/matches?before={matches // 2}",
        "/matches?bot=bot-1&result=lost",
        "/matches?bot=bot-1&opponent=bot-2&ladder=1",
        "/matches?bot=bot-1&fault=true",
        f"/matches/{matches // 2}",
        "/rules/partners",
        "/api/v1/ladders/1",
        "/api/v1/matches?bot=bot-1",
    ]


@contextmanager
def serving(db: str) -> Iterator[httpx.Client]:
    command = [sys.executable, "-m", "arena", "serve", "--port", "0", "--db", db]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        assert server.stdout
        url = server.stdout.readline().split()[-1]
        try:
            with httpx.Client(base_url=url, timeout=120, trust_env=False) as client:
                client.get("/rules")
                yield client
        finally:
            server.terminate()


def add_matches(db: str, bots: int, matches: int) -> None:
    """Go on with the tournament, at the pace of a fast one, until this process is ended."""
    with open_database(db) as database:
        for batch in invented_batches(bots, 10**9):
            new = [
                each._replace(
                    block=each.block + matches,
                    record=dataclasses.replace(each.record, seed=derive(b"", "more", each.block)),
                )
                for each in batch
            ]
            record_matches(database, 1, new, {each.block: SEATS for each in new})
            time.sleep(len(new) / ADDED_A_SECOND)


def answer_s(client: httpx.Client, address: str) -> float:
    start = time.perf_counter()
    client.get(address).raise_for_status()
    return time.perf_counter() - start


def time_pages(client: httpx.Client, pages: list[str]) -> list[tuple[float, float]]:
    """Return each page's median and slowest time. They take turns, to meet the same conditions."""
    laps = [[answer_s(client, address) for address in pages] for _ in range(REPEATS)]
    return [(median(times), max(times)) for times in zip(*laps, strict=True)]


def wait_for_figures(client: httpx.Client) -> None:
    while any("Working out" in client.get(page).text for page in ("/ladders/1", "/tournaments/1")):
        time.sleep(1)


def measure(db: str, bots: int, matches: int) -> bool:
    """Print a table, and say whether every median meets the target."""
    with open_database(db, create=True) as database:
        fill(database, bots, matches)
    pages = addresses(matches)
    with serving(db) as client:
        first = [answer_s(client, address) for address in pages]
        wait_for_figures(client)
        resting = time_pages(client, pages)
        writer = multiprocessing.get_context("spawn").Process(
            target=add_matches, args=(db, bots, matches)
        )
        writer.start()
        try:
            while client.get("/api/v1/tournaments").json()[0]["matches"] <= matches:
                assert writer.is_alive()
                time.sleep(0.1)
            busy = time_pages(client, pages)
        finally:
            writer.kill()
            writer.join()
    headings = ("first ever", "at rest", "slowest", "adding", "slowest")
    print(f"{'ms':44}" + "".join(f"{each:>11}" for each in headings))
    for address, cold, rest, adding in zip(pages, first, resting, busy, strict=True):
        print(f"{address:44}" + "".join(f"{1000 * each:11,.0f}" for each in (cold, *rest, *adding)))
    return all(typical <= TARGET_S for typical, _ in resting + busy)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=100_000)
    parser.add_argument("--bots", type=int, action="append", help="by default 4, and then 1,000")
    given = parser.parse_args()
    met = True
    for bots in given.bots or (4, 1000):
        print(f"\n{given.matches:,} matches of {SEATS} seats among {bots:,} bots")
        with tempfile.TemporaryDirectory() as folder:
            met &= measure(str(Path(folder, "arena.db")), bots, given.matches)
    if not met:
        sys.exit(f"A page's median is over {TARGET_S * 1000:.0f} ms.")


if __name__ == "__main__":
    main()
