"""Scoring a deal and a match."""

from random import Random

import pytest

from arena.games.chance import Chance
from arena.games.contract import Result
from arena.games.match import play_out
from arena.games.partners.events import DealEnded, DealStarted, HandDealt
from arena.games.partners.game import Partners
from arena.games.partners.moves import Bid
from tests.games.partners.positions import play, playing, refusal, told

# Seat 0 takes 4 points, seat 4 (the declarer) takes 3, and seat 1 takes 2.
FIVE = "Ad 3c 3h | 4d 4c Qh | 5d 5c 5h | 6d 6c 6h | 7d Kc 7h"
FIVE_PLAYED = "Ad 4d 5d 6d 7d  3c 4c 5c 6c Kc  7h 3h Qh 5h 6h"


def test_the_declarers_side_pools_its_points_and_succeeds_by_just_reaching_the_bid():
    state = playing("Ad 3c | 4d 4c | 5d 5c | 6d Kc", "Ad", "Ad 4d 5d 6d 3c 4c 5c Kc", points=7)
    assert told(state, DealEnded) == [
        DealEnded(3, (0,), Bid(7, None), 7, False, True, (1, 0, 0, 1))
    ]


def test_one_point_short_and_everyone_on_the_other_side_scores_one():
    state = playing("Ad 3c | 4d 4c | 5d 5c | 6d Kc", "Ad", "Ad 4d 5d 6d 3c 4c 5c Kc", points=8)
    assert state.scores() == (0, 1, 1, 0)


def test_two_holders_make_a_side_of_three_with_no_doubling():
    (end,) = told(playing(FIVE, "Ad Qh", FIVE_PLAYED, points=10), DealEnded)
    assert (end.partners, end.points, end.doubled, end.scores) == (
        (0, 1),
        9,
        False,
        (0, 0, 1, 1, 0),
    )


@pytest.mark.parametrize(("bid", "made"), [(14, True), (15, False)])
def test_one_holder_of_both_called_cards_doubles_the_whole_sides_points(bid, made):
    (end,) = told(playing(FIVE, "Ad 3h", FIVE_PLAYED, points=bid), DealEnded)
    assert (end.partners, end.points, end.doubled, end.made) == ((0,), 14, True, made)


def test_a_doubled_deal_still_scores_one():
    assert playing(FIVE, "Ad 3h", FIVE_PLAYED).scores() == (1, 0, 0, 0, 1)


def test_doubling_can_be_turned_off():
    (end,) = told(playing(FIVE, "Ad 3h", FIVE_PLAYED, points=8, double=False), DealEnded)
    assert (end.points, end.doubled, end.made) == (7, False, False)


def test_scoring_tricks_counts_the_sides_tricks():
    (end,) = told(playing(FIVE, "Ad 5c", FIVE_PLAYED, scoring="tricks"), DealEnded)
    assert end.points == 2


def test_a_deal_is_played_out_even_when_its_outcome_is_settled():
    state = playing(FIVE, "Ad Qh", "Ad 4d 5d 6d 7d", points=1)
    assert (state.view(0).deal, state.scores()) == (1, (0,) * 5)


def test_places_follow_the_scores_and_no_move_follows_the_last_deal():
    state = playing(FIVE, "Ad Qh", FIVE_PLAYED, deals=1)
    assert state.result == Result((1, 1, 4, 4, 1), (1, 1, 0, 0, 1))
    assert refusal(state, "Ad").endswith("the match is over")


def test_each_auction_is_opened_by_the_next_seat():
    state = play_out(Partners(4, {"deals": 6}), Chance(b""), Random(1).choice).state
    assert [start.opener for start in told(state, DealStarted)] == [0, 1, 2, 3, 0, 1]
    assert playing(FIVE, "Ad Qh", FIVE_PLAYED).to_move == 1


def test_scores_add_up_over_the_deals():
    state = play_out(Partners(), Chance(b""), Random(1).choice).state
    assert [sum(end.scores) for end in told(state, DealEnded)] == [2, 4, 6, 8]


def test_every_deal_is_new_and_does_not_depend_on_how_the_earlier_ones_went():
    one, other = (play_out(Partners(), Chance(b""), Random(n).choice).state for n in (1, 2))
    assert one.events(None) != other.events(None)
    assert told(one, HandDealt) == told(other, HandDealt)
    assert len({dealt.hand for dealt in told(one, HandDealt)}) == 16


def test_a_copy_plays_on_without_touching_the_original():
    state = playing(FIVE, "Ad Qh")
    before = [state.view(seat) for seat in range(5)], state.events(None)
    copy = state.copy()
    assert copy.log == []
    assert play(copy, FIVE_PLAYED).scores() == (1, 1, 0, 0, 1)
    assert ([state.view(seat) for seat in range(5)], state.events(None)) == before
