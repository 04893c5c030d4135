"""A position in Kuhn poker, for a bot's tests."""

from arena_sdk import Card, Turn
from arena_sdk.testing import turn_in
from kuhn_poker import DECK, Action, Event, Hand, KuhnPoker, View


def kuhn_turn(card: str, *moves: Action) -> Turn[View, Action, Event]:
    """After these moves, the seat to move holds this card."""
    deck = list(DECK)
    deck.insert(len(moves) % 2, deck.pop(deck.index(Card(card))))
    hand = Hand(deck, bet=1)
    for move in moves:
        hand.apply(move)
    return turn_in(KuhnPoker(), hand)
