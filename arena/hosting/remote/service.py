"""Keeping the remote bots' referee running. It has its own process, so pages never slow a clock."""

import os
import pickle
import subprocess
import sys
import threading
from contextlib import suppress

from arena.errors import ArenaError
from arena.hosting.backoff import Backoff
from arena.hosting.config import Competition

_LOOK_EVERY_S = 0.2
_STOP_WAIT_S = 10


class RemoteService:
    """It listens once it is made, or raises. `run` it in a thread, which ends it on `stop`."""

    def __init__(self, competition: Competition, db: str, stop: threading.Event) -> None:
        assert competition.remote
        self.backoff = Backoff("The port for remote bots")
        self.settings = competition.remote
        self.port = competition.remote.port
        self._competition = competition
        self._db = db
        self._stop = stop
        self._start()

    def run(self) -> None:
        while not self._stop.wait(_LOOK_EVERY_S):
            if (status := self._process.poll()) is not None:
                self._restart(ArenaError(f"Its process ended with status {status}."))
        self._end()

    def _restart(self, failure: Exception) -> None:
        self._end()
        while not self._stop.wait(self.backoff.failed(failure)):
            try:
                self._start()
            except (ArenaError, OSError) as error:
                failure = error
            else:
                self.backoff.succeeded()
                return

    def _start(self) -> None:
        self._process = process = subprocess.Popen(
            [sys.executable, "-P", "-m", "arena.hosting.remote.referee"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={"GRPC_VERBOSITY": "NONE", "GRPC_ENABLE_FORK_SUPPORT": "0", **os.environ},
            start_new_session=True,
        )
        assert process.stdin and process.stdout
        try:
            pickle.dump((self._competition, self._db, self.port), process.stdin)
            process.stdin.flush()
            answer: int | ArenaError = pickle.load(process.stdout)
        except (EOFError, BrokenPipeError):
            answer = ArenaError("The referee for remote bots ended as it started.")
        if isinstance(answer, ArenaError):
            self._end()
            raise answer
        self.port = answer

    def _end(self) -> None:
        assert self._process.stdin
        with suppress(OSError):
            self._process.stdin.close()
        with self._process as process:
            try:
                process.wait(_STOP_WAIT_S)
            except subprocess.TimeoutExpired:
                process.kill()
