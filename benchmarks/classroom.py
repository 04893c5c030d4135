"""A hosted competition under a class's load. The figures stand in docs/performance.md.

Run `python -m benchmarks.classroom [PART ...] [--postgres URL]`.
"""

import argparse
import csv
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from statistics import median, quantiles

from benchmarks.ratios import between, row, run_parts
from benchmarks.venue import Venue, competition, wait_until

STUDENTS, TEAMS, RUSH_S = 200, 70, 60
KINDS = ["quick"] * 56 + ["broken"] * 6 + ["hanging"] * 2 + ["slow"] * 2
"""By team. The remaining four never submit."""


class Classroom:
    def __init__(self, given: argparse.Namespace) -> None:
        self._given = given

    def rush(self) -> None:
        """Two hundred teams submit within a minute, while the ladder would play without rest."""
        games = "[games.partners]\nmatches-an-hour = 10000000"
        with competition(games, STUDENTS, STUDENTS) as venue, venue.watched():
            began = time.monotonic()
            with ThreadPoolExecutor(STUDENTS) as pool:
                sent = [
                    pool.submit(venue.submit, token, "quick", n, n * RUSH_S / STUDENTS)
                    for n, token in enumerate(venue.tokens)
                ]
            ended, told_s = time.monotonic(), sent[-1].result()["wait_s"]
            wait_until(lambda: not venue.pending())
            done = time.monotonic()
            figures = (
                f"{done - began:.0f} s after the first upload; {dict(Counter(venue.verdicts()))}"
            )
        row("The last verdict of a rush", figures, done - began < 180)
        row("The last team's wait", f"{done - ended:.0f} s; it was told {told_s} s")
        _report(venue)

    def newcomer(self) -> None:
        """From a quick bot's upload to its first 100 matches, with and without slow entries."""

        def first_matches_s(slow: int) -> float:
            with competition("[games.partners]", 8, 8) as venue:
                for n, token in enumerate(venue.tokens[1 : 4 + slow]):
                    venue.submit(token, "quick" if n < 3 else "slow", n)
                wait_until(lambda: not venue.pending() and venue.has_played("team-3", 100))
                time.sleep(5)
                began = time.monotonic()
                venue.submit(venue.tokens[0], "quick", 0)
                wait_until(lambda: venue.has_played("team-0", 100), 0.2)
                return time.monotonic() - began

        beside, alone = (lambda: first_matches_s(3)), (lambda: first_matches_s(0))
        [ratios] = between([beside], [alone], self._given.repeats)
        ratios.show("A newcomer beside three slow entries", "s", "without them", 1 / 3)

    def whole(self) -> None:
        """A class from its list to its grades."""
        games = "[games.perudo]\nplayers = 4\noptions = { lives = 2 }"
        began = time.monotonic()
        with competition(games, STUDENTS, TEAMS, self._given.postgres) as venue:
            with venue.watched():
                _submit_and_rush(venue)
                first, second = _close(venue)
            verdicts = Counter(venue.verdicts())
            row("Submissions", str(dict(verdicts)), not verdicts["lost"] + verdicts["pending"])
            row("Matches", venue.run("verify").strip())
            moved = {old["team"] for old, new in zip(first, second, strict=True) if old != new}
            states = dict(Counter(each["status"] for each in second))
            is_right = len(second) == STUDENTS and moved <= {"team-0"}
            row("Grades", f"{states}; changed by the extension: {sorted(moved)}", is_right)
            row("Errors in the log", str(errors := venue.log.count(" ERROR ")), not errors)
        row("The whole class", f"{time.monotonic() - began:.0f} s")
        _report(venue)


def _submit_and_rush(venue: Venue) -> None:
    for team, kind in enumerate(KINDS):
        venue.submit(venue.tokens[team], kind, 0, 0.2)
    wait_until(lambda: not venue.pending())
    time.sleep(20)
    senders = [n for n in range(STUDENTS) if n % TEAMS < len(KINDS)]
    began = time.monotonic()
    with ThreadPoolExecutor(STUDENTS) as pool:
        sent = [
            pool.submit(
                venue.submit, venue.tokens[n], KINDS[n % TEAMS], at + 1, at * RUSH_S / STUDENTS
            )
            for at, n in enumerate((senders * 2)[:STUDENTS])
        ]
        time.sleep(RUSH_S / 2)
        venue.server.kill()
        venue.server.wait()
        venue.start()
    for each in sent:
        each.result()
    venue.close_at(datetime.now(UTC))
    wait_until(lambda: not venue.pending())
    took_s = time.monotonic() - began
    row("The last verdict, with a kill", f"{took_s:.0f} s after the first upload", took_s < 180)


def _close(venue: Venue) -> tuple[list[dict[str, str]], list[dict[str, str]]]:
    """Return the grades from before an extension and from after it."""

    def grades() -> list[dict[str, str]]:
        printed = venue.run("host", "grades", "--matches", 8, "--by-member")
        return list(csv.DictReader(printed.splitlines()))

    first = grades()
    venue.run("host", "extend", "team-0", (datetime.now(UTC) + timedelta(days=1)).isoformat())
    venue.submit(venue.tokens[0], "quick", -1)
    wait_until(lambda: not venue.pending())
    venue.run("host", "extend", "team-0", "now")
    venue.run("host", "final", "--matches", 2 * TEAMS)
    return first, grades()


def _report(venue: Venue) -> None:
    times = venue.pages_s
    most_s = quantiles(times, n=20, method="inclusive")[-1]
    spread = "median {:.0f} ms, 95% {:.0f} ms, slowest {:.0f} ms"
    figures = spread.format(*(1000 * each for each in (median(times), most_s, max(times))))
    row(f"{len(times):,} pages", figures, most_s <= 0.5)
    row("Peak memory", f"{venue.peak_bytes / 1e9:.2f} GB", venue.peak_bytes < 4e9)


if __name__ == "__main__":
    run_parts(Classroom, __doc__, postgres="an empty PostgreSQL database, for the part `whole`")
