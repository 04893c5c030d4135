"""Plays an equilibrium of Kuhn poker with a bet of 1: over both seats, nobody wins its chips."""

from fractions import Fraction

from kuhn_poker import Action, Event, View

from arena_sdk import Bot, Rank, Turn


def boldness(view: View) -> Fraction:
    """How often to bet, or to call if there is a bet."""
    facing_a_bet = view.stakes[0] != view.stakes[1]
    if view.card.rank is Rank.KING:
        return Fraction(1)
    if view.card.rank is Rank.QUEEN and facing_a_bet:
        return Fraction(2 if view.seat == 0 else 1, 3)
    if view.card.rank is Rank.JACK and not facing_a_bet:
        return Fraction(1, 3)
    return Fraction(0)


class Equilibrium(Bot):
    game = "kuhn-poker"

    def act(self, turn: Turn[View, Action, Event]) -> Action:
        meek, bold = turn.legal_actions
        return bold if self.rng.random() < boldness(turn.view) else meek
