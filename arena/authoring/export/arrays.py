"""Decisions as numpy arrays, in files small enough to write and to read one at a time."""

from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

import numpy as np

from arena.authoring.export.decisions import Selection
from arena.errors import InputError
from arena.games.registry import find_game
from arena.store.ladders import Ladder
from arena.text import listed
from arena_sdk.learn._encoder import Encoder, Observer, rewards

ROWS_PER_FILE = 8192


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


def write_arrays(selection: Selection, encoding: str, folder: Path) -> int:
    """Write the decisions to numbered .npz files in a new folder; return how many there were."""
    folder.mkdir()
    rows, count = _rows(selection), 0
    while batch := list(islice(rows, ROWS_PER_FILE)):
        columns: dict[str, Any] = {
            name: np.array([row[name] for row in batch]) for name in batch[0]
        }
        np.savez_compressed(
            folder / f"{count // ROWS_PER_FILE:06}.npz", encoding=encoding, **columns
        )
        count += len(batch)
        del batch, columns  # Else they would still be held while the next batch is built.
    return count


def write_array_file(selection: Selection, encoding: str, path: Path) -> int:
    """Write the decisions to one .npz file. It is joined from parts, so as to hold only one."""
    with TemporaryDirectory(dir=path.parent) as scratch, ZipFile(path, "w", ZIP_DEFLATED) as whole:
        count = write_arrays(selection, encoding, folder := Path(scratch, "parts"))
        parts = sorted(folder.iterdir())
        with whole.open("encoding.npy", "w") as file:
            np.save(file, encoding)
        for name in _column_names(parts):
            _join(parts, name, count, whole)
    return count


def _column_names(parts: list[Path]) -> list[str]:
    if not parts:
        return []
    with np.load(parts[0]) as first:
        return [name for name in first.files if name != "encoding"]


def _join(parts: list[Path], name: str, rows: int, whole: ZipFile) -> None:
    def read(part: Path) -> Any:
        with np.load(part) as arrays:
            return arrays[name]

    dtype = np.result_type(*(read(part).dtype for part in parts))  # As wide as the longest text.
    shape = (rows, *read(parts[0]).shape[1:])
    with whole.open(f"{name}.npy", "w", force_zip64=True) as file:
        header = {"descr": dtype.str, "fortran_order": False, "shape": shape}
        np.lib.format.write_array_header_1_0(file, header)
        for part in parts:
            file.write(read(part).astype(dtype, copy=False).tobytes())


def _rows(selection: Selection) -> Iterator[dict[str, Any]]:
    for match, decisions in selection:
        game, summary = match.game, match.summary
        encoder = Encoder(game.name, game.players, game.options, rules_version=game.version)
        observers = [Observer(encoder) for _ in summary.seats]
        places = [seat.place for seat in summary.seats]
        earned = rewards(places)
        for move, seat, view, new_events, legal_actions, action in decisions:
            yield {
                "observation": observers[seat].observe(view, new_events),
                "mask": encoder.mask(view, legal_actions),
                "action": encoder.index(view, action),
                "place": places[seat],
                "reward": np.float32(earned[seat]),
                "match": summary.id,
                "move": move,
                "seat": seat,
                "bot": summary.versions[seat].name,
                "version": summary.versions[seat].number,
            }
