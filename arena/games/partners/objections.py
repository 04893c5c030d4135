"""Why a move is refused. Each reason draws only on the mover's own hand and what is public."""

from arena.games.cards import JOKER, Card, Suit, spelled
from arena.games.partners.moves import Bid, BidChoices, Call, Pass, Play
from arena.games.partners.rules import Rules
from arena.games.partners.tricks import shows_void
from arena.text import counted, listed


def bid_objection(action: object, legal: BidChoices) -> str | None:
    if action in legal:
        return None
    if isinstance(action, Pass):
        return "passed, but everyone else has passed without a bid, so it must bid"
    if not isinstance(action, Bid):
        return f"{_deed(action)}, but the auction is on, so it must answer with a Bid or a Pass"
    if not isinstance(action.trump, Suit | None):
        return f"named {action.trump!r} as trumps, but that must be a Suit, or None for no trumps"
    if not isinstance(action.points, int) or not 1 <= action.points <= legal.max_points:
        return f"bid {action}, but a bid is a whole number of points from 1 to {legal.max_points}"
    advice = f"bid {legal[1]} or higher, or pass" if len(legal) > 1 else "pass"
    return f"bid {action}, but that does not beat {legal.to_beat}; it must {advice}"


def call_objection(action: object, hand: tuple[Card, ...], rules: Rules) -> str | None:
    wanted = counted(rules.calls, "card")
    if not isinstance(action, Call):
        return f"{_deed(action)}, but it has won the auction, so it must Call {wanted}"
    if len(action.cards) != rules.calls:
        return f"called {counted(len(action.cards), 'card')}, but it must call {wanted}"
    for card in action.cards:
        if not isinstance(card, Card):
            return f"called {card!r}, but that is not a Card"
        if card is JOKER:
            return "called a joker, but jokers cannot be called"
        if card in hand:
            return f"called {card!r}, but it holds that card; call one that is in another hand"
        if card not in rules.deck:
            return f"called {card!r}, but that card is not in the deck at this table"
        if action.cards.count(card) > 1:
            return f"called {card!r} twice, but it must call two different cards"
    return None


def play_objection(action: object, hand: tuple[Card, ...], led: Suit | None) -> str | None:
    if not isinstance(action, Play):
        return f"{_deed(action)}, but the tricks have begun, so it must Play a card"
    card = action.card
    if not isinstance(card, Card):
        return f"played {card!r}, but that is not a Card"
    if card not in hand:
        return f"played {card}, but it holds only {spelled(hand)}"
    if shows_void(card, led) and (following := [held for held in hand if held.suit is led]):
        return f"played {card}, but {led} were led and it holds {listed(following)}"
    return None


def _deed(action: object) -> str:
    match action:
        case Bid():
            return f"bid {action}"
        case Pass():
            return "passed"
        case Call():
            return f"called {counted(len(action.cards), 'card')}"
        case Play():
            return f"played {action.card!r}"
    return f"played {action!r}"
