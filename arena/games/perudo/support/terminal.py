"""Perudo for a person."""

from collections.abc import Iterable, Sequence
from typing import Any

from arena.games.perudo import events
from arena.games.perudo.moves import Action, Bid, Challenge, InterjectChoices, Pass
from arena.games.perudo.view import PerudoView
from arena.games.terminal import by_suit, read_bid, read_suit, words
from arena_sdk.terminal import Heading, Line, Mistake, Rows, Seats, Terminal

_CHALLENGES = ("challenge", "c", "dudo", "liar", "call")
_PASSES = ("pass", "p")
_EXACT = ("exact", "exactly")


class PerudoTerminal(Terminal):
    says_you = True
    milestones = (events.RoundStarted, events.MatchEnded)
    examples = (
        ("3 spades, 3s", "Bid that all the hands together hold at least three spades."),
        ("3s exact", "Bid that they hold just three. If that is challenged and true, gain a life."),
        ("challenge, c", "Dispute the latest bid. Whoever is wrong loses a life."),
        ("pass, p, Enter", "Out of turn, let the bid stand. --option interject=no never asks."),
    )

    def tell(self, event: Any) -> Iterable[Line]:
        if isinstance(event, events.HandsShown):
            hands = zip(self.names, event.hands, strict=True)
            yield Rows([(name, by_suit(hand)) for name, hand in hands if hand])
            yield f"{self.game.describe(event, self.names).partition(':')[0]}."
        elif not isinstance(event, events.Passed):
            if isinstance(event, events.RoundStarted) and event.round > 1:
                yield ""
            yield from super().tell(event)

    def table(self, view: PerudoView, legal: Sequence[Any]) -> Iterable[Line]:
        if not isinstance(legal, InterjectChoices):
            yield Heading(f"Round {view.round} · {sum(view.lives)} cards dealt")
            latest = dict(zip(view.bidders, view.bids, strict=True))
            rows = [
                (lives or "out", _bid(latest.get(seat), view.bid))
                for seat, lives in enumerate(view.lives)
            ]
            yield Seats(["Lives", "Bid"], rows)
        yield f"Your hand: {by_suit(view.hand)}   ({view.unseen} unseen)"

    def question(self, view: PerudoView, legal: Sequence[Any]) -> str:
        if isinstance(legal, InterjectChoices):
            return f"Challenge {view.bid} out of turn? Type challenge, or Enter to pass."
        if view.bid is None:
            return "Open the round with a bid, such as 2 hearts."
        return f"Beat {view.bid} (the lowest bid is {legal[0]}), or challenge."

    def explain(self, view: PerudoView, legal: Sequence[Any]) -> str:
        among = f"among all {sum(view.lives)} cards"
        if (bid := view.bid) is None:
            return (
                f"Bid how many cards of one suit there are {among}. If you are proved wrong, you "
                "lose a life."
            )
        count = f"{'is' if bid.number == 1 else 'are'} {'at least ' * (not bid.exact)}{bid}"
        claim = f"{self.names[view.bidders[-1]]} says there {count} {among}"
        answer = "Pass" if isinstance(legal, InterjectChoices) else "Bid higher"
        return f"{claim}. {answer}, or challenge: whoever is wrong loses a life."

    def read(self, typed: str, view: PerudoView, legal: Sequence[Any]) -> Action:
        parts = words(typed, "bid", "of", *_EXACT)
        word = " ".join(parts)
        if word in _CHALLENGES:
            return Challenge()
        if word in _PASSES or (not typed and isinstance(legal, InterjectChoices)):
            return Pass()
        if (bid := read_bid(parts)) is None:
            why = "A bid is a number and a suit, as in 3 spades. " * bool(typed)
            raise Mistake(why + self.question(view, legal))
        return Bid(bid[0], read_suit(bid[1]), exact=any(each in _EXACT for each in words(typed)))

    def write(self, action: Action) -> str:
        if isinstance(action, Bid):
            return f"{action.number} {action.suit}{' exact' * action.exact}"
        return super().write(action)


def _bid(bid: Bid | None, latest: Bid | None) -> str:
    if bid is None:
        return ""
    text = f"{bid.number} {bid.suit.symbol}{' exact' * bid.exact}"
    return f"{text}  ← to beat" if bid == latest else text
