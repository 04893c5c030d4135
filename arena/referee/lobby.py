"""The gRPC server: it takes each bot's hello and turns its stream into a Connection."""

import asyncio
import contextlib
from collections import deque
from collections.abc import AsyncIterator, Awaitable, Callable
from typing import Any

import grpc
from google.protobuf.message import DecodeError

from arena import __version__
from arena.errors import ArenaError
from arena.protocol import wire
from arena.protocol.v1 import referee_pb2 as pb

_HELLO_TIMEOUT_S = 30
_INBOX_LIMIT = 16

SERVER_OPTIONS = (
    ("grpc.so_reuseport", 0),  # Or two servers could share a port without a word.
    ("grpc.http2.bdp_probe", 0),  # A paused bot answers no pings.
    ("grpc.max_concurrent_streams", 4),
    # Above our own limit, so that a message somewhat too large gets a reason that says so.
    ("grpc.max_receive_message_length", 4 * wire.MESSAGE_LIMIT),
)


class Refused(Exception):
    """Raised to turn a hello away; the bot is told the message."""


class Connection:
    """One bot's stream. Nothing here waits on the bot without a deadline."""

    def __init__(self, hello: pb.Hello, context: Any) -> None:
        self.hello = hello
        self.matches_begun = 0
        self.closed = asyncio.Event()
        self._context = context
        self._loop = asyncio.get_running_loop()
        self._inbox: deque[bytes] = deque()
        self._inbox_has_room = asyncio.Event()
        self._arrival: asyncio.Future[None] | None = None
        self._writing: asyncio.Task[None] | None = None

    def send(self, message: pb.PlayResponse) -> None:
        """Queue a message. If it cannot be sent, the connection closes."""
        self._writing = self._loop.create_task(
            self._write(message.SerializeToString(), self._writing)
        )

    async def receive(self, timeout_s: float) -> bytes | None:
        """Return the next message, or None once the time is up or the stream has closed."""
        if not self._inbox and not self.closed.is_set():
            self._arrival = self._loop.create_future()
            alarm = self._loop.call_later(timeout_s, self._wake)
            try:
                await self._arrival
            finally:
                alarm.cancel()
        self._inbox_has_room.set()
        return self._inbox.popleft() if self._inbox else None

    def close(self) -> None:
        self.closed.set()
        self._wake()

    async def pump(self) -> None:
        """Be the stream's only reader until it closes: cancelling a read would end the call."""
        reading = self._loop.create_task(self._read())
        try:
            with contextlib.suppress(asyncio.CancelledError):  # gRPC would print it as a failure.
                await self.closed.wait()
        finally:
            self.close()
            reading.cancel()
            if self._writing:
                self._writing.cancel()

    async def _read(self) -> None:
        with contextlib.suppress(Exception):  # However the stream breaks, it is lost all the same.
            while (data := await self._context.read()) is not grpc.aio.EOF:
                self._inbox.append(data)
                self._wake()
                while len(self._inbox) >= _INBOX_LIMIT:
                    self._inbox_has_room.clear()
                    await self._inbox_has_room.wait()
        self.close()

    async def _write(self, data: bytes, earlier: asyncio.Task[None] | None) -> None:
        if earlier:
            await earlier
        try:
            await self._context.write(data)
        except Exception:
            self.close()

    def _wake(self) -> None:
        if self._arrival and not self._arrival.done():
            self._arrival.set_result(None)


@contextlib.asynccontextmanager
async def lobby(
    address: str,
    admit: Callable[[Connection], Awaitable[None]],
    credentials: grpc.ServerCredentials | None = None,
) -> AsyncIterator[str]:
    """Listen at `unix:PATH` or `HOST:PORT`, and yield the address with any port 0 filled in.

    `admit` is handed each connection that has said hello, and keeps it or raises Refused.
    """

    async def play(_requests: object, context: Any) -> None:
        try:
            connection = Connection(await _hello(context), context)
            await admit(connection)
        except Refused as refusal:
            await context.abort(grpc.StatusCode.UNAUTHENTICATED, str(refusal))
        connection.send(pb.PlayResponse(welcome=pb.Welcome(release=__version__)))
        await connection.pump()

    methods: dict[str, Any] = {wire.METHOD: grpc.stream_stream_rpc_method_handler(play)}
    handler = grpc.method_handlers_generic_handler(wire.SERVICE, methods)
    server = grpc.aio.server(handlers=[handler], options=SERVER_OPTIONS)
    try:
        if credentials:
            port = server.add_secure_port(address, credentials)
        else:
            port = server.add_insecure_port(address)
    except RuntimeError as error:
        raise ArenaError(f"The referee cannot listen at {address}. Is it in use?") from error
    await server.start()
    try:
        yield address if address.startswith("unix:") else f"{address.rpartition(':')[0]}:{port}"
    finally:
        await server.stop(None)


async def _hello(context: Any) -> pb.Hello:
    with contextlib.suppress(TimeoutError, DecodeError):
        data = await asyncio.wait_for(context.read(), _HELLO_TIMEOUT_S)
        if data is not grpc.aio.EOF and (request := pb.PlayRequest.FromString(data)).hello.token:
            return request.hello
    raise Refused("The first message must be a hello with a token.")
