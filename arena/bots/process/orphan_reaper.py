"""Off Linux, a process that outlives a killed launcher just long enough to end its bots."""

import os
import signal
import subprocess
import sys
from contextlib import suppress

import psutil


class OrphanReaper:
    """The launcher's end. The other end acts when this pipe closes, for whatever reason."""

    def __init__(self) -> None:
        self._child = subprocess.Popen(
            [sys.executable, "-P", __file__],
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )

    def watch(self, process: psutil.Process) -> None:
        with suppress(psutil.Error):
            self._tell(f"{process.pid} {process.create_time()}")

    def forget(self, process: psutil.Process) -> None:
        self._tell(str(process.pid))

    def close(self) -> None:
        """Call this when the bots have been killed."""
        self._child.kill()
        self._child.communicate()

    def _tell(self, line: str) -> None:
        assert self._child.stdin is not None
        with suppress(OSError):  # Bots can play on without a reaper.
            self._child.stdin.write(f"{line}\n".encode())


def main() -> None:
    started: dict[int, float] = {}
    for line in sys.stdin:
        pid, _, time = line.strip().partition(" ")
        if time:
            started[int(pid)] = float(time)
        else:
            started.pop(int(pid), None)
    for each, time_s in started.items():
        with suppress(psutil.Error):
            process = psutil.Process(each)
            if abs(process.create_time() - time_s) < 2:  # Setting the clock shifts it a little.
                _kill_tree(process)


def _kill_tree(process: psutil.Process) -> None:
    tree = [process, *process.children(recursive=True)]
    if sys.platform != "win32":
        with suppress(OSError):  # Only a bot itself leads a group.
            os.killpg(process.pid, signal.SIGKILL)
    for member in tree:
        with suppress(psutil.Error):
            member.kill()


if __name__ == "__main__":
    main()
