"""A running bot, as the referee sees it on any system."""

import os
import signal
from abc import ABC, abstractmethod

from arena.bots.process.procfs import Waits
from arena.bots.system import is_linux

_SIGNAL_MEANINGS = {
    "SIGSEGV": "a segmentation fault",
    "SIGBUS": "a bad memory access",
    "SIGABRT": "it aborted",
    "SIGFPE": "an arithmetic error",
    "SIGILL": "an illegal instruction",
}

_WINDOWS_STATUSES = {
    0xC0000005: "an access violation",
    0xC0000094: "a division by zero",
    0xC00000FD: "a stack overflow",
    0xC0000135: "a DLL that it needs is missing",
    0xC0000409: "it aborted",
}

_own_waits = Waits()


class BotProcess(ABC):
    """A bot's process with all its descendants. Every method is quick, and safe after `kill`."""

    pid: int
    """The bot's own process, not that of anything that wraps it."""
    memory_bytes = 0
    """As of the last survey."""
    cpu_tick_s = 0.0
    """How far a reading of `cpu_s` can jump ahead of the truth."""
    is_killed = False
    """Whether `kill` has been called."""

    @abstractmethod
    def pause(self) -> None:
        """Stop the whole tree, as last surveyed."""

    @abstractmethod
    def resume(self) -> None: ...

    @abstractmethod
    def cpu_s(self) -> float:
        """Return the CPU time of all threads and known descendants. It never falls."""

    @abstractmethod
    def waited_s(self) -> float:
        """Return how long its threads have waited for a core, or 0.0 where that is unknown."""

    @abstractmethod
    def survey(self) -> str | None:
        """Look for descendants and add up what they use. Return the limit broken, if one is."""

    @abstractmethod
    def read_output(self) -> bytes:
        """Return its standard output and error since the last call, less the middle of a flood."""

    @abstractmethod
    def exit_reason(self) -> str | None:
        """Return None while it lives, then words such as "exited with status 3"."""

    @abstractmethod
    def request_traceback(self) -> None:
        """Have a Python bot that is not paused print its stack, which arrives a moment later."""

    def begin_to_kill(self) -> None:  # noqa: B027 - only of use where `kill` has to wait long
        """Start on `kill` without waiting, so that many can end side by side."""

    @abstractmethod
    def kill(self) -> None:
        """End the whole tree and wait until it is gone. Its last output can still be read."""


def own_wait_s() -> float:
    """Return how long this process's threads have waited for a core, or 0.0 where unknown."""
    return _own_waits.total_s([os.getpid()]) if is_linux() else 0.0


def describe_exit(code: int) -> str:
    """Put into words a return code as `subprocess` gives it: negative for a signal."""
    if code in _WINDOWS_STATUSES:
        return f"crashed with status 0x{code:X} ({_WINDOWS_STATUSES[code]})"
    if code >= 0:
        return f"exited with status {code}"
    try:
        name = signal.Signals(-code).name
    except ValueError:
        name = f"signal {-code}"
    meaning = _SIGNAL_MEANINGS.get(name)
    return f"was killed by {name} ({meaning})" if meaning else f"was killed by {name}"
