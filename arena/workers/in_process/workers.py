"""The parent's end: unpacking the bots, and blaming one that takes a worker down."""

import os
import re
import signal
import sys
import tempfile
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

from arena.bots.process.base import describe_exit
from arena.bots.process.interpreter import SAME_EVERYWHERE
from arena.bots.process.launcher import unpack_bot
from arena.bots.process.scratch import Scratch
from arena.bots.prompts.access import is_prompt
from arena.bots.source.snapshot import Program, Snapshot
from arena.errors import InputError
from arena.protocol.record import FaultKind
from arena.referee.job import Job
from arena.referee.stacks import without_our_frames
from arena.workers.child import ChildDied
from arena.workers.in_process.messages import Death, Doing, Order, Place, Unpacked, Whereabouts
from arena.workers.local import LocalWorkers, WorkerProcess

_LAST_WORDS_BYTES = 16 << 10
_STUCK = re.compile(r"Timeout \([\d:.]+\)!\n.*^Thread 0x\w+", re.MULTILINE | re.DOTALL)
"""The fault handler's report, up to the stack of the main thread, which comes last."""


def require_python(programs: Iterable[Program]) -> None:
    for program in programs:
        if program.snapshot.manifest.main is None:
            kind = "a prompt" if is_prompt(program) else "started by a command"
            raise InputError(
                f"{program.name} is {kind}, and only Python bots can play "
                "--in-process. Leave that flag out."
            )


class InProcessWorkers(LocalWorkers):
    """They serve one run."""

    def __enter__(self) -> Self:
        self._scratch = Scratch()
        self._unpacked: dict[str, Unpacked] = {}
        self._packages: dict[str, tuple[str, str]] = {}
        """Of each package that a bot requires: its version, and that bot."""
        self.bots: dict[int, Unpacked] = {}
        self.deaths: dict[Place, Death] = {}
        return super().__enter__()

    def __exit__(self, *exception: object) -> None:
        super().__exit__(*exception)
        self._scratch.remove()

    def submit(self, job: Job) -> int:
        for key, program in job.programs.items():
            if (digest := program.snapshot.digest) not in self._unpacked:
                folder, libraries = unpack_bot(program.snapshot, self._scratch.path)
                self._refuse_conflicts(program.name, libraries)
                main = folder / str(program.snapshot.manifest.main)
                self._unpacked[digest] = Unpacked(main, libraries)
            self.bots[key] = self._unpacked[digest]
        no_files = Snapshot("", b"")
        programs = {key: replace(each, snapshot=no_files) for key, each in job.programs.items()}
        return super().submit(replace(job, programs=programs))

    def _refuse_conflicts(self, bot: str, libraries: Path | None) -> None:
        for about in libraries.glob("*.dist-info") if libraries else ():
            package, _, version = about.stem.partition("-")
            other_version, other = self._packages.setdefault(package.lower(), (version, bot))
            if version != other_version:
                raise InputError(
                    f"{bot} requires {package} {version}, and {other} requires {other_version}. "
                    "Bots share their libraries --in-process, so leave that flag out."
                )

    def start_process(self, core: int | None) -> WorkerProcess:
        return _Process(self, Path(tempfile.mkdtemp(prefix="worker-", dir=self._scratch.path)))


class _Process(WorkerProcess):
    def __init__(self, workers: InProcessWorkers, folder: Path) -> None:
        self._workers, self._folder = workers, folder
        self._whereabouts = Whereabouts(folder / "whereabouts")
        super().__init__("arena.workers.in_process.worker", str(folder), variables=SAME_EVERYWHERE)

    def send_job(self, job: Job) -> None:
        bots = {key: self._workers.bots[key] for key in job.programs}
        self.send(Order(job, bots, self._workers.deaths.copy()))
        self.last_job = job

    def receive(self) -> Any:
        try:
            return super().receive()
        except ChildDied as died:
            self._end_all()
            place, move = self._whereabouts.read()
            # A service manager that stops Arena sends SIGTERM to every process.
            if place.doing != Doing.REFEREEING and died.status != -signal.SIGTERM:
                self._workers.deaths[place] = self._death(move, died.status or 0)
                died.is_explained = True
            raise

    def ask_to_stop(self) -> None:
        """It has nothing to tidy up, and a bot in compiled code could keep it from hearing."""
        if self.status is None:
            self._end_all()
        super().ask_to_stop()

    def _end_all(self) -> None:
        if sys.platform != "win32":
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self.pid, signal.SIGKILL)

    def _death(self, move: int, status: int) -> Death:
        with (self._folder / "output").open("r+b") as file:
            file.seek(max(0, file.seek(0, os.SEEK_END) - _LAST_WORDS_BYTES))
            output, is_stuck = _STUCK.subn("Stack", file.read().decode(errors="replace"))
            file.truncate(0)  # It may hold a flood, and every match may bring another.
        output = without_our_frames(output)
        if is_stuck:
            return Death(move, FaultKind.TIMEOUT, "ran out of time", output)
        return Death(move, FaultKind.CRASH, describe_exit(status), output)
