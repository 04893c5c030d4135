"""Putting questions to a released database, and comparing the answers with the recorded ones.

A question is a command (`arena verify`) or a request (`GET /api/v1/bots`).
"""

import asyncio
import io
import json
import math
import shutil
import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import chdir, closing, contextmanager, redirect_stdout
from pathlib import Path
from typing import Any

import httpx
from fastapi import FastAPI

from arena.cli.app import app
from arena.cli.render.output import console
from arena.hosting.config import read_competition
from arena.hosting.ladder.loop import LadderLoop
from arena.hosting.server import CompetitionServer
from arena.hosting.submissions.intake import SubmissionIntake
from arena.hosting.submissions.trial_queue import TrialQueue
from arena.store.engine.database import Database
from arena.store.opening import open_database
from arena.web.competition.app import create_competition_app

ANYTHING = "…"
"""Stands in a recorded answer for a value that may change, such as a sentence's wording."""

_RATINGS = (".elo", ".low", ".high")
_RATING_TOLERANCE = 0.11  # They are printed to a tenth, and may round the other way.


def restore(release: Path, scratch: Path) -> Path:
    """Make the release's database in `scratch`, as that release left it."""
    db = scratch / "arena.db"
    with closing(sqlite3.connect(db)) as connection:
        connection.executescript((release / "database.sql").read_text("utf-8"))
    return db


@contextmanager
def asking(release: Path, scratch: Path, url: str | None = None) -> Iterator[Callable[[str], Any]]:
    """Yield a function that answers a question. Without a `url`, the database is restored here."""
    db = url or restore(release, scratch)
    config = Path(shutil.copy(release / "competition.toml", scratch))
    token = (release / "token.txt").read_text("utf-8").strip()
    with chdir(scratch), open_database(db) as database:
        site = _site(database, config)

        def ask(question: str) -> Any:
            verb, *words = question.split()
            if verb == "GET":
                return asyncio.run(_get(site, words[0], token))
            lines = [json.loads(line) for line in _run(*words, "--json", "--db", str(db))]
            return lines if words[0] == "matches" else lines[0]

        yield ask


def differences(recorded: Any, now: Any, path: str = "") -> Iterator[str]:
    """Say where an answer departs from the recorded one. It may have more keys."""
    if isinstance(recorded, dict) and isinstance(now, dict):
        for key, value in recorded.items():
            if key in now:
                yield from differences(value, now[key], f"{path}.{key}")
            else:
                yield f"{path}.{key} is gone"
    elif isinstance(recorded, list) and isinstance(now, list):
        if len(recorded) != len(now):
            yield f"{path} had {len(recorded)} items, and has {len(now)}"
        else:
            for index, pair in enumerate(zip(recorded, now, strict=True)):
                yield from differences(pair[0], pair[1], f"{path}[{index}]")
    elif recorded != ANYTHING and not _is_same(recorded, now, path):
        yield f"{path} was {recorded!r}, and is {now!r}"


def _is_same(recorded: Any, now: Any, path: str) -> bool:
    if isinstance(recorded, float) and isinstance(now, float):
        tolerance = _RATING_TOLERANCE if path.endswith(_RATINGS) else 1e-9
        return math.isclose(recorded, now, abs_tol=tolerance)
    return bool(recorded == now)


def _run(*words: str) -> list[str]:
    """Run a command in this process, which saves a second of start-up."""
    with redirect_stdout(io.StringIO()) as out:
        try:
            app(list(words), prog_name="arena", standalone_mode=False)
        finally:
            console.cache_clear()
    return out.getvalue().splitlines()


async def _get(site: FastAPI, path: str, token: str) -> Any:
    transport, headers = httpx.ASGITransport(site), {"Authorization": f"Bearer {token}"}
    async with httpx.AsyncClient(transport=transport, base_url="http://localhost") as client:
        return (await client.get(path, headers=headers)).raise_for_status().json()


def _site(database: Database, config: Path) -> FastAPI:
    """The competition's site, with no trials or ladder running."""
    competition, stop = read_competition(config), threading.Event()
    trials = TrialQueue(database, competition, stop)
    ladder = LadderLoop(database, competition, _no_workers, stop)
    intake = SubmissionIntake(database, competition, trials.wake)
    return create_competition_app(
        CompetitionServer(competition, database, intake, trials, ladder, None), ()
    )


def _no_workers() -> Any:
    raise AssertionError("The ladder does not run here.")
