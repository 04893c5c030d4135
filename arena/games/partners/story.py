"""Telling the events of Partners as sentences."""

from collections.abc import Iterable, Sequence
from typing import assert_never

from arena.games.cards import JOKER, Card, spelled
from arena.games.partners import events
from arena.games.partners.rules import Rules
from arena.text import counted, listed


def describe(event: events.Event, names: Sequence[str], rules: Rules) -> str:
    match event:
        case events.DealStarted(deal, opener):
            return f"Deal {deal} of {rules.deals}: {names[opener]} opens the auction."
        case events.HandDealt(seat, cards):
            return f"{names[seat]} is dealt {_by_suit(cards)}."
        case events.BidMade(seat, bid):
            return f"{names[seat]} bids {bid}."
        case events.Passed(seat):
            return f"{names[seat]} passes."
        case events.AuctionWon(seat, contract):
            return f"{names[seat]} wins the auction with {contract}."
        case events.CardsCalled(seat, cards):
            return f"{names[seat]} calls {listed(reversed(cards))}."
        case events.PartnerChosen(seat, card):
            return f"{names[seat]} holds {card}, and so is secretly the declarer's partner."
        case events.CardPlayed(seat, card):
            return f"{names[seat]} plays {'a joker' if card is JOKER else card}."
        case events.PartnerRevealed(seat, _, doubled=True):
            return f"{names[seat]} held both called cards, so the declarer's side counts double."
        case events.PartnerRevealed(seat, card):
            return f"{card} was called: {names[seat]} is the declarer's partner."
        case events.TrickWon(seat, points):
            worth = f", worth {counted(points, 'point')}" if points else ""
            return f"{names[seat]} takes the trick{'' if rules.trick_points else worth}."
        case events.DealEnded():
            return _outcome(event, names)
    assert_never(event)


def _by_suit(hand: Iterable[Card]) -> str:
    return spelled(sorted(hand, key=lambda card: (card.suit or 0, card), reverse=True))


def _outcome(end: events.DealEnded, names: Sequence[str]) -> str:
    side = (end.declarer, *end.partners)
    taken = counted(end.points, "point")
    if end.doubled:
        taken = f"{counted(end.points // 2, 'point')}, doubled to {end.points},"
    verdict = f"and make their bid of {end.contract}"
    if not end.made:
        others = listed(name for seat, name in enumerate(names) if seat not in side)
        verdict = f"and miss their bid of {end.contract}, so {others} win the deal"
    scores = ", ".join(f"{name} {score}" for name, score in zip(names, end.scores, strict=True))
    return f"{listed(names[seat] for seat in side)} take {taken} {verdict}. Scores: {scores}."
