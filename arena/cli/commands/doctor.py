"""`arena doctor`."""

from pathlib import Path
from typing import Annotated

import typer
from rich.text import Text

from arena.cli import flags
from arena.cli.commands.host.shared import CONFIG
from arena.cli.flags import option
from arena.cli.render.output import console, print_json, say
from arena.text import counted, printable

_STYLES = {"ok": "green", "note": "yellow", "problem": "bold red"}


def doctor(
    config: Annotated[
        Path | None,
        option("--config FILE", "A competition's. By default competition.toml, if any."),
    ] = None,
    as_json: flags.Json = False,
    db: flags.Db = None,
) -> None:
    """Check this machine's set-up, and say how to mend it. Exits with 1 if there is a problem."""
    from arena.hosting.checkup import Status, check_up

    findings = list(check_up(db, config or (CONFIG if CONFIG.exists() else None)))
    problems = sum(each.status is Status.PROBLEM for each in findings)
    if as_json:
        print_json({"checks": [each._asdict() for each in findings], "problems": problems})
    else:
        for check, status, found, remedy in findings:
            line = Text.assemble((f"{status:8}", _STYLES[status]), f"{check:13}", printable(found))
            console().print(line, soft_wrap=True)
            for step in remedy.splitlines():
                console().print(Text(f"{'':21}{step}", "cyan"), soft_wrap=True)
        say(f"\n{counted(problems, 'problem') if problems else 'No problem'} found.", "bold")
    if problems:
        raise typer.Exit(1)
