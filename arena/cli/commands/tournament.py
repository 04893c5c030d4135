"""`arena tournament`."""

import math
import time
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from arena.cli import flags
from arena.cli.render.output import notice
from arena.errors import ArenaError, InputError
from arena.text import listed

if TYPE_CHECKING:
    from arena.store.engine.database import Database
    from arena.store.tournaments import Tournament
    from arena.tournament.request import Request
    from arena.tournament.resolve import Conditions
    from arena.workers.contract import Workers

_FREE_ON_RESUME = ("workers", "cluster", "sandbox", "max-time")

Bots = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="BOT",
        show_default=False,
        help="A .py file, a folder, a sample's name, or a stored name or name@3. NAME=PATH names "
        "it, and BOT:key=value sets its parameters. With none, the sample bots play.",
    ),
]
Matches = Annotated[
    int | None,
    typer.Option("--matches", metavar="N", help="How many, rounded up to whole blocks."),
]
Schedule = Annotated[
    str | None,
    typer.Option(
        "--schedule", metavar="NAME", help="round-robin (the default), gauntlet, swiss or knockout."
    ),
]
NoSamples = Annotated[
    bool, typer.Option("--no-samples", help="Fill empty seats with your own bots, not samples.")
]
Unrated = Annotated[bool, typer.Option("--unrated", help="Keep the matches off the ladder.")]
Config = Annotated[
    Path | None,
    typer.Option("--config", metavar="FILE", help="Settings in TOML. Flags override them."),
]
Resume = Annotated[
    bool,
    typer.Option("--resume", help="Finish the tournament whose ID follows, or else the latest."),
]
MaxTime = Annotated[
    str | None,
    typer.Option("--max-time", metavar="TIME", help="Stop after this long, ready to resume."),
]


def tournament(
    context: typer.Context,
    bots: Bots = None,
    game: flags.OptionalGame = None,
    matches: Matches = None,
    schedule: Schedule = None,
    no_samples: NoSamples = False,
    unrated: Unrated = False,
    config: Config = None,
    max_time: MaxTime = None,
    resume: Resume = False,
    players: flags.Players = None,
    options: flags.Options = None,
    seed: flags.Seed = None,
    move_time: flags.MoveTime = None,
    bank: flags.Bank = None,
    start_time: flags.StartTime = None,
    workers: flags.Workers = None,
    cluster: flags.Cluster = None,
    sandbox: flags.Sandbox = None,
    in_process: flags.InProcess = False,
    memory: flags.Memory = None,
    as_json: flags.Json = False,
    db: flags.Db = None,
) -> None:
    """Play bots against each other, and rank them.

    \b
    arena tournament --game ship-treasure
    arena tournament --game perudo mybot.py --players 6 --matches 3000
    arena tournament --resume
    """
    from arena.tournament.request import read_request

    given, began = flags.settings(context), context.obj or time.monotonic()
    if resume:
        _refuse_changes(given | {"config": config})
        _resume(_tournament_id(bots or []), read_request(given), began, as_json, db)
    else:
        _start(read_request(given | {"bots": bots or None}, config), began, as_json, db)


def _refuse_changes(given: Mapping[str, object]) -> None:
    fixed = [key for key, value in given.items() if value is not None]
    if fixed := [f"--{key}" for key in fixed if key not in _FREE_ON_RESUME]:
        raise InputError(
            "A tournament resumes with the settings that it began with, so leave out "
            f"{listed(fixed).replace('--options', '--option')}. "
            f"Only {listed(f'--{key}' for key in _FREE_ON_RESUME)} can change."
        )


def _tournament_id(words: list[str]) -> int | None:
    if len(words) > 1 or not all(word.isdecimal() and len(word) < 19 for word in words):
        raise InputError(
            f"--resume takes the number of one tournament, not {' '.join(words)!r}. "
            "The bots are the stored ones that it began with."
        )
    return int(words[0]) if words else None


def _start(request: "Request", began: float, as_json: bool, db: str | None) -> None:
    from arena.tournament.resolve import resolve

    asked = resolve(request, db)
    with asked.conditions.head_start() as started:
        from arena.tournament.plan import plan_tournament, store_plan

        plan = plan_tournament(asked)
        for note in asked.notes(plan.field):
            notice(note)
        with flags.open_db(db, create=True) as database:
            stored, deadline = store_plan(database, plan), request.deadline(began)
            play_stored(database, stored, asked.conditions, as_json, db, deadline, started)


def _resume(
    tournament_id: int | None, request: "Request", began: float, as_json: bool, db: str | None
) -> None:
    from arena.tournament.resolve import stored_conditions
    from arena.tournament.scheduled import find_resumable

    with flags.open_db(db) as database:
        stored = find_resumable(database, tournament_id)
        conditions = stored_conditions(stored, request)
        play_stored(database, stored, conditions, as_json, db, request.deadline(began))


def play_stored(
    database: "Database",
    stored: "Tournament",
    conditions: "Conditions",
    as_json: bool,
    db: str | None,
    deadline: float = math.inf,
    started: "Workers | None" = None,
) -> None:
    from arena.cli.render import tournament as report
    from arena.cli.render.progress import Progress
    from arena.store.tournaments import get_tournament
    from arena.tournament.scheduled import ScheduledRun

    began = time.monotonic()
    try:
        if conditions.notice:
            notice(conditions.notice)
        report.print_opening(database, stored, stderr=as_json)
        run = ScheduledRun(database, stored, conditions.setup)
        with Progress() as progress, conditions.open_workers(notice, started) as workers:
            ended = run.play(workers, progress.show, deadline)
    except (KeyboardInterrupt, ArenaError):
        with suppress(ArenaError):
            stored = get_tournament(database, stored.id)
        report.print_stop(stored, db, cluster=conditions.cluster)
        raise
    took_s = time.monotonic() - began
    if as_json:
        report.print_as_json(database, ended, db, conditions.cluster)
    else:
        played = ended.matches - stored.matches
        report.print_results(database, ended, played, took_s, db, conditions.cluster)
