import itertools
import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from arena.errors import InputError
from arena.ratings.comparison import Comparison, Difference, Verdict, seats_tried
from arena.ratings.payoff import extra_payoff
from benchmarks.ratings import Table, compare, paired_payoffs, rare_disasters

DUEL = Table(2, False)


@pytest.mark.parametrize("table", [DUEL, Table(4, True)], ids=str)
@pytest.mark.slow
def test_equal_bots_are_called_better_at_most_5_times_in_100(table):
    rng = np.random.default_rng(0)
    runs = [compare(table, paired_payoffs(rng, table, 0), 300, margin_elo=1) for _ in range(150)]
    assert sum(run.verdict is Verdict.BETTER for run in runs) <= 0.05 * len(runs)


@pytest.mark.slow
def test_small_steady_gains_do_not_hide_rare_disasters():
    rng = np.random.default_rng(0)
    runs = [compare(DUEL, rare_disasters(rng), 400, margin_elo=1) for _ in range(100)]
    assert sum(run.verdict is Verdict.BETTER for run in runs) <= 5


@pytest.mark.parametrize("table", [DUEL, Table(4, False), Table(6, True)], ids=str)
@pytest.mark.parametrize(("gap_elo", "verdict"), [(120, "better"), (-120, "worse")])
def test_a_real_gap_is_found_early_and_the_interval_holds_it(table, gap_elo, verdict):
    run = compare(table, paired_payoffs(np.random.default_rng(1), table, gap_elo), 5000)
    assert run.verdict == verdict
    assert 2 * seats_tried(table.seats) * run.blocks < 1600
    assert run.difference().low < gap_elo < run.difference().high


def test_bots_that_play_alike_end_within_the_margin():
    run = compare(DUEL, itertools.repeat(([1, 0], [1, 0])), 5000)
    elo, low, high = run.difference()
    assert run.verdict is Verdict.WITHIN_MARGIN
    assert -30 < low < elo == 0 < high < 30


@pytest.mark.parametrize("table", [DUEL, Table(5, True)], ids=str)
def test_the_gain_of_a_bot_20_elo_stronger_reads_as_20_elo(table):
    gain = extra_payoff(20, *table)
    assert compare(table, itertools.repeat(([gain], [0])), 5).difference().elo == pytest.approx(20)


def test_a_clean_sweep_has_a_finite_estimate_and_no_upper_bound():
    run = compare(DUEL, itertools.repeat(([1], [0])), 100)
    elo, low, high = run.difference()
    assert (run.verdict, run.blocks, high) == (Verdict.BETTER, 8, None)
    assert 0 < low < elo < math.inf


def test_blocks_after_the_verdict_change_nothing():
    run = compare(DUEL, itertools.repeat(([1], [0])), 100)
    before = run.difference()
    run.add_block([0], [1])
    assert run.difference() == before


def test_before_any_block_nothing_is_known():
    assert Comparison(2, winner_only=False).difference() == Difference(0, None, None)


@given(
    st.lists(st.tuples(st.floats(-1, 1), st.integers(1, 40)), min_size=1, max_size=6),
    st.builds(Table, st.integers(2, 19), st.booleans()),
    st.sampled_from([5, 30, 200, 1000]),
)
def test_the_interval_never_contradicts_the_verdict(streaks, table, margin):
    blocks = [([max(g, 0)], [max(-g, 0)]) for g, length in streaks for _ in range(length)]
    run = compare(table, iter(blocks), len(blocks), margin)
    elo, low, high = run.difference()
    low, high = -math.inf if low is None else low, math.inf if high is None else high
    assert low <= elo <= high
    assert (low > 0) == (run.verdict is Verdict.BETTER)
    assert (high < 0) == (run.verdict is Verdict.WORSE)
    if low <= 0 <= high:
        assert (-margin < low and high < margin) == (run.verdict is Verdict.WITHIN_MARGIN)


@pytest.mark.parametrize("margin", [0, -5, math.nan, 1e9])
def test_a_senseless_margin_is_refused(margin):
    with pytest.raises(InputError, match="margin"):
        Comparison(2, winner_only=False, margin_elo=margin)
