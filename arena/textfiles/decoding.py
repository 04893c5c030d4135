"""Turning a user's file into text."""

import logging
import re
from collections.abc import Callable
from pathlib import Path

from arena.errors import InputError, did_you_mean
from arena.text import excerpt, printable

MEGABYTE = 1_000_000
SAVE_AS_UTF8 = "Save it as UTF-8."
NAME_THE_ENCODING = "Save it as UTF-8, or name its encoding, as in --encoding windows-1250."

# A few names cannot tell one code page from another: offered more, chardet misreads José.
_CODE_PAGE = "Windows-1252"
_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_OTHER_FORMATS = {
    b"PK\x03\x04": "a workbook or another zip file",
    b"\xd0\xcf\x11\xe0": "an Office document",
    b"{\\rtf": "rich text",
    b"%PDF-": "a PDF",
    b"\x1f\x8b": "a gzip file",
}

log = logging.getLogger(__name__)


def read_text(
    path: Path, limit: int = MEGABYTE, encoding: str | None = None, remedy: str = SAVE_AS_UTF8
) -> str:
    """Read a file of at most `limit` bytes, and warn if its letters may have come out wrong."""
    return checked_text(read_bytes(path, limit), str(path), encoding, remedy)


def read_bytes(path: Path, limit: int = MEGABYTE) -> bytes:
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
    return data


def checked_text(
    data: bytes,
    source: str,
    encoding: str | None,
    remedy: str,
    warn: Callable[[str], None] = log.warning,
) -> str:
    text, taken = decode_text(data, source, encoding, remedy)
    if encoding is None and taken == _CODE_PAGE and (doubtful := _accented(text)):
        warning = f"{source} is not Unicode, so it was read as {taken}. Check: {doubtful}."
        warn(printable(f"{warning} Is any of that wrong? {remedy}"))
    return text


def decode_text(
    data: bytes, source: str = "The file", encoding: str | None = None, remedy: str = SAVE_AS_UTF8
) -> tuple[str, str]:
    r"""Return the text, with lines that end in \n and no BOM, and the encoding that it was in."""
    import chardet  # Many a command imports this module and reads no file.

    for signature, kind in _OTHER_FORMATS.items():
        if data.startswith(signature):
            raise InputError(f"{source} is {kind}. Save it as plain text (a table as CSV).")
    if encoding is None:
        encoding = chardet.detect(
            data.removesuffix(b"\x1a"),  # How DOS ended a file.
            include_encodings=(*_ENCODINGS, _CODE_PAGE),
            max_bytes=len(data) + 1,
        )["encoding"]
    try:
        if encoding is None or "\0" in (text := data.decode(encoding)):
            raise InputError(f"{source} is not text in a known encoding. {remedy}")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InputError(f"{source}, line {line}: the text is not {encoding}. {remedy}") from None
    except (LookupError, ValueError):
        raise InputError(
            f"There is no encoding {encoding!r}. Give one such as utf-8, windows-1250 or shift-jis."
        ) from None
    return re.sub("\r\n?", "\n", text).lstrip("\ufeff").removesuffix("\x1a"), encoding


def _accented(text: str) -> str:
    """List a cell or a value for each character beyond ASCII."""
    cells = dict.fromkeys(re.split(r"""[\n\t,;|="]""", text))
    examples = {each: cell for cell in cells for each in cell if not each.isascii()}
    return ", ".join(map(excerpt, dict.fromkeys(examples.values())))
