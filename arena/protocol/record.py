"""What is kept of a played match."""

import zlib
from collections import deque
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, NamedTuple

from arena.games.chance import Chance
from arena.games.contract import AnyGame
from arena.games.match import Match, Step, replay
from arena.protocol.codec import codec_for
from arena.protocol.logs import LogEntry
from arena.protocol.v1.replay_pb2 import Replay

_TICKS_PER_S = 10_000


class FaultKind(StrEnum):
    TIMEOUT = "timeout"
    ILLEGAL = "illegal"
    CRASH = "crash"
    NO_SHOW = "no-show"


@dataclass(frozen=True, slots=True)
class Fault:
    kind: FaultKind
    move: int
    """The first move of the match that the seat did not or would not have played, from 1."""
    reason: str
    """One printable line that follows the bot's name: "raised KeyError: 3"."""


@dataclass(frozen=True, slots=True)
class SeatRecord:
    place: int
    score: float
    asked: int
    """How many moves the bot was asked for."""
    time_s: float
    """The time charged for all of them, and for the slowest."""
    slowest_s: float
    fault: Fault | None = None
    log: tuple[LogEntry, ...] = ()
    params_read: frozenset[str] | None = field(default=None, compare=False)
    """The parameters that the bot looked for in this match, given or not. It is never stored.

    None if the bot was given none, faulted, or does not say.
    """


class Question(NamedTuple):
    """A move that a seat is asked for. Nobody is asked for a forced one."""

    move: int
    seat: int
    state: Any
    """The same object in every question; look at it before going on."""
    legal: Sequence[Any]
    action: Any
    """What was played, or None if the match got no further."""


def questions(match: Match, actions: Sequence[Any], seats: Container[int]) -> Iterator[Question]:
    """Play the actions on a fresh match, stopping before each move that these seats choose."""
    state = match.state
    for move, action in enumerate([*actions, None], start=1):
        if not match.over and state.to_move in seats and len(legal := state.legal_actions()) > 1:
            yield Question(move, state.to_move, state, legal, action)
        if move <= len(actions):
            match.play(action)


@dataclass(frozen=True, slots=True)
class MatchRecord:
    """With its game (rules version, table size and options), all that a replay needs."""

    seed: bytes
    moves: int
    replay: bytes
    """The moves and their times, as made by `pack_replay`."""
    seats: tuple[SeatRecord, ...]

    def actions(self, game: AnyGame) -> list[Any]:
        return list(map(codec_for(type(game)).decode_action, self._unpacked().actions))

    def times_s(self) -> list[float]:
        """The time charged for each move; 0 for one that nobody was asked for."""
        return [ticks / _TICKS_PER_S for ticks in self._unpacked().times]

    def steps(self, game: AnyGame) -> Iterator[Step]:
        """Play the match again, move by move."""
        forfeits = {seat: each.fault.move for seat, each in enumerate(self.seats) if each.fault}
        return replay(game, Chance(self.seed), self.actions(game), forfeits)

    def ending(self, game: AnyGame) -> Match:
        """Play the whole match again. Its state's log then has every event."""
        return deque(self.steps(game), maxlen=1)[0].match

    def questions(self, game: AnyGame, seats: Container[int]) -> Iterator[Question]:
        """What these seats' bots were asked, each up to and including the move of its fault."""
        asked = questions(Match(game, Chance(self.seed)), self.actions(game), seats)
        return (each for each in asked if each.move <= self.last_move(each.seat))

    def last_move(self, seat: int) -> int:
        """The last move that a seat's bot can have been asked for."""
        fault = self.seats[seat].fault
        return fault.move if fault else self.moves

    def _unpacked(self) -> Replay:
        return Replay.FromString(zlib.decompress(self.replay))


def pack_replay(game: AnyGame, actions: Sequence[Any], times_s: Sequence[float]) -> bytes:
    encoded = list(map(codec_for(type(game)).encode_played_action, actions))
    ticks = [-int(-time_s * _TICKS_PER_S // 1) for time_s in times_s]
    return zlib.compress(Replay(actions=encoded, times=ticks).SerializeToString())
