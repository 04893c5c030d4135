"""`arena db`."""

from typing import Annotated

import typer

from arena.cli import flags
from arena.cli.flags import argument
from arena.cli.render.output import console, print_json, say
from arena.errors import InputError
from arena.text import counted

app = typer.Typer(help="Look after the database.", no_args_is_help=True, rich_markup_mode=None)


@app.command()
def copy(
    target: Annotated[str, argument("TARGET", "A new file, or the URL of an empty database.")],
    as_json: flags.Json = False,
    db: flags.Db = None,
) -> None:
    """Copy the whole database to another, or make a backup.

    It is safe while a tournament runs: the copy is of one moment, and is whole or empty.
    """
    from rich.progress import Progress

    from arena.store.competition.host_lock import is_hosted
    from arena.store.engine.copying import copy_database

    errors = console(stderr=True)
    with (
        flags.open_db(db) as source,
        flags.open_db(target, create=True) as copied,
        Progress(console=errors, transient=True, disable=not errors.is_terminal) as progress,
    ):
        if is_hosted(copied):
            raise InputError(f"A server is using {copied.location}. Stop it before you restore.")
        task = progress.add_task("Copying", total=None)
        rows = copy_database(
            source, copied, lambda done, total: progress.update(task, completed=done, total=total)
        )
    totals = {table: rows[table] for table in ("bots", "tournaments", "matches")}
    if as_json:
        print_json({"from": str(source.location), "to": str(copied.location), **totals})
    else:
        say(
            f"Copied {counted(rows['bots'], 'bot')}, {counted(rows['tournaments'], 'tournament')} "
            f"and {counted(rows['matches'], 'match', 'matches')} to {copied.location}."
        )
