"""Writing an export whole or not at all: as JSON lines for any game, or else as arrays."""

import json
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from arena.authoring.export.arrays import shared_encoding, write_array_file, write_arrays
from arena.authoring.export.decisions import Decision, Selection
from arena.errors import ArenaError, InputError
from arena.protocol.json_format import to_json
from arena.store.matches import WholeMatch


def check_target(path: Path) -> None:
    if path.suffix.lower() in (".npy", ".json", ".csv"):
        raise InputError(
            f"Give {path.with_suffix('.npz')} for arrays, {path.with_suffix('')} for a folder of "
            f"them, or {path.with_suffix('.jsonl')} for JSON lines."
        )
    _refuse_existing(path)


def write_export(selection: Selection, path: Path) -> tuple[int, str | None]:
    """Return the number of decisions, and the name of their encoding if they are arrays."""
    encoding = None if path.suffix.lower() == ".jsonl" else shared_encoding(selection.ladders())
    with _drafting(path) as draft:
        if encoding is None:
            return _write_lines(selection, draft), None
        write = write_array_file if path.suffix.lower() == ".npz" else write_arrays
        return write(selection, encoding, draft), encoding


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


def _write_lines(selection: Selection, path: Path) -> int:
    """Write a line for each decision, and return how many there were."""
    count = 0
    with path.open("w", encoding="ascii", newline="\n") as file:
        for match, decisions in selection:
            for decision in decisions:
                file.write(json.dumps(_line(match, decision), separators=(",", ":")) + "\n")
                count += 1
    return count


def _line(match: WholeMatch, decision: Decision) -> dict[str, object]:
    summary = match.summary
    version, seat = summary.versions[decision.seat], summary.seats[decision.seat]
    return {
        "match": summary.id,
        "game": match.game.name,
        "players": match.game.players,
        "options": dict(match.game.options),
        "move": decision.move,
        "seat": decision.seat,
        "bot": version.name,
        "version": version.number,
        "view": to_json(decision.view),
        "new_events": to_json(decision.new_events),
        "choices": to_json(decision.legal_actions),
        "action": to_json(decision.action),
        "place": seat.place,
        "score": seat.score,
    }
