"""Starting and watching a bot on Linux, in the sandbox or out of it."""

import os
import platform
import re
import signal
import socket
import subprocess
from contextlib import ExitStack, suppress
from pathlib import Path

import psutil

from arena.bots.process import procfs
from arena.bots.process.base import BotProcess, describe_exit
from arena.bots.process.forks import ForkServer
from arena.bots.process.launch import Launch
from arena.bots.process.linux_tree import Tree
from arena.bots.process.output import PolledOutput
from arena.bots.sandbox.bubblewrap import confined
from arena.bots.sandbox.joining import sender
from arena.errors import ArenaError
from arena.text import printable

_START_TIMEOUT_S = 120
_END_TIMEOUT_S = 10
# RLIMIT_DATA counts thread stacks and other memory that is reserved but hardly touched.
_RESERVED_BYTES = 512 << 20


class LinuxProcess(BotProcess):
    def __init__(self, launch: Launch, fork_server: ForkServer | None = None) -> None:
        """Return once the bot's process exists, which is before any code of the bot's has run."""
        self._launch = launch
        self._reason: str | None = None
        self._is_doomed = False
        self._cpu_s = 0.0
        self._waits = procfs.Waits()
        strangers = procfs.processes()
        self._child: subprocess.Popen[bytes] | None = None
        """The supervisor or its bubblewrap, unless the fork server is the parent."""
        self._watched: psutil.Process | None = None
        self._start(fork_server)
        try:
            self.pid, self._supervisor = self._await_bot()
            with suppress(psutil.NoSuchProcess):
                self._watched = psutil.Process(self._supervisor)
            with suppress(OSError):  # If the machine runs out of memory, a bot should go first.
                Path(f"/proc/{self.pid}/oom_score_adj").write_text("1000")
            procfs.share_niceness(self.pid)
            self._lifeline.sendall(b"!", socket.MSG_NOSIGNAL)
        except BaseException:
            self._end_supervisor()
            raise
        self._tree = Tree(self._supervisor, self.pid, strangers)

    def _start(self, fork_server: ForkServer | None) -> None:
        self._lifeline, far_end = socket.socketpair()
        with ExitStack() as on_failure, far_end:
            on_failure.enter_context(self._lifeline)
            self._lifeline.setsockopt(socket.SOL_SOCKET, socket.SO_PASSCRED, 1)
            self._lifeline.settimeout(_START_TIMEOUT_S)
            if fork_server:
                arguments = _supervisor_arguments(self._launch)
                pipe = fork_server.fork(self._launch, arguments, (self._lifeline, far_end))
            else:
                self._child, pipe = _spawn(self._launch, far_end.fileno())
            self._output = PolledOutput(pipe)
            on_failure.pop_all()

    def _await_bot(self) -> tuple[int, int]:
        if (pid := sender(self._lifeline)) and (stat := procfs.stat(pid)):
            return pid, stat.parent
        self._output.finish(_END_TIMEOUT_S)
        said = self._output.take().decode(errors="replace").strip().rpartition("\n")[2]
        raise ArenaError(f"Cannot start a bot's process: {printable(said) or 'it ended at once'}")

    def pause(self) -> None:
        self._signal(signal.SIGSTOP)

    def resume(self) -> None:
        self._signal(signal.SIGCONT)

    def _signal(self, number: int) -> None:
        # Once both the bot and its supervisor have gone, the group's id may be anyone's.
        if self._reason is None or _is_alive(self._watched):
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self.pid, number)
        self._tree.signal(number)

    def cpu_s(self) -> float:
        if not self.is_killed:
            self._cpu_s = max(self._cpu_s, procfs.cpu_s(self.pid) + self._tree.cpu_s())
        return self._cpu_s

    def waited_s(self) -> float:
        return self._waits.total_s([] if self.is_killed else self._tree.living())

    def survey(self) -> str | None:
        if self.is_killed:
            return None
        self._tree.rescan()
        limits, pids, temp_bytes = self._launch.limits, self._tree.living(), self._temp_bytes()
        self.memory_bytes = temp_bytes + sum(map(procfs.memory_bytes, pids))
        if self.memory_bytes > limits.memory_bytes and 1 < len(pids) <= limits.processes:
            self.memory_bytes = temp_bytes + sum(procfs.memory_bytes(pid, True) for pid in pids)
        return limits.breach(self.memory_bytes, len(pids), self._tree.threads)

    def _temp_bytes(self) -> int:
        used = 0
        for folder in ("tmp", "dev/shm") if self._launch.limits.sandbox else ():
            with suppress(OSError):
                usage = os.statvfs(f"/proc/{self._supervisor}/root/{folder}")
                used += (usage.f_files - usage.f_ffree) << 10  # Empty files are not free.
                used += (usage.f_blocks - usage.f_bfree) * usage.f_frsize
        return used

    def read_output(self) -> bytes:
        return self._output.take()

    def exit_reason(self) -> str | None:
        if self._reason is None:
            stat = procfs.stat(self.pid)
            if stat is None:
                self._reason = describe_exit(-signal.SIGKILL)  # It went with its supervisor.
            elif stat.wait_status is not None:
                self._reason = describe_exit(os.waitstatus_to_exitcode(stat.wait_status))
        return self._reason

    def request_traceback(self) -> None:
        if self._launch.is_python_bot and self.exit_reason() is None:
            with suppress(ProcessLookupError):
                os.kill(self.pid, signal.SIGWINCH)  # Ignored, until the bot is ready for it.

    def begin_to_kill(self) -> None:
        if self._is_doomed:
            return
        self._is_doomed = True
        self.cpu_s()
        self._reason = self.exit_reason() or describe_exit(-signal.SIGKILL)
        self._signal(signal.SIGKILL)
        with suppress(OSError):
            self._lifeline.shutdown(socket.SHUT_RDWR)

    def kill(self) -> None:
        if self.is_killed:
            return
        self.begin_to_kill()
        self._end_supervisor()
        self._tree.descendants.clear()
        self.is_killed = True

    def _end_supervisor(self) -> None:
        with suppress(OSError):
            self._lifeline.shutdown(socket.SHUT_RDWR)  # A fork of ours may hold a copy open.
        self._lifeline.close()
        with suppress(psutil.Error):
            if self._watched:
                self._watched.resume()
        self._output.finish(_END_TIMEOUT_S)  # Ends with the supervisor, and needs no polling.
        with suppress(psutil.Error):
            if self._watched and psutil.wait_procs([self._watched], _END_TIMEOUT_S)[1]:
                self._watched.kill()
        if self._child:
            self._child.kill()
            self._child.wait()


def _is_alive(process: psutil.Process | None) -> bool:
    with suppress(psutil.NoSuchProcess):
        return bool(process and process.is_running() and process.status() != psutil.STATUS_ZOMBIE)
    return False


def _spawn(launch: Launch, lifeline: int) -> tuple[subprocess.Popen[bytes], int]:
    """Start a supervisor in a Python of its own."""
    data_bytes, tasks, kind, arguments = _supervisor_arguments(launch)
    command = [*launch.python, "-m", "arena.bots.process.supervisor"]
    command += [*map(str, (lifeline, data_bytes, tasks)), kind, *arguments]
    if not launch.limits.sandbox:
        return launch.spawn(command, [lifeline])
    with confined(launch) as (wrapper, its_files):
        return launch.spawn([*wrapper, *command], [lifeline, *its_files])


def _supervisor_arguments(launch: Launch) -> tuple[int, int, str, list[str]]:
    limits = launch.limits
    # Twice the limit, so that a survey is what usually catches the bot, and can say why.
    tasks = 2 * limits.threads if limits.sandbox and _counts_tasks_by_sandbox() else 0
    kind = "python" if launch.is_python_bot else "exec"
    return limits.memory_bytes + _RESERVED_BYTES, tasks, kind, list(launch.arguments)


def _counts_tasks_by_sandbox() -> bool:
    """Before Linux 5.14, RLIMIT_NPROC counted all of the user's processes, wherever they ran."""
    return [int(part) for part in re.findall(r"\d+", platform.release())[:2]] >= [5, 14]
