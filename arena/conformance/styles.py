"""Ways of playing at random. Uniform play alone seldom wins a game or fills a hand."""

import dataclasses
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import Any

from arena.games.cards import Card
from arena.games.contract import AnyState

Style = Callable[[AnyState, Sequence[Any], Random], Any]


def uniform(state: AnyState, legal: Sequence[Any], rng: Random) -> Any:
    return rng.choice(legal)


def collecting(state: AnyState, legal: Sequence[Any], rng: Random) -> Any:
    """Favour actions that name many cards of one rank."""
    if len(legal) < 50:  # A short list is explored well enough by chance alone.
        return rng.choice(legal)
    return max(rng.choices(legal, k=16), key=_likeness)


def early(state: AnyState, legal: Sequence[Any], rng: Random) -> Any:
    """Favour the start of the list, which is where low bids and small sets tend to be."""
    return legal[int(len(legal) * rng.random() ** 3)]


def late(state: AnyState, legal: Sequence[Any], rng: Random) -> Any:
    return legal[len(legal) - 1 - int(len(legal) * rng.random() ** 3)]


def cautious(state: AnyState, legal: Sequence[Any], rng: Random) -> Any:
    """Mostly play as the referee does for a seat that has forfeited."""
    return state.default_action() if rng.random() < 0.8 else rng.choice(legal)


STYLES: tuple[Style, ...] = (collecting, uniform, early, cautious, late)


def _likeness(action: Any) -> int:
    return sum(count**3 for count in Counter(card.rank for card in _cards_in(action)).values())


def _cards_in(value: Any) -> Iterator[Card]:
    if isinstance(value, Card):
        yield value
    elif isinstance(value, tuple):
        for item in value:
            yield from _cards_in(item)
    elif dataclasses.is_dataclass(value):
        for field in dataclasses.fields(value):
            yield from _cards_in(getattr(value, field.name))
