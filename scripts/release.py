"""Write tests/released/VERSION: what this release offers and stores, for later ones to keep.

Its example plug-in and its pickles go in tests/released/python/VERSION.
Run it as `make release POSTGRES=URL`, with an empty database, whose dump goes in
tests/released/postgres. It hosts a small competition, so it needs Linux and bubblewrap.
"""

import io
import json
import os
import re
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import zipfile
import zlib
from collections.abc import Collection, Iterator
from contextlib import closing, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from time import monotonic, sleep
from typing import Any

from arena import __version__
from arena.hosting.change import ON_BEHALF_OF
from scripts import python_contract, surface
from scripts.answers import ANYTHING, asking

ROOT = Path(__file__).parent.parent
RELEASED = ROOT / "tests" / "released"

_ARENA = (sys.executable, "-m", "arena")
_BOTS = {
    "dice.py": "return self.rng.choice(turn.legal_actions)",
    "eager.py": "return turn.legal_actions[-1]",
    "clumsy.py": 'print("About to slip"); raise KeyError("no such card")',
}
_PERUDO = "--game perudo --players 2 --option lives=2 --move-time 10s --workers 1"
_COMMANDS = (
    "tournament --game ship-treasure dice.py eager.py dice2=dice.py --players 3 --matches 3"
    " --option max_rounds=3 --seed 1 --workers 1",
    "tournament --game partners dice.py eager.py --no-samples --matches 4 --option deals=1"
    " --seed 2 --workers 1",
    "tournament --game perudo dice.py:depth=2 clumsy.py eager --players 3 --option lives=2"
    " --matches 3 --seed 3 --workers 1",
    f"tournament {_PERUDO} dice@1 eager random --schedule knockout --matches 4 --seed 4",
    f"compare {_PERUDO} dice@2 eager --max-matches 4 --seed 5",
    "exclude 4",
    "retire dice2",
)
_UNFINISHED = f"tournament {_PERUDO} dice@1 dice@2 eager --schedule swiss --matches 12 --seed 6"
_COMPETITION = """\
name = "Released"
time-zone = "UTC"
closes = {closes:%Y-%m-%d %H:%M:%S}
workers = 1

[games.perudo]
players = 2
options = {{ lives = 1 }}
first-matches = 2
matches-an-hour = 1
baselines = ["random"]
"""

_READINGS = (
    "arena verify",
    "arena tournaments",
    "arena bot list",
    "arena matches --logs",
    "arena leaderboard --all-versions",
    "arena leaderboard --tournament 3 --head-to-head",
    "arena replay 8",
    "arena host tokens list",
    "arena host status",
    "arena host log",
    "arena host grades --sheet 1",
    "arena host grades --sheet 1 --by-member",
    "GET /api/v1/tournaments/4",
    "GET /api/v1/matches/8",
    "GET /api/v1/matches/1/events",
    "GET /api/v1/matches/4/events?seat=0",
    "GET /api/v1/matches/8/events",
    "GET /api/v1/team",
    "GET /api/v1/team/matches/{team_match}",
)
_PLAYINGS = (
    "arena tournament --resume --workers 1",
    "arena matches --tournament 6",
    f"arena compare {_PERUDO} dice@1 eager --against dice@2 --max-matches 4 --seed 7",
    "arena verify",
)
_UNTRACKED = shutil.ignore_patterns("__pycache__", ".*", "build", "dist")
_WORDING = {"text", "obstacle", "reason", "ladder_running"}
_TIMINGS = {"time_s", "move_time_s"}


def main() -> None:
    target, python = RELEASED / __version__, RELEASED / "python" / __version__
    if target.exists() or python.exists():
        sys.exit(
            f"{target} exists. Raise the version in arena/__init__.py or, if {__version__} has not "
            f"been released yet, delete that folder and {python}."
        )
    if len(sys.argv) != 2:
        sys.exit("Name an empty PostgreSQL database: make release POSTGRES=URL")
    os.environ.pop("ARENA_TOKEN", None)
    with tempfile.TemporaryDirectory() as scratch:
        home, release = Path(scratch, "home"), Path(scratch, "release")
        home.mkdir()
        release.mkdir()
        os.environ.update(ARENA_DB=str(home / "arena.db"), XDG_CONFIG_HOME=str(home))
        os.environ[ON_BEHALF_OF] = "organiser"
        _play(home)
        (release / "token.txt").write_text(_host(home) + "\n", "utf-8")
        shutil.copy(home / "competition.toml", release)
        (release / "database.sql").write_text(_dump(home), "utf-8")
        team_match = _arena(home, "matches --bot team-1 --json")[0]["id"]
        readings = [question.format(team_match=team_match) for question in _READINGS]
        _record(release, "readings.jsonl", readings, _WORDING)
        _record(release, "playings.jsonl", _PLAYINGS, _WORDING | _TIMINGS)
        (release / "surface.txt").write_text(surface.to_text(surface.current()), "utf-8")
        buf = Path(sys.executable).with_name("buf")
        image = ("build", "--exclude-source-info", "--output", str(release / "wire.binpb"))
        subprocess.run([buf, *image], cwd=ROOT, check=True)
        example, frozen = ROOT / "examples" / "kuhn-poker", Path(scratch, "python")
        shutil.copytree(example, frozen / example.name, ignore=_UNTRACKED)
        python_contract.record(frozen)
        dump = dump_through_postgres(home, sys.argv[1])
        (RELEASED / "postgres" / f"{__version__}.sql").write_text(dump, "utf-8")
        shutil.copytree(release, target)
        shutil.copytree(frozen, python, ignore=_UNTRACKED)
    print(f"Wrote {target} and {python}.")
    print(f"Commit them, and never change them once {__version__} is out.")


def _arena(home: Path, command: str, typed: str = "", status: int = 0) -> list[Any]:
    """Run a command, and return what it prints if that is JSON."""
    words = command.split()
    done = subprocess.run([*_ARENA, *words], cwd=home, input=typed, capture_output=True, text=True)
    if done.returncode != status:
        sys.exit(f"`arena {command}` exited with {done.returncode}:\n{done.stderr}")
    return [json.loads(line) for line in done.stdout.splitlines()] if "--json" in words else []


def _play(home: Path) -> None:
    for name, line in _BOTS.items():
        source = "from arena_sdk import Bot\n\nclass Released(Bot):\n    def act(self, turn):\n"
        (home / name).write_text(f"{source}        {line}\n", "utf-8")
    for command in _COMMANDS:
        _arena(home, command)
    # The shortest time in which a job begins leaves the tournament with only that job played.
    command, time_ms = _UNFINISHED, 10
    while not (ended := _arena(home, f"{command} --max-time {time_ms}ms --json")[0])["matches"]:
        command, time_ms = "tournament --resume --workers 1", time_ms * 2
    if ended["finished"]:
        sys.exit("The tournament that was to be left unfinished ran to its end. Try again.")


def _host(home: Path) -> str:
    """Hold a competition of one team. Return a token, which is good for this database alone."""
    config = home / "competition.toml"
    config.write_text(_COMPETITION.format(closes=datetime.now(UTC) + timedelta(hours=1)), "utf-8")
    token: str = _arena(home, "host tokens issue member-1 --team team-1 --json")[0]["token"]
    _arena(home, "host tokens issue member-2 --team team-1")
    _arena(home, "host tokens revoke member-2")
    (home / "class.csv").write_text("name,Student ID,team\nmember-3,003,team-1\n", "utf-8")
    _arena(home, "host tokens import class.csv")
    serve = [*_ARENA, "serve", "--config", config.name, "--port", "0"]
    with subprocess.Popen(serve, cwd=home, stdout=subprocess.PIPE, text=True) as server:
        try:
            url = server.stdout and re.search(r"http://\S+", server.stdout.readline())
            if not url:
                sys.exit("The competition's server did not start.")
            _arena(home, f"login {url[0]}", typed=token)
            _arena(home, "submit eager.py")
            _arena(home, "submit clumsy.py", status=1)
            deadline = monotonic() + 60
            while not _arena(home, "matches --bot team-1 --json"):
                if monotonic() > deadline:
                    sys.exit("The ladder played no match.")
                sleep(1)
        finally:
            server.terminate()
    config.write_text(_COMPETITION.format(closes=datetime.now(UTC)), "utf-8")
    _arena(home, "host grades --matches 2 --workers 1")
    return token


def _dump(home: Path) -> str:
    """The database as SQL, which must not name a folder of this machine."""
    with closing(sqlite3.connect(home / "arena.db")) as connection:
        connection.executescript("DELETE FROM cache")  # So that standings come from the matches.
        header = [
            f"PRAGMA {name} = {connection.execute(f'PRAGMA {name}').fetchone()[0]};"
            for name in ("application_id", "journal_mode")
        ]
        dump = "\n".join([*header, *connection.iterdump(), ""])
    blobs = [bytes.fromhex(digits) for digits in re.findall(r"X'([0-9A-F]*)'", dump)]
    contents = [dump.encode(), *(part for blob in blobs for part in _unpacked(blob))]
    for folder in (home, ROOT, Path(sys.prefix), Path(sys.base_prefix), Path.home()):
        if any(f"{folder}/".encode() in each for each in contents):
            sys.exit(f"The database names the folder {folder}, so it was not kept.")
    return dump


def dump_through_postgres(home: Path, url: str) -> str:
    """The same database as PostgreSQL keeps it, in SQL that needs no psql."""
    _arena(home, f"db copy {url}")
    plain = ("--no-owner", "--no-privileges", "--rows-per-insert=100")
    dump = subprocess.run(["pg_dump", *plain, url], capture_output=True, text=True, check=True)
    return re.sub(r"^(--( .*)?|\\(un)?restrict .*)\n+", "", dump.stdout, flags=re.MULTILINE)


def _unpacked(blob: bytes) -> Iterator[bytes]:
    yield blob
    with suppress(zlib.error):
        yield zlib.decompress(blob)
    with suppress(zipfile.BadZipFile), zipfile.ZipFile(io.BytesIO(blob)) as archive:
        yield from map(archive.read, archive.namelist())


def _record(release: Path, name: str, questions: Collection[str], free: Collection[str]) -> None:
    """Write each question with its answer, less the values of the keys in `free`."""
    with tempfile.TemporaryDirectory() as scratch, asking(release, Path(scratch)) as ask:
        pairs = [{"question": each, "answer": _freed(ask(each), free)} for each in questions]
    lines = [json.dumps(pair, ensure_ascii=False, separators=(",", ":")) for pair in pairs]
    (release / name).write_text("\n".join(lines) + "\n", "utf-8")


def _freed(value: Any, free: Collection[str]) -> Any:
    if isinstance(value, list):
        return [_freed(each, free) for each in value]
    if isinstance(value, dict):
        return {key: ANYTHING if key in free else _freed(each, free) for key, each in value.items()}
    return value


if __name__ == "__main__":
    main()
