"""`arena compare`."""

import time
from typing import Annotated

import typer

from arena.cli import flags
from arena.cli.render.output import notice, print_json
from arena.errors import ArenaError

New = Annotated[str | None, flags.argument("NEW", "The bot that you hope is better.")]
Old = Annotated[
    str | None,
    flags.argument("OLD", "A file, a stored version such as mybot@3, or mybot.py:key=value."),
]
MaxMatches = Annotated[
    int | None,
    typer.Option("--max-matches", metavar="N", help="When to give up. By default 20000."),
]


def compare(
    context: typer.Context,
    new: New = None,
    old: Old = None,
    game: flags.OptionalGame = None,
    against: flags.Against = None,
    margin: flags.Margin = None,
    max_matches: MaxMatches = None,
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
    """Find out whether a new bot is better than an old one.

    The two share the table and play each deal twice, in each other's seats, until the answer is
    sure. The ladder is left alone.

    \b
    arena compare --game perudo mybot.py mybot@1
    arena compare --game perudo mybot.py:bluff=0.3 mybot.py:bluff=0.1 --max-time 30s
    arena compare --resume
    """
    from arena.tournament.launch import launch_comparison

    given, began = flags.settings(context), context.obj or time.monotonic()
    if not resume:
        given["bots"] = [bot for bot in (new, old) if bot is not None]
    which = resume and flags.resumed_id(new, old)
    with launch_comparison(given, which, db, notice, began) as launch:
        from arena.cli.render import compare as report
        from arena.cli.render.progress import Progress

        run, cluster = launch.run, launch.conditions.cluster
        try:
            report.print_opening(run, stderr=as_json)
            with Progress(run.remark, launch.deadline) as progress:
                launch.play(progress.show)
        except (KeyboardInterrupt, ArenaError):
            report.print_stop(run, db, cluster)
            raise
        if not as_json:
            report.print_result(run, db, cluster)
            return
        print_json(run.to_dict())
        if not run.tournament.finished_at:
            report.print_stop(run, db, cluster)
