"""Reading CSV as spreadsheets save it, and writing CSV that stays text."""

import csv
import io
import itertools
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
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


def parse_table(
    text: str, source: str, required: Sequence[str], optional: Sequence[str] = ()
) -> Iterator[Row]:
    """Yield the rows of decoded CSV by column name; give the names in lower case.

    The header is the first line with every required column, and it shows the delimiter. Lines
    above it, blank rows, repeats of the header and other columns are passed over.
    """
    lines = io.StringIO(text)
    header_line, delimiter, header = _find_header(lines, source, required)
    wanted = [*required, *optional]
    for name in wanted:
        if header.count(name) > 1:
            raise InputError(f"{source}, line {header_line}: two columns are {name}. Rename one.")
    columns = {name: header.index(name) for name in wanted if name in header}
    blank = dict.fromkeys(wanted, "")
    for line, cells in _records(lines, delimiter, header_line, source):
        if "".join(cells[len(header) :]).strip():
            raise InputError(
                f"{source}, line {line}: the row has more cells than the header. "
                f"Put quotes around a cell that holds {delimiter!r}, or name the extra column."
            )
        cells += [""] * (len(header) - len(cells))
        row = {name: _tidy(cells[column]) for name, column in columns.items()}
        if any(row.values()) and not all(_heading(row[name]) == name for name in columns):
            yield Row(line, blank | row)


def _find_header(
    lines: Iterator[str], source: str, required: Sequence[str]
) -> tuple[int, str, list[str]]:
    """Return the header's line number, delimiter and names, leaving `lines` just below it."""
    delimiters = _DELIMITERS
    nearest: list[str] = []
    complaint = f"{source} has no header."
    for number, line in enumerate(itertools.islice(lines, _LINES_ABOVE_A_HEADER), start=1):
        if declared := re.match(r'"?sep=([^\s"])', line, re.IGNORECASE):
            delimiters = declared[1] + _DELIMITERS
        for delimiter in delimiters:
            cells = next(
                csv.reader([line[:100_000]], delimiter=delimiter, skipinitialspace=True), []
            )
            header = [_heading(_tidy(cell)) for cell in cells]
            present = [name for name in required if name in header]
            if len(present) == len(required):
                return number, delimiter, header
            if len(present) > len(nearest):
                nearest = present
                missing = listed((name for name in required if name not in header), "or")
                complaint = f"{source}, line {number}: {excerpt(line)} has no column {missing}."
    raise InputError(f"{complaint} The first row should name the columns: {','.join(required)}")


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


def _heading(cell: str) -> str:
    return cell.casefold().strip("#*: ")


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    """Write rows, header first, as CSV. None is an empty cell, and numbers stay numbers.

    Text that a spreadsheet would run as a formula gets a leading apostrophe, which
    `parse_table` takes off again.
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
