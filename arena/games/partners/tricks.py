"""Following suit and winning a trick. A trick is its cards in the order played."""

from collections.abc import Iterable, Sequence

from arena.games.cards import JOKER, Card, Suit


def suit_led(trick: Iterable[Card]) -> Suit | None:
    """The suit to follow: that of the first card that is not a joker."""
    for card in trick:
        if card.suit:
            return card.suit
    return None


def playable(hand: tuple[Card, ...], led: Suit | None) -> tuple[Card, ...]:
    """The different cards that a sorted hand may play."""
    following = tuple([card for card in hand if card.suit is led]) if led else ()
    if not hand or hand[-1] is not JOKER:
        return following or hand
    return (*(following or hand[: hand.index(JOKER)]), JOKER)


def shows_void(card: Card, led: Suit | None) -> bool:
    """Whether playing this card proves that the hand has none of the suit led."""
    return led is not None and card.suit is not None and card.suit is not led


def best_place(trick: Sequence[Card], trump: Suit | None) -> int | None:
    """Where in the trick its winning card lies; None while it has nothing but jokers."""
    best, place = JOKER, None
    for index, card in enumerate(trick):
        suit = card.suit
        if suit and (card > best if suit is best.suit else suit is trump or place is None):
            best, place = card, index
    return place
