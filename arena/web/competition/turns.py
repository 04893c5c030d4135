"""A team sends one upload at a time, so that many at once cannot outrun its limit."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import HTTPException, Request
from starlette.types import Message

from arena.hosting.submissions.intake import SubmissionRefused
from arena.store.competition.teams import Team

SILENCE_S = 15.0
_REPLACEABLE_AFTER_S = 1.0
_PATIENCE_S = 3.0
_LONGEST_UPLOAD_S = 600


class Listener:
    """Reads one request's body, for as long as it keeps coming."""

    def __init__(self, request: Request) -> None:
        self._request = request
        self._ends = time.monotonic() + _LONGEST_UPLOAD_S
        self._waiting: tuple[float, asyncio.Timeout] | None = None
        self._is_replaced = False

    async def receive(self) -> Message:
        now = time.monotonic()
        try:
            async with asyncio.timeout(min(SILENCE_S, self._ends - now)) as limit:
                self._waiting = now, limit
                message = await self._request.receive()
        except TimeoutError:
            if self._is_replaced:
                raise HTTPException(409, "A newer upload has taken this one's place.") from None
            raise HTTPException(
                408, "The upload stalled or took too long. Send it again."
            ) from None
        finally:
            self._waiting = None
        if message["type"] == "http.disconnect":
            raise HTTPException(400, "The upload was broken off.")
        return message

    def end_if_silent(self) -> None:
        if self._waiting and not self._waiting[1].expired():
            since, limit = self._waiting
            if time.monotonic() - since > _REPLACEABLE_AFTER_S:
                self._is_replaced = True
                limit.reschedule(0)


class Turns:
    def __init__(self) -> None:
        self._sending: dict[int, Listener] = {}

    @asynccontextmanager
    async def of(self, team: Team, listener: Listener) -> AsyncIterator[None]:
        """Wait a moment for an upload under way, and end it if it has gone silent."""
        gives_up = time.monotonic() + _PATIENCE_S
        while other := self._sending.get(team.id):
            if time.monotonic() > gives_up:
                busy = f"{team.name} is already sending something. Let that finish."
                raise SubmissionRefused(busy, 1)
            other.end_if_silent()
            await asyncio.sleep(0.05)
        self._sending[team.id] = listener
        try:
            yield
        finally:
            del self._sending[team.id]
