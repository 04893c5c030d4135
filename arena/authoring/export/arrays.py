"""Files of arrays, small enough to write and to read one at a time."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZipFile

import numpy as np
from numpy.typing import NDArray

from arena.authoring.export.columns import Columns
from arena.errors import InputError
from arena.games.registry import find_game
from arena.store.ladders import Ladder
from arena.text import listed
from arena_sdk.learn._encoder import Encoder

ROWS_PER_FILE = 8192
_COMPRESSION_LEVEL = 3  # The last of zlib's quick ones. The usual 6 takes as long as the replays.


def shared_encoding(ladders: Iterable[Ladder]) -> str:
    """Name the one encoding that suits all of these ladders, or raise InputError."""
    names = {}
    for ladder in ladders:
        if find_game(ladder.game, ladder.rules_version).capabilities.encoding is None:
            raise InputError(
                f"{ladder.game} has no encoding as arrays. Give a PATH that "
                "ends in .jsonl, or choose other matches with --ladder or --tournament."
            )
        names[ladder.id] = Encoder(
            ladder.game, ladder.players, ladder.options, rules_version=ladder.rules_version
        ).name
    encoding, *others = set(names.values())
    if others:
        choices = listed((f"--ladder {id_} ({name})" for id_, name in names.items()), "or")
        raise InputError(f"Arrays hold one game at one table size. Choose with {choices}.")
    return encoding


def write_arrays(pieces: Iterable[Columns], encoding: str, folder: Path) -> int:
    """Write the decisions to numbered .npz files in a new folder; return how many there were."""
    folder.mkdir()
    count = 0
    for rows, part in _parts(pieces):
        path = folder / f"{count // ROWS_PER_FILE:06}.npz"
        _write_file(path, encoding, rows, _kinds(part), partial(_column, part))
        count += rows
        part.clear()  # Else it would still be held while the next is gathered.
    return count


def write_array_file(pieces: Iterable[Columns], encoding: str, path: Path) -> int:
    """Write the decisions to one .npz file. Each column waits on disk until all have come."""
    count, kinds = 0, Columns()
    with ExitStack() as stack:
        waiting = defaultdict[str, IO[bytes]](
            lambda: stack.enter_context(TemporaryFile(dir=path.parent))
        )
        for piece in filter(None, pieces):
            for name, column in piece.items():
                np.save(waiting[name], column)
            count, kinds = count + len(piece["move"]), _kinds([kinds or piece, piece])
        _write_file(path, encoding, count, kinds, lambda name: _saved(waiting[name]))
    return count


def _column(pieces: list[Columns], name: str) -> Iterator[NDArray[Any]]:
    return (piece[name] for piece in pieces)


def _saved(file: IO[bytes]) -> Iterator[NDArray[Any]]:
    end = file.tell()
    file.seek(0)
    while file.tell() < end:
        yield np.load(file)


def _parts(pieces: Iterable[Columns]) -> Iterator[tuple[int, list[Columns]]]:
    """Gather the pieces for each file, cutting one that straddles two."""
    part, rows = [], 0
    for piece in filter(None, pieces):
        start, size = 0, len(piece["move"])
        while start < size:
            stop = min(size, start + ROWS_PER_FILE - rows)
            part.append({name: _narrowed(column[start:stop]) for name, column in piece.items()})
            rows, start = rows + stop - start, stop
            if rows == ROWS_PER_FILE:
                yield rows, part
                part, rows = [], 0
    if part:
        yield rows, part


def _narrowed(column: NDArray[Any]) -> NDArray[Any]:
    return np.array(column.tolist()) if column.dtype.kind == "U" else column


def _kinds(pieces: list[Columns]) -> Columns:
    """Columns with no rows, of the types that hold all of these: as wide as the longest text."""
    return {name: np.concatenate([piece[name][:0] for piece in pieces]) for name in pieces[0]}


def _write_file(
    path: Path,
    encoding: str,
    rows: int,
    kinds: Columns,
    read: Callable[[str], Iterable[NDArray[Any]]],
) -> None:
    """Write what `numpy.savez_compressed` would, from columns that come in pieces."""
    with ZipFile(path, "w", ZIP_DEFLATED, compresslevel=_COMPRESSION_LEVEL) as archive:
        with archive.open("encoding.npy", "w") as file:
            np.save(file, encoding)
        for name, kind in kinds.items():
            with archive.open(f"{name}.npy", "w", force_zip64=True) as file:
                shape = (rows, *kind.shape[1:])
                header = {"descr": kind.dtype.str, "fortran_order": False, "shape": shape}
                np.lib.format.write_array_header_1_0(file, header)
                for piece in read(name):
                    file.write(piece.astype(kind.dtype, copy=False).data)
