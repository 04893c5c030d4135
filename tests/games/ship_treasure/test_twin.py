"""Twins look the same to one seat, and really differ in each kind of secret."""

from random import Random

import pytest

from arena.games.cards import Card
from arena.games.chance import StackedChance
from arena.games.ship_treasure import events
from tests.games.ship_treasure.positions import SET_UP, dealt_match, held, random_match

RAID = f"{SET_UP}, attack 1, keep, show, hide 2s, attack 0, keep, show, attack 1, defend, raid 2c"


def replayed(game, script):
    state = game.start(StackedChance(b"unused", script.shuffles))
    for action in script.actions:
        state.apply(action)
    return state


def twins(match, script, seat, count=20):
    game, rng = match.game, Random(0)
    return [replayed(game, game.twin(script, seat, rng)) for _ in range(count)]


def last(state, kind):
    return [event for event in state.events(None) if isinstance(event, kind)][-1]


@pytest.mark.parametrize("players", [2, 4, 6, 10])
def test_a_twin_cut_at_any_move_looks_the_same_to_the_seat(players):
    for moves in [*range(0, 45, 2), 150, 301]:
        match, script = random_match(players, moves % 256, moves)
        real, seat = match.state, moves % players
        (twin,) = twins(match, script, seat, 1)
        assert (twin.view(seat), twin.events(seat)) == (real.view(seat), real.events(seat))
        assert twin.result == real.result
        assert twin.all_cards() != real.all_cards()


def test_twins_vary_hidden_ship_cards_and_face_down_treasure():
    hands = [twin.table.hands[1] for twin in twins(*dealt_match(SET_UP), seat=0)]
    assert len({hand.ship_down for hand in hands}) > 5
    assert len({hand.down for hand in hands}) > 15


def test_twins_vary_set_up_choices_that_are_still_secret():
    hands = [twin.table.hands[0] for twin in twins(*dealt_match("show 2d 3d 4d, hide Kd"), seat=1)]
    assert len({hand.up for hand in hands}) > 15
    assert len({hand.ship_up for hand in hands}) > 15


def test_twins_vary_whether_a_card_that_everyone_saw_was_kept_or_buried():
    match = dealt_match(f"{SET_UP}, attack 1, keep 2d 3d 4d 8c 9c 10c, show 2d 3d 4d")
    assert {Card("8c") in twin.table.discard_pile for twin in twins(*match, seat=2)} == {
        True,
        False,
    }


def test_twins_vary_raided_face_down_cards_only_for_a_third_seat():
    match = dealt_match(RAID)
    taken = [
        {last(twin, events.Raided).face_down for twin in twins(*match, seat)} for seat in range(3)
    ]
    assert len(taken[0]) > 15
    assert len(taken[1]) == len(taken[2]) == 1
    assert set(taken[1].pop()) < set(held("5c 6c 7c"))


@pytest.mark.parametrize("players", [4, 6])
def test_twins_vary_discards_that_were_buried_before_a_renewal(players):
    match, script = random_match(players, 1, 400)
    (twin,) = twins(match, script, 0, 1)
    real, other = match.state.events(None), twin.events(None)
    renewal = max(i for i, event in enumerate(real) if isinstance(event, events.PileRenewed))
    pairs = zip(real[:renewal], other, strict=False)
    assert sum(isinstance(one, events.Kept) and one != two for one, two in pairs) > 5
