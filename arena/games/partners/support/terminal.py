"""Partners for a person."""

from collections.abc import Iterable, Sequence
from typing import Any

from arena.games.cards import spelled
from arena.games.partners import events
from arena.games.partners.moves import Action, Bid, BidChoices, Call, CallChoices, Pass, Play
from arena.games.partners.view import PartnersView, Phase
from arena.games.terminal import by_suit, read_bid, read_cards, read_suit, words
from arena.text import counted, listed
from arena_sdk.terminal import Heading, Line, Mistake, Seats, Terminal

_NO_TRUMPS = ("nt", "n", "notrump", "notrumps", "no-trump", "no-trumps")


class PartnersTerminal(Terminal):
    says_you = True
    milestones = (events.DealStarted, events.AuctionWon, events.PartnerChosen, events.DealEnded)
    examples = (
        ("22 hearts, 22h", "Bid that your side will take 22 points with hearts as trumps."),
        ("12 nt", "Bid with no trumps."),
        ("pass, p", "Leave this deal's auction."),
        ("Ah, Ah Ks", "As declarer, call the cards whose holders will be your partners."),
        ("10h, Th, joker", "Play a card. 10 is enough if only one ten may be played."),
    )

    def tell(self, event: Any) -> Iterable[Line]:
        yield from super().tell(event)
        if isinstance(event, events.TrickWon | events.DealEnded):
            yield ""

    def table(self, view: PartnersView, legal: Sequence[Any]) -> Iterable[Line]:
        title = f"Deal {view.deal} of {self.game.options['deals']}"
        if view.phase is Phase.BID:
            yield Heading(f"{title} · the auction · {view.max_points} points in the deal")
            yield _auction(view)
        else:
            called = f" · called {spelled(view.called)}" if view.called else ""
            yield Heading(f"{title} · {view.contract}{called}{' · doubled' * view.doubled}")
            yield _trick(view)
        yield f"Your hand: {by_suit(view.hand)}"

    def question(self, view: PartnersView, legal: Sequence[Any]) -> str:
        if isinstance(legal, BidChoices):
            if legal.to_beat:
                return f"Beat {legal.to_beat} (the lowest bid is {legal[1]}), or pass."
            return f"Bid, such as 12 hearts or 12 nt{', or pass' * legal.may_pass}."
        if isinstance(legal, CallChoices):
            return f"Call {counted(legal.size, 'card')} that you do not hold, to find a partner."
        if len(legal) < len(set(view.hand)):
            return f"Follow suit with {listed(reversed(view.playable), 'or')}."
        return "Play any card." if view.trick else "Lead any card."

    def explain(self, view: PartnersView, legal: Sequence[Any]) -> str:
        if isinstance(legal, BidChoices):
            otherwise = "Or pass." if legal.may_pass else "The others have passed, so you must."
            return (
                f"Bid how many of the {view.max_points} points your secret side will take, "
                f"with which suit as trumps. {otherwise}"
            )
        if isinstance(legal, CallChoices):
            cards = counted(legal.size, "card")
            return f"Call {cards} that you lack: whoever holds one is your partner. High is best."
        best = f"trump ({view.trump}), or else the highest" if view.trump else "card"
        if view.suit_led is None:
            return f"Lead any card. The highest {best} of its suit takes the trick and its points."
        must = any(card.suit is view.suit_led for card in view.hand)
        duty = (
            f"Follow with {view.suit_led}" if must else f"You lack {view.suit_led}: play any card"
        )
        return f"{duty}. The highest {best} of the suit led takes the trick."

    def read(self, typed: str, view: PartnersView, legal: Sequence[Any]) -> Action:
        parts = words(typed, "bid", "in", "call", "and", "play", "lead")
        if view.phase is Phase.BID:
            if parts in (["pass"], ["p"]):
                return Pass()
            if bid := read_bid(parts):
                return Bid(bid[0], None if bid[1] in _NO_TRUMPS else read_suit(bid[1]))
            why = "A bid is a number and trumps, as in 22 hearts. "
        elif parts and isinstance(legal, CallChoices):
            return Call(read_cards(parts, legal.cards))
        elif len(cards := read_cards(parts, view.playable)) == 1:
            return Play(cards[0])
        else:
            why = "Name just one card. "
        raise Mistake(why * bool(parts) + self.question(view, legal))

    def write(self, action: Action) -> str:
        if isinstance(action, Bid):
            return f"{action.points} {action.trump or 'no trumps'}"
        return super().write(action)


def _auction(view: PartnersView) -> Seats:
    said = {made.seat: _short(made.bid) for made in view.bids}
    if view.bids:
        said[view.bids[-1].seat] += "  ← to beat"
    said |= dict.fromkeys(view.passed, "passed")
    rows = [(won, said.get(seat, "")) for seat, won in enumerate(view.scores)]
    return Seats(["Deals", "Bid"], rows)


def _trick(view: PartnersView) -> Seats:
    players = len(view.scores)
    played = {(view.leader + place) % players: repr(card) for place, card in enumerate(view.trick)}
    if view.winning_seat is not None:
        played[view.winning_seat] += "  ← winning"
    rows = [
        (view.scores[seat], _side(view, seat), view.points[seat], played.get(seat, ""))
        for seat in range(players)
    ]
    return Seats(["Deals", "Side", "Points", "Trick"], rows)


def _side(view: PartnersView, seat: int) -> str:
    if seat == view.declarer:
        return "declarer"
    if seat in view.partners:
        return "partner"
    known = (view.seat, *view.allies, *view.opponents) if view.called else ()
    return "defender" if seat in known else "?"


def _short(bid: Bid) -> str:
    return f"{bid.points} {bid.trump.symbol if bid.trump else 'no trumps'}"
