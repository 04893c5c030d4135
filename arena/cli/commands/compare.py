"""`arena compare`."""

from typing import TYPE_CHECKING, Annotated

import typer

from arena.cli import flags
from arena.cli.render.output import notice

if TYPE_CHECKING:
    from arena.tournament.resolve import Resolved
    from arena.workers.contract import Workers

New = Annotated[str, typer.Argument(metavar="NEW", help="The bot that you hope is better.")]
Old = Annotated[
    str,
    typer.Argument(
        metavar="OLD", help="A file, a stored version such as mybot@3, or mybot.py:key=value."
    ),
]
Against = Annotated[
    list[str] | None,
    typer.Option(
        "--against",
        metavar="BOT",
        help="An opponent. Repeat it for more. By default the competent sample bots.",
    ),
]
Margin = Annotated[
    float | None,
    typer.Option("--margin", metavar="ELO", help="The smallest gap that matters. By default 30."),
]
MaxMatches = Annotated[
    int | None,
    typer.Option("--max-matches", metavar="N", help="When to give up. By default 20000."),
]


def compare(
    context: typer.Context,
    new: New,
    old: Old,
    game: flags.Game,
    against: Against = None,
    margin: Margin = None,
    max_matches: MaxMatches = None,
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

    Both play the same deals, in the same seats, against the same opponents, until the answer
    is sure. The ladder is left alone.

    \b
    arena compare --game perudo mybot.py mybot@1
    arena compare --game perudo mybot.py:bluff=0.3 mybot.py:bluff=0.1
    """
    from arena.tournament.request import ComparisonLimit, read_request
    from arena.tournament.resolve import resolve

    if max_matches is not None:
        ComparisonLimit.read({"max-matches": max_matches}, None)
    given = {"bots": [new, old, *(against or ())], "matches": max_matches}
    asked = resolve(read_request(flags.settings(context) | given), db)
    with asked.conditions.head_start() as started:
        _compare(asked, margin, started, as_json, db)


def _compare(
    asked: "Resolved",
    margin: float | None,
    started: "Workers | None",
    as_json: bool,
    db: str | None,
) -> None:
    from arena.cli.render import compare as report
    from arena.cli.render.progress import Progress
    from arena.tournament.compare import CompareRun, plan_comparison

    plan = plan_comparison(asked, margin)
    for note in filter(None, [*plan.notes, asked.conditions.notice]):
        notice(note)
    with flags.open_db(db, create=True) as database:
        run = CompareRun(database, plan)
        report.print_opening(database, run, stderr=as_json)
        pool = asked.conditions.open_workers(notice, started)
        try:
            with Progress(lambda: report.so_far(run)) as progress, pool as workers:
                run.play(workers, progress.show)
        except KeyboardInterrupt:
            report.print_stop(run)
            raise
        if as_json:
            report.print_as_json(database, run)
        else:
            report.print_verdict(database, run, db)
