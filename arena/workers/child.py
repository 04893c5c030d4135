"""Both ends of a child process that is sent work and answers, in pickles over its standard streams.

A child stops when its input closes, so it never outlives a parent that is killed.
"""

import os
import pickle
import select
import subprocess
import sys
import traceback
from collections.abc import Mapping
from contextlib import suppress
from typing import IO, Any

from arena.errors import ArenaError

_STOP_WAIT_S = 10


class ChildDied(ArenaError):
    """The process ended without answering."""

    is_explained = False
    """Whether the cause has been found, and will not recur."""

    def __init__(self, status: int | None) -> None:
        super().__init__(f"Its process ended with status {status}.")
        self.status = status


class Child:
    """The parent's end. It runs a module, which must make a `Parent`."""

    def __init__(self, module: str, *arguments: str, variables: Mapping[str, str] = {}) -> None:
        self._process = process = subprocess.Popen(
            # -P keeps the user's folder, where a random.py may lie, off the import path.
            [sys.executable, "-P", "-m", module, *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={
                "GRPC_VERBOSITY": "NONE",
                "GRPC_ENABLE_FORK_SUPPORT": "0",
                **os.environ,
                **variables,
            },
            start_new_session=True,  # Ctrl-C is for the parent, which then stops its children.
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        assert process.stdin and process.stdout
        self._input, self._output, self.pid = process.stdin, process.stdout, process.pid

    @property
    def status(self) -> int | None:
        """The exit status, or None while it runs."""
        return self._process.poll()

    def send(self, message: object) -> None:
        # Wrapped, so that the child can tell a message cut short from one that it cannot load.
        _send(pickle.dumps(message), self._input)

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

    def kill(self) -> None:
        """For a child that has nothing to tidy up."""
        self._process.kill()
        self._process.wait()
        self.ask_to_stop()

    def stop(self) -> None:
        """Return once it has ended, by force if need be."""
        self.ask_to_stop()
        try:
            self._process.wait(_STOP_WAIT_S)
        except subprocess.TimeoutExpired:
            self.kill()


class Parent:
    """The child's end."""

    def __init__(self) -> None:
        self._input, self._output = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
        # A plug-in game or a bot that prints or reads must not garble the messages.
        os.dup2(2, 1)
        os.dup2(nothing := os.open(os.devnull, os.O_RDWR), 0)
        if sys.platform != "win32":  # Nor may its forks hide from the parent that this has died.
            os.register_at_fork(after_in_child=lambda: os.dup2(nothing, self._output.fileno()))

    def receive(self) -> Any:
        """Wait for a message. EOFError means that the child is to stop.

        A message that cannot be loaded is answered with the reason, and stops the child too.
        """
        try:
            message = pickle.load(self._input)
        except pickle.UnpicklingError:
            raise EOFError from None
        try:
            return pickle.loads(message)
        except (Exception, SystemExit) as error:  # Loading imports a plug-in, and runs its code.
            self.send(_explain("A worker process cannot load the game or its job", error))
            raise EOFError from None

    def fileno(self) -> int:
        """Its input. Once the other end is closed, the child is to stop."""
        return self._input.fileno()

    def send(self, answer: object) -> None:
        _send(answer, self._output)


def plain(error: Exception) -> ArenaError:
    """A worker's failure, as its parent is told of it."""
    if isinstance(error, ArenaError):
        return ArenaError(str(error))
    return _explain("The referee or the game failed, and no bot is blamed", error)


def _explain(what: str, error: BaseException) -> ArenaError:
    details = "".join(traceback.format_exception(error)) if os.environ.get("ARENA_DEBUG") else ""
    return ArenaError(
        f"{what}: {type(error).__name__}: {error}. "
        + (f"\n{details}" if details else "Set ARENA_DEBUG=1 to see where.")
    )


def _send(message: object, pipe: IO[bytes]) -> None:
    with suppress(OSError):  # The other end has gone, and the next read will say so.
        pickle.dump(message, pipe)
        pipe.flush()
