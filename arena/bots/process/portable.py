"""Starting and watching a bot through psutil, for systems other than Linux."""

import errno
import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress

import psutil

from arena.bots.process.base import BotProcess, describe_exit
from arena.bots.process.launch import Launch
from arena.bots.process.orphan_reaper import OrphanReaper
from arena.bots.process.output import Output

_LAST_WORDS_S = 0.5
_RESCAN_EVERY_S = 0.25
"""Finding children means listing every process of the machine, on the bot's clock."""


class PortableProcess(BotProcess):
    cpu_tick_s = 1 / 64 if sys.platform == "win32" else 0.0

    def __init__(self, launch: Launch, reaper: OrphanReaper) -> None:
        self._launch = launch
        self._reaper = reaper
        self._child, pipe = _spawn(launch)
        self._output = Output(pipe)
        self.pid = self._child.pid
        self._tree: dict[psutil.Process, float] = {}
        """Each known process with its CPU time."""
        self._departed_cpu_s = 0.0
        self._cpu_s = self._rescanned_at = 0.0
        self._reason: str | None = None
        with suppress(psutil.Error):
            self._adopt(psutil.Process(self.pid))

    def _adopt(self, process: psutil.Process) -> None:
        if process not in self._tree:
            self._tree[process] = 0.0
            self._reaper.watch(process)

    def _each(self, action: Callable[[psutil.Process], object]) -> None:
        for process in list(self._tree):
            with suppress(psutil.Error):
                action(process)

    def pause(self) -> None:
        self._each(psutil.Process.suspend)

    def resume(self) -> None:
        self._each(psutil.Process.resume)

    def cpu_s(self) -> float:
        reaped_cpu_s = 0.0
        for process in self._tree:
            with suppress(psutil.Error):
                times = process.cpu_times()
                self._tree[process] = times.user + times.system
                reaped_cpu_s += times.children_user + times.children_system
        # One that was reaped since the last survey is still in the tree: do not count it twice.
        seen_cpu_s = self._departed_cpu_s + sum(self._tree.values())
        if reaped_cpu_s:
            running = (cpu_s for process, cpu_s in self._tree.items() if process.is_running())
            seen_cpu_s = max(seen_cpu_s, reaped_cpu_s + sum(running))
        self._cpu_s = max(self._cpu_s, seen_cpu_s)
        return self._cpu_s

    def waited_s(self) -> float:
        return 0.0

    def survey(self) -> str | None:
        if time.monotonic() - self._rescanned_at >= _RESCAN_EVERY_S:
            self._rescan()
        self.memory_bytes = processes = threads = 0
        for process in self._tree:
            with suppress(psutil.Error), process.oneshot():
                if process.status() != psutil.STATUS_ZOMBIE:
                    self.memory_bytes += process.memory_info().rss
                    threads += process.num_threads()
                    processes += 1
        return self._launch.limits.breach(self.memory_bytes, processes, threads)

    def _rescan(self) -> None:
        found: set[psutil.Process] = set()
        for process in list(self._tree):
            if not process.is_running():
                self._forget(process)
            elif process not in found:
                with suppress(psutil.Error):
                    found.update(process.children(recursive=True))
        for process in found:
            self._adopt(process)
        self._rescanned_at = time.monotonic()

    def _forget(self, process: psutil.Process) -> None:
        self._departed_cpu_s += self._tree.pop(process)
        self._reaper.forget(process)

    def read_output(self) -> bytes:
        return self._output.take()

    def exit_reason(self) -> str | None:
        if self._reason is None and (code := self._child.poll()) is not None:
            self._reason = describe_exit(code)
            self._kill_group()  # Now, while its id cannot yet have passed to a stranger.
            self._output.finish(_LAST_WORDS_S)
        return self._reason

    def request_traceback(self) -> None:
        if self._launch.is_python_bot and sys.platform != "win32":
            self._child.send_signal(signal.SIGWINCH)

    def kill(self) -> None:
        if self.is_killed:
            return
        self.cpu_s()
        self.pause()
        self._rescan()
        if self._child.returncode is None:
            self._kill_group()
        self._each(psutil.Process.kill)
        self._child.kill()
        self._reason = self._reason or describe_exit(self._child.wait())
        self._output.finish(_LAST_WORDS_S)
        for process in list(self._tree):
            self._forget(process)
        self.is_killed = True

    def _kill_group(self) -> None:
        if sys.platform != "win32":
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self.pid, signal.SIGKILL)


def _spawn(launch: Launch) -> tuple[subprocess.Popen[bytes], int]:
    if launch.is_python_bot:
        return launch.spawn([*launch.python, "-m", "arena_sdk", *launch.arguments])
    try:
        return launch.spawn(launch.arguments)
    except OSError as error:
        is_unrunnable = error.errno in (errno.EACCES, errno.ENOEXEC, errno.ENOENT, errno.E2BIG)
        if not (is_unrunnable and launch.folder.is_dir()):
            raise
        # That is the bot's own failure, so it must end as a crash does and not stop the run.
        complaint = f"Cannot run {launch.arguments[0]}: {error.strerror}."
        return launch.spawn([*launch.python, "-c", f"raise SystemExit({complaint!r})"])
