"""Starting and watching a bot on Linux, in the sandbox or out of it."""

import os
import platform
import re
import signal
import socket
import struct
import subprocess
from contextlib import ExitStack, suppress
from pathlib import Path

from arena.bots.process import procfs
from arena.bots.process.base import BotProcess, describe_exit
from arena.bots.process.launch import Launch
from arena.bots.process.linux_tree import Tree
from arena.bots.process.output import PolledOutput
from arena.bots.sandbox.bubblewrap import bubblewrap
from arena.errors import ArenaError
from arena.text import printable

_START_TIMEOUT_S = 120
_END_TIMEOUT_S = 10
_CREDENTIALS = struct.Struct("iII")
# RLIMIT_DATA counts thread stacks and other memory that is reserved but hardly touched.
_RESERVED_BYTES = 512 << 20


class LinuxProcess(BotProcess):
    def __init__(self, launch: Launch) -> None:
        """Return once the bot's process exists, which is before it has imported anything."""
        self._launch = launch
        self._reason: str | None = None
        self._cpu_s = 0.0
        self._waits = procfs.Waits()
        strangers = procfs.processes()
        self._start()
        try:
            self.pid, self._supervisor = self._await_bot()
            with suppress(OSError):  # If the machine runs out of memory, a bot should go first.
                Path(f"/proc/{self.pid}/oom_score_adj").write_text("1000")
            self._lifeline.sendall(b"!", socket.MSG_NOSIGNAL)
        except BaseException:
            self._end_supervisor()
            raise
        self._tree = Tree(self._supervisor, self.pid, strangers)

    def _start(self) -> None:
        self._lifeline, far_end = socket.socketpair()
        with ExitStack() as on_failure, far_end, ExitStack() as until_started:
            on_failure.enter_context(self._lifeline)
            self._lifeline.setsockopt(socket.SOL_SOCKET, socket.SO_PASSCRED, 1)
            command, kept_open = (
                _supervisor_command(self._launch, far_end.fileno()),
                [far_end.fileno()],
            )
            if self._launch.limits.sandbox:
                wrapper, its_files = until_started.enter_context(bubblewrap(self._launch))
                command, kept_open = [*wrapper, *command], [*kept_open, *its_files]
            self._child, pipe = self._launch.spawn(command, kept_open)
            self._output = PolledOutput(pipe)
            on_failure.pop_all()

    def _await_bot(self) -> tuple[int, int]:
        self._lifeline.settimeout(_START_TIMEOUT_S)
        greeting, extras, _, _ = self._lifeline.recvmsg(1, socket.CMSG_SPACE(_CREDENTIALS.size))
        if greeting:
            pid = _CREDENTIALS.unpack(extras[0][2])[0]
            if stat := procfs.stat(pid):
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
        if self._reason is None or self._child.poll() is None:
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
        if self._launch.limits.sandbox:
            with suppress(OSError):
                usage = os.statvfs(f"/proc/{self._supervisor}/root/tmp")
                inode_bytes = (usage.f_files - usage.f_ffree) << 10  # Empty files are not free.
                return (usage.f_blocks - usage.f_bfree) * usage.f_frsize + inode_bytes
        return 0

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

    def kill(self) -> None:
        if self.is_killed:
            return
        self.cpu_s()
        self._reason = self.exit_reason() or describe_exit(-signal.SIGKILL)
        self._signal(signal.SIGKILL)
        self._end_supervisor()
        self._tree.descendants.clear()
        self.is_killed = True

    def _end_supervisor(self) -> None:
        with suppress(OSError):
            self._lifeline.shutdown(socket.SHUT_RDWR)  # A fork of ours may hold a copy open.
        self._lifeline.close()
        self._child.send_signal(signal.SIGCONT)
        self._output.finish(_END_TIMEOUT_S)  # Ends with the supervisor, and needs no polling.
        try:
            self._child.wait(_END_TIMEOUT_S)
        except subprocess.TimeoutExpired:
            self._child.kill()
            self._child.wait()


def _supervisor_command(launch: Launch, lifeline: int) -> list[str]:
    limits = launch.limits
    # Twice the limit, so that a survey is what usually catches the bot, and can say why.
    tasks = 2 * limits.threads if limits.sandbox and _counts_tasks_by_sandbox() else 0
    numbers = (lifeline, limits.memory_bytes + _RESERVED_BYTES, tasks)
    kind = "python" if launch.is_python_bot else "exec"
    return [
        *launch.python,
        "-m",
        "arena.bots.process.supervisor",
        *map(str, numbers),
        kind,
        *launch.arguments,
    ]


def _counts_tasks_by_sandbox() -> bool:
    """Before Linux 5.14, RLIMIT_NPROC counted all of the user's processes, wherever they ran."""
    return [int(part) for part in re.findall(r"\d+", platform.release())[:2]] >= [5, 14]
