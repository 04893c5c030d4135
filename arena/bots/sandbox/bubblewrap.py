"""The bubblewrap command line that confines a bot."""

import os
import re
import shutil
import subprocess
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from arena.bots.process.launch import SANDBOX_HOME, Launch
from arena.bots.sandbox.seccomp import seccomp_filter
from arena.errors import ArenaError

# Not the whole of /usr: projects are often kept in /usr/src or /usr/local/src.
_SYSTEM = (
    *("/bin", "/sbin", "/lib", "/lib32", "/lib64", "/usr/share", "/usr/include", "/nix/store"),
    *("/usr/bin", "/usr/sbin", "/usr/lib", "/usr/lib32", "/usr/lib64", "/usr/libexec"),
    *("/usr/local/bin", "/usr/local/lib", "/usr/local/lib64"),
    *("/etc/ld.so.cache", "/etc/alternatives"),
)
_ISOLATION = (
    *("--unshare-all", "--unshare-user", "--hostname", "arena", "--cap-drop", "ALL"),
    *("--new-session", "--as-pid-1"),
)


def bubblewrap(launch: Launch) -> list[str]:
    """Return the program and its options, short of the seccomp filter."""
    program = shutil.which("bwrap")
    if program is None:
        raise ArenaError("The sandbox needs bubblewrap (bwrap), which is not installed.")
    folder = str(launch.folder)
    return [
        str(Path(program).absolute()),
        *_ISOLATION,
        *_mounts(launch, _takes_sizes(program)),
        "--chdir",
        folder,
    ]


@contextmanager
def confined(launch: Launch) -> Iterator[tuple[list[str], list[int]]]:
    """Yield the words to put before a command, and the descriptors that they mention."""
    words, rules = bubblewrap(launch), seccomp_filter()
    if rules is None:
        yield [*words, "--"], []
        return
    reading, writing = os.pipe()
    try:
        with os.fdopen(writing, "wb") as pipe:
            pipe.write(rules)
        yield [*words, "--seccomp", str(reading), "--"], [reading]
    finally:
        os.close(reading)


@cache
def _takes_sizes(program: str) -> bool:
    """Before 0.7 it does not, and only the bot's memory limit bounds its temporary files."""
    return b"--size" in subprocess.run([program, "--help"], capture_output=True).stdout


def _mounts(launch: Launch, takes_sizes: bool) -> Iterator[str]:
    def tmpfs(path: str, size_bytes: int) -> list[str]:
        return [*("--size", str(size_bytes)) * takes_sizes, "--tmpfs", path]

    temp_bytes = min(launch.limits.temp_bytes, launch.limits.memory_bytes)
    yield from ("--proc", "/proc", "--dev", "/dev", *tmpfs("/tmp", temp_bytes))
    yield from ("--dir", str(SANDBOX_HOME))
    wanted = [path for path in (*map(Path, _SYSTEM), *Path("/etc").glob("java*")) if path.exists()]
    wanted += [*launch.shown, *_libraries(launch.environment.get("LD_LIBRARY_PATH", ""))]
    wanted += [path.resolve() for path in wanted if path.is_symlink()]
    for path in _outermost(wanted):
        kind = "--symlink" if path.is_symlink() else "--ro-bind"
        yield from (kind, str(path.resolve()), str(path))
    for path in _to_hide(wanted):
        yield from ("--tmpfs", str(path), "--remount-ro", str(path))
    # Python's multiprocessing needs /dev/shm for its locks.
    yield from tmpfs("/dev/shm", 1 << 20)
    yield from ("--remount-ro", "/dev", "--remount-ro", "/proc", "--remount-ro", "/")


@cache
def _libraries(search_path: str) -> list[Path]:
    """A folder called lib is shown whole. Any other may hold secrets beside its libraries."""
    shown: list[Path] = []
    for folder in filter(Path.is_absolute, map(Path, search_path.split(os.pathsep))):
        if libraries := [each for each in folder.glob("*.so*") if each.is_file()]:
            is_for_them = re.fullmatch(r"lib(32|64)?|.*-linux-gnu", folder.name)
            shown += [folder] if is_for_them else libraries
    return shown


def _outermost(paths: Iterable[Path]) -> list[Path]:
    kept: list[Path] = []
    for path in sorted(set(paths)):
        if not (kept and path.is_relative_to(kept[-1])):
            kept.append(path)
    return kept


def _to_hide(shown: list[Path]) -> list[Path]:
    """The working directory, if it has a database and lies in a folder that must be shown."""
    try:
        project = Path.cwd()
    except FileNotFoundError:
        return []
    is_exposed = any(project.is_relative_to(path) for path in shown)
    is_needed = any(path.is_relative_to(project) for path in shown)
    return [project] if is_exposed and not is_needed and any(project.glob("arena.db*")) else []
