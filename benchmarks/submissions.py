"""A rush of submissions while the ladder plays. The figures stand in docs/hosting.md.

Run `python -m benchmarks.submissions [--entrants N] [--within SECONDS] [--no-drain]`.
"""

import argparse
import re
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import cycle
from pathlib import Path
from statistics import median, quantiles

import httpx

from arena.store.competition.accounts import Enrolment, issue_tokens
from arena.store.opening import open_database

CONFIG = """
closes = 2999-01-01T00:00:00Z
[games.partners]
matches-an-hour = 10000000
"""
"""At this pace the ladder never rests, so the pages compete with it for every core."""
BOT = "from arena_sdk import PartnersBot\n\nclass Entry(PartnersBot):\n    number = {}\n"
PAGES = ("/", "/team", "/ladders/1", "/matches", "/matches/1", "/api/v1/ladders/1")
EARLY_BIRDS = 4
SLOWEST_ANSWER_S = 1.0
"""The target, for 95 of 100 pages and for every submission."""


@contextmanager
def serving(folder: Path) -> Iterator[httpx.Client]:
    (folder / "competition.toml").write_text(CONFIG)
    words = ["serve", "--config", "competition.toml", "--port", "0", "--db", "arena.db"]
    with (
        (folder / "server.log").open("w") as log,
        subprocess.Popen(
            [sys.executable, "-m", "arena", *words], cwd=folder, stdout=subprocess.PIPE, stderr=log
        ) as server,
    ):
        try:
            url = server.stdout and re.search(r"http://\S+", server.stdout.readline().decode())
            if not url:
                sys.exit((folder / "server.log").read_text())
            with httpx.Client(base_url=url[0], trust_env=False, timeout=120) as client:
                yield client
        finally:
            server.terminate()


def answer_s(client: httpx.Client, path: str, token: str, body: str | None = None) -> float:
    began, headers = time.perf_counter(), {"Authorization": f"Bearer {token}"}
    method = "GET" if body is None else "POST"
    client.request(method, path, headers=headers, content=body).raise_for_status()
    return time.perf_counter() - began


def submit(client: httpx.Client, token: str, number: int, after_s: float = 0) -> float:
    time.sleep(after_s)
    return answer_s(client, "/api/v1/team/submissions", token, BOT.format(number))


def browse(client: httpx.Client, token: str, duration_s: float) -> list[float]:
    """Read page after page, ten a second at most."""
    times, pages, ends = [], cycle(PAGES), time.monotonic() + duration_s
    while time.monotonic() < ends:
        times.append(answer_s(client, next(pages), token))
        time.sleep(0.1)
    return times


def wait_until(condition: Callable[[], object]) -> None:
    while not condition():
        time.sleep(1)


def matches_played(client: httpx.Client) -> int:
    return sum(each["matches"] for each in client.get("/api/v1/tournaments").json())


def pending(client: httpx.Client) -> int:
    return int(client.get("/health").json()["pending"])


def verdict(client: httpx.Client, token: str) -> str:
    team = client.get("/api/v1/team", headers={"Authorization": f"Bearer {token}"}).json()
    return str(team["submissions"][0]["status"])


def slow_s(times: list[float]) -> float:
    return quantiles(times, n=20, method="inclusive")[-1]


def report(what: str, times: list[float]) -> None:
    figures = (1000 * each for each in (median(times), slow_s(times), max(times)))
    print(f"{what:24}" + "median {:.0f} ms, 95% {:.0f} ms, slowest {:.0f} ms".format(*figures))


def measure(client: httpx.Client, tokens: list[str], within_s: float, drain: bool) -> bool:
    early, rushing = tokens[:EARLY_BIRDS], tokens[EARLY_BIRDS:]
    for number, token in enumerate(early):
        submit(client, token, -number - 1)
    wait_until(lambda: not pending(client))
    if any(verdict(client, token) != "accepted" for token in early):
        sys.exit("The benchmark's bot failed its trial.")
    wait_until(lambda: matches_played(client))
    for page in PAGES:  # The first reading of each compiles its template.
        answer_s(client, page, early[0])
    calm = browse(client, early[0], within_s / 3)
    began, before = time.monotonic(), matches_played(client)
    with ThreadPoolExecutor(len(rushing)) as pool:
        gap_s = within_s / len(rushing)
        sent = [pool.submit(submit, client, t, n, n * gap_s) for n, t in enumerate(rushing)]
        busy = browse(client, early[0], within_s)
    uploads, played = [each.result() for each in sent], matches_played(client) - before
    report("Pages, ladder alone", calm)
    report("Pages, in the rush", busy)
    report(f"{len(rushing)} submissions", uploads)
    print(f"The median page took {median(busy) / median(calm):.1f} times as long in the rush.")
    print(f"Meanwhile the ladder played {played:,} matches; {pending(client)} trials were left.")
    if drain:
        wait_until(lambda: not pending(client))
        verdicts = dict(Counter(verdict(client, token) for token in rushing))
        print(f"The last trial ended {time.monotonic() - began:.0f} s after the start: {verdicts}")
    return played > 0 and max(slow_s(busy), *uploads) <= SLOWEST_ANSWER_S


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--entrants", type=int, default=200)
    parser.add_argument("--within", type=float, default=60, metavar="SECONDS")
    parser.add_argument("--no-drain", action="store_true", help="do not wait for the last trial")
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        teams = [Enrolment(f"member-{n}", f"team-{n}") for n in range(EARLY_BIRDS + asked.entrants)]
        with open_database(Path(folder, "arena.db"), create=True) as database:
            tokens = [each.token for each in issue_tokens(database, teams)]
        with serving(Path(folder)) as client:
            met = measure(client, tokens, asked.within, not asked.no_drain)
    print(f"The target of {SLOWEST_ANSWER_S:g} s is {'met' if met else 'missed'}.")
    sys.exit(not met)


if __name__ == "__main__":
    main()
