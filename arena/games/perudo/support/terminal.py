"""Perudo for a person."""

from collections.abc import Sequence
from typing import Any

from rich.text import Text

from arena.games.terminal import Mistake, TerminalUI, by_suit, read_bid, read_suit, words
from arena.cli.render.colours import coloured
from arena.cli.render.output import say
from arena.cli.render.position import print_rows
from arena.games.perudo import events
from arena.games.perudo.moves import Action, Bid, Challenge, InterjectChoices, Pass
from arena.games.perudo.view import PerudoView

_CHALLENGES = ("challenge", "c", "dudo", "liar", "call")
_PASSES = ("pass", "p")
_EXACT = ("exact", "exactly")


class PerudoTerminal(TerminalUI):
    says_you = True
    milestones = (events.RoundStarted, events.MatchEnded)
    examples = (
        ("3 spades, 3s", "Bid that all the hands together hold at least three spades."),
        ("3s exact", "Bid that they hold just three. If that is challenged and true, gain a life."),
        ("challenge, c", "Dispute the latest bid. Whoever is wrong loses a life."),
        ("pass, p, Enter", "Out of turn, let the bid stand. --option interject=no never asks."),
    )

    def tell(self, event: Any) -> None:
        if isinstance(event, events.HandsShown):
            hands = zip(self.names, event.hands, strict=True)
            print_rows([(name, by_suit(hand)) for name, hand in hands if hand])
            say(f"{self.sentence(event).partition(':')[0]}.")
        elif not isinstance(event, events.Passed):
            if isinstance(event, events.RoundStarted) and event.round > 1:
                say()
            super().tell(event)

    def print_table(self, view: PerudoView, legal: Sequence[Any]) -> None:
        if not isinstance(legal, InterjectChoices):
            self.print_heading(f"Round {view.round} · {sum(view.lives)} cards dealt")
            latest = dict(zip(view.bidders, view.bids, strict=True))
            rows = [
                [Text(str(lives or "out")), _bid(latest.get(seat), view.bid)]
                for seat, lives in enumerate(view.lives)
            ]
            self.print_seats(["Lives", "Bid"], rows)
            say()
        say(coloured(f"Your hand: {by_suit(view.hand)}   ({view.unseen} unseen)"))

    def question(self, view: PerudoView, legal: Sequence[Any]) -> str:
        if isinstance(legal, InterjectChoices):
            return f"Challenge {view.bid} out of turn? Type challenge, or Enter to pass."
        if view.bid is None:
            return "Open the round with a bid, such as 2 hearts."
        return f"Beat {view.bid} (the lowest bid is {legal[0]}), or challenge."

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


def _bid(bid: Bid | None, latest: Bid | None) -> Text:
    if bid is None:
        return Text()
    text = f"{bid.number} {bid.suit.symbol}{' exact' * bid.exact}"
    return coloured(f"{text}  ← to beat" if bid == latest else text)
