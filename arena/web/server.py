"""Listening on a port, and serving an app there until a signal stops it."""

import errno
import os
import socket
from contextlib import suppress

import uvicorn
from fastapi import FastAPI

from arena.errors import ArenaError, InputError

_GRACE_S = 3


def listen(host: str, port: int) -> socket.socket:
    """Port 0 takes any free one."""
    try:
        family, *_, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        listener = socket.create_server(address[:2], family=family, backlog=1024)
    except (socket.gaierror, UnicodeError):
        raise InputError(f"There is no address {host!r}. Try --host 127.0.0.1.") from None
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise ArenaError(
                f"Port {port} is in use, perhaps by another arena serve. "
                "Stop that, or choose another port with --port (0 takes any free one)."
            ) from None
        reason = os.strerror(error.errno or 0)
        raise InputError(
            f"Cannot listen on {host}, port {port}: {reason}. Choose another --host or --port."
        ) from None
    # Connections inherit this. Without it, a reused one waits 40 ms between headers and body.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def url_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://{f'[{host}]' if ':' in host else host}:{port}/"


def server_for(app: FastAPI) -> uvicorn.Server:
    return uvicorn.Server(
        uvicorn.Config(
            app,
            log_level="warning",
            ws="none",
            server_header=False,
            timeout_graceful_shutdown=_GRACE_S,
        )
    )


def serve(app: FastAPI, listener: socket.socket) -> None:
    """Return after Ctrl-C or SIGTERM, once the requests under way are answered."""
    # uvicorn raises the signal again when it has stopped, and the CLI makes both an interrupt.
    with suppress(KeyboardInterrupt):
        server_for(app).run([listener])
