"""The process that listens for remote bots. It answers with its port."""

import asyncio
import signal
from contextlib import suppress
from pathlib import Path

import grpc

from arena.errors import ArenaError, InputError
from arena.hosting.backoff import start_logging
from arena.hosting.config import Competition
from arena.hosting.remote.certificate import read_pair
from arena.hosting.remote.connections import RemoteConnections
from arena.protocol import wire
from arena.referee.lobby import lobby
from arena.store.opening import open_database
from arena.workers.child import Parent


async def _serve(competition: Competition, db: str, port: int, parent: Parent) -> None:
    loop, task, settings = asyncio.get_running_loop(), asyncio.current_task(), competition.remote
    assert task and settings

    def stop() -> None:
        loop.remove_reader(parent.fileno())
        if not task.cancelling():
            task.cancel()

    loop.add_reader(parent.fileno(), stop)
    loop.add_signal_handler(signal.SIGTERM, stop)
    credentials = _credentials(*settings.tls) if settings.tls else None
    with open_database(db) as database:
        connections = RemoteConnections(database, competition, settings.tables)
        place = wire.address(settings.listen, port)
        async with lobby(place, connections.admit, credentials, public=True) as address:
            parent.send(int(address.rpartition(":")[2]))
            await connections.run()


def _credentials(certificate: Path, key: Path) -> grpc.ServerCredentials:
    pair = read_pair(certificate, key)

    def renewed() -> grpc.ServerCertificateConfiguration | None:
        """gRPC asks before each handshake."""
        nonlocal pair
        with suppress(InputError):  # Only one of the two files may have been replaced so far.
            if pair != (pair := read_pair(certificate, key)):
                return grpc.ssl_server_certificate_configuration([pair])
        return None

    first = grpc.ssl_server_certificate_configuration([pair])
    return grpc.dynamic_ssl_server_credentials(first, renewed)  # type: ignore[arg-type]


def main() -> None:
    parent = Parent()
    start_logging()
    with suppress(asyncio.CancelledError, EOFError):
        competition, db, port = parent.receive()
        try:
            asyncio.run(_serve(competition, db, port, parent))
        except ArenaError as error:
            parent.send(error)


if __name__ == "__main__":
    main()
