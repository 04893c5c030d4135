"""How a game is put to a person in `arena play`: the lines to show, and the moves to read."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import fields, is_dataclass
from enum import Enum
from typing import Any, ClassVar, NamedTuple

from arena.games.capabilities import load_subclass
from arena.games.cards import Card, Rank, Suit
from arena.games.contract import AnyGame
from arena.text import listed

_MOST_LISTED = 60
_RANKS = {"t": Rank.TEN} | {
    word.lower(): rank for rank in Rank if rank <= Rank.ACE for word in (rank.symbol, rank.name)
}


class Mistake(Exception):
    """What was typed is not a move. The message says what would be."""


class Faint(str):
    """A cell that is dimmed."""


class Heading(NamedTuple):
    title: str


class Seats(NamedTuple):
    """A row for each seat, in order. Its number and name are put in front."""

    headings: Sequence[str]
    rows: Sequence[Sequence[object]]


class Rows(NamedTuple):
    """Labels, each with its text."""

    pairs: Sequence[tuple[str, str]]


Line = str | Heading | Seats | Rows


class Terminal:
    """Serves any game, with a numbered list of moves. A subclass overrides what it does better.

    It returns lines, which Arena prints with the cards in colour and control codes spelt out.
    `names` has each seat's name, and `seat` is the person's.
    """

    says_you: ClassVar[bool] = False
    """Whether to call the person "you" and mend the story's verbs, or to call them "human".
    It knows regular verbs, "is", "has" and "does"."""
    milestones: ClassVar[tuple[type, ...]] = ()
    """The events that stand out in the story."""
    examples: ClassVar[Sequence[tuple[str, str]]] = (
        ("2", "Make the second move on the list. Its name does too."),
    )
    """What `help` lists: something to type, and what it does."""

    def __init__(self, game: AnyGame, names: Sequence[str], seat: int) -> None:
        self.game, self.names, self.seat = game, names, seat

    def tell(self, event: Any) -> Iterable[Line]:
        yield self.game.describe(event, self.names)

    def table(self, view: Any, legal: Sequence[Any]) -> Iterable[Line]:
        """What is shown before each of the person's moves."""
        yield Heading("Your move")
        names = [field.name for field in fields(view)]
        yield Rows([(name.replace("_", " "), in_words(getattr(view, name))) for name in names])
        yield ""
        moves = enumerate(legal[:_MOST_LISTED], start=1)
        yield Rows([(str(number), in_words(action)) for number, action in moves])

    def question(self, view: Any, legal: Sequence[Any]) -> str:
        """The sentence above the prompt."""
        return f"Type a move's name, or its number from 1 to {len(legal):,}."

    def explain(self, view: Any, legal: Sequence[Any]) -> str:
        """For the browser: what is being asked and why, to someone who has not read the rules.

        There, an action with a field `target` is also made by clicking that seat.
        """
        return "Choose your move."

    def read(self, typed: str, view: Any, legal: Sequence[Any]) -> Any:
        """Return the action that was meant, legal or not, or raise Mistake to ask again.

        `help`, `hint` and `quit` never reach it.
        """
        if typed.isdecimal() and 1 <= int(typed) <= len(legal):
            return legal[int(typed) - 1]
        for action in legal:
            if words(in_words(action)) == words(typed):
                return action
        raise Mistake(f"That is not one of the moves. {self.question(view, legal)}")

    def write(self, action: Any) -> str:
        """Return what the person would type for an action."""
        return in_words(action)


def terminal_class(game: type[AnyGame]) -> type[Terminal]:
    reference = game.capabilities.terminal
    return Terminal if reference is None else load_subclass(reference, Terminal)


def words(typed: str, *fillers: str) -> list[str]:
    """Split what was typed at spaces and commas, leaving out words that add nothing."""
    parts = re.split(r"[\s,]+", typed.lower().replace("\ufe0f", ""))
    return [part for part in parts if part and part not in fillers]


def read_cards(parts: Iterable[str], offered: Sequence[Card], any_suit: bool = False) -> list[Card]:
    """Read cards. A rank alone stands for one of those offered, if that leaves no doubt.

    Where `any_suit` will do, it stands for the first of them that is not named otherwise.
    """
    parts = list(parts)
    cards = [_read_card(part) for part in parts if part not in _RANKS]
    spare = list((Counter(offered) - Counter(cards)).elements())
    for rank, count in Counter(_RANKS[part] for part in parts if part in _RANKS).items():
        fitting, name = [card for card in spare if card.rank is rank], rank.name.lower()
        if len(fitting) < count:
            other = "other " * any(card.rank is rank for card in offered)
            raise Mistake(f"There is no {other}{name} on offer.")
        if len(fitting) > count and not any_suit:
            raise Mistake(f"Which {name}: {listed(sorted(fitting, reverse=True), 'or')}?")
        cards += fitting[:count]
    return cards


def _read_card(word: str) -> Card:
    try:
        return Card(word)
    except ValueError as error:
        raise Mistake(f"{str(error).partition(';')[0]}. Write one like 10h, Th or Q♠.") from None


def read_bid(parts: Iterable[str]) -> tuple[int, str] | None:
    """Split "3 spades" or "3s" into the number and the rest, with no spaces in it."""
    found = re.fullmatch(r"([0-9]{1,4}) ?([^0-9]+)", " ".join(parts))
    return (int(found[1]), found[2].replace(" ", "")) if found else None


def read_suit(word: str) -> Suit:
    try:
        return Suit.parse(word)
    except ValueError as error:
        raise Mistake(f"{error}.") from None


def by_suit(hand: Iterable[Card]) -> str:
    """Write a hand in groups, the highest suit and card first."""
    cards = sorted(hand, reverse=True)
    groups = ([card for card in cards if card.suit is suit] for suit in (*reversed(Suit), None))
    return "   ".join(" ".join(map(repr, group)) for group in groups if group)


def in_words(value: object) -> str:
    if isinstance(value, Enum):
        return value.name.lower().replace("_", " ")
    if isinstance(value, tuple):
        return (" " if all(isinstance(each, Card) for each in value) else ", ").join(
            map(in_words, value)
        ) or "–"
    if is_dataclass(value):
        values = (in_words(getattr(value, field.name)) for field in fields(value))
        return " ".join([type(value).__name__.lower(), *values])
    return "–" if value is None else str(value)
