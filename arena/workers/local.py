"""The workers on this machine."""

import itertools
import os
import queue
import threading
from dataclasses import replace
from typing import Self

from arena.bots import system
from arena.errors import ArenaError
from arena.referee.job import Job
from arena.workers.child import Child, ChildDied
from arena.workers.contract import DEATHS_TOLERATED, PendingJob, Report, take_reports

_WARM_JOB_WAIT_S = 0.05


def default_worker_count() -> int:
    return len(_allowed_cores()) or os.cpu_count() or 1


def _allowed_cores() -> list[int]:
    return sorted(os.sched_getaffinity(0)) if system.is_linux() else []


class LocalWorkers:
    """Referee processes on this machine. One that dies is replaced, and its matches replayed."""

    def __init__(self, count: int) -> None:
        self.count = count
        self._tickets = itertools.count(1)
        self._queued: list[PendingJob] = []
        self._changed = threading.Condition()
        self._reports: queue.SimpleQueue[Report | Exception] = queue.SimpleQueue()
        self._processes: dict[int, WorkerProcess] = {}
        self._closing = False
        self._threads = [
            threading.Thread(target=self._keep_busy, args=(index,), daemon=True)
            for index in range(count)
        ]

    def __enter__(self) -> Self:
        for thread in self._threads:
            thread.start()
        return self

    def __exit__(self, *exception: object) -> None:
        with self._changed:
            self._closing = True
            self._changed.notify_all()
            processes = list(self._processes.values())
        for process in processes:
            process.ask_to_stop()
        for process in processes:
            process.stop()
        for thread in self._threads:
            thread.join()

    def submit(self, job: Job) -> int:
        with self._changed:
            ticket = next(self._tickets)
            self._queued.append(PendingJob(ticket, job))
            self._changed.notify_all()
        return ticket

    def wait(self, timeout_s: float) -> list[Report]:
        return take_reports(self._reports, timeout_s)

    def start_process(self, core: int | None) -> "WorkerProcess":
        return WorkerProcess("arena.workers.worker", *([] if core is None else [str(core)]))

    def _keep_busy(self, index: int) -> None:
        """Keep one worker busy. A thread of its own means that it never waits on the database."""
        while pending := self._next_pending(self._processes.get(index)):
            try:
                self._play(pending, index)
            except Exception as error:
                self._reports.put(error)

    def _next_pending(self, process: "WorkerProcess | None") -> PendingJob | None:
        def warm() -> PendingJob | None:
            fitting = (p for p in self._queued if process and process.has_running_bots_for(p.job))
            return next(fitting, None)

        with self._changed:
            while not self._closing:
                self._changed.wait_for(lambda: self._queued or self._closing)
                # Jobs come in bursts, and a moment's wait is cheaper than new bots.
                if process and process.last_job and process.last_job.blocks:
                    self._changed.wait_for(warm, _WARM_JOB_WAIT_S)
                if self._queued and not self._closing:
                    pending = warm() or self._queued[0]
                    self._queued.remove(pending)
                    return pending
            return None

    def _play(self, pending: PendingJob, index: int) -> None:
        while process := self._process(index):
            try:
                process.send_job(pending.rest())
                while True:
                    report = Report(pending.ticket, *process.receive())
                    pending.note(report.played)
                    self._reports.put(report)
                    if report.finished:
                        return
            except ChildDied as died:
                pending.deaths += not died.is_explained
                if pending.deaths > DEATHS_TOLERATED:
                    raise ArenaError(
                        f"A worker process keeps dying (exit status {process.status}). "
                        "Is the machine short of memory? Try fewer --workers."
                    ) from None

    def _process(self, index: int) -> "WorkerProcess | None":
        with self._changed:
            if self._closing:
                return None
            if index not in self._processes or self._processes[index].status is not None:
                # A referee is fastest on one core with its bots, unless another run lands there.
                cores = _allowed_cores()
                core = cores[index] if len(cores) == self.count else None
                try:
                    self._processes[index] = self.start_process(core)
                except OSError as error:
                    raise ArenaError(f"Cannot start a worker process: {error}") from error
            return self._processes[index]


class WorkerProcess(Child):
    last_job: Job | None = None

    def has_running_bots_for(self, job: Job) -> bool:
        last = self.last_job
        if last is None or (last.setup, last.lane) != (job.setup, job.lane):
            return False
        return not last.programs.keys().isdisjoint(job.programs)

    def send_job(self, job: Job) -> None:
        """Send a job. The programs of the one before are named, not sent again."""
        known = self.last_job.programs if self.last_job else {}
        kept = [key for key, program in job.programs.items() if known.get(key) == program]
        fresh = {key: job.programs[key] for key in job.programs.keys() - kept}
        self.send((replace(job, programs=fresh), kept))
        self.last_job = job
