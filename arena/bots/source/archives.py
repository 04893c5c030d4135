"""Listing the files in a zip or tar archive, which may be a stranger's, before any is read."""

import gzip
import io
import stat
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple, Self

from arena.errors import InputError
from arena.text import printable

ENDINGS = (".zip", ".tar.gz", ".tgz", ".tar")

_GZIP = b"\x1f\x8b"
_MOST_TAR_BYTES = 200 << 20
"""What is left out of a tar file has to be unpacked too, to get past it."""
_MOST_TAR_MEMBERS = 100_000
_HEADER_WORK = 4 * 10**9
_EXTENDED = (tarfile.XHDTYPE, tarfile.XGLTYPE, tarfile.SOLARIS_XHDTYPE)
_UNSOUND = (
    *(zipfile.BadZipFile, tarfile.TarError, zlib.error, gzip.BadGzipFile),
    *(EOFError, OverflowError, ValueError, RuntimeError, IndexError),
)


class Member(NamedTuple):
    name: str
    size: int
    read: Callable[[], bytes]


def is_archive(content: bytes) -> bool:
    return content.startswith((b"PK", _GZIP)) or content[257:262] == b"ustar"


@contextmanager
def members_of(content: bytes) -> Iterator[list[Member]]:
    """Whatever is wrong with the archive, now or as a member is read, is an InputError."""
    is_tar = is_archive(content) and content[:2] != b"PK"
    try:
        if is_tar:
            yield list(_tar_members(content))
        else:
            with zipfile.ZipFile(io.BytesIO(content)) as archive:
                entries = archive.infolist()
                yield [
                    Member(e.filename, e.file_size, partial(_unzip, archive, e)) for e in entries
                ]
    except _UNSOUND as error:
        kind, problem = "tar" if is_tar else "zip", printable(str(error))
        raise InputError(f"The bot's files are not a sound {kind} archive: {problem}") from error


def _unzip(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    if stat.S_ISLNK(entry.external_attr >> 16):
        raise _is_a_link(entry.filename)
    # Only these two are inflated piece by piece, so that a false size cannot fill the memory.
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise InputError(f"{entry.filename!r} is compressed in an unusual way. Use plain zip.")
    with archive.open(entry) as file:
        return file.read(entry.file_size + 1)


def _tar_members(content: bytes) -> Iterator[Member]:
    if content.startswith(_GZIP):
        content = gzip.GzipFile(fileobj=io.BytesIO(content)).read(_MOST_TAR_BYTES + 1)
    if len(content) > _MOST_TAR_BYTES:
        raise InputError("Unpacked, the archive is over the limit of 100 MB. Send fewer files.")
    work = 0

    class Bounded(tarfile.TarInfo):
        """Older Pythons take time as the square of an extended header's size."""

        @classmethod
        def frombuf(cls, buf: bytes | bytearray, encoding: str, errors: str) -> Self:
            nonlocal work
            header = super().frombuf(buf, encoding, errors)
            work += header.size**2 * (header.type in _EXTENDED)
            if work > _HEADER_WORK or header.size < 0:
                raise ValueError("its headers are too large")
            return header

    archive = tarfile.TarFile(fileobj=io.BytesIO(content), tarinfo=Bounded, encoding="utf-8")
    files: dict[str, tarfile.TarInfo] = {}
    for count, entry in enumerate(archive):
        if count > _MOST_TAR_MEMBERS:
            raise InputError(f"The archive has more than {_MOST_TAR_MEMBERS:,} files.")
        if not entry.isdir():
            # A hard link is an ordinary file to its owner. It follows the one with its contents.
            files[entry.name] = file = files.get(entry.linkname, entry) if entry.islnk() else entry
            yield Member(entry.name, max(0, file.size), partial(_untar, archive, file))


def _untar(archive: tarfile.TarFile, entry: tarfile.TarInfo) -> bytes:
    if not (entry.isreg() and (file := archive.extractfile(entry))):
        raise _is_a_link(entry.name)
    return file.read(max(0, entry.size))


def _is_a_link(name: str) -> InputError:
    return InputError(f"{name[:200]!r} is a link. Pack the file itself, as tar -h and zip do.")
