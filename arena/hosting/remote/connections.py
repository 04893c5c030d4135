"""Receiving remote bots, and seating each at a table of its own, one match at a time."""

import asyncio
import logging
import random
import secrets
import time
from collections import defaultdict, deque
from contextlib import suppress
from dataclasses import dataclass, field

from grpc import StatusCode

from arena.errors import ArenaError
from arena.games.chance import SEED_BYTES
from arena.hosting.backoff import Backoff
from arena.hosting.config import Competition
from arena.hosting.remote.entries import BAD_TOKEN, RemoteEntries, RemoteEntry, turned_away
from arena.hosting.remote.ladder import RemoteLadder, RemoteSeries
from arena.referee.connection import Refused
from arena.referee.job import Block, Job, Played
from arena.referee.lobby import GrpcConnection
from arena.referee.referee import Referee, open_referee
from arena.store.competition.accounts import Account, account_of_token
from arena.store.engine.database import Database

log = logging.getLogger(__name__)

DIALS_A_MINUTE = 20
"""For each token."""

_REVIEW_EVERY_S = 1.0
_SERIES_S = 20.0
"""No match begins later than this in a series, so that slow bots share the tables."""
_ROUNDS_A_SERIES = 2
_OUR_FAILURE = "The server cannot play this bot just now."


class _Guest:
    """A remote bot's connection, which is never closed in the middle of a match."""

    def __init__(self, connection: GrpcConnection, entry: RemoteEntry) -> None:
        self.connection = connection
        self.entry = entry
        self._is_in_match = False
        self._dismissal: Refused | None = None
        connection.on_leaving = lambda: self.dismiss(Refused("Goodbye.", StatusCode.OK))

    @property
    def is_present(self) -> bool:
        return not self.connection.closed.is_set()

    def dismiss(self, dismissal: Refused) -> None:
        self._dismissal = self._dismissal or dismissal
        if not self._is_in_match:
            self.connection.close(self._dismissal)

    async def play(self, referee: Referee, series: RemoteSeries, seat: int) -> Played | None:
        """Play a fresh deal. It does not count if the bot went before it was shown anything."""
        version, played = self.entry.version.id, list[Played]()
        block = Block(0, secrets.token_bytes(SEED_BYTES), (series.seating(version, seat),))
        sent_before = self.connection.messages_sent
        self._is_in_match = True
        try:
            job = Job(series.setup, series.programs, (block,))
            await referee.play(job, played.append, {version: self.connection})
        finally:
            self._is_in_match = False
        return played[0] if self.connection.messages_sent > sent_before else None

    def leave_if_dismissed(self) -> None:
        if self._dismissal:
            self.connection.close(self._dismissal)


@dataclass
class _TeamSlot:
    """A team's place in one game. It outlasts connections, so dialling again gains nothing."""

    guest: _Guest | None = None
    in_use: asyncio.Lock = field(default_factory=asyncio.Lock)
    due: float = 0.0
    seats_taken: int = field(default_factory=lambda: random.getrandbits(16))


class RemoteConnections:
    """It lives on one event loop. Whatever touches the database goes to a thread."""

    def __init__(self, database: Database, competition: Competition, tables: int) -> None:
        self._database = database
        self._entries = RemoteEntries(database, competition)
        self._ladder = RemoteLadder(database, competition)
        self._tables = asyncio.Semaphore(tables)
        self._entering = asyncio.Lock()
        self._slots: defaultdict[tuple[int, str], _TeamSlot] = defaultdict(_TeamSlot)
        self._dials: defaultdict[int, deque[float]] = defaultdict(deque)
        self._tasks: dict[_Guest, asyncio.Task[None]] = {}
        self._backoff = Backoff("Refereeing remote bots")

    async def admit(self, connection: GrpcConnection) -> None:
        """The token alone says whose bot this is."""
        hello = connection.hello
        try:
            account = await asyncio.to_thread(account_of_token, self._database, hello.token)
            if account is None:
                raise Refused(BAD_TOKEN)
            self._count_dial(account)
            async with self._entering:
                entry = await asyncio.to_thread(self._entries.enter, account, hello)
        except ArenaError as error:
            self._backoff.failed(error)
            raise Refused(_OUR_FAILURE, StatusCode.UNAVAILABLE) from None
        slot, guest = self._slots[entry.team.id, entry.game], _Guest(connection, entry)
        if slot.guest:
            slot.guest.dismiss(turned_away(f"{account.member} has connected in its place."))
        slot.guest = guest
        self._tasks[guest] = asyncio.create_task(self._serve(guest, slot))

    async def run(self) -> None:
        """Dismiss those that are no longer entries. Cancelling it voids the matches under way."""
        try:
            while True:
                await asyncio.sleep(_REVIEW_EVERY_S)
                try:
                    await self._review(list(self._tasks))
                except ArenaError as error:
                    await asyncio.sleep(self._backoff.failed(error))
        finally:
            for guest, task in self._tasks.items():
                task.cancel()
                guest.connection.close(Refused("The server is stopping.", StatusCode.UNAVAILABLE))
            await asyncio.gather(*self._tasks.values(), return_exceptions=True)

    async def _review(self, guests: list[_Guest]) -> None:
        if guests:
            objections = await asyncio.to_thread(
                self._entries.objections, [g.entry for g in guests]
            )
            for guest, objection in zip(guests, objections, strict=True):
                if objection:
                    guest.dismiss(objection)

    def _count_dial(self, account: Account) -> None:
        dials, at = self._dials[account.id], time.monotonic()
        while dials and dials[0] < at - 60:
            dials.popleft()
        if len(dials) >= DIALS_A_MINUTE:
            too_often = f"A token may connect {DIALS_A_MINUTE} times a minute."
            raise Refused(too_often, StatusCode.RESOURCE_EXHAUSTED)
        dials.append(at)

    async def _serve(self, guest: _Guest, slot: _TeamSlot) -> None:
        entry = guest.entry
        log.info("%s connected %s for %s.", entry.account.member, entry.version, entry.game)
        try:
            async with slot.in_use:
                while await _is_present_at(guest, slot.due):
                    async with self._tables:
                        await self._play_series(guest, slot)
        except Exception as error:
            self._backoff.failed(error)
            guest.dismiss(Refused(_OUR_FAILURE, StatusCode.UNAVAILABLE))
        finally:
            del self._tasks[guest]
        log.info("%s is no longer connected for %s.", entry.version, entry.game)

    async def _play_series(self, guest: _Guest, slot: _TeamSlot) -> None:
        if not guest.is_present:
            return
        series = await asyncio.to_thread(self._ladder.next_series, guest.entry)
        seats, ends = series.setup.game.players, time.monotonic() + _SERIES_S
        slot.due = time.monotonic()
        async with open_referee(series.setup) as referee:
            for _ in range(_ROUNDS_A_SERIES * seats):
                if not guest.is_present or time.monotonic() > ends:
                    return
                if played := await guest.play(referee, series, slot.seats_taken % seats):
                    await asyncio.to_thread(self._ladder.record, series, played)
                    slot.seats_taken += 1
                    slot.due += series.rest_s
                    self._backoff.succeeded()
                guest.leave_if_dismissed()


async def _is_present_at(guest: _Guest, moment: float) -> bool:
    with suppress(TimeoutError):
        await asyncio.wait_for(guest.connection.closed.wait(), moment - time.monotonic())
    return guest.is_present
