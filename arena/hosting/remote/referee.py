"""The process that listens for remote bots. It stops when its input closes."""

import asyncio
import os
import pickle
import signal
import ssl
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import grpc

from arena.errors import ArenaError, InputError
from arena.hosting.backoff import start_logging
from arena.hosting.config import Competition
from arena.hosting.remote.config import grpc_address
from arena.hosting.remote.reception import Reception
from arena.referee.lobby import lobby
from arena.store.opening import open_database


async def _serve(
    competition: Competition, db: str, port: int, answer: Callable[[object], None]
) -> None:
    loop, task, settings = asyncio.get_running_loop(), asyncio.current_task(), competition.remote
    assert task and settings

    def stop() -> None:
        loop.remove_reader(0)
        if not task.cancelling():
            task.cancel()

    loop.add_reader(0, stop)
    loop.add_signal_handler(signal.SIGTERM, stop)
    credentials = _credentials(*settings.tls) if settings.tls else None
    with open_database(db) as database:
        reception = Reception(database, competition, settings.tables)
        place = grpc_address(settings.listen, port)
        async with lobby(place, reception.admit, credentials, public=True) as address:
            answer(int(address.rpartition(":")[2]))
            await reception.run()


def _credentials(certificate: Path, key: Path) -> grpc.ServerCredentials:
    try:
        # gRPC would say only that it cannot listen.
        ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(certificate, key, password="")
        return grpc.ssl_server_credentials([(key.read_bytes(), certificate.read_bytes())])
    except ssl.SSLError:
        problem = "they must be a matching pair in PEM format, with no password"
    except OSError as error:
        problem = str(error.strerror)
    raise InputError(f"Cannot use the certificate {certificate} with the key {key}: {problem}.")


def main() -> None:
    output = os.fdopen(os.dup(1), "wb", buffering=0)
    os.dup2(2, 1)  # A plug-in game that prints must not garble the answer.
    start_logging()

    def answer(port_or_error: object) -> None:
        output.write(pickle.dumps(port_or_error))

    with suppress(asyncio.CancelledError, EOFError, BrokenPipeError):
        competition, db, port = pickle.load(sys.stdin.buffer)
        try:
            asyncio.run(_serve(competition, db, port, answer))
        except ArenaError as error:
            answer(error)


if __name__ == "__main__":
    main()
