"""What each seat sees, and above all when it learns who the partners are."""

import dataclasses

import pytest

from arena.games.cards import Card, cards
from arena.games.partners.events import BidMade, HandDealt, PartnerChosen, PartnerRevealed
from arena.games.partners.moves import TRUMPS, Bid, Pass
from arena.games.partners.view import PartnersView, Phase
from tests.games.partners.positions import CLUBS, HEARTS, auction, play, playing, refusal, told

FOUR = "3d 3c | 4d 4c | 5d Ac | 6d 6c"
FIVE = "3d 3c 3h | Ad Ac 4h | 5d 5c 5h | 6d 6c 6h | 7d 7c 7h"


def test_a_seat_is_told_only_its_own_hand():
    assert told(auction(FOUR), HandDealt, 1) == [HandDealt(1, cards("4d 4c"))]


def test_only_its_holder_knows_who_has_a_called_card():
    state = playing(FOUR, "Ac")
    assert [state.view(seat).partners for seat in range(4)] == [(), (), (2,), ()]
    assert [len(told(state, PartnerChosen, seat)) for seat in range(4)] == [0, 0, 1, 0]


@pytest.mark.parametrize("seat", [0, 3])
def test_nothing_tells_the_others_where_a_called_card_lies(seat):
    tables = FOUR, "3d 3c | 4d Ac | 5d 4c | 6d 6c"
    one, other = (playing(hands, "Ac", "3d 4d 5d 6d") for hands in tables)
    assert (one.view(seat), one.events(seat)) == (other.view(seat), other.events(seat))
    assert one.legal_actions() == other.legal_actions()
    assert refusal(one, "Ac") == refusal(other, "Ac")


def test_a_partner_shows_when_the_called_card_is_played():
    state = playing(FOUR, "Ac", "3c 4c Ac")
    for seat in range(4):
        view = state.view(seat)
        assert (view.partners, view.called, view.awaited) == ((2,), cards("Ac"), ())
        assert told(state, PartnerRevealed, seat) == [PartnerRevealed(2, Card("Ac"), False)]


def test_only_the_holder_knows_of_a_doubling_until_the_second_card_falls():
    state = playing(FIVE, "Ad Ac", "3d Ad 5d 6d 7d")
    assert [state.view(seat).doubled for seat in range(5)] == [False, True, False, False, False]
    play(state, "Ac")
    assert all(state.view(seat).doubled for seat in range(5))
    assert [shown.doubled for shown in told(state, PartnerRevealed, 0)] == [False, True]
    assert state.view(0).points == (0, 4, 0, 0, 0)


def test_two_partners_do_not_know_of_each_other():
    state = playing(FIVE, "Ad 5h")
    assert [(state.view(seat).allies, state.view(seat).opponents) for seat in range(5)] == [
        ((), (4,)),
        ((4,), ()),
        ((4,), ()),
        ((), (4,)),
        ((), ()),
    ]


def test_a_seat_knows_both_sides_once_it_can_place_every_called_card():
    state = playing(FIVE, "Ad 5h", "3d Ad")
    assert (state.view(2).allies, state.view(2).opponents) == ((1, 4), (0, 3))
    assert (state.view(0).allies, state.view(0).opponents) == ((), (1, 4))
    play(state, "5d 6d 7d 4h 5h")
    assert (state.view(0).allies, state.view(0).opponents) == ((3,), (1, 2, 4))


def test_there_are_no_sides_during_the_auction():
    view = auction().view(0)
    assert (view.allies, view.opponents, view.declaring) == ((), (), False)


def test_the_auction_shows_each_seats_latest_bid_and_who_has_passed():
    view = auction(FOUR, Bid(1, CLUBS), Pass(), Bid(2, None), Pass(), Bid(3, HEARTS)).view(1)
    assert view.bids == (BidMade(2, Bid(2, None)), BidMade(0, Bid(3, HEARTS)))
    assert (view.passed, view.to_move, view.contract) == ((1, 3), 2, None)


@pytest.mark.parametrize("bids", [[], [Bid(7, HEARTS)], [Bid(40, CLUBS)], [Bid(40, None)]])
def test_the_cheapest_bid_in_a_suit_is_the_first_legal_one(bids):
    state = auction(FOUR, *bids)
    for trump in TRUMPS:
        first = next((bid for bid in state.legal_actions()[1:] if bid.trump is trump), None)
        assert state.view(0).cheapest_bid(trump) == first


def test_a_view_works_out_how_the_trick_stands():
    view = playing("3d | 9d | 2d 10d Ac 2h | 6d", "Ac", "3d 9d", trump=HEARTS).view(2)
    assert (view.winning_seat, view.yet_to_play, view.playable) == (1, (3,), cards("2d 10d"))
    assert tuple(filter(view.would_win, view.hand)) == cards("2h 10d")


def test_the_last_trick_stays_in_sight_until_the_next_auction_ends():
    state = playing(FOUR, "Ac", "3d 4d 5d 6d  6c 3c 4c Ac")
    view = state.view(0)
    assert (view.deal, view.last_leader, view.last_trick) == (2, 3, cards("6c 3c 4c Ac"))
    while state.view(0).phase is Phase.BID:
        state.apply(state.default_action())
    assert (state.view(0).last_leader, state.view(0).last_trick) == (None, ())


def test_the_final_view_keeps_the_last_deal_on_the_table():
    view = playing(FOUR, "Ac", "3d 4d 5d 6d  6c 3c 4c Ac", deals=1).view(0)
    assert (view.phase, view.to_move, view.partners) == (Phase.OVER, None, (2,))


def test_a_view_is_an_ordinary_frozen_dataclass():
    view = auction().view(0)
    assert type(view) is PartnersView
    assert dataclasses.replace(view) == view
    with pytest.raises(dataclasses.FrozenInstanceError):
        view.seat = 1
