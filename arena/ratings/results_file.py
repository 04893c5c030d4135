"""Reading results from elsewhere, and checking that they are whole."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from arena.errors import InputError
from arena.ratings.layouts import LONG, result_rows
from arena.ratings.results import Results
from arena.textfiles.decoding import MEGABYTE, read_bytes
from arena.textfiles.tables import Row
from arena.textfiles.workbooks import table_text

MOST_BYTES = 20 * MEGABYTE
MOST_PLAYERS = 2000
MOST_SEATS = 200

# 2, 2.0, 2., 2nd, #2, and the marks of a tie: =2, 2=, T2. Not 2.000, which may be two thousand.
_PLACE = re.compile(r"(?:[#=']|t-?)? ?([0-9]{1,6})(?:[.,]0{0,2}| ?(?:st|nd|rd|th))?=?", re.I)


@dataclass(frozen=True)
class ResultsFile:
    results: Results
    names: tuple[str, ...]
    """Sorted; a player in `results` is an index into them."""
    winner_only: bool
    """True if no match ranks its losers, and some match has several."""


@dataclass(slots=True)
class _Match:
    line: int
    block: str
    places: dict[str, int] = field(default_factory=dict)


def read_results(path: Path, encoding: str | None = None) -> ResultsFile:
    sheet = _Sheet(str(path))
    text = table_text(read_bytes(path, MOST_BYTES), str(path), encoding)
    for row in result_rows(text, str(path)):
        sheet.add(row)
    return sheet.finish()


class _Sheet:
    """The rows read so far."""

    def __init__(self, source: str) -> None:
        self._source = source
        self._matches: dict[str, _Match] = {}
        self._spellings: dict[str, tuple[str, int]] = {}

    def add(self, row: Row) -> None:
        line, cells = row
        for column in LONG:
            if not cells[column]:
                raise self._error(line, f"the {column} is empty. Fill it in, or delete the row.")
        label, player = cells["match"], self._player(cells["player"], line)
        match = self._matches.setdefault(label, _Match(line, cells["block"]))
        if match.block != cells["block"]:
            raise self._error(
                line,
                f"match {label!r} is in block {cells['block']!r} here, but in {match.block!r} on "
                f"line {match.line}. Give each match a name of its own, and one block.",
            )
        if player in match.places:
            raise self._error(
                line,
                f"{player!r} is already in match {label!r}, which starts on line {match.line}. "
                "Delete the repeated row, or give each match a name of its own.",
            )
        if len(match.places) == MOST_SEATS:
            raise self._error(line, f"match {label!r} is over the limit of {MOST_SEATS} players.")
        match.places[player] = self._place(cells["place"], line)

    def finish(self) -> ResultsFile:
        if not self._matches:
            raise InputError(
                f"{self._source} has no results. Add a row for each player of a match."
            )
        for label, match in self._matches.items():
            self._check(label, match)
        # Numbering by sorted name makes the order of the rows irrelevant.
        names = sorted(name for name, _ in self._spellings.values())
        players = {name: number for number, name in enumerate(names)}
        keys = [(m.block, "" if m.block else label) for label, m in self._matches.items()]
        blocks = {key: number for number, key in enumerate(sorted(set(keys)))}
        tables = [match.places for match in self._matches.values()]
        results = Results.from_matches(
            (blocks[key], [players[name] for name in table], list(table.values()))
            for key, table in zip(keys, tables, strict=True)
        )
        ranked = any(len(set(table.values())) > 2 for table in tables)
        shared = any(sum(place > 1 for place in table.values()) > 1 for table in tables)
        return ResultsFile(results, tuple(names), winner_only=shared and not ranked)

    def _player(self, name: str, line: int) -> str:
        known, first_line = self._spellings.setdefault(name.casefold(), (name, line))
        if known != name:
            raise self._error(
                line,
                f"{name!r} may or may not be {known!r} of line {first_line}. "
                "Spell one player alike throughout, or give two players different names.",
            )
        if len(self._spellings) > MOST_PLAYERS:
            raise self._error(line, f"the file is over the limit of {MOST_PLAYERS:,} players.")
        return known

    def _place(self, text: str, line: int) -> int:
        found = _PLACE.fullmatch(text)
        if not found or not int(found[1]):
            raise self._error(
                line,
                f"{text[:40]!r} is not a place. Write 1 for the winner, 2 for the next, "
                "and the same whole number for players who tie.",
            )
        return int(found[1])

    def _check(self, label: str, match: _Match) -> None:
        places = sorted(match.places.values())
        if len(places) < 2:
            raise self._error(
                match.line,
                f"match {label!r} has only one player. Add a row for each of the others.",
            )
        if places[0] != 1 or places[-1] > len(places):
            raise self._error(
                match.line,
                f"match {label!r} has {len(places)} players, but places from {places[0]} to "
                f"{places[-1]}. Add any missing row, and give places (1 is best), not scores.",
            )

    def _error(self, line: int, problem: str) -> InputError:
        return InputError(f"{self._source}, line {line}: {problem}")
