"""A real Dask scheduler and workers, on a network of their own that has only loopback.

Dask finds its address by pointing a socket at a public one. So nothing that imports it may run
outside such a network, the test's own process included.
"""

import os
import shutil
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path

import psutil
import pytest

from tests.cli.running import COMMAND
from tests.hosting.competitions import eventually
from tests.processes import children_running

PORT = 8786
"""Nothing else is on this network, so a fixed one is safe."""

_SETTINGS = {
    "PYTHONIOENCODING": "utf-8",
    # Dask's watch on itself would cost more CPU than the matches do.
    "DASK_DISTRIBUTED__WORKER__PROFILE__ENABLED": "False",
    "DASK_DISTRIBUTED__ADMIN__TICK__INTERVAL": "1s",
    "DASK_DISTRIBUTED__ADMIN__SYSTEM_MONITOR__INTERVAL": "1h",
    "DASK_DISTRIBUTED__WORKER__MEMORY__MONITOR_INTERVAL": "1h",
}

_HOLDER = """
import fcntl, socket, struct, sys
SIOCSIFFLAGS, IFF_UP = 0x8914, 1
fcntl.ioctl(socket.socket(), SIOCSIFFLAGS, struct.pack("16sH22x", b"lo", IFF_UP))
print("up", flush=True)
sys.stdin.read()
"""


class Started:
    """A process whose output goes to a file."""

    def __init__(self, process, log):
        self.process, self._log = process, log

    @property
    def output(self):
        return self._log.read_text(encoding="utf-8")

    def says(self, text):
        eventually(lambda: text in self.output or self.process.poll() is not None)
        assert text in self.output, self.output

    def ends(self, status=0):
        assert self.process.wait(200) == status, self.output
        assert "Traceback" not in self.output, self.output
        return self.output

    def family(self):
        return psutil.Process(self.process.pid).children(recursive=True)

    def referees(self):
        return children_running("arena.workers.worker", self.process.pid)


class Island:
    def __init__(self, holder, folder, cleanup):
        self._holder, self._folder, self._cleanup = holder, folder, cleanup
        self._started = 0

    def start(self, *command, cwd=None, env=None):
        self._started += 1
        home = self._folder / f"process-{self._started}"
        home.mkdir()
        user = [] if os.geteuid() == 0 else ["--user", "--preserve-credentials"]
        enter = [shutil.which("nsenter"), "--target", self._holder.pid, "--net", *user]
        with (home / "output").open("w") as log:
            process = subprocess.Popen(
                [str(word) for word in (*enter, *command)],
                cwd=cwd or home,
                env=os.environ | _SETTINGS | {"DASK_TEMPORARY_DIRECTORY": str(home)} | (env or {}),
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        self._cleanup.enter_context(process)
        self._cleanup.callback(process.kill)
        return Started(process, home / "output")

    def arena(self, *words, cwd, env=None):
        return self.start(*COMMAND, *words, cwd=cwd, env=env)

    def scheduler(self, address, env=None):
        protocol = address.partition(":")[0]
        where = ("--host", "127.0.0.1", "--port", PORT, "--protocol", protocol)
        scheduler = self._dask("scheduler", *where, env=env)
        scheduler.says("Scheduler at")
        return scheduler

    def worker(self, address, name, *flags, env=None):
        own = ("--name", name, "--nthreads", 1, "--no-nanny", "--host", "127.0.0.1")
        worker = self._dask("worker", address, *own, *flags, env=env)
        worker.says("Registered to")
        return worker

    def bytes_relayed(self):
        lines = Path(f"/proc/{self._holder.pid}/net/dev").read_text().splitlines()
        return next(int(line.split()[1]) for line in lines if line.split()[0] == "lo:")

    def _dask(self, *words, env):
        off = ("--no-dashboard", "--dashboard-address", "127.0.0.1:0")
        return self.start(sys.executable, "-m", "dask", *words, *off, env=env)


@contextmanager
def island(folder):
    if not (shutil.which("unshare") and shutil.which("nsenter")):
        pytest.skip("Dask is tested in a network namespace, which needs unshare and nsenter.")
    user = [] if os.geteuid() == 0 else ["--user", "--map-root-user"]
    command = ["unshare", *user, "--net", sys.executable, "-c", _HOLDER]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, text=True, **pipes) as holder, ExitStack() as cleanup:
        if holder.stdout.readline() != "up\n":
            pytest.skip(f"Dask is tested in a network namespace. {holder.stderr.read()}")
        assert Path(f"/proc/{holder.pid}/net/route").read_text().splitlines()[1:] == []
        yield Island(holder, folder, cleanup)
