"""Reading a table that may have been saved as a workbook."""

import csv
import io
import zipfile
from collections.abc import Callable

from arena.errors import InputError
from arena.text import printable
from arena.textfiles.decoding import MEGABYTE, NAME_THE_ENCODING, checked_text, log

_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_OPEN_DOCUMENT = b"vnd.oasis.opendocument"
_MOST_UNPACKED = 100 * MEGABYTE


def table_text(
    data: bytes, source: str, encoding: str | None, warn: Callable[[str], None] = log.warning
) -> str:
    """Return CSV. Of a workbook it is the first sheet with anything in it, a line for each row."""
    if not data.startswith((_ZIP, _OLD_OFFICE)):
        return checked_text(data, source, encoding, NAME_THE_ENCODING, warn)
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    merges = _OPEN_DOCUMENT not in data[:100]  # The library cannot read them there.
    try:
        if data.startswith(_ZIP):
            _check_size(data, source)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        names = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        sheets = [book.get_sheet_by_name(name, load_merged_cells=merges) for name in names]
    except (CalamineError, zipfile.BadZipFile) as error:
        raise InputError(
            f"{source} is not a workbook that can be read ({error}). Save its table as CSV."
        ) from None
    if not (sheets := [sheet for sheet in sheets if sheet.height]):
        return ""
    if len(sheets) > 1:
        warn(printable(f"{source} has several sheets, and only {sheets[0].name} was read."))
    text = io.StringIO()
    rows = sheets[0].to_python(skip_empty_area=False)
    for (top, column), (bottom, _) in sheets[0].merged_cell_ranges if merges else ():
        for row in rows[top + 1 : bottom + 1]:  # As a team's name is merged over its members.
            row[column : column + 1] = rows[top][column : column + 1]
    csv.writer(text, lineterminator="\n").writerows(map(_cell, row) for row in rows)
    return text.getvalue()


def _check_size(data: bytes, source: str) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(entry.file_size for entry in archive.infolist()) > _MOST_UNPACKED:
            raise InputError(f"Unpacked, {source} is over the limit of 100 MB. Save it as CSV.")


def _cell(value: object) -> str:
    """A workbook holds the student number 9001 as 9001.0."""
    is_whole = isinstance(value, float) and value.is_integer()
    return " ".join((f"{value:.0f}" if is_whole else str(value)).split())
