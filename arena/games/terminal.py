"""How a game is put to a person. This base serves any game; each of ours has a subclass."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import fields, is_dataclass
from enum import Enum
from typing import Any, ClassVar

from rich.text import Text

from arena.cli.play.wording import addressed
from arena.cli.render.colours import coloured
from arena.cli.render.output import console, say
from arena.cli.render.position import print_rows
from arena.cli.render.tables import Cell, print_table
from arena.games.cards import Card, Suit
from arena.games.contract import AnyGame
from arena.text import printable

_MOST_LISTED = 60


class Mistake(Exception):
    """What was typed is not a move. The message says what would be."""


class TerminalUI:
    says_you: ClassVar[bool] = False
    """Whether the game's sentences are known well enough to be put in the second person."""
    milestones: ClassVar[tuple[type, ...]] = ()
    """The events that stand out in the story."""
    examples: ClassVar[Sequence[tuple[str, str]]] = (
        ("2", "Make the second move on the list. Its name does too."),
    )

    def __init__(self, game: AnyGame, names: Sequence[str], seat: int) -> None:
        self.game, self.names, self.seat = game, names, seat

    def tell(self, event: Any) -> None:
        bold = isinstance(event, self.milestones)
        say(coloured(self.sentence(event), "bold" if bold else ""))

    def sentence(self, event: Any) -> str:
        sentence = printable(self.game.describe(event, self.names))
        return addressed(sentence) if self.says_you else sentence

    def print_table(self, view: Any, legal: Sequence[Any]) -> None:
        self.print_heading("Your move")
        seen = [(field.name, _in_words(getattr(view, field.name))) for field in fields(view)]
        print_rows([(name.replace("_", " "), words) for name, words in seen])
        say()
        moves = enumerate(legal[:_MOST_LISTED], start=1)
        print_rows([(str(number), _in_words(action)) for number, action in moves])

    def question(self, view: Any, legal: Sequence[Any]) -> str:
        return f"Type a move's name, or its number from 1 to {len(legal):,}."

    def read(self, typed: str, view: Any, legal: Sequence[Any]) -> Any:
        """Return the action that was meant, legal or not, or raise Mistake."""
        if typed.isdecimal() and 1 <= int(typed) <= len(legal):
            return legal[int(typed) - 1]
        for action in legal:
            if words(_in_words(action)) == words(typed):
                return action
        raise Mistake(f"That is not one of the moves. {self.question(view, legal)}")

    def print_heading(self, title: str) -> None:
        say()
        heading = coloured(f"── {title} ")
        say(heading + Text("─" * (min(console().width, 79) - heading.cell_len), "dim"))

    def print_seats(self, headings: Sequence[str], rows: Iterable[Sequence[Cell]]) -> None:
        """Print a row for each seat, in order, after its number and name."""
        named = [[str(seat), self.name_of(seat), *row] for seat, row in enumerate(rows)]
        left = range(1, len(headings) + 2)
        print_table(["", "Player", *headings], named, left=left, elastic=1)

    def name_of(self, seat: int) -> Text:
        return Text(self.names[seat], "bold cyan" if seat == self.seat else "")

    def read_seat(self, typed: str) -> int:
        """Read a seat's number, or as much of a name as tells it from the others."""
        wanted, names = typed.casefold(), [name.casefold() for name in self.names]
        number = wanted.removeprefix("seat").strip()
        if number.isdecimal() and int(number) < len(names):
            return int(number)
        seats = [seat for seat, name in enumerate(names) if name == wanted]
        seats = seats or [seat for seat, name in enumerate(names) if name.startswith(wanted)]
        if len(seats) != 1:
            raise Mistake(f"Type one player's name, or a seat from 0 to {len(names) - 1}.")
        return seats[0]


def words(typed: str, *fillers: str) -> list[str]:
    """Split what was typed at spaces and commas, leaving out words that add nothing."""
    parts = re.split(r"[\s,]+", typed.lower().replace("\ufe0f", ""))
    return [part for part in parts if part and part not in fillers]


def read_cards(parts: Iterable[str]) -> list[Card]:
    try:
        return [Card(part) for part in parts]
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


def _in_words(value: object) -> str:
    if isinstance(value, Enum):
        return value.name.lower().replace("_", " ")
    if isinstance(value, tuple):
        return (" " if all(isinstance(each, Card) for each in value) else ", ").join(
            map(_in_words, value)
        ) or "–"
    if is_dataclass(value):
        values = (_in_words(getattr(value, field.name)) for field in fields(value))
        return " ".join([type(value).__name__.lower(), *values])
    return "–" if value is None else str(value)
