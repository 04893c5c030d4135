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
from arena.referee.job import Block, Job, Played
from arena.referee.lobby import Connection, Refused
from arena.referee.referee import Referee, open_referee
from arena.store.competition.accounts import Account, account_of_token
from arena.store.engine.database import Database

log = logging.getLogger(__name__)

DIALS_A_MINUTE = 20
"""For each token."""

_REVIEW_EVERY_S = 1.0
_SITTING_S = 20.0
"""No match begins later than this in a series, so that slow bots share the tables."""
_ROUNDS_A_SITTING = 2
_OUR_FAILURE = "The server cannot play this bot just now."


class _Guest:
    """A connection, which is never shown out in the middle of a match."""

    def __init__(self, connection: Connection, held: RemoteEntry) -> None:
        self.connection = connection
        self.held = held
        self._is_in_match = False
        self._farewell: Refused | None = None
        connection.on_leaving = lambda: self.dismiss(Refused("Goodbye.", StatusCode.OK))

    @property
    def is_present(self) -> bool:
        return not self.connection.closed.is_set()

    def dismiss(self, farewell: Refused) -> None:
        self._farewell = self._farewell or farewell
        if not self._is_in_match:
            self.connection.close(self._farewell)

    async def play(self, referee: Referee, series: RemoteSeries, seat: int) -> Played | None:
        """Play a fresh deal. It does not count if the bot went before it was shown anything."""
        version, played = self.held.version.id, list[Played]()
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
        if self._farewell:
            self.connection.close(self._farewell)


@dataclass
class _Place:
    """A team's place in one game. It outlasts connections, so dialling again gains nothing."""

    guest: _Guest | None = None
    in_use: asyncio.Lock = field(default_factory=asyncio.Lock)
    due: float = 0.0
    seats_taken: int = field(default_factory=lambda: random.getrandbits(16))


class Reception:
    """It lives on one event loop. Whatever touches the database goes to a thread."""

    def __init__(self, database: Database, competition: Competition, tables: int) -> None:
        self._database = database
        self._entries = RemoteEntries(database, competition)
        self._ladder = RemoteLadder(database, competition)
        self._tables = asyncio.Semaphore(tables)
        self._entering = asyncio.Lock()
        self._places: defaultdict[tuple[int, str], _Place] = defaultdict(_Place)
        self._dials: defaultdict[int, deque[float]] = defaultdict(deque)
        self._stays: dict[_Guest, asyncio.Task[None]] = {}
        self._backoff = Backoff("Refereeing remote bots")

    async def admit(self, connection: Connection) -> None:
        """The token alone says whose bot this is."""
        hello = connection.hello
        try:
            account = await asyncio.to_thread(account_of_token, self._database, hello.token)
            if account is None:
                raise Refused(BAD_TOKEN)
            self._count_dial(account)
            async with self._entering:
                held = await asyncio.to_thread(self._entries.enter, account, hello)
        except ArenaError as error:
            self._backoff.failed(error)
            raise Refused(_OUR_FAILURE, StatusCode.UNAVAILABLE) from None
        place, guest = self._places[held.team.id, held.game], _Guest(connection, held)
        if place.guest:
            place.guest.dismiss(turned_away(f"{account.member} has connected in its place."))
        place.guest = guest
        self._stays[guest] = asyncio.create_task(self._host(guest, place))

    async def run(self) -> None:
        """Show out those whose passes have lapsed. Cancelling it voids the matches under way."""
        try:
            while True:
                await asyncio.sleep(_REVIEW_EVERY_S)
                try:
                    await self._review(list(self._stays))
                except ArenaError as error:
                    await asyncio.sleep(self._backoff.failed(error))
        finally:
            for guest, stay in self._stays.items():
                stay.cancel()
                guest.connection.close(Refused("The server is stopping.", StatusCode.UNAVAILABLE))
            await asyncio.gather(*self._stays.values(), return_exceptions=True)

    async def _review(self, guests: list[_Guest]) -> None:
        if guests:
            objections = await asyncio.to_thread(self._entries.objections, [g.held for g in guests])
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

    async def _host(self, guest: _Guest, place: _Place) -> None:
        held = guest.held
        log.info("%s connected %s for %s.", held.account.member, held.version, held.game)
        try:
            async with place.in_use:
                while await _stays_until(guest, place.due):
                    async with self._tables:
                        await self._sit(guest, place)
        except Exception as error:
            self._backoff.failed(error)
            guest.dismiss(Refused(_OUR_FAILURE, StatusCode.UNAVAILABLE))
        finally:
            del self._stays[guest]
        log.info("%s is no longer connected for %s.", held.version, held.game)

    async def _sit(self, guest: _Guest, place: _Place) -> None:
        if not guest.is_present:
            return
        series = await asyncio.to_thread(self._ladder.next_series, guest.held)
        seats, ends = series.setup.game.players, time.monotonic() + _SITTING_S
        place.due = time.monotonic()
        async with open_referee(series.setup) as referee:
            for _ in range(_ROUNDS_A_SITTING * seats):
                if not guest.is_present or time.monotonic() > ends:
                    return
                if played := await guest.play(referee, series, place.seats_taken % seats):
                    await asyncio.to_thread(self._ladder.record, series, played)
                    place.seats_taken += 1
                    place.due += series.rest_s
                    self._backoff.succeeded()
                guest.leave_if_dismissed()


async def _stays_until(guest: _Guest, moment: float) -> bool:
    with suppress(TimeoutError):
        await asyncio.wait_for(guest.connection.closed.wait(), moment - time.monotonic())
    return guest.is_present
