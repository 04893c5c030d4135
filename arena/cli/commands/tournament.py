"""`arena tournament`."""

import time
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from arena.cli import flags
from arena.cli.render.output import notice, print_json
from arena.errors import ArenaError

if TYPE_CHECKING:
    from arena.tournament.launch import Launch
    from arena.tournament.scheduled import ScheduledRun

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


def tournament(
    context: typer.Context,
    bots: Bots = None,
    game: flags.OptionalGame = None,
    matches: Matches = None,
    schedule: Schedule = None,
    no_samples: NoSamples = False,
    unrated: Unrated = False,
    config: Config = None,
    max_time: flags.MaxTime = None,
    token_budget: flags.TokenBudget = None,
    resume: flags.Resume = False,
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
    from arena.tournament.launch import launch_tournament

    given, began = flags.settings(context), context.obj or time.monotonic()
    if not resume:
        given["bots"] = bots or None
    which = resume and flags.resumed_id(*bots or ())
    with launch_tournament(given, config, which, db, notice, began) as launch:
        play_and_print(launch, as_json, db)


def play_and_print(launch: "Launch[ScheduledRun]", as_json: bool, db: str | None) -> None:
    from arena.cli.render import tournament as report
    from arena.cli.render.progress import Progress

    run, cluster = launch.run, launch.conditions.cluster
    began, before = time.monotonic(), run.tournament.matches
    try:
        report.print_opening(run.database, run.tournament, stderr=as_json)
        with Progress() as progress:
            launch.play(progress.show)
    except (KeyboardInterrupt, ArenaError):
        report.print_stop(run.tournament, db, cluster=cluster)
        raise
    ended, took_s = run.tournament, time.monotonic() - began
    if not as_json:
        report.print_results(run.database, ended, ended.matches - before, took_s, db, cluster)
        return
    print_json(run.to_dict())
    if not ended.finished_at:
        report.print_stop(ended, db, cluster=cluster)
