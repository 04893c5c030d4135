"""Writing an export whole or not at all: as JSON lines for any game, or else as arrays."""

import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from arena.authoring.export.converters import Converters
from arena.errors import ArenaError, InputError

if TYPE_CHECKING:
    from arena.authoring.export.selection import Selection


def check_target(path: Path, events: bool) -> None:
    if events and not _is_for_lines(path):
        raise InputError("--events writes JSON lines, so give a PATH that ends in .jsonl.")
    if path.suffix.lower() in (".npy", ".json", ".csv"):
        raise InputError(
            f"Give {path.with_suffix('.npz')} for arrays, {path.with_suffix('')} for a folder of "
            f"them, or {path.with_suffix('.jsonl')} for JSON lines."
        )
    _refuse_existing(path)


def start_converters(path: Path, events: bool) -> Converters:
    """Do this before opening the database, and they will be ready by the time that it is."""
    return Converters("events" if events else "lines" if _is_for_lines(path) else "columns")


def write_export(
    selection: "Selection",
    path: Path,
    converters: Converters,
    on_progress: Callable[[int, int], None],
) -> tuple[int, str | None]:
    """Return the number of decisions, and the name of their encoding if they are arrays."""
    pieces = converters.convert(selection, lambda done: on_progress(done, len(selection.ids)))
    if _is_for_lines(path):
        with _drafting(path) as draft:
            return _write_lines(pieces, draft), None
    from arena.authoring.export.arrays import shared_encoding, write_array_file, write_arrays

    encoding = shared_encoding(selection.ladders())
    write = write_array_file if path.suffix.lower() == ".npz" else write_arrays
    with _drafting(path) as draft:
        return write(pieces, encoding, draft), encoding


def _is_for_lines(path: Path) -> bool:
    return path.suffix.lower() == ".jsonl"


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


def _write_lines(pieces: Iterable[tuple[int, bytes]], path: Path) -> int:
    total = 0
    with path.open("wb") as file:
        for count, lines in pieces:
            file.write(lines)
            total += count
    return total
