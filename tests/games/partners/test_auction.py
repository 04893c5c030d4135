"""Bidding and calling."""

import pytest

from arena.games.cards import DECK, JOKER, Card, cards
from arena.games.partners.events import AuctionWon, CardsCalled
from arena.games.partners.moves import Bid, Call, Pass, Play
from arena.games.partners.view import Phase
from tests.games.partners.positions import (
    CLUBS,
    DIAMONDS,
    HEARTS,
    SPADES,
    auction,
    calling,
    playing,
    refusal,
    told,
)

FOUR = "3d | 4d | 5d | 6d"
FIVE = "3d | 4d | 5d | 6d | 7d"


def test_seat_zero_opens_and_the_bidding_goes_clockwise():
    state, order = auction(), []
    for points in range(1, 7):
        order.append(state.to_move)
        state.apply(Bid(points, None))
    assert order == [0, 1, 2, 3, 0, 1]


def test_a_higher_number_beats_any_trumps():
    assert auction(FOUR, Bid(5, None), Bid(6, DIAMONDS)).view(0).high_bid == Bid(6, DIAMONDS)


def test_at_one_number_the_suits_rank_upwards_with_no_trumps_on_top():
    legal = auction(FOUR, Bid(39, None)).legal_actions()
    assert list(legal) == [Pass(), *(Bid(40, t) for t in (DIAMONDS, CLUBS, HEARTS, SPADES, None))]


@pytest.mark.parametrize("bid", [Bid(20, HEARTS), Bid(20, CLUBS), Bid(19, None)])
def test_a_bid_must_beat_the_last(bid):
    assert refusal(auction(FOUR, Bid(20, HEARTS)), bid) == (
        f"bid {bid}, but that does not beat 20 in hearts; "
        "it must bid 20 in spades or higher, or pass"
    )


@pytest.mark.parametrize(("scoring", "most"), [("honours", 40), ("low", 40), ("tricks", 13)])
def test_a_bid_runs_from_one_to_all_the_points(scoring, most):
    state = auction(scoring=scoring)
    assert {bid.points for bid in state.legal_actions()[1:]} == set(range(1, most + 1))
    for points in (0, -1, most + 1, 1.5, 2.0):
        assert f"from 1 to {most}" in refusal(state, Bid(points, HEARTS))


@pytest.mark.parametrize("trump", ["hearts", 3])
def test_trumps_must_be_a_suit_or_none(trump):
    assert "must be a Suit, or None" in refusal(auction(), Bid(5, trump))


def test_after_the_highest_bid_the_others_can_only_pass():
    state = auction(FOUR, Bid(40, None))
    assert list(state.legal_actions()) == [Pass()]
    assert refusal(state, Bid(40, None)).endswith("it must pass")


def test_a_pass_is_final():
    assert auction(FOUR, Pass(), Bid(1, None), Bid(2, None), Bid(3, None)).to_move == 1


def test_the_auction_ends_when_all_but_one_have_passed():
    state = auction(FOUR, Bid(9, CLUBS), Bid(10, HEARTS), Pass(), Pass())
    assert state.view(0).declarer is None
    state.apply(Pass())
    assert told(state, AuctionWon) == [AuctionWon(1, Bid(10, HEARTS))]
    assert (state.to_move, state.view(0).phase) == (1, Phase.CALL)


def test_the_last_player_must_bid_if_nobody_has():
    state = auction(FOUR, Pass(), Pass(), Pass())
    assert Pass() not in state.legal_actions()
    assert refusal(state, Pass()).endswith("so it must bid")
    state.apply(Bid(30, SPADES))
    assert told(state, AuctionWon) == [AuctionWon(3, Bid(30, SPADES))]


def test_the_last_player_may_pass_if_somebody_has_bid():
    assert auction(FOUR, Pass(), Pass(), Bid(1, CLUBS), Pass()).view(0).declarer == 2


def test_the_default_move_passes_and_bids_the_least_when_it_must():
    assert auction().default_action() == Pass()
    assert auction(FOUR, Bid(1, DIAMONDS)).default_action() == Pass()
    assert auction(FOUR, Pass(), Pass(), Pass()).default_action() == Bid(1, DIAMONDS)


def test_the_call_is_heard_by_everyone():
    state = playing(FOUR, "4d")
    for seat in range(4):
        assert told(state, CardsCalled, seat) == [CardsCalled(3, cards("4d"))]


def test_the_declarer_may_call_any_card_that_it_does_not_hold():
    state = calling(FOUR)
    assert list(state.legal_actions()) == [Call([card]) for card in DECK if card != Card("6d")]
    assert "it holds that card" in refusal(state, Call(cards("6d")))


def test_a_card_that_is_not_in_the_deck_cannot_be_called():
    state, call = calling(FIVE), Call(cards("2c As"))
    assert call not in state.legal_actions()
    assert refusal(state, call) == "called 2♣, but that card is not in the deck at this table"


def test_a_joker_cannot_be_called():
    state = calling(FIVE, jokers=True)
    assert JOKER not in state.legal_actions().cards
    assert "jokers cannot be called" in refusal(state, Call(cards("As joker")))


def test_four_players_call_one_card_and_five_call_two_different_ones():
    assert refusal(calling(FOUR), Call(cards("As Ks"))).endswith("must call 1 card")
    assert refusal(calling(FIVE), Call(cards("As"))).endswith("must call 2 cards")
    assert "A♠ twice" in refusal(calling(FIVE), Call(cards("As As")))


def test_a_call_of_two_cards_is_one_unordered_action():
    legal = calling(FIVE).legal_actions()
    assert Call(cards("As Kh")) == Call(iter(cards("Kh As")))
    assert len(set(legal)) == len(legal) == 49 * 48 // 2


def test_the_default_call_is_the_highest_cards_that_the_declarer_lacks():
    assert calling("3d | 4d | 5d | 6d | Ah").default_action() == Call(cards("As Ac"))


def test_a_move_of_the_wrong_kind_is_told_which_kind_is_wanted():
    assert refusal(auction(), Play(Card("3d"))).endswith("a Bid or a Pass")
    assert refusal(calling(FOUR), Pass()).endswith("must Call 1 card")
    assert refusal(playing(FOUR, "4d"), Bid(9, None)).endswith("must Play a card")


def test_text_in_place_of_a_card_is_pointed_out():
    assert refusal(calling(FOUR), Call(["3d"])) == "called '3d', but that is not a Card"
    assert refusal(playing(FOUR, "4d"), Play("3d")) == "played '3d', but that is not a Card"
