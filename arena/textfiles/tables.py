"""Reading CSV as spreadsheets save it, and writing CSV that stays text."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from arena.errors import InputError
from arena.text import excerpt, listed

_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u2060\ufeff]")
_DELIMITERS = ",;\t|"
_LINES_ABOVE_A_HEADER = 100
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


class Row(NamedTuple):
    line: int
    cells: dict[str, str]
    """By column, with spaces tidied. An optional column that the table lacks is empty."""


class Table(NamedTuple):
    source: str
    line: int
    headings: list[str]
    """As they were written."""
    records: Iterator[tuple[int, list[str]]]
    """Each with its line, and with a cell for each heading. None is blank."""

    @property
    def names(self) -> list[str]:
        return [plain_heading(each) for each in self.headings]

    def rows(self, required: Sequence[str], optional: Sequence[str] = ()) -> Iterator[Row]:
        """Yield the rows that have anything in these columns, which are named in lower case."""
        wanted, names = [*required, *optional], self.names
        for name in wanted:
            if names.count(name) > 1:
                raise InputError(
                    f"{self.source}, line {self.line}: two columns are {name}. Rename one."
                )
        columns = {name: names.index(name) for name in wanted if name in names}
        blank = dict.fromkeys(wanted, "")
        for line, cells in self.records:
            row = {name: cells[column] for name, column in columns.items()}
            if any(row.values()) and not all(plain_heading(row[n]) == n for n in columns):
                yield Row(line, blank | row)


def find_table(text: str, source: str, known: Callable[[list[str]], int]) -> Table | None:
    """Find the header: the first line with headings that are `known`, which counts them.

    The header shows the delimiter. Lines above it, and repeats of it, are passed over.
    """
    lines, delimiters = io.StringIO(text), _DELIMITERS
    for number in range(1, _LINES_ABOVE_A_HEADER + 1):
        start = lines.tell()
        if not (line := lines.readline()):
            break
        if declared := re.match(r'"?sep=([^\s"])', line, re.IGNORECASE):
            delimiters = declared[1] + _DELIMITERS
        splits = {each: _split(line, each) for each in delimiters}
        counts = {each: known(list(map(plain_heading, splits[each]))) for each in splits}
        if counts[delimiter := max(counts, key=counts.__getitem__)]:
            lines.seek(start)  # A heading in quotes may go on over several lines.
            records = _records(lines, delimiter, number - 1, source)
            headings = [_tidy(cell) for cell in next(records)[1]]
            return Table(source, number, headings, _fitted(records, headings, delimiter, source))
    return None


def missing_columns(text: str, source: str, required: Sequence[str]) -> str:
    """Say what the line that is most like a header lacks."""
    for most in range(len(required) - 1, 0, -1):
        near = find_table(text, source, partial(_has, required, most))
        if near:
            missing = listed((name for name in required if name not in near.names), "or")
            line = text.split("\n", near.line)[near.line - 1]
            return f"{source}, line {near.line}: {excerpt(line)} has no column {missing}."
    return f"{source} has no header."


def _has(wanted: Sequence[str], least: int, names: list[str]) -> bool:
    return len(set(wanted).intersection(names)) >= least


def _split(line: str, delimiter: str) -> list[str]:
    reader = csv.reader([line[:100_000]], delimiter=delimiter, skipinitialspace=True)
    return [_tidy(cell) for cell in next(reader, [])]


def _fitted(
    records: Iterator[tuple[int, list[str]]], headings: list[str], delimiter: str, source: str
) -> Iterator[tuple[int, list[str]]]:
    width = len(headings)
    for line, cells in records:
        if "".join(cells[width:]).strip():
            raise InputError(
                f"{source}, line {line}: the row has more cells than the header. "
                f"Put quotes around a cell that holds {delimiter!r}, or name the extra column."
            )
        cells = [*map(_tidy, cells[:width]), *[""] * (width - len(cells))]
        if any(cells) and cells != headings:
            yield line, cells


def _records(
    lines: Iterator[str], delimiter: str, lines_read: int, source: str
) -> Iterator[tuple[int, list[str]]]:
    """Yield each record with the line that it starts on."""
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    line = lines_read + 1
    try:
        for cells in reader:
            yield line, cells
            line = lines_read + reader.line_num + 1
    except csv.Error:
        raise InputError(
            f"{source}, line {line}: a quote does not close at the end of its cell, or the cell is "
            'far too long. Write a quote inside a cell twice, as in "the ""best"" bot".'
        ) from None


def _tidy(cell: str) -> str:
    if not cell.isascii():
        cell = unicodedata.normalize("NFC", _INVISIBLE.sub("", cell))
    cell = " ".join(cell.split())
    guarded = cell.startswith("'") and cell[1:].startswith(_FORMULA_STARTS)
    return cell[1:] if guarded else cell


def plain_heading(cell: str) -> str:
    return cell.casefold().strip("#*: ")


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    """Write rows, header first, as CSV. None is an empty cell, and numbers stay numbers.

    Text that a spreadsheet would run as a formula gets a leading apostrophe, which
    `find_table` takes off again.
    """
    return "".join(_csv_line(row) for row in rows)


def _csv_line(row: Iterable[object]) -> str:
    line = io.StringIO()
    # The writer quotes only the line breaks that its terminator holds, so it is given both.
    csv.writer(line, lineterminator="\r\n").writerow(map(_guarded, row))
    return line.getvalue().removesuffix("\r\n") + "\n"


def _guarded(cell: object) -> object:
    if not isinstance(cell, str):
        return cell
    risky = cell.startswith(_FORMULA_STARTS) or cell.lstrip().startswith(_FORMULA_STARTS)
    return f"'{cell}" if risky else cell
