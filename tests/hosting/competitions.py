"""A small real competition for tests: its folder, its server process, and its entrants."""

import io
import re
import signal
import subprocess
import time
import zipfile
from contextlib import chdir, contextmanager
from datetime import UTC, datetime, timedelta

import httpx
import psutil
import pytest
from typer.testing import CliRunner

from arena.bots.sandbox.mode import sandbox_obstacle
from arena.bots.source.snapshot import Program, pack
from arena.cli.app import app
from arena.cli.render.output import console
from arena.errors import ArenaError, InputError
from arena.hosting.config import read_competition
from arena.store.competition.accounts import Enrolment, issue_tokens
from arena.store.competition.submissions import Sender, SubmissionStatus, add_submission
from arena.store.competition.teams import find_team
from arena.store.opening import open_database
from tests.cli.running import Outcome, start_arena
from tests.processes import is_alive

GAME = "perudo"
PATIENCE_S = 200

GOOD = """from arena_sdk import Bot

class Mine(Bot):
    def act(self, turn):
        print("{secret}")
        return self.rng.choice(turn.legal_actions)
"""
BROKEN = """from arena_sdk import Bot

class Mine(Bot):
    def act(self, turn):
        raise KeyError("{secret}")
"""


def good(secret="thinking"):
    return GOOD.format(secret=secret).encode()


def broken(secret="no such card"):
    return BROKEN.format(secret=secret).encode()


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def eventually(find, every_s=0.2):
    """Return the first true value that `find` gives."""
    deadline = time.monotonic() + PATIENCE_S
    while not (found := find()):
        assert time.monotonic() < deadline, "It never came about."
        time.sleep(every_s)
    return found


def enter(database, team, code="", status=SubmissionStatus.ACCEPTED, at=None, game=GAME, **params):
    """Store a submission with its verdict, for a team that is made if need be."""
    issue_tokens(database, [Enrolment(f"of {team}", team)])
    program = Program(team, pack({"bot.py": good(code)}), params)
    sender = Sender(find_team(database, team), f"of {team}", game, at or in_hours(0))
    return add_submission(database, sender, program, status)


def needs_sandbox():
    if obstacle := sandbox_obstacle():
        pytest.skip(obstacle)


def in_hours(hours):
    return datetime.now(UTC) + timedelta(hours=hours)


class Venue:
    """A folder with competition.toml and arena.db. Its ladder plays first matches, then idles."""

    def __init__(self, folder, db=None):
        self.folder = folder
        self.db = db or str(folder / "arena.db")
        self.config = folder / "competition.toml"
        self.configure()

    def configure(self, closes=None, top="", game="players = 2", pace=1, first=4):
        """`top` and `game` are lines of TOML, for the whole competition and for its game."""
        self.config.write_text(
            f'name = "Test cup"\nworkers = 1\n'
            f"closes = {(closes or in_hours(1)).isoformat()}\n{top}\n"
            f"[games.{GAME}]\nfirst-matches = {first}\nmatches-an-hour = {pace}\n{game}\n"
        )
        return read_competition(self.config)

    def issue(self, *teams):
        """Return a token for each team, whose member is "of TEAM". None gives an organiser's."""
        wanted = [Enrolment(f"of {team}" if team else "boss", team) for team in teams]
        with open_database(self.db, create=True) as database:
            return [each.token for each in issue_tokens(database, wanted)]

    def organise(self, *words, **options):
        return run_in(words, self.folder, {"ARENA_DB": self.db}, **options)

    def at_home(self, who, *words, **options):
        """Run a command on an entrant's own machine, which is a folder with no database."""
        return run_in(words, self.home(who), self.home_env(who), **options)

    def home_env(self, who):
        return {
            "XDG_CONFIG_HOME": str(self.home(who)),
            "no_proxy": "*",
            "ARENA_DB": "no.db",
        }

    def home(self, who):
        (self.folder / who).mkdir(exist_ok=True)
        return self.folder / who

    @contextmanager
    def serving(self, *flags, port=0):
        """Run `arena serve --config`. Unless it was killed, it must stop cleanly on SIGTERM."""
        needs_sandbox()
        log = self.folder / "server.log"
        words = ("serve", "--config", self.config, "--port", port, "--db", self.db, *flags)
        with (
            log.open("a") as errors,
            start_arena(*words, cwd=self.folder, stderr=errors) as process,
        ):
            try:
                found = re.search(r"http://\S+", process.stdout.readline())
                assert found, log.read_text()
                server = Server(process, found[0].rstrip("/"), log)
                yield server
                if process.poll() is None:
                    assert server.end(signal.SIGTERM) == 0, log.read_text()
            finally:
                process.kill()


class Server:
    def __init__(self, process: subprocess.Popen, url, log):
        self.process, self.url, self.log = process, url, log
        self.port = int(url.rpartition(":")[2])
        self._http = httpx.Client(base_url=url, trust_env=False, timeout=PATIENCE_S)

    def ask(self, path, token=None, method="GET", headers=None, **options):
        headers = {"Authorization": f"Bearer {token}"} if token else headers
        return self._http.request(method, path, headers=headers, **options)

    def submit(self, token, content):
        response = self.ask("/api/v1/team/submissions", token, "POST", content=content)
        assert response.status_code == 202, response.text
        return response.json()["id"]

    def verdict(self, token, submission_id):
        def settled():
            submission = self.ask(f"/api/v1/team/submissions/{submission_id}", token).json()
            return submission["status"] != "pending" and submission

        return eventually(settled)

    def matches_of(self, bot):
        """Wait until a bot has played, and return its latest matches."""
        return eventually(
            lambda: self.ask("/api/v1/matches", params={"bot": bot}).json().get("matches")
        )

    def end(self, how):
        """Send a signal, see every process of the server's end, and return its exit status."""
        family = psutil.Process(self.process.pid).children(recursive=True)
        self.process.send_signal(how)
        status = self.process.wait(PATIENCE_S)
        eventually(lambda: not any(map(is_alive, family)))
        self._http.close()
        return status


def run_in(words, folder, env, status=0, typed=None):
    """Run a command in this process, which saves the second that starting one takes."""
    console.cache_clear()
    with chdir(folder):
        plain = {"FORCE_COLOR": None, "TTY_COMPATIBLE": None, "ARENA_TOKEN": None}
        result = CliRunner().invoke(app, list(map(str, words)), typed, plain | env)
    console.cache_clear()
    error = result.exception
    if not isinstance(error, ArenaError | SystemExit | None):
        raise error
    said = str(error) if isinstance(error, ArenaError) else ""
    code = 2 if isinstance(error, InputError) else result.exit_code
    outcome = Outcome(code, result.stdout, result.stderr + said)
    assert code == status, outcome
    return outcome
