"""The gRPC server: it takes each bot's hello and turns its stream into a Connection."""

import asyncio
import contextlib
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from typing import Any

import grpc
from google.protobuf.message import DecodeError

from arena import __version__
from arena.errors import ArenaError
from arena.protocol import wire
from arena.protocol.v1 import referee_pb2 as pb
from arena.referee.connection import Connection, Refused

_HELLO_TIMEOUT_S = 30
_INBOX_LIMIT = 16
_FAREWELL_S = 5
_STOP_GRACE_S = 2
"""For closed streams to wind up. gRPC prints a traceback for one that outlasts its event loop."""

_PUBLIC_HELLO_TIMEOUT_S = 10
_REFUSAL_DELAY_S = 0.5
CALLERS_AN_ADDRESS = 32
"""How many calls from one address may be waiting for admission to a public lobby."""
_CALLERS = 1024

LEAVING = pb.PlayRequest(leaving=True).SerializeToString()

SERVER_OPTIONS = (
    ("grpc.so_reuseport", 0),  # Or two servers could share a port without a word.
    ("grpc.http2.bdp_probe", 0),  # A paused bot answers no pings.
    ("grpc.max_concurrent_streams", 4),
    # Above our own limit, so that a message somewhat too large gets a reason that says so.
    ("grpc.max_receive_message_length", 4 * wire.MESSAGE_LIMIT),
)


_PUBLIC_OPTIONS = (
    # A peer that has vanished is noticed within 40 s, and a bot may ping every 10 s.
    ("grpc.keepalive_time_ms", 20_000),
    ("grpc.http2.ping_timeout_ms", 20_000),
    ("grpc.http2.max_pings_without_data", 0),
    ("grpc.http2.min_ping_interval_without_data_ms", 10_000),
    # A connection that makes no call is not kept.
    ("grpc.server_handshake_timeout_ms", 10_000),
    ("grpc.max_connection_idle_ms", 10_000),
)


class GrpcConnection(Connection):
    """One bot's stream."""

    def __init__(self, hello: pb.Hello, context: Any) -> None:
        super().__init__(hello)
        self.messages_sent = 0
        """Since the welcome, and while the stream was open."""
        self.on_leaving: Callable[[], None] = lambda: None
        self._farewell: Refused | None = None
        self._context = context
        self._inbox_has_room = asyncio.Event()
        self._writing: asyncio.Task[None] | None = None

    def send(self, message: pb.PlayResponse) -> None:
        self.messages_sent += not (self.closed.is_set() or message.HasField("welcome"))
        self._writing = self._loop.create_task(
            self._write(message.SerializeToString(), self._writing)
        )

    async def receive(self, timeout_s: float) -> bytes | None:
        data = await super().receive(timeout_s)
        self._inbox_has_room.set()
        return data

    def close(self, farewell: Refused | None = None) -> None:
        if not self.closed.is_set():
            self._farewell = farewell
        super().close()

    async def pump(self) -> None:
        """Be the stream's only reader until it closes: cancelling a read would end the call."""
        reading = self._loop.create_task(self._read())
        try:
            with contextlib.suppress(asyncio.CancelledError):  # gRPC would print it as a failure.
                await self.closed.wait()
                if self._farewell:
                    await self._bid(self._farewell)
        finally:
            self.close()
            reading.cancel()
            if self._writing:
                self._writing.cancel()

    async def _bid(self, farewell: Refused) -> None:
        """End the call with a status, after what is queued, unless the bot has stopped reading."""
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(_FAREWELL_S):
                if self._writing:
                    await self._writing
                if farewell.code is not grpc.StatusCode.OK:
                    await self._context.abort(farewell.code, str(farewell))

    async def _read(self) -> None:
        with contextlib.suppress(Exception):  # However the stream breaks, it is lost all the same.
            while (data := await self._context.read()) is not grpc.aio.EOF:
                if data == LEAVING:
                    self.on_leaving()
                    continue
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


@contextlib.asynccontextmanager
async def lobby(
    address: str,
    admit: Callable[[GrpcConnection], Awaitable[None]],
    credentials: grpc.ServerCredentials | None = None,
    *,
    public: bool = False,
) -> AsyncIterator[str]:
    """Listen at `unix:PATH` or `HOST:PORT`, and yield the address with any port 0 filled in.

    `admit` is handed each connection that has said hello, and keeps it or raises Refused. A
    `public` lobby is for remote bots, which can vanish, and for whoever else finds the port.
    """
    callers: Counter[str] = Counter()
    calls: set[asyncio.Task[Any]] = set()

    async def greet(context: Any) -> GrpcConnection:
        try:
            hello = await _hello(context, _PUBLIC_HELLO_TIMEOUT_S if public else _HELLO_TIMEOUT_S)
            await admit(connection := GrpcConnection(hello, context))
        except Refused:
            # It stays counted meanwhile, which bounds how fast one address can try tokens.
            await asyncio.sleep(_REFUSAL_DELAY_S if public else 0)
            raise
        return connection

    async def play(_requests: object, context: Any) -> None:
        if call := asyncio.current_task():
            calls.add(call)
            call.add_done_callback(calls.discard)
        try:
            with _counted(callers, context.peer().rpartition(":")[0]):
                connection = await greet(context)
        except Refused as refusal:
            await context.abort(refusal.code, str(refusal))
        connection.send(pb.PlayResponse(welcome=pb.Welcome(release=__version__)))
        await connection.pump()

    methods: dict[str, Any] = {wire.METHOD: grpc.stream_stream_rpc_method_handler(play)}
    handler = grpc.method_handlers_generic_handler(wire.SERVICE, methods)
    options = (*SERVER_OPTIONS, *_PUBLIC_OPTIONS) if public else SERVER_OPTIONS
    server = grpc.aio.server(handlers=[handler], options=options)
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
        await server.stop(_STOP_GRACE_S)
        if calls:  # gRPC prints a traceback for each call that is unfinished when the loop ends.
            await asyncio.wait(calls, timeout=_STOP_GRACE_S)


@contextlib.contextmanager
def _counted(callers: Counter[str], host: str) -> Iterator[None]:
    if callers[host] >= CALLERS_AN_ADDRESS or callers.total() >= _CALLERS:
        raise Refused("Too many are dialling at once.", grpc.StatusCode.RESOURCE_EXHAUSTED)
    callers[host] += 1
    try:
        yield
    finally:
        callers -= Counter([host])


async def _hello(context: Any, timeout_s: float) -> pb.Hello:
    with contextlib.suppress(TimeoutError, DecodeError):
        data = await asyncio.wait_for(context.read(), timeout_s)
        if data is not grpc.aio.EOF and (request := pb.PlayRequest.FromString(data)).hello.token:
            return request.hello
    raise Refused("The first message must be a hello with a token.")
