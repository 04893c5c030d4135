"""What differs between operating systems, apart from watching a process."""

import os
import sys
from contextlib import suppress
from pathlib import Path


def is_linux() -> bool:
    """Whether to use what only Linux has. ARENA_PORTABLE=1 takes the other systems' path."""
    return sys.platform == "linux" and os.environ.get("ARENA_PORTABLE", "") in ("", "0")


def cache_dir() -> Path:
    """Where to keep what can be made again. It may not exist yet."""
    if chosen := os.environ.get("ARENA_CACHE"):
        return Path(chosen).resolve()
    home = Path(os.path.expanduser("~"))  # noqa: PTH111 - Path.home() fails for a homeless user
    usual = {"win32": home / "AppData" / "Local", "darwin": home / "Library" / "Caches"}
    base = os.environ.get("XDG_CACHE_HOME") or usual.get(sys.platform, home / ".cache")
    return Path(base, "arena-tournament").resolve()


def writable_cache(part: str, fallback: Path) -> Path:
    """Return a folder in the cache, or in `fallback` for a user who cannot write there."""
    folder = cache_dir() / part
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    if not os.access(folder, os.W_OK):
        folder = fallback / part
        folder.mkdir(parents=True, exist_ok=True)
    return folder
