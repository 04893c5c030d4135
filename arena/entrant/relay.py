"""Relaying between an entrant's bot and a competition's referee, and dialling again when cut off.

To the bot this is an ordinary referee, so a bot in any language gets TLS and reconnection.
"""

import asyncio
import contextlib
import hashlib
import os
import random
import signal
import ssl
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Protocol
from urllib.parse import urlsplit

import grpc
from google.protobuf.message import DecodeError

from arena.entrant.client import Client, untrusted
from arena.entrant.local_bot import LocalBot, started
from arena.entrant.logins import LOCAL_HOSTS
from arena.errors import ArenaError, InputError
from arena.protocol import wire
from arena.protocol.settings import canonical, encode_settings
from arena.protocol.v1 import referee_pb2 as pb
from arena.referee.connection import Connection
from arena.referee.lobby import LEAVING

_LONGEST_PAUSE_S = 30.0
_CHANNEL_OPTIONS = (
    ("grpc.keepalive_time_ms", 30_000),
    ("grpc.http2.ping_timeout_ms", 20_000),
    ("grpc.http2.max_pings_without_data", 0),
    ("grpc.use_local_subchannel_pool", 1),  # Or gRPC's own back-off would add to ours.
)


@dataclass(frozen=True)
class Endpoint:
    """How to reach the referee, and as whom."""

    address: str
    credentials: grpc.ChannelCredentials | None
    token: str = field(repr=False)
    game: str

    def channel(self) -> grpc.aio.Channel:
        if self.credentials:
            return grpc.aio.secure_channel(self.address, self.credentials, _CHANNEL_OPTIONS)
        return grpc.aio.insecure_channel(self.address, _CHANNEL_OPTIONS)


def find_endpoint(
    client: Client,
    terms: Mapping[str, Any],
    game: str,
    warn: Callable[[str], None],
) -> Endpoint:
    """Read the competition's terms."""
    if not (remote := terms.get("remote")):
        raise InputError(f"{terms['name']} takes no remote bots. Upload yours with: arena submit")
    host = remote["host"] or urlsplit(client.server).hostname or ""
    credentials = None
    if remote["tls"]:
        credentials = grpc.ssl_channel_credentials(_authorities(client))
    elif client.ca:
        raise InputError("The referee's port has no TLS, so --ca would protect nothing.")
    if host in LOCAL_HOSTS:
        os.environ["no_grpc_proxy"] = host  # noqa: SIM112 - gRPC reads it in lower case
    elif credentials is None:
        warn("The referee's port has no TLS, so others on the network could read your token.")
    return Endpoint(wire.address(host, remote["port"]), credentials, client.sound_token(), game)


def _authorities(client: Client) -> bytes | None:
    """None leaves it to gRPC, where the machine has no list that can be read at once."""
    trusted = map(ssl.DER_cert_to_PEM_cert, client.trust().get_ca_certs(binary_form=True))
    # A certificate that signs only itself is not among those.
    return "".join(trusted).encode() + (client.ca.read_bytes() if client.ca else b"") or None


class RelayListener(Protocol):
    def connected(self) -> None: ...
    def logged(self, text: str) -> None: ...
    def played(self, seat: int, end: pb.MatchEnd) -> None: ...
    def cut_off(self, reason: str, pause_s: float) -> None: ...
    def leaving(self) -> None: ...


class Relay:
    def __init__(self, bot: LocalBot, endpoint: Endpoint, listener: RelayListener) -> None:
        self._bot = bot
        self._endpoint = endpoint
        self._listener = listener
        self._pause_s = 0.0
        self._outbox: asyncio.Queue[bytes] = asyncio.Queue()
        self._seats: dict[int, int] = {}
        """The seat in each open match."""
        self._is_connected = self._is_leaving = self._is_bot_used = False

    def run(self) -> None:
        """Return when stopped by Ctrl-C or SIGTERM. Raise if the referee turns the bot away."""
        with contextlib.suppress(asyncio.CancelledError):
            asyncio.run(self._stay())

    async def _stay(self) -> None:
        loop, task = asyncio.get_running_loop(), asyncio.current_task()
        assert task
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(self._leave, task))
        while True:
            # A bot's stream and the referee's number their matches alike, so they end together.
            async with started(self._bot) as bot:
                self._is_bot_used = False
                while not (self._is_bot_used or bot.closed.is_set()):
                    reason = await self._dial(bot)
                    if self._is_leaving:
                        return
                    self._pause_s = min(max(1.0, 2 * self._pause_s), _LONGEST_PAUSE_S)
                    pause_s = self._pause_s * random.uniform(1, 1.5)  # Not everyone at once.
                    self._listener.cut_off(reason, pause_s)
                    await asyncio.sleep(pause_s)

    def _leave(self, task: asyncio.Task[Any]) -> None:
        if self._is_leaving or not self._is_connected:
            task.cancel()
            return
        self._is_leaving = True
        self._outbox.put_nowait(LEAVING)
        if self._seats:
            self._listener.leaving()

    async def _dial(self, bot: Connection) -> str:
        """Relay one stream, and say why it ended."""
        self._outbox, self._seats = asyncio.Queue(), {}
        self._outbox.put_nowait(self._hello(bot.hello))
        async with self._endpoint.channel() as channel:
            play: Any = channel.stream_stream(
                f"/{wire.SERVICE}/{wire.METHOD}", response_deserializer=pb.PlayResponse.FromString
            )
            call = play()
            sending = asyncio.create_task(self._to_referee(call))
            up = asyncio.create_task(self._from_bot(bot))
            down = asyncio.create_task(self._to_bot(call, bot))
            try:
                await asyncio.wait([up, down], return_when=asyncio.FIRST_COMPLETED)
            finally:
                self._is_connected = False
                for task in (sending, up, down):
                    task.cancel()
            return down.result() if down.done() else _why_it_ended(bot)

    def _hello(self, own: pb.Hello) -> bytes:
        program, endpoint = self._bot.program, self._endpoint
        build = hashlib.sha256((program.snapshot.digest + canonical(program.params)).encode())
        hello = pb.Hello(token=endpoint.token, game=endpoint.game, build=build.hexdigest())
        hello.confirms_ends = own.confirms_ends
        return pb.PlayRequest(hello=hello).SerializeToString()

    async def _to_referee(self, call: Any) -> None:
        # The stream's reader learns why it has ended.
        with contextlib.suppress(grpc.aio.AioRpcError, asyncio.InvalidStateError):
            while True:
                await call.write(await self._outbox.get())

    async def _from_bot(self, bot: Connection) -> None:
        while (data := await bot.receive(_LONGEST_PAUSE_S)) is not None or not bot.closed.is_set():
            if data is not None:
                self._outbox.put_nowait(data)
                with contextlib.suppress(DecodeError):  # The referee will say what it thinks.
                    for entry in pb.PlayRequest.FromString(data).logs:
                        self._listener.logged(entry.text)

    async def _to_bot(self, call: Any, bot: Connection) -> str:
        try:
            async for message in call:
                if message.HasField("welcome"):
                    self._is_connected = True
                    self._listener.connected()
                else:
                    self._pass_on(message, bot)
        except grpc.aio.AioRpcError as error:
            return _reason_to_retry(error, self._endpoint.address)
        return "The referee ended the connection."

    def _pass_on(self, message: pb.PlayResponse, bot: Connection) -> None:
        self._is_bot_used = True
        for start in message.starts:
            self._seats[start.match] = start.seat
            start.params.extend(encode_settings(self._bot.program.params))
        bot.send(message)
        for end in message.ends:
            self._listener.played(self._seats.pop(end.match), end)
            self._pause_s = 0.0


def _why_it_ended(bot: Connection) -> str:
    return f"The bot {bot.breach}." if bot.breach else "The bot's process ended."


def _reason_to_retry(error: grpc.aio.AioRpcError, address: str) -> str:
    """Raise instead, if dialling again would be no use."""
    details = error.details() or error.code().name
    if error.code() is grpc.StatusCode.UNAUTHENTICATED:
        raise InputError(f"The referee refused this bot. {details}")
    if error.code() is grpc.StatusCode.FAILED_PRECONDITION:
        raise ArenaError(f"The referee has no place for this bot. {details}")
    if "CERTIFICATE_VERIFY_FAILED" in details or "not in peer certificate" in details:
        raise untrusted(address, details)
    if details.endswith("."):  # One of the referee's own sentences.
        return details
    return f"There is no connection to {address} ({details.rpartition('last error: ')[2]})."
