"""Each rule and ruling of Perudo."""

from random import Random

import pytest

from arena.games.cards import DECK, cards
from arena.games.chance import Chance
from arena.games.contract import IllegalAction
from arena.games.match import Match
from arena.games.perudo.events import HandDealt, HandsShown, MatchEnded
from arena.games.perudo.game import Perudo
from arena.games.perudo.moves import Challenge, Pass
from arena.games.perudo.view import PerudoView
from tests.games.perudo.positions import action, actions, play, random_positions, table

TWO_HEARTS = ("2h 3s", "4h 5c")
FOUR_SEATS = ("2h 3s", "4h 5c", "6d 7d", "8c 9c")


def test_each_round_deals_as_many_cards_as_lives_from_one_whole_deck():
    state = play(table("2h 3s 4s", "4h 5c"), "2h challenge")
    assert [len(hand) for hand in state.hands] == [3, 1]
    assert sorted(state.all_cards()) == list(DECK)


def test_a_rounds_shuffle_does_not_depend_on_how_earlier_rounds_were_played():
    short = play(table(*TWO_HEARTS), "2h challenge")
    long = play(table(*TWO_HEARTS), "1d 1c 1h 1s 2h challenge")
    assert short.hands == long.hands
    assert short.hands != play(long, "3d 3s challenge").hands


def test_a_seat_is_told_only_its_own_hand():
    told = [event for event in table(*TWO_HEARTS).events(1) if isinstance(event, HandDealt)]
    assert told == [HandDealt(1, cards("4h 5c"))]


def test_a_view_holds_the_own_sorted_hand_the_lives_and_this_rounds_bids():
    state = play(table("2h", "Ks 3d", "", "4c", eliminated=(2,)), "1h pass 2d!")
    assert state.view(1) == PerudoView(
        seat=1,
        round=1,
        hand=cards("3d Ks"),
        lives=(1, 2, 0, 1),
        eliminated=(2,),
        bids=tuple(actions("1h 2d!")),
        bidders=(0, 1),
        on_turn=3,
        to_move=0,
    )


def test_a_new_round_starts_with_no_bids():
    view = play(table(*TWO_HEARTS), "2h challenge").view(0)
    assert (view.round, view.bids, view.bidders, view.bid) == (2, (), (), None)


def test_seat_0_opens_the_match_and_must_bid():
    state = Perudo(2, {"lives": 1, "exact": False}).start(Chance(b""))
    assert state.to_move == 0
    assert list(state.legal_actions()) == actions("1d 1c 1h 1s 2d 2c 2h 2s")


def test_a_bid_is_beaten_by_a_higher_number_or_the_same_number_in_a_stronger_suit():
    state = play(table("2h", "3h", exact=False), "1c")
    assert list(state.legal_actions()) == actions("1h 1s 2d 2c 2h 2s challenge")


def test_the_number_stops_at_the_cards_dealt():
    assert table("2h 3h", "4h").legal_actions()[-1] == action("3s!")


def test_the_number_stops_at_13_when_more_cards_are_dealt():
    assert Perudo().start(Chance(b"")).legal_actions()[-1] == action("13s!")


def test_a_player_must_challenge_when_no_higher_bid_exists():
    assert list(play(table("2h", "3h"), "2s").legal_actions()) == [Challenge()]


def test_a_forced_challenge_counts_as_a_move_but_is_not_asked():
    match = Match(Perudo(2, {"lives": 1}), Chance(b""))
    match.play(action("2s"))
    assert match.next_question() is None
    assert match.actions == actions("2s challenge")


def test_the_others_are_asked_clockwise_before_the_next_player_takes_a_turn():
    state, order = table(*FOUR_SEATS), []
    for move in actions("1d pass pass 1c pass pass"):
        state.apply(move)
        order.append(state.to_move)
    assert order == [2, 3, 1, 3, 0, 2]


def test_out_of_turn_a_player_may_only_pass_or_challenge():
    assert list(play(table(*FOUR_SEATS), "1d").legal_actions()) == [Pass(), Challenge()]


def test_the_first_challenge_out_of_turn_stands():
    state = play(table(*FOUR_SEATS), "2h challenge")
    assert (state.round, state.lives) == (2, (2, 2, 1, 2))


def test_a_player_who_passed_may_challenge_a_later_bid():
    state = play(table(*FOUR_SEATS), "1d pass pass 2h challenge")
    assert state.lives == (2, 2, 2, 1)


def test_the_others_are_asked_even_after_the_highest_bid():
    assert play(table("2h", "3h", "4h"), "3s").to_move == 2


def test_players_who_are_out_are_neither_asked_nor_given_a_turn():
    state = play(table("2h", "", "3h", "", "4h", eliminated=(1, 3)), "1d")
    assert state.to_move == 4
    assert play(state, "pass").to_move == 2


def test_nobody_is_asked_to_interject_when_two_players_are_left():
    state = play(table("2h", "", "3h", eliminated=(1,)), "1d")
    assert state.to_move == 2
    assert action("1c") in state.legal_actions()


def test_without_interject_the_turn_goes_straight_to_the_next_player():
    state = play(table(*FOUR_SEATS, interject=False), "1d 1c")
    assert (state.to_move, state.bidders) == (2, (0, 1))


def test_a_challenge_shows_all_hands_to_everyone_even_those_who_are_out():
    state = play(table("2h 3s", "", "4h", eliminated=(1,)), "1h challenge")
    shown = HandsShown(action("1h"), 2, (cards("2h 3s"), (), cards("4h")))
    assert all(shown in state.events(seat) for seat in range(3))


@pytest.mark.parametrize("bid", ["1h", "2h"])
def test_a_bid_that_is_met_or_exceeded_costs_the_challenger_a_life(bid):
    assert play(table(*TWO_HEARTS), f"{bid} challenge").lives == (2, 1)


def test_a_bid_that_falls_short_costs_the_bidder_a_life():
    assert play(table(*TWO_HEARTS), "3h challenge").lives == (1, 2)


def test_only_the_latest_bid_is_judged():
    assert play(table(*TWO_HEARTS), "2d 2h challenge").lives == (1, 2)


@pytest.mark.parametrize("bid", ["2h", "3h"])
def test_the_player_after_the_last_bidder_opens_whoever_challenged_and_whoever_lost(bid):
    assert play(table(*FOUR_SEATS), f"1d pass pass {bid} pass challenge").to_move == 2


def test_the_opening_skips_a_challenger_who_has_just_gone_out():
    assert play(table("2h", "3h", "4h"), "1h pass challenge").to_move == 2


def test_the_player_after_a_bidder_who_has_just_gone_out_opens():
    assert play(table("2h", "3h", "4h"), "1s challenge").to_move == 1


@pytest.mark.parametrize("bid", ["2h", "2h!"])
def test_an_exact_bid_ranks_as_the_plain_one_so_neither_follows_the_other(bid):
    legal = play(table("2h", "3h"), bid).legal_actions()
    assert list(legal) == actions("2s 2s! challenge")


def test_a_right_exact_bid_gains_a_life_beyond_the_start_and_costs_the_challenger_one():
    assert play(table(*TWO_HEARTS), "2h! challenge").lives == (3, 1)


def test_an_exact_bid_that_is_exceeded_costs_only_the_bidder():
    assert play(table(*TWO_HEARTS), "1h! challenge").lives == (1, 2)


def test_an_exact_bid_that_falls_short_costs_only_the_bidder():
    assert play(table(*TWO_HEARTS), "3h! challenge").lives == (1, 2)


def test_an_exact_bid_that_is_outbid_gains_nothing():
    assert play(table(*TWO_HEARTS), "2h! 3h challenge").lives == (2, 1)


def test_the_last_player_with_lives_wins():
    state = play(table("2h 3h", "4h"), "1h challenge")
    assert (state.result.places, state.result.scores) == ((1, 2), (2, 0))
    assert state.events(1)[-1] == MatchEnded((0,), out_of_rounds=False)


def test_places_follow_the_order_of_elimination():
    state = play(table("2h", "", "", "3h", eliminated=(2, 1)), "1s challenge")
    assert state.result.places == (2, 3, 4, 1)


def test_after_max_rounds_the_living_are_placed_by_lives_above_those_who_are_out():
    state = table("2h", "3h 4h", "", "5h 6h", "7h", eliminated=(2,), max_rounds=1)
    play(state, "1s challenge")
    assert state.result.places == (4, 1, 5, 1, 3)
    assert state.events(0)[-1] == MatchEnded((1, 3), out_of_rounds=True)


def test_the_last_of_max_rounds_is_played_in_full():
    state = play(table(*FOUR_SEATS, max_rounds=2), "1h challenge 1d")
    assert state.result is None
    assert play(state, "challenge").result is not None


def test_equal_lives_after_max_rounds_are_a_draw():
    assert play(table("2h 3h", "4h", max_rounds=1), "1s challenge").result.places == (1, 1)


def test_the_final_view_keeps_the_last_round_and_has_nobody_to_move():
    view = play(table("2h", "3h"), "1h challenge").view(1)
    assert (view.hand, view.bid, view.lives) == (cards("3h"), action("1h"), (1, 0))
    assert view.to_move is view.on_turn is None


@pytest.mark.parametrize(
    ("moves", "default"), [("", "1d"), ("1d", "pass"), ("1d pass pass", "challenge")]
)
def test_the_default_move_never_outbids_anyone(moves, default):
    assert play(table(*FOUR_SEATS), moves).default_action() == action(default)


@pytest.mark.parametrize(
    ("moves", "move", "message"),
    [
        ("", "challenge", "challenged, but it opens the round and must bid"),
        ("", "pass", "passed, but it is on turn and must open with a bid"),
        ("1h pass", "pass", "passed, but it is on turn and must beat or challenge 1 heart"),
        ("1h", "2h", "bid 2 hearts, but out of turn it may only challenge or pass"),
        ("", "1h!", "bid exactly 1 heart, but exact bids are off at this table"),
        ("", "0h", "bid 0 hearts, but 3 cards were dealt, so the number runs from 1 to 3"),
        ("", "4h", "bid 4 hearts, but 3 cards were dealt, so the number runs from 1 to 3"),
        ("3s pass", "3s", "bid 3 spades, but nothing beats 3 spades, so it must challenge"),
        (
            "2c pass",
            "2d",
            "bid 2 diamonds, but that does not beat 2 clubs; the lowest bid that does is 2 hearts",
        ),
    ],
)
def test_a_refusal_says_what_to_fix(moves, move, message):
    state = play(table("2h", "3h", "4h", exact=False), moves)
    with pytest.raises(IllegalAction) as refusal:
        state.apply(action(move))
    assert str(refusal.value) == message


def test_a_bid_of_14_is_refused_because_a_suit_has_13_cards():
    assert "a suit has 13 cards" in Perudo().start(Chance(b"")).objection(action("14d"))


def test_something_that_is_no_action_is_refused():
    assert "is a Bid, a Challenge or a Pass" in table(*TWO_HEARTS).objection(None)


@pytest.mark.parametrize("exact", [True, False])
def test_exactly_the_listed_actions_pass_without_objection(exact):
    bids = [
        f"{number}{suit}{mark}" for number in range(15) for suit in "dchs" for mark in ("", "!")
    ]
    candidates = actions(" ".join([*bids, "pass", "challenge"]))
    for state in random_positions(Random(1), 4, exact=exact):
        accepted = [move for move in candidates if state.objection(move) is None]
        legal = state.legal_actions()
        assert accepted == list(legal) == legal[:]


def test_playing_on_a_copy_leaves_the_original_alone():
    state = play(table("2h", "3h 4h", "5h"), "1d pass")
    before = [state.view(seat) for seat in range(3)], state.events(None)
    copy = state.copy()
    assert (copy.view(1), copy.log) == (state.view(1), [])
    while copy.result is None:
        copy.apply(copy.legal_actions()[-1])
    assert ([state.view(seat) for seat in range(3)], state.events(None)) == before
