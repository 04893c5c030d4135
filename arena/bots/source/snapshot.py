"""A bot's files, frozen."""

import hashlib
import io
import re
import stat
import zipfile
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from pathlib import Path

from arena.bots.sandbox.limits import size_over, size_text
from arena.bots.source.archives import Member, members_of
from arena.bots.source.manifest import Manifest, read_manifest
from arena.errors import ArenaError, InputError
from arena.protocol.settings import Scalar
from arena.text import listed, printable

MAX_BYTES = 100 << 20
MAX_FILES = 20_000
_MAX_PATH_BYTES = 512
_MAX_NAME_BYTES = 255
_UNSAFE = re.compile(r"[\x00-\x1f\x7f\\:\ud800-\udfff]")
# A file's mode differs between machines, so what may be run is told from the content.
_EXECUTABLE = (b"#!", b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe")


@dataclass(frozen=True)
class Snapshot:
    """All that is needed to run a bot anywhere."""

    digest: str
    """The SHA-256 of the files' names and contents, in hex."""
    archive: bytes = field(repr=False)

    @cached_property
    def manifest(self) -> Manifest:
        return read_manifest(unpack(self.archive))

    def __getstate__(self) -> dict[str, object]:
        """Take the manifest along to a worker, which then loads no library to read it."""
        return vars(self) | ({"manifest": self.manifest} if self.archive else {})


@dataclass(frozen=True)
class Program:
    """A version of a bot as the referee needs it."""

    name: str
    snapshot: Snapshot
    params: Mapping[str, Scalar] = field(default_factory=dict)


def pack(files: Mapping[str, bytes]) -> Snapshot:
    """Freeze files, given by their relative paths with forward slashes."""
    _check_paths(files)
    check_size({path: len(content) for path, content in files.items()})
    digest = hashlib.sha256()
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for path in sorted(files):
            digest.update(f"{path}\0{len(files[path])}\0".encode())
            digest.update(files[path])
            entry = zipfile.ZipInfo(path)
            entry.create_system, entry.external_attr = 3, (stat.S_IFREG | 0o644) << 16
            archive.writestr(entry, files[path], zipfile.ZIP_DEFLATED, compresslevel=1)
    return Snapshot(digest.hexdigest(), buffer.getvalue())


def unpack(archive: bytes) -> dict[str, bytes]:
    """Return the files in a snapshot's archive, or raise InputError."""
    with members_of(archive) as members:
        return read_members([each for each in members if not each.name.endswith("/")])


def read_members(members: Collection[Member]) -> dict[str, bytes]:
    """None is read until all are known to fit."""
    _check_paths([each.name for each in members])
    check_size({each.name: each.size for each in members})
    return {each.name: each.read() for each in members}


def extract(snapshot: Snapshot, folder: Path) -> None:
    """Write a snapshot's files into a folder, which must be new or empty."""
    files = unpack(snapshot.archive)
    try:
        if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
            raise InputError(f"{folder} already exists. Name a new or empty folder.")
        for path, content in files.items():
            file = folder / path
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(content)
            if content.startswith(_EXECUTABLE):
                file.chmod(0o755)
    except OSError as error:
        raise ArenaError(f"Cannot write a bot's files to {folder}: {error.strerror}.") from error


def check_size(sizes: Mapping[str, int]) -> None:
    """Refuse files that are too many or too large together, naming the worst."""
    advice = "List what the bot does not need in a file called .arenaignore."
    if len(sizes) > MAX_FILES:
        tops = [path.partition("/")[0] for path in sizes]
        fullest = max(sorted(tops)[:: MAX_FILES // 20], key=tops.count)
        where = f", many of them in {printable(fullest)}" if tops.count(fullest) > 1 else ""
        raise InputError(f"The bot has more than {MAX_FILES:,} files{where}. {advice}")
    if (total := sum(sizes.values())) > MAX_BYTES:
        largest = sorted(sizes, key=sizes.__getitem__, reverse=True)[:3]
        named = listed(f"{printable(path)} ({size_text(sizes[path])})" for path in largest)
        raise InputError(
            f"The bot's files come to {size_over(total, MAX_BYTES)}, over the limit of "
            f"{size_text(MAX_BYTES)}. The largest: {named}. {advice}"
        )


def _check_paths(paths: Collection[str]) -> None:
    for path in paths:
        if not _is_safe(path):
            raise InputError(
                f"A bot's file cannot be called {path[:100]!r}. A path must be short, stay inside "
                "the bot's folder, and have no colon, backslash or control code in it."
            )
    # Listing every path's folders instead would take gigabytes for many deep ones.
    for path, following in pairwise(sorted(f"{path}/" for path in paths)):
        if following.startswith(path):
            raise InputError(f"Two of the bot's files or folders are called {path[:-1]!r}.")


def _is_safe(path: str) -> bool:
    if _UNSAFE.search(path) or len(path.encode()) > _MAX_PATH_BYTES:
        return False
    # Windows drops trailing dots and spaces, so ".. " would be ".." there.
    return all(
        part.rstrip(". ") and len(part.encode()) <= _MAX_NAME_BYTES for part in path.split("/")
    )
