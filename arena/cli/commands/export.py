"""The command: which matches go where."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from arena.cli import flags, match_filters
from arena.cli.render.output import print_json, say
from arena.errors import ArenaError, InputError
from arena.text import counted


def export(
    path: Annotated[
        Path,
        typer.Argument(metavar="PATH", help="A new folder for numpy arrays, or a new .jsonl file."),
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
    as_json: flags.Json = False,
    db: flags.Db = None,
) -> None:
    """Write the decisions in recorded matches, as training data.

    With --bot, only that bot's decisions are written.
    """
    from arena.authoring.export.arrays import shared_encoding, write_arrays
    from arena.authoring.export.decisions import Selection
    from arena.authoring.export.lines import write_lines

    if limit is not None and limit < 1:
        raise InputError("--limit must be 1 or more. Leave it out to export every match.")
    if path.suffix.lower() in (".npz", ".npy", ".json", ".csv"):
        raise InputError(
            f"Give {path.with_suffix('')} for a folder of .npz files, "
            f"or {path.with_suffix('.jsonl')} for JSON lines."
        )
    _refuse_existing(path)
    wanted = match_filters.match_filter(tournament, ladder, bot, against, won, lost, faults)
    with flags.open_db(db) as database:
        selection = Selection(database, wanted, limit)
        encoding = None if path.suffix.lower() == ".jsonl" else shared_encoding(selection.ladders())
        with _drafting(path) as draft:
            if encoding is None:
                count = write_lines(selection, draft)
            else:
                count = write_arrays(selection, encoding, draft)
    matches = len(selection.ids)
    if as_json:
        print_json(
            {"path": str(path), "matches": matches, "decisions": count, "encoding": encoding}
        )
    else:
        source = counted(matches, "match", "matches")
        say(f"Wrote {counted(count, 'decision')} from {source} to {path}.")


@contextmanager
def _drafting(path: Path) -> Iterator[Path]:
    """Give a path to write to, which becomes `path` only once it is whole."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".arena-export-", dir=path.parent) as scratch:
            draft = Path(scratch, "draft")
            yield draft
            _refuse_existing(path)
            draft.rename(path)
    except OSError as error:
        raise ArenaError(f"Cannot write {path}: {error.strerror}.") from error


def _refuse_existing(path: Path) -> None:
    if path.exists() or path.is_symlink():
        raise InputError(f"{path} already exists. Delete it, or give another name.")
