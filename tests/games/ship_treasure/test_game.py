"""The table, the deal, the set-up and the ways in which a match ends."""

from collections import Counter

import pytest

from arena.errors import InputError
from arena.games.cards import DECK, Card, Rank
from arena.games.chance import Chance
from arena.games.match import Match
from arena.games.ship_treasure import events
from arena.games.ship_treasure.game import ShipTreasure
from arena.games.ship_treasure.moves import Move
from arena.games.ship_treasure.view import Player
from tests.games.ship_treasure.positions import (
    DEAL,
    SET_UP,
    asked,
    dealt_match,
    hand,
    held,
    play,
    position,
    stacked,
)


def test_four_play_for_at_most_a_hundred_rounds_by_default():
    game = ShipTreasure()
    assert (game.players, dict(game.options), game.winner_only) == (4, {"max_rounds": 100}, True)


@pytest.mark.parametrize("players", [1, 11])
def test_the_game_is_for_two_to_ten(players):
    with pytest.raises(InputError, match="2 to 10 players"):
        ShipTreasure(players)


@pytest.mark.parametrize(("players", "decks"), [(2, 1), (5, 1), (6, 2), (10, 2)])
def test_six_or_more_players_use_two_decks(players, decks):
    state = ShipTreasure(players).start(Chance(b""))
    assert Counter(state.all_cards()) == dict.fromkeys(DECK, decks)


def test_everyone_is_dealt_six_treasure_cards_and_three_ship_cards():
    view = ShipTreasure(3).start(stacked(3, *DEAL)).view(1)
    assert (view.treasure, view.ship) == (held("2c 3c 4c 5c 6c 7c"), held("8c 9c 10c"))
    assert view.players == (Player((), 6, (), 3, 0, False),) * 3
    assert (view.draw_pile, view.discard_pile, view.top_discard) == (25, 0, None)


def test_each_seat_in_turn_shows_and_hides_and_then_seat_0_attacks():
    state, order = ShipTreasure(3).start(stacked(3, *DEAL)), []
    for move in SET_UP.split(","):
        order.append(asked(state))
        play(state, move)
    assert order == [(seat, move) for seat in range(3) for move in (Move.SHOW, Move.HIDE)]
    assert (asked(state), state.round) == ((0, Move.ATTACK), 1)


def test_set_up_choices_are_in_no_other_view_or_event_until_all_are_made():
    one, other = (
        dealt_match(f"{first}, show 2c 3c 4c, hide 8c, show 2h 3h 4h")[0].state
        for first in ("show 2d 3d 4d, hide Kd", "show 5d 6d 7d, hide Kh")
    )
    assert one.view(0).players[0] == Player(held("2d 3d 4d"), 3, held("Kc Kh"), 1, 0, False)
    for seat in (1, 2):
        assert (one.view(seat), one.events(seat)) == (other.view(seat), other.events(seat))


def test_the_last_set_up_choice_reveals_them_all_but_no_face_down_card():
    state = dealt_match(SET_UP)[0].state
    assert state.view(2).players[0] == Player(held("2d 3d 4d"), 3, held("Kc Kh"), 1, 0, False)
    assert events.SetUpRevealed(0, held("2d 3d 4d"), held("Kc Kh")) in state.events(2)


def keeping(treasure, prize, kept):
    state = position(hand(treasure, "Ks Qs / As"), hand("/ 3d", prize), hand("/ 3c"))
    return play(state, f"attack 1, keep {kept}")


@pytest.mark.parametrize("rank", ["2", "10", "A"])
def test_keeping_four_of_a_kind_wins_at_once_and_the_rest_share_second_place(rank):
    four = [rank + suit for suit in "dchs"]
    state = position(hand(" ".join(four[:3]), "Ks Qs / Js"), hand("3d", f"4d 5d {four[3]}"), hand())
    play(state, f"attack 1, keep {' '.join(four)}")
    assert (state.result.places, state.result.scores) == ((1, 2, 2), (1, 0, 0))
    assert state.events(2)[-1] == events.MatchWon(0, Card(four[0]).rank)
    assert (state.view(2).to_move, state.view(2).move) == (None, None)


@pytest.mark.parametrize("rank", "JQK")
def test_four_jacks_queens_or_kings_do_not_win(rank):
    three = f"{rank}d {rank}c {rank}h"
    state = position(hand(three, "As Ah / Ac"), hand("3d", f"4d 5d {rank}s"))
    assert play(state, f"attack 1, keep {three} {rank}s").result is None


def test_with_two_decks_the_four_may_repeat_a_suit():
    assert keeping("7d 7d 7c", "7c 2d 2c", "7d 7d 7c 7c").result.places == (1, 2, 2)


def test_a_fourth_card_that_is_won_but_not_kept_does_not_win():
    assert keeping("7d 7c 7h", "7s 2d 2c", "7d 7c 7h 2d").result is None


def test_cards_in_the_ship_do_not_count_towards_the_four():
    assert keeping("Ad Ac", "Ah 2d 2c", "Ad Ac Ah").result is None


def test_a_defender_can_win_in_another_players_turn():
    state = position(hand("3d", "2d 2c / 7s"), hand("7d 7c 7h", "Ks Qs / As"))
    assert play(state, "attack 1, keep 7d 7c 7h 7s").result.places == (2, 1)


def test_a_refit_that_leaves_four_of_a_kind_wins_before_show_and_hide():
    state = position(hand("7d 7c 7h / 9d", "Ks Qs As", wins=2), hand("3d", "2d 2c / 7s"))
    assert play(state, "attack 1, refit 2d 2c 9d").result.places == (1, 2)


def test_being_dealt_four_of_a_kind_wins_without_a_move():
    state = ShipTreasure(3).start(stacked(3, DEAL[0], "9d 9c 9h 9s 2c 3c 4c 5c 6c", DEAL[2]))
    assert state.events(0)[-1] == events.MatchWon(1, Rank.NINE)
    assert state.result.places == (2, 1, 2)


def test_players_dealt_four_of_a_kind_together_share_the_win():
    deal = stacked(3, "9d 9c 9h 9s 2c 3c Kd Kc Kh", DEAL[2], "Ad Ac Ah As 2s 3s")
    assert ShipTreasure(3).start(deal).result.places == (1, 3, 1)


def test_drawing_four_of_a_kind_after_a_wreck_wins():
    state = position(
        hand("2d", "Ks Qs / As"), hand(), hand("", "2c 3c 4c"), pile="9d 9c 9h 9s 5d 6d"
    )
    assert play(state, "attack 2, keep, show").result.places == (2, 1, 2)


def test_the_match_is_drawn_after_the_last_round_in_which_missed_turns_count():
    state = position(hand("2d", "Ks Qs / As"), hand("", "2c 3c 4c"), max_rounds=1)
    play(state, "attack 1, keep, show")
    assert state.events(0)[-2:] == [events.TurnMissed(1), events.RoundsRanOut(1)]
    assert state.result.places == (1, 1)


def test_the_default_move_never_wins_so_forfeited_seats_play_to_a_draw():
    match = Match(ShipTreasure(3, {"max_rounds": 30}), stacked(3, *DEAL))
    while not match.over:
        match.play(match.state.default_action())
    assert match.state.events(0)[-1] == events.RoundsRanOut(30)
