"""A turn made from a state that was set up by hand, and what its builders share."""

import time
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeVar

from arena.errors import InputError
from arena.games.cards import Card, cards
from arena.games.chance import Chance, derive
from arena.games.contract import AnyGame, AnyState, IllegalAction
from arena.games.match import Match
from arena.protocol.feed import Feed
from arena.protocol.v1 import referee_pb2
from arena_sdk._turn import Story, Turn

G = TypeVar("G", bound=AnyGame)

Cards = str | Iterable[Card]
"""Cards, or text such as "Ah 10s 2♦"."""

CHANCE = Chance(b"a position")
"""Settles whatever a test leaves open, in the same way every time."""

MOVE_TIME_S, BANK_S = 1.0, 5.0


class Position(Turn[Any, Any, Any]):
    """A turn that keeps the whole state, so that any bot can be asked and its answer judged."""

    __slots__ = ("_match",)

    def __init__(self, game: AnyGame, state: AnyState) -> None:
        if state.result is not None:
            raise ValueError("The match is over in this position, so no bot would be asked.")
        legal = state.legal_actions()
        if len(legal) == 1:
            raise ValueError(f"{legal[0]!r} is the only legal move, so no bot would be asked.")
        self._match = Match(game, CHANCE)
        self._match.state = state
        message = Feed(self._match, b"").turn(legal)
        message.move_time_s, message.bank_s = MOVE_TIME_S, BANK_S
        super().__init__(Story(game, state.to_move), message, time.perf_counter())

    def messages(
        self, seed: int | str, params: Mapping[str, Any]
    ) -> tuple[referee_pb2.MatchStart, referee_pb2.Turn]:
        """What the referee would send a bot that had to move here."""
        feed = Feed(self._match, derive(str(seed).encode(), "ask"))
        return feed.start(self._story.seat, params), self._message

    def objection(self, action: Any) -> str | None:
        return self._match.state.objection(action)


def rules(game: type[G], players: int | None, options: Mapping[str, object] | None) -> G:
    try:
        return game(players, options)
    except InputError as error:
        raise ValueError(str(error)) from None


def read(given: Cards) -> tuple[Card, ...]:
    return cards(given) if isinstance(given, str) else tuple(map(Card, given))


def rest_of(deck: Sequence[Card], taken: Iterable[Card]) -> list[Card]:
    """The deck less these cards, which it must hold."""
    left = Counter(deck)
    for card in taken:
        if not left[card]:
            problem = "is given too often" if card in deck else "is not in the deck at this table"
            raise ValueError(f"{card} {problem}.")
        left[card] -= 1
    return list(left.elements())


def play(state: AnyState, action: Any) -> None:
    """Make a move of the position's past."""
    try:
        state.apply(action)
    except IllegalAction as error:
        raise ValueError(f"The position is impossible: seat {state.to_move} {error}.") from None
