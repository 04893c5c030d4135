"""The small program that is a bot's parent on Linux, and process 1 in its sandbox.

Usage: supervisor LIFELINE DATA_BYTES TASKS (python ARGUMENT... | exec PROGRAM ARGUMENT...)

It is never paused, and it ends the bot's whole tree when the lifeline, a socket to the launcher,
closes, as it does however the launcher ends. It adopts the bot's orphans. It does not reap the
bot itself, so the launcher can read the exit status, and the bot's id cannot pass to a stranger.
Every bot waits for this module's imports, so they are few.
"""

import os
import resource
import select
import signal
import sys
from contextlib import suppress
from importlib import import_module

_PR_SET_PDEATHSIG = 1
_PR_SET_CHILD_SUBREAPER = 36
_REAP_EVERY_MS = 500
_OPEN_FILES = 1024


def main(lifeline: int, data_bytes: int, tasks: int, kind: str, arguments: list[str]) -> None:
    is_sandboxed = os.getpid() == 1
    if not is_sandboxed:
        adopt_orphans()
    bot = os.fork()
    if bot:
        _keep(bot, lifeline, is_sandboxed)
    if not is_sandboxed:
        _prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
    os.setsid()
    _limit(resource.RLIMIT_DATA, data_bytes)
    _limit(resource.RLIMIT_CORE, 0)
    _limit(resource.RLIMIT_NOFILE, _OPEN_FILES)
    if tasks:
        _limit(resource.RLIMIT_NPROC, tasks)
    os.write(lifeline, b"!")  # The kernel adds this process's id, as the launcher knows it.
    if not os.read(lifeline, 1):  # No code of the bot's runs until the launcher can watch it.
        sys.exit(1)
    os.close(lifeline)
    if kind == "python":
        import_module("arena_sdk.__main__").run(*arguments)
    else:
        _execute(arguments)


def adopt_orphans() -> None:
    _prctl(_PR_SET_CHILD_SUBREAPER, 1)


def _execute(command: list[str]) -> None:
    for ignored_by_python in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(ignored_by_python, signal.SIG_DFL)
    try:
        os.execv(command[0], command)
    except OSError as error:
        sys.exit(f"Cannot run {command[0]}: {error.strerror}.")


def _keep(bot: int, lifeline: int, is_sandboxed: bool) -> None:
    try:
        for each in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            signal.signal(each, signal.SIG_IGN)
        closing = select.poll()
        closing.register(lifeline, select.POLLHUP)
        # Waiting for children instead would wake this process at every pause and resumption.
        while not closing.poll(_REAP_EVERY_MS):
            _reap_orphans(bot)
        if not is_sandboxed:  # In the sandbox, the end of process 1 is the end of them all.
            _kill_tree(bot)
    finally:
        os._exit(0)


def _reap_orphans(bot: int) -> None:
    while ended := os.waitid(os.P_ALL, 0, os.WEXITED | os.WNOHANG | os.WNOWAIT):
        if ended.si_pid == bot:
            return
        os.waitpid(ended.si_pid, 0)


def _kill_tree(bot: int) -> None:
    """Kill a generation at a time: as each dies, its children become this process's."""
    with suppress(ProcessLookupError):
        os.killpg(bot, signal.SIGKILL)
    children = [bot]
    with suppress(ChildProcessError):
        while True:
            for child in children:
                os.kill(child, signal.SIGKILL)
            for child in children:
                os.waitpid(child, 0)
            os.waitpid(-1, os.WNOHANG)  # Raises when no child is left.
            children = _children()


def _children() -> list[int]:
    from arena.bots.process import procfs

    stats = ((pid, procfs.stat(pid)) for pid, _ in procfs.processes())
    return [pid for pid, stat in stats if stat is not None and stat.parent == os.getpid()]


def _limit(kind: int, value: int) -> None:
    hard = resource.getrlimit(kind)[1]
    value = min(value, sys.maxsize if hard == resource.RLIM_INFINITY else hard)
    resource.setrlimit(kind, (value, value))


def _prctl(option: int, value: int) -> None:
    with suppress(ImportError):  # Python can be built without ctypes.
        import ctypes

        ctypes.CDLL(None).prctl(option, *map(ctypes.c_ulong, (value, 0, 0, 0)))


if __name__ == "__main__":
    main(int(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3]), sys.argv[4], sys.argv[5:])
