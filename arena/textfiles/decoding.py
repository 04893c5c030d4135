"""Turning a user's file into text."""

import codecs
from pathlib import Path

from arena.errors import InputError, did_you_mean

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
