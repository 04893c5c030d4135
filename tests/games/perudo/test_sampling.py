"""States invented from one seat's view."""

from random import Random

import pytest

from arena.games.cards import DECK, cards
from arena.games.perudo.game import Perudo
from tests.games.perudo.positions import play, random_positions, table


def sample(game, state, rng):
    seat = state.to_move
    return game.sample_state(seat, state.view(seat), state.events(seat), rng)


@pytest.mark.parametrize("players", [2, 6, 19])
def test_a_sample_gives_back_the_view_and_the_legal_actions(players):
    game, rng = Perudo(players), Random(players)
    for state in random_positions(rng, players):
        invented = sample(game, state, rng)
        assert invented.view(state.to_move) == state.view(state.to_move)
        assert invented.legal_actions() == state.legal_actions()
        assert tuple(map(len, invented.hands)) == state.lives
        assert sorted(invented.all_cards()) == list(DECK)


def test_any_unseen_card_may_turn_up_in_another_hand():
    game, state, rng = Perudo(2), table("2h", "3h 4h 5h 6h 7h"), Random(0)
    seen = {card for _ in range(200) for card in sample(game, state, rng).hands[1]}
    assert seen == set(DECK) - set(cards("2h"))


def test_samples_differ_in_the_rounds_to_come():
    game, state, rng = Perudo(2), table("2h 3h 4h", "5h 6h"), Random(0)
    first, second = (play(sample(game, state, rng), "1h challenge") for _ in range(2))
    assert first.hands != second.hands


def test_a_sample_played_out_places_those_who_were_already_out():
    state = table("2h", "", "", "3h", eliminated=(2, 1))
    invented = play(sample(Perudo(4), state, Random(0)), "1h challenge")
    assert invented.result.places == (1, 3, 4, 2)


def test_a_finished_match_cannot_be_sampled():
    with pytest.raises(ValueError, match="the match is over"):
        sample(Perudo(2), play(table("2h", "3h"), "1h challenge"), Random(0))
