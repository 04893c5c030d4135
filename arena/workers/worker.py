"""A worker process: it is sent jobs and reports what it has played. Its bots end with it."""

import asyncio
import contextlib
import gc
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from dataclasses import replace

from arena.bots.prompts.access import Tokens
from arena.referee.job import Job, Played
from arena.referee.laggards import Lag
from arena.referee.referee import open_referee, run_quickly
from arena.workers.child import Parent, plain
from arena.workers.contract import REPORT_EVERY_S

_STOP_WITHIN_S = 5


class _Reporter:
    """Gathers matches into a few reports a second."""

    def __init__(self, parent: Parent) -> None:
        self._parent = parent
        self._played: list[Played] = []
        self._spent: list[tuple[str, Tokens]] = []
        self._lags: list[Lag] = []
        self._alarm: asyncio.TimerHandle | None = None

    def deliver(self, played: Played) -> None:
        self._played.append(played)
        self._report_soon()

    def spend(self, bot: str, tokens: Tokens) -> None:
        self._spent.append((bot, tokens))
        self._report_soon()

    def lag(self, lag: Lag) -> None:
        self._lags.append(lag)
        self._report_soon()

    def _report_soon(self) -> None:
        if self._alarm is None:
            self._alarm = asyncio.get_running_loop().call_later(REPORT_EVERY_S, self.report)

    def report(self, finished: bool = False) -> None:
        if self._alarm:
            self._alarm.cancel()
        self._parent.send((self._played, finished, self._spent, self._lags))
        self._played, self._spent, self._lags, self._alarm = [], [], [], None


async def _work(parent: Parent) -> None:
    loop, task = asyncio.get_running_loop(), asyncio.current_task()
    assert task
    jobs: asyncio.Queue[Job] = asyncio.Queue()
    reporter = _Reporter(parent)

    def stop(*signal_details: object) -> None:
        with contextlib.suppress(RuntimeError):  # The loop has already closed.
            loop.call_soon_threadsafe(task.cancel)

    def take(job: Job) -> None:
        loop.call_soon_threadsafe(jobs.put_nowait, job)

    signal.signal(signal.SIGTERM, stop)
    threading.Thread(target=_read_jobs, args=(parent, take, stop), daemon=True).start()
    try:
        job = await jobs.get()
        while True:
            setup = job.setup
            async with open_referee(setup, reporter.spend) as referee:
                referee.lags.tell = reporter.lag
                while job.setup == setup:
                    await referee.play(job, reporter.deliver)
                    reporter.report(finished=True)
                    job = await jobs.get()
    except Exception as error:
        reporter.report()
        parent.send(plain(error))


def _read_jobs(parent: Parent, take: Callable[[Job], None], stop: Callable[[], None]) -> None:
    last: Job | None = None
    try:
        while True:
            job, kept = parent.receive()
            programs = {key: last.programs[key] for key in kept if last} | job.programs
            take(last := replace(job, programs=programs))
    except EOFError:
        pass
    finally:
        stop()
        time.sleep(_STOP_WITHIN_S)
        os._exit(1)  # A game's own code can be stuck in a loop.


def main() -> None:
    if len(sys.argv) > 1:
        os.sched_setaffinity(0, {int(sys.argv[1])})
    gc.freeze()
    gc.set_threshold(200_000, 20, 20)  # Open matches are many small objects that live long.
    with contextlib.suppress(asyncio.CancelledError):
        run_quickly(_work(Parent()))
    sys.stderr.flush()
    os._exit(0)  # The thread that reads standard input would hold up a normal exit.


if __name__ == "__main__":
    main()
