"""What the table size and the options decide: the deck, the hands and what a trick is worth."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from arena.errors import InputError
from arena.games.cards import DECK, JOKER, Card, Rank, Suit
from arena.games.options import Option

_RANK_POINTS: dict[str, dict[Rank, int]] = {
    "honours": {Rank.ACE: 4, Rank.KING: 3, Rank.QUEEN: 2, Rank.JACK: 1},
    "low": {Rank.ACE: 1, Rank.TWO: 2, Rank.THREE: 3, Rank.FOUR: 4},
    "tricks": {},
}

OPTIONS = (
    Option("scoring", "honours", tuple(_RANK_POINTS), "What earns points."),
    Option("jokers", False, (False, True), "With five players, add three jokers to a full deck."),
    Option("double", True, (True, False), "Double the points when one seat has both called cards."),
    Option("deals", lambda players: players, range(1, 1001), "How many deals make a match."),
)


@dataclass(frozen=True, slots=True)
class Rules:
    """The facts that hold for a whole match."""

    players: int
    deals: int
    deck: tuple[Card, ...] = field(repr=False)
    """Every card that is dealt, lowest first."""
    hand_size: int
    """How many cards each seat gets, and so how many tricks a deal has."""
    calls: int
    """How many cards the declarer calls."""
    double: bool
    """Whether the declarer's side counts double when one seat holds both called cards."""
    card_points: Mapping[Card, int] = field(repr=False, hash=False)
    """What each card of the deck is worth to whoever takes it."""
    trick_points: int
    """What a trick is worth apart from its cards."""
    total_points: int
    """All the points in a deal, which is also the highest number that may be bid."""

    def worth(self, trick: Iterable[Card]) -> int:
        """The points for winning a trick of these cards."""
        return sum(map(self.card_points.__getitem__, trick), self.trick_points)


def rules_for(players: int, options: Mapping[str, Any]) -> Rules:
    """Work out the rules from every option's value, or raise InputError for a bad mix."""
    return _rules(players, **options)


@lru_cache(maxsize=128)
def _rules(players: int, scoring: str, jokers: bool, double: bool, deals: int) -> Rules:
    if jokers and players != 5:
        raise InputError(
            f"The option jokers needs a table of 5 players, not {players}. "
            "Play with 5, or leave jokers false."
        )
    deck = (*DECK, JOKER, JOKER, JOKER) if jokers else _even_deck(players, scoring)
    hand_size = len(deck) // players
    card_points = {card: _RANK_POINTS[scoring].get(card.rank, 0) for card in deck}
    trick_points = 1 if scoring == "tricks" else 0
    return Rules(
        players=players,
        deals=deals,
        deck=deck,
        hand_size=hand_size,
        calls=1 if players == 4 else 2,
        double=double,
        card_points=card_points,
        trick_points=trick_points,
        total_points=sum(card_points.values()) + trick_points * hand_size,
    )


def _even_deck(players: int, scoring: str) -> tuple[Card, ...]:
    """The deck less the lowest suits of the spare rank, so that it deals out evenly."""
    spare = Rank.TEN if scoring == "low" else Rank.TWO
    left_out = [Card.of(spare, suit) for suit in Suit][: len(DECK) % players]
    return tuple(card for card in DECK if card not in left_out)
