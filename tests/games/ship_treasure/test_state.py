"""The rules of a turn, each on a tiny position."""

import pytest

from arena.games.cards import Card
from arena.games.ship_treasure import events
from arena.games.ship_treasure.moves import Attack, Defend, Move, Raid, Show
from arena.games.ship_treasure.view import Player
from tests.games.ship_treasure.positions import asked, hand, held, play, position

STRONG, WEAK = "Ks Qs / As", "2c 3c / 4c"
PILE = "2h 3h 4h 5h 6h 7h 8h 9h 10h"


def battle(treasure="5d 6d 7d / 8d 9d 10d", wins=0, **piles):
    """Seat 0 has just beaten seat 1, and seat 2 looks on."""
    hands = hand(treasure, STRONG, wins), hand("/ 5s", WEAK), hand("/ 6s", "Jd Jc / Jh")
    return play(position(*hands, **{"pile": PILE} | piles), "attack 1")


def raid(treasure, seed=0):
    """Seat 1, which has no ship, has just declined to defend against seat 0."""
    hands = hand("2s", STRONG), hand(treasure), hand("/ 6s", WEAK)
    return play(position(*hands, pile=PILE, seed=seed), "attack 1, defend")


def test_turns_go_clockwise_and_a_round_is_one_turn_for_each_seat():
    state = play(battle(), "keep, show, hide 2h, attack 2, keep, show")
    assert (state.attacker, state.round) == (2, 1)
    play(state, "attack 0, keep, show")
    assert (state.attacker, state.round) == (0, 2)


def test_a_player_without_a_ship_draws_three_cards_hides_one_and_attacks():
    state = play(battle(), "keep, show")
    assert (asked(state), state.view(1).ship) == ((1, Move.HIDE), held("2h 3h 4h"))
    play(state, "hide 3h")
    assert asked(state) == (1, Move.ATTACK)
    assert state.view(0).players[1] == Player((), 1, held("2h 4h"), 1, 0, False)


def test_only_its_owner_is_told_a_drawn_ship_and_its_hidden_card():
    state = play(battle(), "keep, show, hide 3h")
    assert state.events(0)[-2:] == [events.ShipDrawn(1), events.ShipLaunched(1, held("2h 4h"))]
    assert state.events(1)[-2:] == [
        events.ShipDrawn(1, held("2h 3h 4h")),
        events.ShipLaunched(1, held("2h 4h"), Card("3h")),
    ]


def test_a_small_treasure_is_not_refilled_from_the_pile():
    assert play(battle(), "keep, show, hide 3h").view(1).treasure == held("5s")


def test_a_player_with_no_cards_cannot_be_attacked():
    state = position(hand("", STRONG), hand(), hand("2d"), hand("", WEAK))
    assert list(state.legal_actions()) == [Attack(2), Attack(3)]
    assert state.view(0).targets == (2, 3)


def test_a_target_without_a_ship_defends_with_any_three_treasure_cards_or_declines():
    state = play(position(hand("", STRONG), hand("2d 3d / 4d 5d")), "attack 1")
    ships = ("", "2d 3d 4d", "2d 3d 5d", "2d 4d 5d", "3d 4d 5d")
    assert asked(state) == (1, Move.DEFEND)
    assert list(state.legal_actions()) == [Defend(held(ship)) for ship in ships]


def test_with_fewer_than_three_cards_declining_is_the_only_choice_but_still_a_move():
    state = play(position(hand("", STRONG), hand("2d / 4d")), "attack 1")
    assert (asked(state), list(state.legal_actions())) == ((1, Move.DEFEND), [Defend()])


def test_a_ship_formed_in_defence_fights_without_hide_and_is_an_ordinary_ship_afterwards():
    state = position(hand("9s", WEAK), hand("Kd 2d / Qd Ad 3d"))
    play(state, "attack 1, defend Kd Qd Ad")
    assert asked(state) == (1, Move.KEEP)
    play(state, "keep 2d, show 2d")
    assert asked(state) == (1, Move.ATTACK)
    assert state.view(0).players[1] == Player(held("2d"), 0, held("Kd Qd Ad"), 0, 1, False)


def test_the_cards_left_after_defending_stay_as_they_lie():
    state = position(hand("", STRONG), hand("2d 3d 4d / 5d 6d 7d"))
    play(state, "attack 1, defend 2d 3d 5d")
    assert state.table.hands[1] == hand("4d / 6d 7d")


def test_of_two_identical_cards_the_face_up_one_goes_into_the_ship():
    state = position(hand("", STRONG), hand("2d 3d 4d / 2d 3d 7d"))
    play(state, "attack 1, defend 2d 3d 3d")
    assert state.table.hands[1] == hand("4d / 2d 7d")


def test_a_battle_shows_both_ships_in_full_and_the_losing_one_is_the_prize():
    state = battle()
    assert state.events(2)[-1] == events.BattleFought(0, 1, held("Ks Qs As"), held("2c 3c 4c"), 1)
    assert (asked(state), state.view(2).prize) == ((0, Move.KEEP), held("2c 3c 4c"))
    assert not state.view(2).players[1].has_ship


@pytest.mark.parametrize(
    ("attacking", "defending", "winner"),
    [
        ("Jd 2d / 3d", "10c 2c / 3c", 0),
        ("Qd 2d / 3d", "Jc 2c / 3c", 0),
        ("Kd 2d / 3d", "Qc 2c / 3c", 0),
        ("Ad 2d / 3d", "Kc 2c / 3c", 0),
        ("Ad 2d / 3d", "5c 7c / 8c", 1),
    ],
)
def test_the_higher_total_wins_with_jack_11_up_to_ace_14(attacking, defending, winner):
    assert play(position(hand("", attacking), hand("", defending)), "attack 1").to_move == winner


def test_the_defender_wins_a_tie():
    state = position(hand("", "As 2s / 3s"), hand("", "5d 6d / 8d"))
    assert asked(play(state, "attack 1")) == (1, Move.KEEP)


def test_the_winning_ship_stays_fully_known():
    player = play(battle(), "keep, show").view(2).players[0]
    assert (player.ship, player.ship_hidden, player.wins) == (held("Ks Qs As"), 0, 1)


def test_a_loser_has_no_ship_until_their_own_next_turn():
    state = position(hand("2d", WEAK), hand("", STRONG), pile=PILE)
    play(state, "attack 1, keep, show, attack 0")
    assert asked(state) == (0, Move.DEFEND)


@pytest.mark.parametrize(
    ("treasure", "named"),
    [
        ("2d 3d 4d / 5d 6d 7d", {0, 1, 2, 3}),
        ("2d 3d 4d / 5d", {2, 3}),
        ("2d / 5d 6d 7d", {0, 1}),
        ("2d 3d 4d", {3}),
        ("2d / 5d", {1}),
        ("/ 5d", {0}),
    ],
)
def test_a_raider_names_enough_face_up_cards_for_the_face_down_ones_to_complete_it(treasure, named):
    state = raid(treasure)
    assert asked(state) == (0, Move.RAID)
    assert {len(action.cards) for action in state.legal_actions()} == named


def test_a_raid_takes_three_cards_and_the_face_down_ones_come_at_random():
    prizes = {play(raid("2d 3d / 5d 6d 7d", seed), "raid 2d").view(0).prize for seed in range(20)}
    assert prizes == {held("2d 5d 6d"), held("2d 5d 7d"), held("2d 6d 7d")}


def test_a_raid_takes_all_of_a_treasure_of_fewer_than_three():
    assert play(raid("2d / 5d"), "raid 2d").view(0).prize == held("2d 5d")


def test_raided_face_down_cards_are_seen_only_by_the_two_players():
    state = play(raid("2d 3d / 5d 6d"), "raid 2d")
    for seat in (0, 1):
        assert state.events(seat)[-1] == events.Raided(0, 1, held("2d"), 2, held("5d 6d"))
        assert (state.view(seat).prize, state.view(seat).prize_hidden) == (held("2d 5d 6d"), 0)
    assert state.events(2)[-1] == events.Raided(0, 1, held("2d"), 2)
    assert (state.view(2).prize, state.view(2).prize_hidden) == (held("2d"), 2)


def test_the_cards_left_after_a_raid_stay_as_they_lie():
    assert play(raid("2d 3d 4d / 5d"), "raid 2d 3d 4d").table.hands[1] == hand("/ 5d")
    assert play(raid("2d 3d 4d / 5d"), "raid 2d 3d").table.hands[1] == hand("4d")


def test_a_raid_is_not_a_battle_won_and_does_not_show_the_ship():
    state = position(hand("", STRONG, wins=2), hand("2d"))
    play(state, "attack 1, defend")
    state.apply(Raid(held("2d")))
    assert asked(state) == (0, Move.KEEP)
    assert state.view(1).players[0] == Player((), 0, held("Ks Qs"), 1, 2, False)


def test_the_winner_keeps_any_zero_to_six_of_treasure_and_prize():
    legal = battle().legal_actions()
    assert len(set(legal)) == len(legal) == 1 + 9 + 36 + 84 + 126 + 126 + 84
    assert {len(action.cards) for action in legal} == set(range(7))


def test_old_treasure_may_be_discarded_too():
    state = play(battle("5d / 6d"), "keep 2c 6d")
    assert state.view(0).treasure == held("2c 6d")
    assert sorted(state.table.discard_pile) == list(held("3c 4c 5d"))


def test_a_treasure_lies_face_down_between_keep_and_show():
    state = play(battle(), "keep 5d 6d 2c 8d")
    assert asked(state) == (0, Move.SHOW)
    assert (state.view(2).players[0].face_up, state.view(2).players[0].face_down) == ((), 4)


def test_show_turns_up_three_cards_and_may_turn_others_back_down():
    state = play(battle(), "keep 5d 6d 7d 8d 9d 2c, show 2c 8d 9d")
    assert state.table.hands[0][:2] == (held("2c 8d 9d"), held("5d 6d 7d"))


@pytest.mark.parametrize("kept", ["", "5d", "5d 2c", "5d 2c 9d"])
def test_show_turns_up_all_of_a_treasure_of_three_or_fewer_even_none(kept):
    assert list(play(battle(), f"keep {kept}").legal_actions()) == [Show(held(kept))]


def test_on_its_third_win_a_ship_is_discarded_and_the_winner_refits_shows_and_hides():
    state = battle(wins=2)
    assert sorted(state.table.discard_pile) == list(held("Ks Qs As"))
    assert (asked(state), len(state.legal_actions())) == ((0, Move.REFIT), 84)
    assert asked(play(state, "refit 10d 9d 4c")) == (0, Move.SHOW)
    assert asked(play(state, "show 2c 3c 5d")) == (0, Move.HIDE)
    play(state, "hide 4c")
    assert state.table.hands[0] == hand("2c 3c 5d / 6d 7d 8d", "9d 10d / 4c")
    assert state.attacker == 1


def test_the_second_win_is_an_ordinary_one():
    assert asked(battle(wins=1)) == (0, Move.KEEP)


def test_wins_in_defence_count_towards_the_third():
    state = position(hand("2d", WEAK), hand("", STRONG, wins=2))
    assert asked(play(state, "attack 1")) == (1, Move.REFIT)
    assert asked(play(state, "refit 2c 3c 4c, show, hide 2c")) == (1, Move.ATTACK)


def test_others_do_not_see_how_a_refit_splits_the_cards():
    one, other = (play(battle(wins=2), f"refit {ship}") for ship in ("2c 3c 4c", "5d 9d 10d"))
    assert (one.view(2), one.events(2)) == (other.view(2), other.events(2))


@pytest.mark.parametrize(
    ("target", "moves"),
    [
        (hand("2d / 3d 4d"), "attack 1, defend 2d 3d 4d"),
        (hand("", WEAK), "attack 1"),
        (hand("2d / 3d"), "attack 1, defend, raid 2d"),
    ],
    ids=["a ship of the last three cards", "a ship with no treasure behind it", "a raid"],
)
def test_whoever_is_left_with_no_cards_is_wrecked(target, moves):
    state = play(position(hand("", STRONG), target), moves)
    assert state.view(0).players[1].wrecked
    assert events.Wrecked(1) in state.events(0)


def test_an_attacker_can_be_wrecked_too():
    assert play(position(hand("", WEAK), hand("", STRONG)), "attack 1").view(1).players[0].wrecked


def test_winning_with_the_last_three_cards_or_losing_with_one_to_spare_is_no_wreck():
    won = play(position(hand("9d", WEAK), hand("Ks Qs As")), "attack 1, defend Ks Qs As")
    assert not won.view(0).players[1].wrecked  # It won with its last three.
    assert not won.view(0).players[0].wrecked  # It lost, but still has the nine.


def after_a_wreck():
    return play(position(hand("", STRONG), hand("", WEAK), pile=PILE), "attack 1, keep, show")


def test_a_wrecked_player_misses_one_turn_and_with_nobody_to_attack_a_turn_ends():
    assert after_a_wreck().events(0)[-4:] == [
        events.TurnMissed(1),
        events.RoundStarted(2),
        events.NoTargetFound(0),
        events.TreasureDrawn(1),
    ]


def test_after_a_wreck_a_player_draws_six_shows_draws_three_hides_and_attacks_in_one_turn():
    state = after_a_wreck()
    view = state.view(1)
    assert (asked(state), view.treasure, view.ship) == ((1, Move.SHOW), held(PILE)[:6], ())
    assert asked(play(state, "show 2h 3h 4h")) == (1, Move.HIDE)
    assert state.view(1).ship == held("8h 9h 10h")
    assert (asked(play(state, "hide 9h")), state.round) == ((1, Move.ATTACK), 2)


def test_cards_discarded_together_are_shuffled():
    tops = {play(battle("", seed=seed), "keep").view(2).top_discard for seed in range(20)}
    assert tops == set(held("2c 3c 4c"))


def test_others_learn_only_the_new_top_discard_and_the_size_of_the_pile():
    state = play(battle("5d", discards="Ah"), "keep 5d")
    top = state.table.discard_pile[-1]
    assert (state.view(2).top_discard, state.view(2).discard_pile) == (top, 4)
    assert state.events(2)[-1] == events.Kept(0, 1, 3, top)
    assert state.events(0)[-1] == events.Kept(0, 1, 3, top, held("5d"), held("2c 3c 4c"))


def test_discarding_nothing_leaves_the_top_discard():
    assert play(battle("", discards="Ah"), "keep 2c 3c 4c").view(2).top_discard == Card("Ah")


def test_when_the_draw_pile_runs_out_all_the_discards_are_shuffled_to_renew_it():
    ships = set()
    for seed in range(20):
        state = battle("", pile="2h 3h", discards="Ah Ad Ac", seed=seed)
        view = play(state, "keep 2c 3c 4c, show 2c 3c 4c").view(1)
        assert (view.draw_pile, view.discard_pile, view.top_discard) == (2, 0, None)
        assert state.events(2)[-2] == events.PileRenewed(3)
        ships.add(view.ship)
    assert ships == {held(f"2h 3h {ace}") for ace in ("Ah", "Ad", "Ac")}


def test_an_empty_draw_pile_is_renewed_only_when_a_card_is_needed():
    view = play(battle("", pile="2h 3h 4h"), "keep, show").view(1)
    assert (view.draw_pile, view.discard_pile) == (0, 3)


def test_a_copy_plays_on_without_changing_the_original():
    state = battle()
    before = [state.view(seat) for seat in range(3)]
    copy = play(state.copy(), "keep, show, hide 2h")
    assert [state.view(seat) for seat in range(3)] == before
    assert play(state, "keep, show, hide 2h").view(1) == copy.view(1)
