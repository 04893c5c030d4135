"""Reading text, TOML and tables as people really save them, and writing CSV that stays text.

Wherever a function takes `source`, it is what an error calls the input, such as a file's name.
"""

import codecs
import csv
import io
import itertools
import re
import tomllib
import unicodedata
from collections.abc import Collection, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from arena.errors import InputError, did_you_mean
from arena.text import listed, printable

MEGABYTE = 1_000_000

# UTF-32's marks come first, because one of them starts with one of UTF-16's.
_MARKED_ENCODINGS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
    (codecs.BOM_UTF8, "utf-8"),
)
_OTHER_FORMATS = {
    b"PK\x03\x04": "a workbook or another zip file",
    b"\xd0\xcf\x11\xe0": "an Office document",
    b"{\\rtf": "rich text",
    b"%PDF-": "a PDF",
    b"\x1f\x8b": "a gzip file",
}
_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u2060\ufeff]")
_DELIMITERS = ",;\t|"
_LINES_ABOVE_A_HEADER = 100
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")

_PATH_HINT = "Write a Windows path in single quotes ('C:\\bots') or with forward slashes."
# A double-quoted drive, dot folder or .py file in which a backslash makes a control code.
_MANGLED_PATH = re.compile(r"""[^#']*"([A-Za-z]:|\.\.?|[\w/=-]+(?=[^" ]*\.py))\\[bfnrt]\w""")
_TOML_HINTS = (
    (r"[“”„‘’]", 'Type straight quotes (") in place of curly ones.'),
    (r'"[^"]*\\', _PATH_HINT),
    (r"[\u00a0\u200b\u202f\ufeff]", "It holds an invisible or non-breaking space: retype it."),
    (r"^\s*(//|;)", "A comment starts with #."),
    (r"^\s*[\w-]+\s*:", "Write key = value, with an equals sign."),
    (r"=\s*(True|False|TRUE|FALSE|[Yy]es|[Nn]o)\s*(#|$)", "Write true or false, in lower case."),
    (r"=\s*\d+(,\d+)+\s*(#|$)", "Write a number without commas, as in 1000 or 1.5."),
    (r"=\s*(?!true|false)[\w./]*[^\W\d]", 'Put text in quotes, as in key = "text".'),
)


def read_text(path: Path, limit: int = MEGABYTE) -> str:
    """Read a file of at most `limit` bytes; see `decode_text`."""
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except FileNotFoundError:
        nearby = (other.name for other in path.parent.glob("*"))
        raise InputError(f"There is no file {path}.{did_you_mean(path.name, nearby)}") from None
    except OSError as error:
        reason = "it is a folder, not a file" if path.is_dir() else error.strerror
        raise InputError(f"Cannot read {path}: {reason}.") from None
    if len(data) > limit:
        raise InputError(f"{path} is over the limit of {limit / MEGABYTE:g} MB for such a file.")
    return decode_text(data, str(path))


def decode_text(data: bytes, source: str = "The file") -> str:
    r"""Decode UTF-8, UTF-16, UTF-32 or Windows-1252. Lines end in \n, and no BOM is left."""
    for signature, kind in _OTHER_FORMATS.items():
        if data.startswith(signature):
            raise InputError(f"{source} is {kind}. Save it as plain text (a table as CSV).")
    encoding = _encoding(data)
    try:
        text = _with_newlines(data.decode(encoding))
    except UnicodeDecodeError as error:
        line = _with_newlines(data[: error.start].decode(encoding)).count("\n") + 1
        raise InputError(
            f"{source}, line {line}: the text is in an unknown or mixed encoding. Save it as UTF-8."
        ) from None
    if "\0" in text:
        raise InputError(f"{source} is not text. Save it as plain text (a table as CSV) in UTF-8.")
    return text.lstrip("\ufeff").removesuffix("\x1a")


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKED_ENCODINGS:
        if data.startswith(mark):
            return encoding
    start = data[:1000]
    if start.count(0) > len(start) / 4:
        return "utf-16-le" if start[1::2].count(0) > start[::2].count(0) else "utf-16-be"
    # Windows-1252 hardly ever happens to spell a UTF-8 character.
    return "cp1252" if data.decode(errors="ignore").isascii() else "utf-8"


def _with_newlines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_toml(path: Path, limit: int = MEGABYTE) -> dict[str, Any]:
    return parse_toml(read_text(path, limit), str(path))


def parse_toml(text: str, source: str) -> dict[str, Any]:
    """Parse decoded text. An error shows the line, and the fix for the usual slips."""
    try:
        table = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise InputError(_toml_complaint(str(error), text, source)) from None
    except (RecursionError, ValueError):
        raise InputError(f"{source} holds a value too long or too deeply nested to read.") from None
    # In "C:\bots\new.py" TOML sees a backspace and a newline, and no error.
    for number, line in enumerate(text.split("\n"), start=1):
        if _MANGLED_PATH.match(line[:500]):
            raise InputError(f"{source}, line {number}: {_excerpt(line)}. {_PATH_HINT}")
    return table


def _toml_complaint(message: str, text: str, source: str) -> str:
    lines = text.rstrip("\n").split("\n")
    problem, _, position = message.rpartition(" (at ")
    found = re.match(r"line (\d+)", position)
    number = min(int(found[1]), len(lines)) if found else len(lines)
    line = lines[number - 1]
    hints = (hint for pattern, hint in _TOML_HINTS if re.search(pattern, line[:500]))
    repeated = problem.startswith(("Cannot overwrite", "Cannot declare"))
    hint = "It is given twice: keep one." if repeated else next(hints, "")
    return f"{source}, line {number}: {problem} in {_excerpt(line)}. {hint}".rstrip()


def _excerpt(text: str) -> str:
    text = text.strip()
    return f"`{printable(text[:80])}{'…' * (len(text) > 80)}`"


def check_keys(given: Iterable[str], known: Collection[str], source: str) -> None:
    """Refuse a key that is not known, naming the nearest one that is."""
    for key in given:
        if key not in known:
            raise InputError(
                f"{source} has an unknown key {key!r}.{did_you_mean(key, known)} "
                f"The keys are {listed(known)}."
            )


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
                complaint = f"{source}, line {number}: {_excerpt(line)} has no column {missing}."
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
