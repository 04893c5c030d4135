"""`arena export`."""

from pathlib import Path
from typing import Annotated

import typer

from arena.cli import flags, match_filters
from arena.cli.render.output import print_json, say
from arena.errors import InputError
from arena.text import counted


def export(
    path: Annotated[
        Path,
        typer.Argument(metavar="PATH", help="A new .npz or .jsonl file, or a folder for arrays."),
    ],
    tournament: match_filters.Tournament = None,
    ladder: match_filters.Ladder = None,
    bot: match_filters.Bot = None,
    against: match_filters.Against = None,
    won: match_filters.Won = False,
    lost: match_filters.Lost = False,
    faults: match_filters.Faults = False,
    limit: Annotated[
        int | None, typer.Option("--limit", metavar="N", help="Only the latest N matches.")
    ] = None,
    events: Annotated[
        bool, typer.Option("--events", help="Write a line for each match, with all its events.")
    ] = False,
    as_json: flags.Json = False,
    db: flags.Db = None,
) -> None:
    """Write the decisions in recorded matches, as training data.

    With --bot, only that bot's decisions are written.
    """
    from arena.authoring.export.writing import check_target, start_converters, write_export

    if limit is not None and limit < 1:
        raise InputError("--limit must be 1 or more. Leave it out to export every match.")
    check_target(path, events)
    with start_converters(path, events) as converters:
        from arena.authoring.export.selection import Selection
        from arena.cli.render.progress import Progress

        wanted = match_filters.match_filter(tournament, ladder, bot, against, won, lost, faults)
        with flags.open_db(db) as database, Progress() as progress:
            selection = Selection(database, wanted, limit)
            count, encoding = write_export(selection, path, converters, progress.show)
    matches = len(selection.ids)
    if as_json:
        print_json(
            {"path": str(path), "matches": matches, "decisions": count, "encoding": encoding}
        )
    else:
        source = counted(matches, "match", "matches")
        what = "the events" if events else counted(count, "decision")
        say(f"Wrote {what} from {source} to {path}.")
