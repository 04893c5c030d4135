"""Kuhn poker in `arena play`."""

from collections.abc import Iterable, Sequence

from arena_sdk.terminal import Heading, Line, Mistake, Seats, Terminal
from kuhn_poker import Action, View, Won


class KuhnTerminal(Terminal):
    says_you = True
    milestones = (Won,)
    examples = (
        ("check, bet", "Leave the pot as it is, or add to it."),
        ("fold, call", "After a bet, give up the pot or match the bet."),
    )

    def table(self, view: View, legal: Sequence[Action]) -> Iterable[Line]:
        yield Heading(f"{sum(view.stakes)} chips in the pot")
        cards = [view.card if seat == view.seat else "?" for seat in (0, 1)]
        yield Seats(["Card", "Stake"], list(zip(cards, view.stakes, strict=True)))

    def question(self, view: View, legal: Sequence[Action]) -> str:
        return f"{legal[0].name} or {legal[1].name}?".capitalize()

    def read(self, typed: str, view: View, legal: Sequence[Action]) -> Action:
        for action in legal:
            if typed and action.name.startswith(typed.upper()):
                return action
        raise Mistake(f"That is not a move here. {self.question(view, legal)}")
