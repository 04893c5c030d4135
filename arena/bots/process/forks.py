"""The launcher's end of the fork server, from which a Python bot starts in a tenth of the time."""

import marshal
import os
import socket
import subprocess
from collections.abc import Sequence
from contextlib import ExitStack, suppress

from arena.bots.process.launch import Launch
from arena.bots.sandbox.bubblewrap import bubblewrap
from arena.bots.sandbox.joining import empty_sandbox
from arena.bots.sandbox.seccomp import seccomp_filter

_START_TIMEOUT_S = 120


class ForkServer:
    """Raises OSError where it does not work. It ends when it is closed, or its launcher ends."""

    def __init__(self, like: Launch, game_name: str) -> None:
        """`like` is a launch with nothing of any bot's in it."""
        self._requests, far_end = socket.socketpair()
        python = [word for word in like.python if word != "-B"]  # It may fill the bytecode cache.
        with ExitStack() as on_failure, ExitStack() as until_started:
            on_failure.enter_context(self._requests)
            with far_end:
                program = python[0]
                if like.limits.sandbox:
                    # A fork can open its program as /proc/self/exe, so that must be read-only too.
                    sandbox = empty_sandbox(bubblewrap(like), subprocess.DEVNULL)
                    program = f"{until_started.enter_context(sandbox)}/root{program}"
                arguments = ["arena.bots.process.fork_server", str(far_end.fileno()), game_name]
                self._process = subprocess.Popen(
                    [*python, "-m", *arguments],
                    executable=program,
                    cwd=like.folder,
                    env=like.environment,
                    stdin=subprocess.DEVNULL,
                    stdout=subprocess.DEVNULL,
                    stderr=subprocess.DEVNULL,
                    pass_fds=[far_end.fileno()],
                    start_new_session=True,
                )
            on_failure.callback(self.close)
            self._requests.settimeout(_START_TIMEOUT_S)
            if not self._requests.recv(1):
                raise ChildProcessError("the fork server has ended")
            on_failure.pop_all()

    def fork(
        self,
        launch: Launch,
        arguments: Sequence[object],
        lifeline: tuple[socket.socket, socket.socket],
    ) -> int:
        """Start a supervisor on the lifeline's second end. Return the pipe of its output."""
        request = {
            "bubblewrap": bubblewrap(launch) if launch.limits.sandbox else None,
            "seccomp": seccomp_filter(),
            "folder": str(launch.folder),
            "environment": dict(launch.environment),
            "arguments": arguments,
        }
        reading, writing = os.pipe()
        try:
            socket.send_fds(self._requests, [b"!"], [lifeline[1].fileno(), writing])
            lifeline[0].sendall(marshal.dumps(request))
        except BaseException:
            os.close(reading)
            raise
        finally:
            os.close(writing)
        return reading

    def close(self) -> None:
        """Its forks go on, until their own lifelines close."""
        self._requests.close()
        with suppress(OSError):
            self._process.kill()
        self._process.wait()
