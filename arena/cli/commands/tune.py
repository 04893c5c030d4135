"""`arena tune`."""

import time
from typing import Annotated

import typer

from arena.cli import flags
from arena.cli.render.output import notice, print_json
from arena.errors import ArenaError

Bot = Annotated[str | None, flags.argument("BOT", "A file, a folder or a stored version.")]
Params = Annotated[
    list[str] | None,
    flags.option(
        "--param NAME=RANGE",
        "Such as 0.0..0.5, 1..4, 0.001..1:log or bold,meek. Repeat it for more. By default "
        "those under [tune] in bot.toml.",
    ),
]
MaxMatches = Annotated[
    int | None,
    flags.option("--max-matches N", "How many to play. Without it or --max-time, 8000."),
]
MaxTime = Annotated[str | None, flags.option("--max-time TIME", "How long to take, such as 5m.")]


def tune(
    context: typer.Context,
    bot: Bot = None,
    game: flags.OptionalGame = None,
    param: Params = None,
    max_time: MaxTime = None,
    max_matches: MaxMatches = None,
    against: flags.Against = None,
    margin: flags.Margin = None,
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
    """Search for a bot's best parameters.

    Candidates play each other for three quarters of the run. The winner then meets the bot as it
    was, on fresh deals, to measure the gain. The ladder is left alone.

    \b
    arena tune --game perudo mybot.py --param bluff=0.0..0.5 --max-time 5m
    arena tune --game perudo mybot.py --param depth=1..4 --param style=bold,meek
    arena tune --resume
    """
    from arena.tuning.launch import launch_tuning

    given, began = flags.settings(context), context.obj or time.monotonic()
    if not resume:
        given["bots"] = [] if bot is None else [bot]
    with launch_tuning(given, resume and flags.resumed_id(bot), db, notice, began) as launch:
        from arena.cli.render import tune as report
        from arena.cli.render.progress import Progress

        try:
            report.print_opening(launch.run, stderr=as_json)
            with Progress(launch.run.remark, launch.deadline) as progress:
                launch.play(progress.show)
        except (KeyboardInterrupt, ArenaError):
            report.print_stop(launch, db)
            raise
        if not as_json:
            report.print_result(launch, db)
            return
        print_json(launch.run.to_dict())
        if not launch.run.tournament.finished_at:
            report.print_stop(launch, db)
