"""What a bot is handed when it must move."""

import time
from collections.abc import Callable, Sequence
from random import Random
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from arena.games.contract import Game
from arena.protocol import codec
from arena_sdk._sampled import SampledState

if TYPE_CHECKING:
    from arena.protocol.v1 import referee_pb2

V = TypeVar("V")
A = TypeVar("A")
E = TypeVar("E")


class _NoDecoder:
    """For a referee in this process that hands over the values themselves."""

    decode_view = decode_choices = decode_event = staticmethod(lambda value: value)


class Story:
    """One seat's events in one match, decoded only as far as the bot has looked."""

    def __init__(self, game: Game[Any, Any, Any], seat: int, is_encoded: bool = True) -> None:
        self.game = game
        self.seat = seat
        self.codec = codec.codec_for(type(game))
        self.decoder: Any = self.codec if is_encoded else _NoDecoder
        self.encoded: list[bytes] = []
        self._decoded: list[Any] = []

    def events(self, start: int, stop: int) -> tuple[Any, ...]:
        decoded = self._decoded
        decoded.extend(map(self.decoder.decode_event, self.encoded[len(decoded) : stop]))
        return tuple(decoded[start:stop])


class Turn(Generic[V, A, E]):
    """One request for a move: all that the seat may know, and the clock."""

    __slots__ = ("_began", "_first", "_message", "_stop", "_story", "_view")

    def __init__(self, story: Story, message: "referee_pb2.Turn", began: float) -> None:
        self._story = story
        self._message = message
        self._began = began
        self._view: V | None = None
        self._first = len(story.encoded)
        story.encoded += message.events[:]  # A slice is much quicker than iterating.
        self._stop = len(story.encoded)

    @property
    def view(self) -> V:
        """What the seat sees now."""
        if self._view is None:
            self._view = self._story.decoder.decode_view(self._message.view)
        return self._view

    @property
    def legal_actions(self) -> Sequence[A]:
        """Each legal action, once. There are always at least two."""
        legal: Sequence[A] = self._story.decoder.decode_choices(self._message.choices)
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

    def sample_state(self, rng: Random) -> SampledState[V, A, E]:
        """Invent a full state, hidden cards and all, that agrees with what this seat has seen."""
        story = self._story
        return story.game.sample_state(story.seat, self.view, self.events, rng)

    def consult(self, act: "Callable[[Turn[V, A, E]], A]", state: SampledState[V, A, E]) -> A:
        """Return the move that a bot's `act` method makes for the seat to move in a sampled state.

        It is handed a turn with that seat's view and this turn's clock. The events of that turn
        go back only to when the state was sampled or copied. A forced move is not asked for.
        """
        legal = state.legal_actions()
        return legal[0] if len(legal) == 1 else act(_ImaginedTurn(self, state))

    def __repr__(self) -> str:
        return f"Turn(view={self.view!r}, legal_actions={self.legal_actions!r})"


class _ImaginedTurn(Turn[V, A, E]):
    """A turn inside a sampled state. Nothing is encoded, so it is cheap enough for a rollout."""

    __slots__ = ("_state",)

    def __init__(self, real: Turn[V, A, E], state: SampledState[V, A, E]) -> None:
        self._message, self._began = real._message, real._began
        self._state = state
        self._view = state.view(state.to_move)

    @property
    def legal_actions(self) -> Sequence[A]:
        return self._state.legal_actions()

    @property
    def events(self) -> tuple[E, ...]:
        return tuple(self._state.events(self._state.to_move))

    @property
    def new_events(self) -> tuple[E, ...]:
        return self.events

    def sample_state(self, rng: Random) -> SampledState[V, A, E]:
        raise RuntimeError(
            "a turn from consult has no past to sample from; consult a method that does not search"
        )
