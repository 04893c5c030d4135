"""The workers on this machine."""

import contextlib
import itertools
import os
import pickle
import queue
import subprocess
import sys
import threading
from dataclasses import replace
from typing import Self

from arena.bots import system
from arena.errors import ArenaError
from arena.referee.job import Job, Played
from arena.workers.contract import DEATHS_TOLERATED, PendingJob, Report, take_reports

_STOP_WAIT_S = 10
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
        self._processes: dict[int, _WorkerProcess] = {}
        self._closing = False
        self._threads = [
            threading.Thread(target=self._tend, args=(index,), daemon=True)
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
            process.reap()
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

    def _tend(self, index: int) -> None:
        """Keep one worker busy. A thread of its own means that it never waits on the database."""
        while pending := self._next_pending(self._processes.get(index)):
            try:
                self._see_through(pending, index)
            except Exception as error:
                self._reports.put(error)

    def _next_pending(self, process: "_WorkerProcess | None") -> PendingJob | None:
        def warm() -> PendingJob | None:
            pending_jobs = (
                e for e in self._queued if process and process.has_running_bots_for(e.job)
            )
            return next(pending_jobs, None)

        with self._changed:
            while not self._closing:
                self._changed.wait_for(lambda: self._queued or self._closing)
                if process:  # Jobs come in bursts, and a moment's wait is cheaper than new bots.
                    self._changed.wait_for(warm, _WARM_JOB_WAIT_S)
                if self._queued and not self._closing:
                    pending = warm() or self._queued[0]
                    self._queued.remove(pending)
                    return pending
            return None

    def _see_through(self, pending: PendingJob, index: int) -> None:
        while process := self._process(index):
            try:
                process.send(pending.rest())
                while True:
                    played, finished = process.receive()
                    pending.note(played)
                    self._reports.put(Report(pending.ticket, played, finished))
                    if finished:
                        return
            except (EOFError, OSError, pickle.UnpicklingError):
                process.reap()
                pending.deaths += 1
                if pending.deaths > DEATHS_TOLERATED:
                    raise ArenaError(
                        f"A worker process keeps dying (exit status {process.status}). "
                        "Is the machine short of memory? Try fewer --workers."
                    ) from None

    def _process(self, index: int) -> "_WorkerProcess | None":
        with self._changed:
            if self._closing:
                return None
            if index not in self._processes or self._processes[index].status is not None:
                # A referee is fastest on one core with its bots, unless another run lands there.
                cores = _allowed_cores()
                core = cores[index] if len(cores) == self.count else None
                try:
                    self._processes[index] = _WorkerProcess(core)
                except OSError as error:
                    raise ArenaError(f"Cannot start a worker process: {error}") from error
            return self._processes[index]


class _WorkerProcess:
    """The near end of `arena.workers.worker`."""

    def __init__(self, core: int | None) -> None:
        # -P keeps the user's folder, where a random.py may lie, off the import path.
        command = [sys.executable, "-P", "-m", "arena.workers.worker"]
        self._process = subprocess.Popen(
            command if core is None else [*command, str(core)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={"GRPC_VERBOSITY": "NONE", "GRPC_ENABLE_FORK_SUPPORT": "0", **os.environ},
            start_new_session=True,  # Ctrl-C is for the tournament, which then stops its workers.
        )
        assert self._process.stdin and self._process.stdout
        self._jobs, self._results = self._process.stdin, self._process.stdout
        self._last: Job | None = None

    @property
    def status(self) -> int | None:
        return self._process.poll()

    def has_running_bots_for(self, job: Job) -> bool:
        last = self._last
        if last is None or (last.setup, last.lane) != (job.setup, job.lane):
            return False
        return not last.programs.keys().isdisjoint(job.programs)

    def send(self, job: Job) -> None:
        """Send a job. The programs of the one before are named, not sent again."""
        known = self._last.programs if self._last else {}
        kept = [key for key, program in job.programs.items() if known.get(key) == program]
        fresh = {key: job.programs[key] for key in job.programs.keys() - kept}
        pickle.dump((replace(job, programs=fresh), kept), self._jobs)
        self._jobs.flush()
        self._last = job

    def receive(self) -> tuple[list[Played], bool]:
        message: tuple[list[Played], bool] | ArenaError = pickle.load(self._results)
        if isinstance(message, ArenaError):
            self.ask_to_stop()
            self.reap()
            raise message
        return message

    def ask_to_stop(self) -> None:
        with contextlib.suppress(OSError):
            self._jobs.close()

    def reap(self) -> None:
        self.ask_to_stop()
        try:
            self._process.wait(_STOP_WAIT_S)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()
