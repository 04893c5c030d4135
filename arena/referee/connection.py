"""A bot's side of the conversation, as the referee sees it, whatever carries the messages."""

import asyncio
from abc import ABC, abstractmethod
from collections import deque

import grpc

from arena.protocol.v1 import referee_pb2 as pb


class Refused(Exception):
    """Why a hello is turned away, or a stream ended. The bot is told the message and the code."""

    def __init__(
        self, message: str, code: grpc.StatusCode = grpc.StatusCode.UNAUTHENTICATED
    ) -> None:
        super().__init__(message)
        self.code = code


class Connection(ABC):
    """Nothing here waits on the bot without a deadline."""

    breach: str | None = None
    """How the bot broke the protocol, if that is why this has closed. It follows the bot's name."""

    def __init__(self, hello: pb.Hello) -> None:
        self.hello = hello
        self.matches_begun = 0
        self.closed = asyncio.Event()
        self._loop = asyncio.get_running_loop()
        self._inbox: deque[bytes] = deque()
        self._arrival: asyncio.Future[None] | None = None

    @abstractmethod
    def send(self, message: pb.PlayResponse) -> None:
        """Queue a message. If it cannot be sent, the connection closes."""

    async def receive(self, timeout_s: float) -> bytes | None:
        """Return the next PlayRequest, or None once the time is up or the stream has closed."""
        if not self._inbox and not self.closed.is_set():
            self._arrival = self._loop.create_future()
            alarm = self._loop.call_later(timeout_s, self._wake)
            try:
                await self._arrival
            finally:
                alarm.cancel()
        return self._inbox.popleft() if self._inbox else None

    def close(self, farewell: Refused | None = None) -> None:
        self.closed.set()
        self._wake()

    def last_output(self) -> str:
        """Take what the bot has written that no message has carried."""
        return ""

    def _wake(self) -> None:
        if self._arrival and not self._arrival.done():
            self._arrival.set_result(None)
