"""The example game against theory, by walking every branch of the real game."""

import itertools
from collections import Counter
from fractions import Fraction

import pytest

from arena.games.chance import Chance, StackedChance
from arena.games.match import Match
from arena.protocol.feed import Feed
from arena_sdk._seat import Seat
from tests.conformance.kuhn import equilibrium, kuhn_poker

GAME = kuhn_poker.KuhnPoker()
DEALS = [
    GAME.start(StackedChance(stacked={("deal", 0): deck}))
    for deck in itertools.permutations(kuhn_poker.DECK)
]


def after(state, action):
    state = state.copy()
    state.apply(action)
    return state


def chips(state, strategies):
    """What seat 0 can expect, when each seat's strategy gives its odds of the bolder move."""
    if state.result:
        return state.result.scores[0]
    odds = strategies[state.to_move](state.view(state.to_move))
    meek, bold = (chips(after(state, action), strategies) for action in state.legal_actions())
    return odds * bold + (1 - odds) * meek


def value(*strategies):
    return Fraction(sum(chips(deal, strategies) for deal in DEALS), len(DEALS))


def decisions(state, seat):
    if not state.result:
        if state.to_move == seat:
            yield state.view(seat)
        for action in state.legal_actions():
            yield from decisions(after(state, action), seat)


def pure_strategies(seat):
    views = list({view for deal in DEALS for view in decisions(deal, seat)})
    assert len(views) == 6
    return [dict(zip(views, odds, strict=True)).get for odds in itertools.product((0, 1), repeat=6)]


def test_the_equilibrium_is_worth_minus_one_eighteenth_to_the_first_player():
    assert value(equilibrium.boldness, equilibrium.boldness) == Fraction(-1, 18)


def test_neither_player_has_a_better_answer_to_the_equilibrium():
    assert max(value(s, equilibrium.boldness) for s in pure_strategies(0)) == Fraction(-1, 18)
    assert min(value(equilibrium.boldness, s) for s in pure_strategies(1)) == Fraction(-1, 18)


def test_the_bot_opens_as_often_as_its_strategy_says():
    dealt, bets = Counter(), Counter()
    for number in range(1500):
        seed = b"%d" % number
        match = Match(GAME, Chance(seed))
        feed = Feed(match, seed)
        bot = Seat(equilibrium.Equilibrium, feed.start(0, {}), GAME)
        card = str(match.state.view(0).card)
        dealt[card] += 1
        bets[card] += bot.act(feed.turn(match.next_question())) is kuhn_poker.Action.BET
    rates = {card: bets[card] / dealt[card] for card in dealt}
    assert rates == {"J♠": pytest.approx(1 / 3, abs=0.06), "Q♠": 0, "K♠": 1}


def test_a_called_bet_moves_the_ante_and_the_bet_to_the_higher_card():
    deck = kuhn_poker.DECK
    state = kuhn_poker.KuhnPoker(2, {"bet": 3}).start(StackedChance(stacked={("deal", 0): deck}))
    for name in ("CHECK", "BET", "CALL"):
        state.apply(kuhn_poker.Action[name])
    assert (state.result.places, state.result.scores) == ((2, 1), (-4, 4))
