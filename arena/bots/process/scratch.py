"""A launcher's private folder, and clearing away those that killed runs have left."""

import os
import re
import shutil
import sys
import tempfile
from pathlib import Path

import psutil

# The referee's socket goes in this folder. Its path may have 103 bytes, and is read as a URI.
_PLAIN_PARENT = re.compile(r"[\w/.-]{1,50}", re.ASCII)
_NAME = re.compile(r"arena-run-([0-9]{1,9})-\w+")


class Scratch:
    """A folder that only this user can enter."""

    def __init__(self) -> None:
        parent = Path(tempfile.gettempdir()).resolve()
        if not _PLAIN_PARENT.fullmatch(str(parent)) and os.name == "posix":
            parent = Path("/tmp").resolve()
        _clear_stale(parent)
        self.path = Path(tempfile.mkdtemp(prefix=f"arena-run-{os.getpid()}-", dir=parent))
        self._lock = _Lock(self.path)

    def remove(self) -> None:
        shutil.rmtree(self.path, ignore_errors=True)
        self._lock.release()


class _Lock:
    """Shows that a folder is in use to a container that shares it but sees other process ids."""

    def __init__(self, folder: Path) -> None:
        self._descriptor: int | None = None
        self.is_contested = False
        if sys.platform != "win32":
            import fcntl

            self._descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW)
            try:
                fcntl.flock(self._descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except OSError as error:
                self.is_contested = isinstance(error, BlockingIOError)

    def release(self) -> None:
        if self._descriptor is not None:
            os.close(self._descriptor)
            self._descriptor = None


def _clear_stale(parent: Path) -> None:
    for folder in parent.glob("arena-run-*"):
        named = _NAME.fullmatch(folder.name)
        if named is None or psutil.pid_exists(int(named[1])):
            continue
        try:
            if sys.platform != "win32" and folder.lstat().st_uid != os.getuid():
                continue
            lock = _Lock(folder)
        except OSError:
            continue  # Another run has just removed it.
        if not lock.is_contested:
            shutil.rmtree(folder, ignore_errors=True)
        lock.release()
