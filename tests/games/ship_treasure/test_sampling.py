"""Sampled states agree with the view, and with all that the seat remembers."""

from random import Random

import pytest

from arena.games.cards import Card
from arena.games.ship_treasure.events import PileRenewed
from arena.games.ship_treasure.hands import winning_rank
from tests.games.ship_treasure.positions import SET_UP, dealt_match, held, random_match

WON = f"{SET_UP}, attack 1"


def samples(match, count=40):
    state, rng = match.state, Random(0)
    seat = state.to_move
    view, events = state.view(seat), state.events(seat)
    return [match.game.sample_state(seat, view, events, rng) for _ in range(count)]


def tables(moves):
    return [state.table for state in samples(dealt_match(moves)[0])]


@pytest.mark.parametrize("players", [2, 5, 6, 10])
def test_a_sample_has_the_same_view_actions_and_cards_and_no_winner_yet(players):
    for moves in [*range(0, 60, 3), *range(60, 400, 67)]:
        match, _ = random_match(players, moves % 256, moves)
        real = match.state
        for state in samples(match, 2) if not match.over else ():
            assert state.view(real.to_move) == real.view(real.to_move)
            assert state.legal_actions() == real.legal_actions()
            assert sorted(state.all_cards()) == sorted(real.all_cards())
            assert not any(winning_rank(hand.treasure) for hand in state.table.hands)


def test_unseen_cards_and_the_order_of_the_pile_vary():
    sampled = tables(SET_UP)
    assert len({table.hands[1].down for table in sampled}) > 30
    assert len({table.hands[1].ship_down for table in sampled}) > 10
    assert len({table.draw_pile[-1] for table in sampled}) > 10


def test_the_secret_set_up_choices_of_earlier_seats_are_invented():
    for table in tables("show 2d 3d 4d, hide Kd"):
        assert [len(cards) for cards in table.hands[0][:4]] == [3, 3, 2, 1]
        assert [len(cards) for cards in table.hands[2][:4]] == [0, 6, 0, 3]


def test_cards_seen_and_turned_down_are_in_that_treasure_or_among_its_discards():
    match, _ = dealt_match(f"{WON}, keep 2d 3d 4d 8c 9c 10c, show 2d 3d 4d")
    places = set()
    for state in samples(match):
        down, buried = state.table.hands[0].down, state.table.discard_pile
        assert set(held("8c 9c 10c")) <= {*down, *buried}
        places.add(Card("8c") in down)
    assert places == {True, False}


def test_no_more_known_cards_leave_a_treasure_than_were_discarded():
    moves = f"{WON}, keep, show, hide 2s, attack 0, keep 2s 3s 4s, show 2s 3s 4s"
    moves += ", attack 1, defend 2c 3c 4c, keep 2h 3h 4h 2c 3c 4c, show 2c 3c 4c"
    # Seat 2 has picked up nine cards and buried two, so at least one of three known ones is left.
    match, _ = dealt_match(moves)
    for state in samples(match):
        assert set(held("2h 3h 4h")) & set(state.table.hands[2].down)


def test_a_seat_remembers_what_it_buried():
    moves = f"{SET_UP}, attack 2, keep 2d, show 2d, attack 0"
    for table in tables(moves):
        assert sorted(table.discard_pile) == list(held("3d 4d 5d 6d 7d Qd Qc Qh"))


def test_a_raided_seat_knows_where_its_face_down_cards_went():
    moves = f"{WON}, keep, show, hide 2s, attack 0, keep, show"
    moves += ", attack 1, defend, raid, keep 2h 3h 4h 5c 6c 7c, show 2h 3h 4h, attack 1"
    for table in tables(moves):
        assert set(held("5c 6c 7c")) <= {*table.hands[2].down, *table.discard_pile}


def test_a_sampled_raid_hides_its_face_down_cards_from_the_third_seat():
    moves = f"{WON}, keep, show, hide 2s, attack 0, keep, show, attack 1, defend, raid 2c"
    match, _ = dealt_match(moves)
    view = samples(match, 1)[0].view(0)
    assert (view.prize, view.prize_hidden) == (held("2c"), 2)


@pytest.mark.parametrize("seed", range(6))
def test_after_a_renewal_no_card_that_was_in_sight_on_the_table_is_in_the_new_pile(seed):
    match, _ = random_match(4, seed, 0)
    state, rng = match.state, Random(seed)
    while not any(isinstance(notice.event, PileRenewed) for notice in state.log[-2:]):
        before = state.view(0)
        match.play(rng.choice(state.legal_actions()))
    open_cards = [card for player in before.players for card in player.ship]
    drawer = state.to_move
    for sample in samples(match, 10):
        fresh = {*sample.table.draw_pile, *sample.table.hands[drawer].ship}
        assert before.top_discard in fresh | set(sample.table.hands[drawer].treasure)
        assert not fresh & set(open_cards)


def test_only_the_seat_to_move_can_sample():
    match, _ = dealt_match(SET_UP)
    with pytest.raises(ValueError, match="only for the seat to move"):
        match.game.sample_state(1, match.state.view(1), match.state.events(1), Random(0))
