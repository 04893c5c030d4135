"""What a bot is handed when it must move."""

import time
from collections.abc import Sequence
from random import Random
from typing import Any, Generic, TypeVar

from arena.games.contract import Game, State
from arena.protocol import codec
from arena.protocol.v1 import referee_pb2

V = TypeVar("V")
A = TypeVar("A")
E = TypeVar("E")


class Story:
    """One seat's events in one match, decoded only as far as the bot has looked."""

    def __init__(self, game: Game[Any, Any, Any], seat: int) -> None:
        self.game = game
        self.seat = seat
        self.codec = codec.codec_for(type(game))
        self.encoded: list[bytes] = []
        self._decoded: list[Any] = []

    def events(self, start: int, stop: int) -> tuple[Any, ...]:
        decoded = self._decoded
        decoded.extend(map(self.codec.decode_event, self.encoded[len(decoded) : stop]))
        return tuple(decoded[start:stop])


class Turn(Generic[V, A, E]):
    """One request for a move: all that the seat may know, and the clock."""

    __slots__ = ("_began", "_first", "_message", "_stop", "_story", "_view")

    def __init__(self, story: Story, message: referee_pb2.Turn, began: float) -> None:
        self._story = story
        self._message = message
        self._began = began
        self._view: V | None = None
        self._first = len(story.encoded)
        story.encoded += message.events
        self._stop = len(story.encoded)

    @property
    def view(self) -> V:
        """What the seat sees now."""
        if self._view is None:
            self._view = self._story.codec.decode_view(self._message.view)
        return self._view

    @property
    def legal_actions(self) -> Sequence[A]:
        """Each legal action, once. There are always at least two."""
        legal: Sequence[A] = self._story.codec.decode_choices(self._message.choices)
        return legal

    @property
    def events(self) -> tuple[E, ...]:
        """All that the seat has seen happen in this match, oldest first."""
        return self._story.events(0, self._stop)

    @property
    def new_events(self) -> tuple[E, ...]:
        """The events since the seat's last turn."""
        return self._story.events(self._first, self._stop)

    @property
    def time_left(self) -> float:
        """Seconds left of this move's own allowance, counting down to 0."""
        return max(0.0, self._message.move_time_s - (time.perf_counter() - self._began))

    @property
    def bank(self) -> float:
        """Seconds in the bank when this turn began. Time beyond the allowance comes out of it."""
        return self._message.bank_s

    def sample_state(self, rng: Random) -> State[V, A, E]:
        """Invent a full state, hidden cards and all, that agrees with what this seat has seen."""
        story = self._story
        return story.game.sample_state(story.seat, self.view, self.events, rng)

    def __repr__(self) -> str:
        return f"Turn(view={self.view!r}, legal_actions={self.legal_actions!r})"
