"""The clean parent of Python bots on Linux: it imports the SDK once, and forks for each process.

Usage: fork_server SOCKET GAME

Every bot inherits this process's memory. So it runs no bot's code, is told of no deal, and does
not even read its requests: each fork reads its own. `forks.py` is the launcher's end.
"""

import marshal
import os
import signal
import socket
import sys
from importlib import import_module
from typing import Any, NoReturn

from arena.bots.process import supervisor
from arena.bots.sandbox.joining import join_sandbox


def main(requests: socket.socket, game_name: str) -> None:
    import_module("arena_sdk.__main__").preload(game_name)
    sys.path_importer_cache.clear()  # It lists folders that the sandbox does not show.
    sys.dont_write_bytecode = True
    supervisor.adopt_orphans()  # A sandbox's supervisor is a grandchild.
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    requests.sendall(b"!")
    while descriptors := socket.recv_fds(requests, 1, 2)[1]:
        if not os.fork():
            requests.close()
            _become_supervisor(*descriptors)
        for descriptor in descriptors:
            os.close(descriptor)


def _become_supervisor(lifeline: int, output: int) -> NoReturn:
    try:
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
        os.dup2(output, 1)
        os.dup2(output, 2)
        os.close(output)
        with open(lifeline, "rb", closefd=False) as launcher:
            request: dict[str, Any] = marshal.load(launcher)
        if request["bubblewrap"]:
            join_sandbox(request["bubblewrap"], request["seccomp"])
        os.setsid()
        os.chdir(request["folder"])
        os.environ.clear()
        os.environ.update(request["environment"])
    except Exception as error:
        print(error, file=sys.stderr)
        os._exit(1)
    supervisor.main(lifeline, *request["arguments"])  # What a bot raises ends it as it would cold.
    os._exit(1)


if __name__ == "__main__":
    main(socket.socket(fileno=int(sys.argv[1])), sys.argv[2])
    os._exit(0)
