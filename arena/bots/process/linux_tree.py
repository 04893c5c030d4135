"""A bot's descendants on Linux, and the CPU time that they have used."""

import os
from contextlib import suppress

from arena.bots.process import procfs


class Tree:
    """The processes under a supervisor. It adopts orphans, so none slips away by forking twice."""

    def __init__(self, supervisor: int, bot: int, strangers: set[tuple[int, int]]) -> None:
        """`strangers` are the processes that were there before the supervisor."""
        self.descendants: dict[int, procfs.Stat] = {}
        """All but the supervisor and the bot itself."""
        self.threads = 1
        self._supervisor, self._bot = supervisor, bot
        self._seen = strangers
        self._last_pid = b""
        self._cpu_by_pid: dict[int, float] = {}
        self._departed_cpu_s = 0.0
        self._ended_cpu_s = 0.0

    def living(self) -> list[int]:
        alive = (pid for pid, stat in self.descendants.items() if stat.wait_status is None)
        return [self._bot, *alive]

    def rescan(self) -> None:
        self._drop_departed()
        if (last_pid := procfs.last_pid()) != self._last_pid:
            self._last_pid = last_pid
            self._adopt_newcomers()
        stats = [*filter(None, map(procfs.stat, (self._supervisor, self._bot)))]
        stats += self.descendants.values()
        self.threads = sum(stat.threads for stat in stats) - 1
        # The first misses children that nobody waited for; the second, those never seen alive.
        reaped_cpu_s = sum(stat.reaped_cpu_s for stat in stats)
        self._ended_cpu_s = max(self._ended_cpu_s, reaped_cpu_s, self._departed_cpu_s)

    def cpu_s(self) -> float:
        """Return the CPU time of all descendants, living or not."""
        if not self.descendants:
            return self._ended_cpu_s
        for pid in self.descendants:
            if self._is_unchanged(pid):
                self._cpu_by_pid[pid] = max(self._cpu_by_pid.get(pid, 0.0), procfs.cpu_s(pid))
        return self._ended_cpu_s + sum(self._cpu_by_pid.values())

    def signal(self, number: int) -> None:
        for pid in self.descendants:
            if self._is_unchanged(pid):
                with suppress(ProcessLookupError, PermissionError):
                    os.kill(pid, number)

    def _is_unchanged(self, pid: int) -> bool:
        """A descendant may have been reaped since the last scan, and its id given to a stranger."""
        stat = procfs.stat(pid)
        return stat is not None and stat.started == self.descendants[pid].started

    def _drop_departed(self) -> None:
        for pid, before in list(self.descendants.items()):
            stat = procfs.stat(pid)
            if stat is not None and stat.started == before.started:
                self.descendants[pid] = stat
            else:
                del self.descendants[pid]
                self._departed_cpu_s += self._cpu_by_pid.pop(pid, 0.0)

    def _adopt_newcomers(self) -> None:
        present = procfs.processes()
        stats = {pid: procfs.stat(pid) for pid, _ in present - self._seen if pid != self._bot}
        newcomers = {pid: stat for pid, stat in stats.items() if stat is not None}
        family = {self._supervisor, self._bot, *self.descendants}
        while born := [pid for pid, stat in newcomers.items() if stat.parent in family]:
            family.update(born)
            self.descendants |= {pid: newcomers.pop(pid) for pid in born}
        # One whose parent vanished during the scan has a new parent now: look at it again.
        known = {0, *(pid for pid, _ in present if stats.get(pid, True) is not None)}
        unsure = {pid for pid, stat in newcomers.items() if stat.parent not in known}
        self._seen = {process for process in present if process[0] not in unsure}
        if unsure:
            self._last_pid = b""
