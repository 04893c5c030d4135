import pytest

from arena.ratings.payoff import mean_payoff, payoff
from benchmarks.intervals import Luck, Table, grade_coverage


def test_a_payoff_is_the_share_of_seats_beaten_with_ties_counting_half():
    assert [payoff((1, 2, 2, 4), seat, winner_only=False) for seat in range(4)] == [1, 0.5, 0.5, 0]


def test_in_a_winner_only_game_only_a_sole_win_pays():
    assert [payoff((1, 2, 2), seat, winner_only=True) for seat in range(3)] == [1, 0, 0]
    assert payoff((1, 1, 3), 0, winner_only=True) == 0


def test_a_fault_pays_nothing_even_when_last_place_is_shared():
    assert payoff((1, 2, 2), 1, winner_only=False, faulted=True) == 0


def test_matches_that_repeat_within_a_block_do_not_narrow_the_interval():
    single = mean_payoff([[1], [0]] * 100)
    assert mean_payoff([[1] * 4, [0] * 4] * 100) == pytest.approx(single, abs=0.001)
    assert single == pytest.approx((0.5, 0.431, 0.569), abs=0.001)


def test_a_clean_sweep_still_leaves_some_doubt():
    grade = mean_payoff([[1, 1]] * 20)
    assert (grade.mean, grade.high) == (1, 1)
    assert 0.8 < grade.low < 0.9


def test_the_interval_of_a_mean_payoff_holds_the_truth_93_to_97_times_in_100():
    assert 0.93 <= grade_coverage(Table(4, False), 100, 200, Luck.BOT, runs=600) <= 0.97
