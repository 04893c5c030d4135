"""Playing cards."""

from collections.abc import Iterable
from enum import IntEnum
from typing import Any, NoReturn


class Suit(IntEnum):
    """The four suits, weakest first."""

    DIAMONDS = 1
    CLUBS = 2
    HEARTS = 3
    SPADES = 4

    @property
    def symbol(self) -> str:
        return "♦♣♥♠"[self - 1]

    def __str__(self) -> str:
        return self.name.lower()

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    def __repr__(self) -> str:
        return f"Suit.{self.name}"

    @classmethod
    def parse(cls, text: str) -> "Suit":
        """Read `hearts`, `heart`, `h` or `♥`, in any letter case."""
        word = text.strip().lower().removesuffix("\ufe0f")
        for suit in cls:
            if word in (str(suit), str(suit)[:-1], str(suit)[0], suit.symbol):
                return suit
        raise ValueError(f"{text!r} is not a suit; try diamonds, clubs, hearts or spades")


class Rank(IntEnum):
    """A card's rank, which is also a number: 2 to 10, then jack 11 up to ace 14."""

    TWO = 2
    THREE = 3
    FOUR = 4
    FIVE = 5
    SIX = 6
    SEVEN = 7
    EIGHT = 8
    NINE = 9
    TEN = 10
    JACK = 11
    QUEEN = 12
    KING = 13
    ACE = 14
    JOKER = 15

    @property
    def symbol(self) -> str:
        return str(int(self)) if self <= 10 else ("J", "Q", "K", "A", "Joker")[self - 11]

    def __repr__(self) -> str:
        return f"Rank.{self.name}"


class Card(int):
    """One card: `Card("10h")`, `Card("A♠")` or `Card.of(Rank.ACE, Suit.SPADES)`.

    Cards sort by rank, then suit. A card is its one-byte code, 16 × rank + suit, which makes
    hashing and sorting fast and gives a set of cards the same order in every process.
    """

    rank: Rank
    suit: Suit | None
    """None only for a joker."""

    def __new__(cls, text: "str | Card") -> "Card":
        if isinstance(text, Card):
            return text
        word = str(text).strip().lower().removesuffix("\ufe0f")
        if word not in _BY_NAME:
            raise ValueError(f"{text!r} is not a card; write one like 10h, Th, Q♠ or joker")
        return _BY_NAME[word]

    @staticmethod
    def of(rank: int, suit: Suit) -> "Card":
        if not (Rank.TWO <= rank <= Rank.ACE and isinstance(suit, Suit)):
            raise ValueError(f"no card has the rank {rank!r} and the suit {suit!r}")
        return CARD_BY_CODE[rank * 16 + suit]

    def __repr__(self) -> str:
        return self.rank.symbol + (self.suit.symbol if self.suit else "")

    def __format__(self, spec: str) -> str:
        return format(repr(self), spec)

    def __reduce__(self) -> tuple[Any, ...]:
        return Card, (repr(self),)

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("a card cannot be changed")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError("a card cannot be changed")

    def __add__(self, other: object) -> NoReturn:
        raise TypeError("a card is not a number; use card.rank")

    __radd__ = __sub__ = __rsub__ = __add__


def _mint(rank: Rank, suit: Suit | None) -> Card:
    card = int.__new__(Card, rank * 16 + (suit or 0))
    vars(card).update(rank=rank, suit=suit)
    return card


DECK: tuple[Card, ...] = tuple(_mint(rank, suit) for rank in list(Rank)[:-1] for suit in Suit)
"""The 52 cards, lowest first."""

JOKER = _mint(Rank.JOKER, None)

CARD_BY_CODE: dict[int, Card] = {int(card): card for card in (*DECK, JOKER)}

_BY_NAME = {"joker": JOKER} | {
    rank + suit: card
    for card in DECK
    if card.suit
    for rank in (card.rank.symbol.lower(), *(["t"] if card.rank is Rank.TEN else []))
    for suit in (card.suit.symbol, str(card.suit)[0])
}


def cards(text: str) -> tuple[Card, ...]:
    """Read several cards, in the order written: `cards("Ah 10s 2♦")`."""
    return tuple(Card(word) for word in text.replace(",", " ").split())


def spelled(hand: Iterable[Card]) -> str:
    """Write cards as `cards` reads them, or "nothing"."""
    return " ".join(map(repr, hand)) or "nothing"
