"""Perudo's sample bots: their arithmetic, their legality and their order of strength."""

import itertools

import pytest

from arena.games.cards import DECK
from arena.games.perudo.support.samples import actuary, listener
from arena.games.perudo.support.samples.bluffer import Bluffer
from arena_sdk.testing import play_match
from sample_bots.random import Random
from tests.games.perudo.positions import action, actions, answer, play, table

STRONGEST_FIRST = [listener.Listener, actuary.Actuary, Bluffer, Random]


@pytest.mark.parametrize("bid", actions("1h 2h 2h! 1s! 2s 3s"), ids=str)
def test_with_no_bids_to_read_both_calculators_match_a_count_of_every_deal(bid):
    view = table("2h", "3c 4c").view(0)
    deals = list(itertools.combinations(set(DECK) - set(view.hand), 2))
    counts = [[card.suit for card in (*view.hand, *deal)].count(bid.suit) for deal in deals]
    truth = sum(map(bid.is_met_by, counts)) / len(deals)
    assert actuary.chance(view, bid) == pytest.approx(truth)
    assert listener.chance(view, bid) == pytest.approx(truth)


def test_the_listener_believes_more_in_a_suit_that_was_bid_and_less_in_the_others():
    view = play(table("2h 3h 4h", "5c"), "1h").view(1)
    assert listener.chance(view, action("2h")) > actuary.chance(view, action("2h"))
    assert listener.chance(view, action("2s")) < actuary.chance(view, action("2s"))


@pytest.mark.parametrize("bot", [listener.Listener, actuary.Actuary])
@pytest.mark.parametrize(("bid", "reply"), [("3h", "challenge"), ("1h", "pass")])
def test_the_calculators_challenge_out_of_turn_only_a_hopeless_bid(bot, bid, reply):
    assert answer(bot, play(table("2d", "3d", "4d"), bid)) == action(reply)


@pytest.mark.parametrize(("hand", "exact"), [("2h", True), ("2h 3s", False)])
def test_the_bluffer_tries_an_exact_bid_only_on_its_last_life(hand, exact):
    replies = [answer(Bluffer, table(hand, "3c"), seed) for seed in range(10)]
    assert any(reply.exact for reply in replies) == exact


@pytest.mark.parametrize("players", [2, 6, 19])
@pytest.mark.parametrize("options", [{}, {"exact": False, "interject": False, "lives": 1}])
def test_the_samples_play_legally_to_the_end(players, options):
    bots = list(itertools.islice(itertools.cycle(STRONGEST_FIRST[2::-1]), players))
    places = play_match("perudo", bots, options=options).result.places
    assert sorted(places) == list(range(1, players + 1))


@pytest.mark.parametrize(("stronger", "weaker"), list(itertools.pairwise(STRONGEST_FIRST)))
@pytest.mark.slow
def test_each_sample_beats_the_next_head_to_head(stronger, weaker):
    wins = sum(
        play_match("perudo", seating, seed=seed).result.places[seating.index(stronger)] == 1
        for seed in range(40)
        for seating in ([stronger, weaker], [weaker, stronger])
    )
    assert wins >= 48
