"""A real competition for the benchmarks: its folder, its server, its class and their bots."""

import csv
import os
import re
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from itertools import cycle
from pathlib import Path
from typing import Any

import httpx
import psutil

from benchmarks.commands import family, summed_pss

_BOT = """import time
from arena_sdk import Bot

class Entry(Bot):  # {number}
    def act(self, turn):
        turn.view
        {line}
        return self.rng.choice(turn.legal_actions)
"""
_LINES = {
    "quick": "pass",
    "slow": "end = time.monotonic() + 0.9\n        while time.monotonic() < end: pass",
    "broken": "raise KeyError(turn.seat)",
    "hanging": "while True: pass",
}
_PAGES = ("/", "/team", "/ladders/1", "/matches", "/matches/1", "/api/v1/ladders/1", "/organiser")


def wait_until(condition: Callable[[], object], every_s: float = 0.5) -> None:
    while not condition():
        time.sleep(every_s)


class Venue:
    def __init__(self, folder: Path, db: str | None, games: str, students: int, teams: int) -> None:
        self._folder, self._games = folder, games
        self._env = os.environ | {"ARENA_DB": db or str(folder / "arena.db")}
        self.acknowledged: list[tuple[str, int]] = []
        """The token and the id of each submission that the server said it had."""
        self.pages_s: list[float] = []
        self.peak_bytes = 0
        self.close_at(datetime(2999, 1, 1, tzinfo=UTC))
        rows = (f"student-{n},{9000 + n},team-{n % teams}\n" for n in range(students))
        (folder / "class.csv").write_text("".join(["name,user_id,group_name\n", *rows]))
        issued = csv.DictReader(self.run("host", "tokens", "import", "class.csv").splitlines())
        self.tokens = [row["token"] for row in issued]
        self.admin = self.run("host", "tokens", "issue", "teacher", "--admin").strip()
        self._port = 0
        self.start()
        self._http = httpx.Client(
            base_url=f"http://127.0.0.1:{self._port}", trust_env=False, timeout=120
        )

    def close_at(self, moment: datetime) -> None:
        config = f"closes = {moment.isoformat()}\n{self._games}"
        (self._folder / "competition.toml").write_text(config)

    def run(self, *words: object) -> str:
        command = [sys.executable, "-m", "arena", *map(str, words)]
        done = subprocess.run(
            command, cwd=self._folder, env=self._env, capture_output=True, text=True
        )
        if done.returncode:
            sys.exit(done.stderr)
        return done.stdout

    def start(self) -> None:
        words = ["serve", "--config", "competition.toml", "--port", str(self._port)]
        with (self._folder / "server.log").open("a") as log:
            self.server = subprocess.Popen(
                [sys.executable, "-m", "arena", *words],
                cwd=self._folder,
                env=self._env,
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
            )
        if not (
            found := self.server.stdout and re.search(r":(\d+)/", self.server.stdout.readline())
        ):
            sys.exit(self.log)
        self._port = int(found[1])

    @property
    def log(self) -> str:
        return (self._folder / "server.log").read_text()

    def get(self, path: str, token: str | None = None) -> httpx.Response:
        return self._http.get(path, headers={"Authorization": f"Bearer {token or self.admin}"})

    def submit(self, token: str, kind: str, number: int, after_s: float = 0) -> dict[str, Any]:
        """Like a student, it tries again while the server is down."""
        time.sleep(after_s)
        source = _BOT.format(number=number, line=_LINES[kind])
        while True:
            with suppress(httpx.TransportError):
                answer = self._http.post(
                    "/api/v1/team/submissions",
                    headers={"Authorization": f"Bearer {token}"},
                    content=source,
                )
                sent: dict[str, Any] = answer.raise_for_status().json()
                self.acknowledged.append((token, sent["id"]))
                return sent
            time.sleep(1)

    def verdicts(self) -> list[str]:
        """For each acknowledged submission. One that the server no longer has is lost."""
        answers = (self.get(f"/api/v1/team/submissions/{n}", t) for t, n in self.acknowledged)
        return [each.json().get("status", "lost") for each in answers]

    def pending(self) -> int:
        return int(self.get("/health").json()["pending"])

    def has_played(self, team: str, matches: int) -> bool:
        return (
            len(self.get(f"/api/v1/matches?bot={team}&limit={matches}").json()["matches"])
            >= matches
        )

    @contextmanager
    def watched(self) -> Iterator[None]:
        """Read five pages a second, and note the memory of everything but this process."""
        done = threading.Event()

        def browse() -> None:
            pages = cycle(_PAGES)
            while not done.wait(0.2):
                began, page = time.perf_counter(), next(pages)
                with suppress(httpx.TransportError):
                    if self.get(page, self.tokens[0] if page == "/team" else None).is_success:
                        self.pages_s.append(time.perf_counter() - began)

        def weigh() -> None:
            while not done.wait(3):
                servers = [p for p in psutil.process_iter(["name"]) if p.info["name"] == "postgres"]
                used = summed_pss([*family(os.getpid())[1:], *servers])
                self.peak_bytes = max(self.peak_bytes, used)

        threads = [threading.Thread(target=task) for task in (browse, weigh)]
        for thread in threads:
            thread.start()
        try:
            yield
        finally:
            done.set()
            for thread in threads:
                thread.join()


@contextmanager
def competition(games: str, students: int, teams: int, db: str | None = None) -> Iterator[Venue]:
    with tempfile.TemporaryDirectory() as folder:
        venue = Venue(Path(folder), db, games, students, teams)
        try:
            yield venue
        finally:
            venue.server.terminate()
            venue.server.wait()
