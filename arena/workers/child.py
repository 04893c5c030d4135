"""Both ends of a child process that is sent work and answers, in pickles over its standard streams.

A child stops when its input closes, so it never outlives a parent that is killed.
"""

import os
import pickle
import select
import subprocess
import sys
from contextlib import suppress
from typing import IO, Any

from arena.errors import ArenaError

_STOP_WAIT_S = 10


class ChildDied(ArenaError):
    """The process ended without answering."""

    def __init__(self, status: int | None) -> None:
        super().__init__(f"Its process ended with status {status}.")
        self.status = status


class Child:
    """The parent's end. It runs a module, which must make a `Parent`."""

    def __init__(self, module: str, *arguments: str) -> None:
        self._process = process = subprocess.Popen(
            # -P keeps the user's folder, where a random.py may lie, off the import path.
            [sys.executable, "-P", "-m", module, *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={"GRPC_VERBOSITY": "NONE", "GRPC_ENABLE_FORK_SUPPORT": "0", **os.environ},
            start_new_session=True,  # Ctrl-C is for the parent, which then stops its children.
        )
        assert process.stdin and process.stdout
        self._input, self._output = process.stdin, process.stdout

    @property
    def status(self) -> int | None:
        """The exit status, or None while it runs."""
        return self._process.poll()

    def send(self, message: object) -> None:
        _send(message, self._input)

    def has_begun_answering(self, timeout_s: float) -> bool:
        """Wait for its first answer, or its end. Not on Windows, where pipes cannot be polled."""
        return bool(select.select([self._output], [], [], timeout_s)[0])

    def receive(self) -> Any:
        """Wait for an answer. If that is an error, or none comes, stop the child and raise."""
        try:
            answer = pickle.load(self._output)
        except (EOFError, OSError, pickle.UnpicklingError):
            self.stop()
            raise ChildDied(self.status) from None
        if isinstance(answer, ArenaError):
            self.stop()
            raise answer
        return answer

    def ask_to_stop(self) -> None:
        with suppress(OSError):
            self._input.close()

    def stop(self) -> None:
        """Return once it has ended, by force if need be."""
        self.ask_to_stop()
        try:
            self._process.wait(_STOP_WAIT_S)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()


class Parent:
    """The child's end."""

    def __init__(self) -> None:
        self._output = os.fdopen(os.dup(1), "wb")
        os.dup2(2, 1)  # A plug-in game that prints must not garble the answers.

    def receive(self) -> Any:
        """Wait for a message. EOFError means that the child is to stop."""
        try:
            return pickle.load(sys.stdin.buffer)
        except pickle.UnpicklingError:
            raise EOFError from None

    def send(self, answer: object) -> None:
        _send(answer, self._output)


def _send(message: object, pipe: IO[bytes]) -> None:
    with suppress(OSError):  # The other end has gone, and the next read will say so.
        pickle.dump(message, pipe)
        pipe.flush()
