"""Driving a match: forced moves, forfeits and replays."""

import pytest

from arena.games.chance import Chance
from arena.games.contract import IllegalAction, Result
from arena.games.match import Match, play_out, replay
from tests.games.tally import Add, Added, Tally

CHANCE = Chance(b"")


def test_a_move_with_one_legal_action_is_played_without_asking():
    questions = []
    match = play_out(Tally(2), CHANCE, lambda legal: questions.append(legal) or legal[-1])
    assert len(questions) == 2
    assert match.actions == [Add(2), Add(2), Add(1), Add(1)]
    assert match.result() == Result((1, 1), (3, 3))


def test_a_refused_action_is_not_recorded():
    match = Match(Tally(), CHANCE)
    with pytest.raises(IllegalAction):
        match.play(Add(9))
    assert match.actions == []


def test_a_seat_that_has_forfeited_plays_the_default_move():
    match = Match(Tally(3), CHANCE)
    match.forfeited.add(0)
    match.next_question()
    assert (match.actions, match.state.to_move) == ([Add(0)], 1)


def test_seats_that_forfeit_share_the_last_place_however_well_they_scored():
    match = Match(Tally(4, {"rounds": 1}), CHANCE)
    for amount in (2, 0, 1, 2):
        match.play(Add(amount))
    match.forfeited.update([0, 3])
    assert match.result() == Result((3, 2, 1, 3), (2, 0, 1, 2))


def test_the_last_seat_standing_wins_at_once_with_the_scores_so_far():
    match = Match(Tally(3), CHANCE)
    match.play(Add(2))
    match.forfeited.add(0)
    assert not match.over
    match.forfeited.add(1)
    assert match.next_question() is None
    assert match.result() == Result((2, 2, 1), (2, 0, 0))


def test_when_all_forfeit_nobody_is_ahead():
    match = Match(Tally(2), CHANCE)
    match.forfeited.update([0, 1])
    assert match.over
    assert match.result().places == (1, 1)


def test_a_replay_gives_the_deal_and_then_each_move_with_its_own_events():
    steps = [
        (step.move, step.seat, step.action, step.match.state.events(1, step.log_start))
        for step in replay(Tally(2), CHANCE, [Add(2), Add(0)])
    ]
    assert steps == [
        (0, None, None, []),
        (1, 0, Add(2), [Added(0, None)]),
        (2, 1, Add(0), [Added(1, 0)]),
    ]


def test_in_a_replay_a_seat_has_forfeited_from_just_before_the_move_that_it_missed():
    steps = replay(Tally(3), CHANCE, [Add(2), Add(0), Add(1)], forfeits={1: 2})
    assert [set(step.match.forfeited) for step in steps] == [set(), {1}, {1}, {1}]
