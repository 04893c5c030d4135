"""Reading Linux's /proc. A process may vanish at any moment, which is never an error here."""

import os
import re
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

_GONE = (FileNotFoundError, ProcessLookupError, PermissionError)
_QUICK_MEMORY = re.compile(rb"^(?:RssAnon|RssShmem|VmSwap):\s+(\d+)", re.MULTILINE)
_EXACT_MEMORY = re.compile(rb"^(?:Pss_Anon|Pss_Shmem|SwapPss):\s+(\d+)", re.MULTILINE)


class Stat(NamedTuple):
    parent: int
    threads: int
    started: int
    """In clock ticks. With the process id, it tells one process from any other."""
    reaped_cpu_s: float
    """The CPU time of the children that it has waited for, and of theirs."""
    wait_status: int | None
    """None until it has ended."""


def stat(pid: int) -> Stat | None:
    fields = _read(f"/proc/{pid}/stat").rpartition(b") ")[2].split()
    if not fields:
        return None
    threads = int(fields[17])
    has_ended = fields[0] in b"ZX" and threads <= 1
    return Stat(
        parent=int(fields[1]),
        threads=threads,
        started=int(fields[19]),
        reaped_cpu_s=(int(fields[13]) + int(fields[14])) / os.sysconf("SC_CLK_TCK"),
        wait_status=int(fields[49]) if has_ended else None,
    )


def cpu_s(pid: int) -> float:
    """Return the CPU time of all of a process's threads, past and present; 0.0 if it is gone."""
    try:
        return time.clock_gettime(~pid << 3 | 2)  # The clock that clock_getcpuclockid names.
    except OSError:
        return 0.0


def memory_bytes(pid: int, exact: bool = False) -> int:
    """Return what a process holds, files' pages aside.

    The quick figure counts in full the pages that it shares with its forks; the exact one takes
    milliseconds and counts its share.
    """
    sizes = _EXACT_MEMORY.findall(_read(f"/proc/{pid}/smaps_rollup")) if exact else []
    if len(sizes) < 3:
        sizes = _QUICK_MEMORY.findall(_read(f"/proc/{pid}/status"))
    if not sizes:  # A main thread that has ended shows no memory, though others may go on.
        statuses = (_read(f"/proc/{pid}/task/{thread}/status") for thread in _threads(pid))
        sizes = next(filter(None, map(_QUICK_MEMORY.findall, statuses)), [])
    return sum(map(int, sizes)) << 10


def share_niceness(pid: int) -> None:
    """Linux may share the cores by session, and a new session forgets that we are `nice`."""
    if (niceness := os.nice(0)) > 0:
        with suppress(OSError):
            Path(f"/proc/{pid}/autogroup").write_text(str(niceness))


def last_pid() -> bytes:
    """Return a value that changes whenever a process or thread starts."""
    return _read("/proc/loadavg").rpartition(b" ")[2]


def processes() -> set[tuple[int, int]]:
    """Return each process's id with its inode, which is new when the id is used again."""
    with os.scandir("/proc") as entries:
        return {(int(entry.name), entry.inode()) for entry in entries if entry.name.isdigit()}


class Waits:
    """Adds up waits for a core, keeping those of threads that have since ended."""

    def __init__(self) -> None:
        self._by_thread: dict[str, int] = {}
        self._total_ns = 0

    def total_s(self, pids: Iterable[int]) -> float:
        before, self._by_thread = self._by_thread, {}
        for pid in pids:
            for thread in _threads(pid):
                if fields := _read(f"/proc/{pid}/task/{thread}/schedstat").split():
                    waited_ns = self._by_thread[thread] = int(fields[1])
                    self._total_ns += max(0, waited_ns - before.get(thread, 0))
        return self._total_ns / 1e9


def _threads(pid: int) -> list[str]:
    try:
        return os.listdir(f"/proc/{pid}/task")  # noqa: PTH208 - this is on every move's path
    except _GONE:
        return []


def _read(path: str) -> bytes:
    try:
        descriptor = os.open(path, os.O_RDONLY)
        try:
            return os.read(descriptor, 8192)
        finally:
            os.close(descriptor)
    except _GONE:
        return b""
